"""What a shelf lacks for a brief, and the bottles that would help most."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from attar.composer.draft import best_candidate
from attar.composer.ideas import Idea
from attar.composer.needs import Need
from attar.composer.trial import Workbench
from attar.materials.table import entry

_MOST_BOTTLES = 3
_CLOSE = 0.8  # a stand-in of this quality does the job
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


def _worth_buying(need: Need, bench: Workbench) -> str | None:
    """The first of a need's choices that is not on the shelf, and that the brief allows."""
    target = bench.target
    for name, _ in need.choices[:2]:
        allowed = name not in target.refused_materials and name not in bench.organ.rows
        if allowed and (not target.kinds or entry(name).kind in target.kinds):
            return name
    return None


def coverage(idea: Idea, needs: Sequence[Need], bench: Workbench) -> Coverage:
    """Judge a shelf by the character of each note that the brief asks for."""
    met, asked, gains = Counter[str](), Counter[str](), Counter[str]()
    reasons: dict[str, str] = {}
    for need in needs:
        component = None if need.component is None else idea.components[need.component]
        if not (component and component.asked and need.role == "character" and need.choices):
            continue
        if need.choices[0].name in bench.target.refused_materials:
            continue
        candidate = best_candidate(need, bench.organ, bench.allowed(need))
        quality = candidate.quality if candidate else 0.0
        note = component.note.name.partition(" (")[0]
        weight = need.importance * (1 + need.essential)
        asked[note] += weight  # type: ignore[assignment]
        met[note] += weight * quality  # type: ignore[assignment]
        if quality < _CLOSE and (name := _worth_buying(need, bench)):
            gains[name] += weight / 2 * (1 - quality)  # type: ignore[assignment]
            reasons.setdefault(name, f"{need.reason.partition(' (')[0]} ({note})")
    lacking = [note for note in asked if met[note] < _LACKING * asked[note] and asked[note] > 1.5]
    best = [name for name, gain in gains.most_common(_MOST_BOTTLES) if gain >= _WORTH_BUYING]
    return Coverage(
        met.total() / asked.total() if asked else 1.0,
        tuple(lacking),
        tuple(Purchase(name, reasons[name]) for name in best),
    )
