"""What has been learned of a nose, material by material."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from attar.domain.descriptors import DESCRIPTORS
from attar.domain.material import Material
from attar.dose.model import doses
from attar.nose.habits import Habit
from attar.nose.personal import Nose
from attar.smell.profiles import profiles
from attar.support.schema import Key, Serializable

# The least changes worth listing: in log10 of a dose, in a note's level, and in a score.
_NOTICED_DOSE, _NOTICED_NOTE, _NOTICED_DISLIKE = 0.04, 0.05, 0.05
_NOTES_LISTED = 4


class Said(NamedTuple):
    """What was `said` of a `subject`, which is a material or a trial."""

    subject: str
    said: str


@dataclass(frozen=True)
class Shift(Serializable):
    """How one material differs for this person. If not `smelled`, it follows similar ones."""

    name: str
    smelled: bool
    dose_factor: float
    notes: dict[str, float]
    dislike: float

    json_keys = (
        "name",
        "smelled",
        Key("dose_factor", about="What its usual dose is multiplied by.", figures=2),
        Key("notes", about="The largest changes in its profile.", decimals=2),
        Key("dislike", about="What it costs in a search's score.", decimals=2),
    )


@dataclass(frozen=True)
class NoseReport(Serializable):
    """A person's `impressions`, the `shifts` that follow from them, and their `habits`."""

    impressions: tuple[Said, ...]
    shifts: tuple[Shift, ...]
    habits: tuple[Habit, ...]

    json_keys = ("impressions", "shifts", Key("habits", figures=3))


def report(nose: Nose, shelf: Sequence[Material]) -> NoseReport:
    """What a nose does to the materials smelled and to a shelf's: smelled first, largest first."""
    smelled = {each.key: each for said in nose.impressions for each in said.materials}
    others = (each for each in shelf if each.key not in smelled and each.kind != "solvent")
    materials, shifts = [*smelled.values(), *others], []
    if smelled:
        known, curves = profiles(materials), doses(materials)
        perceived = nose.perceive(materials, known, curves)
        factors, changes = (
            perceived.doses.usual / curves.usual,
            perceived.profiles.alone - known.alone,
        )
        sizes = np.max(
            [
                np.abs(np.log10(factors)) / _NOTICED_DOSE,
                np.abs(changes).max(axis=1) / _NOTICED_NOTE,
                perceived.dislike / _NOTICED_DISLIKE,
            ],
            axis=0,
        )
        for row in sorted(np.flatnonzero(sizes >= 1), key=lambda x: (x >= len(smelled), -sizes[x])):
            largest = np.argsort(-np.abs(changes[row]))[:_NOTES_LISTED]
            notes = {DESCRIPTORS[at]: float(changes[row, at]) for at in largest}
            shifts.append(
                Shift(
                    materials[row].name,
                    bool(row < len(smelled)),
                    float(factors[row]),
                    {note: x for note, x in notes.items() if abs(x) >= _NOTICED_NOTE},
                    float(perceived.dislike[row]),
                )
            )
    said = tuple(Said(each.subject, each.said) for each in nose.impressions)
    return NoseReport(said, tuple(shifts), tuple(nose.habits.values()))
