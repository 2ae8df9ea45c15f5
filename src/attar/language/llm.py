"""The language-model parser. It sends the brief and the vocabulary, and nothing else."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args

from attar.domain.brief import MAX_LEADS, Brief, Reading, Role
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.domain.product import product_for
from attar.domain.target import STAGES, Action, Note, Size, Target, Wish
from attar.language.chat import ask
from attar.language.endpoint import Endpoint
from attar.language.parser import check_length, parse
from attar.support.errors import AttarError

_LIMITS: dict[Role, int] = {"lead": MAX_LEADS, "ambient": 6, "absent": 10}
_GOALS = ("loudness", "tenacity", "lift", "cost")
_MAX_WEIGHT = 100


def _object(**properties: object) -> dict[str, Any]:
    shape = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **shape}


def _list(items: object, limit: int) -> dict[str, Any]:
    return {"type": "array", "items": items, "maxItems": limit}


def _one_of(*choices: str) -> dict[str, Any]:
    return {"type": "string", "enum": list(choices)}


_TEXT, _NUMBER, _DESCRIPTOR = {"type": "string"}, {"type": "number"}, _one_of(*DESCRIPTORS)
_SCHEMA = _object(
    **{role: _list(_DESCRIPTOR, limit) for role, limit in _LIMITS.items()},
    notes=_list(
        _object(name=_TEXT, descriptor=_DESCRIPTOR, stage=_one_of(*STAGES, "any"), weight=_NUMBER),
        40,
    ),
    refused=_list(_TEXT, 20),
    changes=_list(_object(action=_one_of(*get_args(Action)), name=_TEXT), 10),
    only=_one_of("natural", "chemical", "any"),
    **dict.fromkeys(_GOALS, _NUMBER),
    size=_one_of(*get_args(Size), "any"),
    product=_TEXT,
)
_SYSTEM = f"""You turn a description of a smell into JSON. These are the odour descriptors:
{", ".join(DESCRIPTORS)}.

Answer with one JSON object. Lists are strongest first, and names are in English.
"lead": the 1 to {MAX_LEADS} descriptors that define the smell.
"ambient": up to 4 background descriptors, such as those asked for as a hint or an undertone.
"absent": only descriptors that the text refuses. No descriptor is in two of these three lists.
"notes": each wanted thing or material by its own "name", with its nearest "descriptor", its "stage"
(top, heart or base if the text says so, else any) and its "weight": 1, or 0.3 for a hint, 2 if
stressed, or in the proportions that the text states.
"refused": the names of the things and materials that the text refuses. Refusing one material does
not make its family absent.
"changes": what the text asks to add, remove, or have more or less of in an existing formula.
"only": natural or chemical if only such materials are allowed, else any.
"loudness", "tenacity", "lift", "cost": 1 if more is asked for, -1 if less, else 0.
"size": accord or perfume if the text says which, else any.
"product": what the scent is for, such as candle, or "".
If the text is not about a smell, all the lists are empty.

