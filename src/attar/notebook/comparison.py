"""Two recipes side by side: line by line, and by their predicted smells."""

import math
import statistics
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from attar.domain.descriptors import DESCRIPTORS
from attar.domain.profile import Profile
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark
from attar.formula.analysis import Analysis
from attar.smell.distance import Mixture, distances, verdict
from attar.support.schema import Key, Serializable

Change = Literal["added", "removed", "raised", "lowered", "same"]

_SAME_DOSE = 0.005  # the relative difference below which two doses are one
_SAME_SCALE = 0.01  # a sheet's rounding moves a dose by about this part
_NOTICED = 0.02  # the least change in a note that is listed
_NOTES_LISTED, _NOTES_OF_A_STAGE = 6, 3


class LineChange(NamedTuple):
    """One material's active percent `before` and `after`, whichever bottles it came from.

    In `Differences`, it is also the "same" where it only moved in step with most other lines.
    """

    name: str
    change: Change
    before: float
    after: float


class NoteChange(NamedTuple):
    """One note's predicted level `before` and `after`."""

    note: str
    before: float
    after: float


@dataclass(frozen=True)
class Differences(Serializable):
    """What changed from the formula named `first` to the `second`."""

    first: str
    second: str
    lines: tuple[LineChange, ...]
    distance: float
    verdict: str
    notes: tuple[NoteChange, ...]
    stages: dict[str, tuple[NoteChange, ...]]
    remarks: tuple[Remark, ...]

    json_keys = (
        "first",
        "second",
        Key("lines", figures=4),
        Key("distance", about="0 smells the same, and 1 nothing alike.", decimals=4),
        "verdict",
        Key("notes", about="The largest predicted changes.", decimals=3),
        Key("stages", about="Those of the top, the heart and the base.", decimals=3),
        Key("remarks", about="The guesses made in reading either formula, and its dangers."),
    )


def _active_percents(recipe: Recipe) -> dict[str, tuple[str, float]]:
    percents: dict[str, tuple[str, float]] = {}
    for line in recipe.portions():
        material = line.material
        name = (line.bottle.dilution < 100 and not material.is_own and material.entry) or line.name
        name, earlier = percents.get(material.key, (name, 0.0))
        percents[material.key] = name, earlier + line.amount * line.bottle.dilution / recipe.total
    return percents


def _change(before: float, after: float) -> Change:
    if math.isclose(before, after, rel_tol=_SAME_DOSE):
        return "same"
    if not (before and after):
        return "removed" if before else "added"
    return "raised" if after > before else "lowered"


def line_changes(first: Recipe, second: Recipe) -> tuple[LineChange, ...]:
    """Every material of either recipe, in the order of the first."""
    before, after = _active_percents(first), _active_percents(second)
    changes = []
    for key, (name, _) in (before | after).items():
        old, new = (percents[key][1] if key in percents else 0.0 for percents in (before, after))
        changes.append(LineChange(name, _change(old, new), old, new))
    return tuple(changes)


def _without_rescaling(lines: tuple[LineChange, ...]) -> tuple[LineChange, ...]:
    """Changing one line moves every other's percent. Those that moved in step are the same."""
    ratios = {line: line.after / line.before for line in lines if line.before and line.after}
    scale = statistics.median(ratios.values()) if ratios else 1.0
    in_step = {x for x, ratio in ratios.items() if math.isclose(ratio, scale, rel_tol=_SAME_SCALE)}
    others_changed = any(line.change != "same" for line in lines if line not in in_step)
    if len(in_step) < 2 or 2 * len(in_step) <= len(ratios) or not others_changed:
        return lines
    return tuple(line._replace(change="same") if line in in_step else line for line in lines)


def _largest_changes(before: Profile, after: Profile, count: int) -> tuple[NoteChange, ...]:
    sizes = np.abs(after.array - before.array)
    notes = (DESCRIPTORS[at] for at in np.argsort(-sizes)[:count] if sizes[at] >= _NOTICED)
    return tuple(NoteChange(note, before[note], after[note]) for note in notes)


def differences(first: Analysis, second: Analysis) -> Differences:
    """What changed between two analysed recipes."""
    formulas = (first.formula, second.formula)
    ours, theirs = (Mixture.of(x.materials, x.shares, x.profiles.alone) for x in formulas)
    (distance,) = distances(ours, [theirs])
    remarks = (x for each in (first, second) for x in (*each.input_remarks, *each.limits.remarks))
    return Differences(
        first.id,
        second.id,
        _without_rescaling(line_changes(first.recipe, second.recipe)),
        distance,
        verdict(distance),
        _largest_changes(first.profile, second.profile, _NOTES_LISTED),
        {
            stage: _largest_changes(smell, second.stages[stage], _NOTES_OF_A_STAGE)
            for stage, smell in first.stages.items()
        },
        tuple(dict.fromkeys(remarks)),
    )
