"""The language-model parser. It sends the brief and the vocabulary, and nothing else."""

from dataclasses import replace

from attar.domain.brief import MAX_LEADS, Brief, Reading, Role
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.language.endpoint import Endpoint, ask
from attar.language.parser import check_length

_LIMITS: dict[Role, int] = {"lead": MAX_LEADS, "ambient": 6, "absent": 10}
_SCHEMA = {
    "type": "object",
    "properties": {
        role: {
            "type": "array",
            "items": {"type": "string", "enum": list(DESCRIPTORS)},
            "maxItems": limit,
        }
        for role, limit in _LIMITS.items()
    },
    "required": list(_LIMITS),
    "additionalProperties": False,
}
_SYSTEM = f"""You turn a description of a smell into odour descriptors. Use only these:
{", ".join(DESCRIPTORS)}.

Answer with one JSON object of three lists, strongest first. No descriptor is in two lists.
"lead": the 1 to {MAX_LEADS} notes that define the smell.
"ambient": up to 4 background notes. A note asked for as a hint or an undertone goes here.
"absent": only notes that the text refuses. A note that it does not mention is not absent.
If the text is not about a smell, all three lists are empty.

Text: lemon tart with a touch of smoke, nothing floral
{{"lead": ["lemon", "buttery"], "ambient": ["smoky", "sweet"], "absent": ["floral"]}}
Text: an old saddle
{{"lead": ["leathery"], "ambient": ["animal", "dry"], "absent": []}}
Text: when is the next bus
{{"lead": [], "ambient": [], "absent": []}}"""


def _validate_answer(answer: object) -> Brief:
    lists = []
    for role in _LIMITS:
        names = answer.get(role) if isinstance(answer, dict) else None
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise ValueError(f'"{role}" must be a list of descriptors.')
        if unknown := [name for name in names if name.lower() not in INDEX]:
            raise ValueError(f"{unknown[0]!r} is not one of the descriptors.")
        lists.append(tuple(names))
    lead, ambient, absent = lists
    if ambient and not lead:
        raise ValueError('"lead" is empty though "ambient" is not.')
    return Brief(lead, ambient, absent)


def parse_with_model(text: str, endpoint: Endpoint) -> Brief:
    """Have a language model read the text. A failure is an error, never another parser's answer."""
    check_length(text)
    if not text.strip():
        return Brief()
    brief = ask(endpoint, _SYSTEM, f"Text: {text}", _SCHEMA, _validate_answer)
    roles = [(role, getattr(brief, role)) for role in _LIMITS]
    readings = (Reading(text, role, names, endpoint.model) for role, names in roles if names)
    return replace(brief, readings=tuple(readings))
