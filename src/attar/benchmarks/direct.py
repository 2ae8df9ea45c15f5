"""The paper's LLM-direct baseline: a language model picks structures, with no predictor."""

import json

from attar.domain.brief import Brief
from attar.language.chat import ask
from attar.language.endpoint import AnswerError, Endpoint

_SYSTEM = (
    "You are a perfumer. From the listed structures, pick the one whose smell best fits the "
    "request. Pick a second only if one cannot cover the main notes. Answer in JSON, with each "
    "SMILES exactly as listed."
)


def ask_directly(endpoint: Endpoint, wanted: Brief | str, smiles: list[str]) -> list[int]:
    """The positions of the one or two molecules picked; none if the model gave no valid answer."""
    # The structures come first, so that a server can reuse its reading of them for the next brief.
    request: dict[str, object] = {"structures": smiles}
    if isinstance(wanted, str):
        request["request"] = wanted
    else:
        request["main notes"], request["background"] = wanted.lead, wanted.ambient
        request["must not smell"] = wanted.absent
    picks = {"type": "array", "items": {"enum": smiles}, "minItems": 1, "maxItems": 2}
    schema = {
        "type": "object",
        "properties": {"molecules": picks},
        "required": ["molecules"],
        "additionalProperties": False,
    }

    def positions(answer: object) -> list[int]:
        picked = answer.get("molecules") if isinstance(answer, dict) else None
        if not isinstance(picked, list) or len(picked) not in (1, 2):
            raise ValueError("molecules must list one or two structures")
        return [smiles.index(structure) for structure in picked]

    try:
        return ask(endpoint, _SYSTEM, json.dumps(request), schema, positions)
    except AnswerError:
        return []
