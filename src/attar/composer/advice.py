"""What a shelf lacks for a brief, and the bottles that would help most."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from attar.composer.filling import meet
from attar.composer.ideas import Idea
from attar.composer.needs import Need
from attar.composer.workbench import Workbench
from attar.domain.descriptors import families_of
from attar.domain.target import Note, Target
from attar.materials.table import entry, material_of

_MOST_BOTTLES = 3
_CLOSE = 0.8  # a stand-in of this quality does the job
_THE_VERY_THING = 0.95
_WORTH_BUYING = 0.17
_LACKING = 0.6  # a note is lacking when its character is met less well than this


class Purchase(NamedTuple):
    """A material that the shelf lacks, and what it would bring."""

    name: str
    reason: str


class Coverage(NamedTuple):
    """`quality` runs from 0 to 1: how well the shelf meets the character of what was asked for."""

    quality: float
    lacking: tuple[str, ...]
    to_buy: tuple[Purchase, ...]


def _is_refused(name: str, target: Target) -> bool:
    """True for a material that a brief refuses, by its name or by what it mainly smells of."""
    wanted = {note.descriptors[0] for note in target.notes if note.descriptors}
    main = entry(name).notes[:2]
    smells = {*main, *(family for note in main for family in families_of(note))}
    return name in target.refused_materials or (
        wanted.isdisjoint(main[:1]) and not smells.isdisjoint(target.absent)
    )


def _first_to_buy(names: Iterable[str], bench: Workbench) -> str | None:
    """The first of some materials that is not on the shelf, and that the brief allows."""
    target = bench.target
    for name in names:
        is_new = not _is_refused(name, target) and name not in bench.organ.rows
        is_allowed = not target.kinds or entry(name).kind in target.kinds
        if is_new and is_allowed and bench.can_be_bought(material_of(entry(name))):
            return name
    return None


def coverage(idea: Idea, needs: Sequence[Need], bench: Workbench) -> Coverage:
    """Judge a shelf by the character of each note that the brief asks for."""
    met: dict[Note, float] = defaultdict(float)
    asked: dict[Note, float] = defaultdict(float)
    gains: dict[str, float] = defaultdict(float)
    reasons: dict[str, str] = {}
    made: set[Note] = set()
    for need in needs:
        component = None if need.component is None else idea.components[need.component]
        if not (component and component.asked and need.role == "character" and need.choices):
            continue
        if _is_refused(need.choices[0].name, bench.target):
            continue
        candidate = meet(need, bench)
        quality = candidate.quality if candidate else 0.0
        is_the_note = component.is_named_note and need.essential and quality >= _THE_VERY_THING
        if is_the_note or (candidate and bench.rules.last_resort[candidate.row]):
            made.add(component.note)
        weight = need.importance * (1 + need.essential) / 2
        asked[component.note] += weight
        met[component.note] += weight * quality
        names = [choice.name for choice in need.choices[: None if bench.target.kinds else 2]]
        if quality < _CLOSE and (name := _first_to_buy(names, bench)):
            gains[name] += weight * (1 - quality)
            reasons.setdefault(name, f"{_bare(need.reason)} ({_bare(component.note.name)})")
    for note in asked:
        quality = met[note] / asked[note]
        if quality < _CLOSE and (name := _first_to_buy(filter(None, [note.material]), bench)):
            gains[name] = max(gains[name], (1 - quality) * min(note.weight, 1))
            reasons.setdefault(name, _bare(note.name))
    poor = (note for note in asked if met[note] < _LACKING * asked[note] and note not in made)
    lacking = (note.name for note in poor if note.weight > 0.5)
    best = sorted((name for name in gains if gains[name] >= _WORTH_BUYING), key=lambda n: -gains[n])
    return Coverage(
        sum(met.values()) / sum(asked.values()) if asked else 1.0,
        tuple(dict.fromkeys(map(_bare, lacking))),
        tuple(Purchase(name, reasons[name]) for name in best[:_MOST_BOTTLES]),
    )


def _bare(text: str) -> str:
    return text.partition(" (")[0]
