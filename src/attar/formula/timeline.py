"""How a formula is predicted to change on a blotter."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from attar.domain.profile import Profile
from attar.dose.curves import JUDGING_LEVEL, shares_of
from attar.formula.formula import Formula
from attar.smell.blending import blended
from attar.support.numeric import Floats

STAGES = {"first minutes": 0.05, "half an hour": 0.5, "two hours": 2.0, "dry-down, 8 hours": 8.0}
HOURS = tuple(np.geomspace(0.05, 24, 40).round(3).tolist())


@dataclass(frozen=True, eq=False)
class Timeline:
    """A row for each time. `strength` is relative: 1 at half an hour."""

    hours: tuple[float, ...]
    names: tuple[str, ...]
    strength: Floats  # (times,)
    shares: Floats  # (times, materials)
    notes: Floats  # (times, descriptors)

    def profile(self, time: int) -> Profile:
        """The profile at one of the times."""
        return Profile(self.notes[time])

    def main_notes(self, count: int = 6) -> tuple[str, ...]:
        """The descriptors that are strongest at some time."""
        return Profile(self.notes.max(axis=0)).leading(count)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, with the main notes only."""
        times = range(len(self.hours))
        return {
            "hours": list(self.hours),
            "strength": self.strength.round(4).tolist(),
            "materials": [
                {"name": name, "share": share.round(4).tolist()}
                for name, share in zip(self.names, self.shares.T, strict=True)
            ],
            "notes": {
                note: [round(self.profile(time)[note], 4) for time in times]
                for note in self.main_notes()
            },
        }


def timeline(formula: Formula, hours: Sequence[float] = HOURS) -> Timeline:
    """The formula at each of these times after dipping."""
    rows = np.flatnonzero(formula.shares > 0)
    intensities = formula.doses.over_time(rows, formula.active[rows], hours)
    shares, own = shares_of(intensities), formula.profiles.take(rows)
    return Timeline(
        tuple(hours),
        tuple(formula.materials[row].name for row in rows),
        intensities.sum(axis=1) / JUDGING_LEVEL,
        shares,
        blended(shares, own.alone, own.paired),
    )