Text: long-lasting lemon over a base of oud with a touch of smoke, nothing floral, no citral
{{"lead": ["lemon", "woody"], "ambient": ["smoky"], "absent": ["floral"], "notes": [\
{{"name": "lemon", "descriptor": "lemon", "stage": "any", "weight": 1}}, \
{{"name": "oud", "descriptor": "woody", "stage": "base", "weight": 1}}, \
{{"name": "smoke", "descriptor": "smoky", "stage": "any", "weight": 0.3}}], \
"refused": ["citral"], "changes": [], "only": "any", "loudness": 0, "tenacity": 1, "lift": 0, \
"cost": 0, "size": "any", "product": ""}}"""


def _summary(answer: dict[str, Any]) -> Brief:
    lists = []
    for role in _LIMITS:
        names = answer.get(role)
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise ValueError(f'"{role}" must be a list of descriptors.')
        if unknown := [name for name in names if name.lower() not in INDEX]:
            raise ValueError(f"{unknown[0]!r} is not one of the descriptors.")
        lists.append(tuple(names))
    lead, ambient, absent = lists
    if ambient and not lead:
        raise ValueError('"lead" is empty though "ambient" is not.')
    return Brief(lead, ambient, absent)


def _look_up(name: str) -> Target:
    """What the lexicon, the accord library and the materials table know of one name."""
    return parse(f"the smell of {name[:200]}", learned=False).target


def _note(item: dict[str, Any], absent: tuple[str, ...]) -> Note:
    """A note of the answer, with the accord and the material that its name has."""
    descriptor, weight = item["descriptor"], float(item["weight"])
    if descriptor not in INDEX or descriptor in absent:
        raise ValueError(f"{descriptor!r} is not one of the descriptors, or is absent.")
    if not 0 < weight <= _MAX_WEIGHT:
        raise ValueError(f"A weight must be above 0 and at most {_MAX_WEIGHT}.")
    known = max(_look_up(item["name"]).notes, key=lambda note: note.weight, default=Note("", ()))
    descriptors = dict.fromkeys(n for n in (descriptor, *known.descriptors) if n not in absent)
    stage = item["stage"] if item["stage"] in STAGES else None
    return Note(item["name"].lower(), (*descriptors,), weight, stage, known.accord, known.material)


def _target(answer: dict[str, Any], summary: Brief) -> Target:
    """The target of an answer. A server that ignores the schema may give only the three lists."""
    items = answer.get("notes", ())
    notes = tuple(_note(item, summary.absent) for item in items) or summary.target.notes
    if len({note.weight for note in notes} - {0.3, 1, 2}) and len(notes) > 1 and items:
        total = sum(note.weight for note in notes)
        shares = [(note, note.weight / total) for note in notes]
        notes = tuple(replace(n, weight=share * len(notes), share=share) for n, share in shares)
    refusals = [
        parse(f"no {name[:200]}", learned=False).target for name in answer.get("refused", ())
    ]
    refused = dict.fromkeys(name for target in refusals for name in target.refused_materials)
    wanted = (name for item in items for name in _look_up(item["name"]).wanted_materials)
    product = None
    with suppress(AttarError):  # a product that attar lacks has no limits to apply
        product = product_for(answer["product"]) if answer.get("product") else None
    loudness, tenacity, lift, cost = (min(max(float(answer.get(g, 0)), -1), 1) for g in _GOALS)
    return Target(
        notes=notes,
        absent=summary.absent,
        refused_accords=tuple(dict.fromkeys(a for t in refusals for a in t.refused_accords)),
        wanted_materials=tuple(dict.fromkeys(name for name in wanted if name not in refused)),
        refused_materials=tuple(refused),
        kinds=(answer["only"],) if answer.get("only") in ("natural", "chemical") else (),
        loudness=loudness,
        tenacity=tenacity,
        lift=lift,
        cost=cost,
        size=answer["size"] if answer.get("size") in get_args(Size) else None,
        product=product,
        wishes=tuple(
            Wish(change["action"], note)
            for change in answer.get("changes", ())
            if change["action"] in get_args(Action)
            for note in _look_up(change["name"]).notes[-1:]
        ),
    )


def _validate_answer(answer: object) -> Brief:
    answer = answer if isinstance(answer, dict) else {}
    summary = _summary(answer)
    try:
        return replace(summary, target=_target(answer, summary))
    except (LookupError, TypeError, AttributeError):
        raise ValueError("It does not have the fields and types of the schema.") from None


def parse_with_model(text: str, endpoint: Endpoint) -> Brief:
    """Have a language model read the text. A failure is an error, never another parser's answer."""
    check_length(text)
    if not text.strip():
        return Brief()
    brief = ask(endpoint, _SYSTEM, f"Text: {text}", _SCHEMA, _validate_answer)
    roles = [(role, getattr(brief, role)) for role in _LIMITS]
    readings = (Reading(text, role, names, endpoint.model) for role, names in roles if names)
    return replace(brief, readings=tuple(readings))
