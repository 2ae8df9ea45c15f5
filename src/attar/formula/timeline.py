"""How a formula is predicted to change on a blotter."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from attar.domain.descriptors import INDEX
from attar.domain.profile import Profile
from attar.domain.target import Stage
from attar.dose.curves import JUDGING_LEVEL, shares_of
from attar.formula.formula import Formula
from attar.support.numeric import Floats
from attar.support.schema import Key, Serializable

STAGE_HOURS: dict[Stage, float] = {"top": 0.05, "heart": 2.0, "base": 8.0}
HOURS = tuple(np.geomspace(0.05, 24, 40).round(3).tolist())


class Fading(NamedTuple):
    """A material's share of the smell at each time."""

    name: str
    share: list[float]


@dataclass(frozen=True, eq=False, repr=False)
class Timeline(Serializable):
    """A formula on a blotter, with a row for each time."""

    hours: tuple[float, ...]
    names: tuple[str, ...]
    strength: Floats  # (times,)
    shares: Floats  # (times, materials)
    notes: Floats  # (times, descriptors)

    json_keys = (
        "hours",
        Key("strength", about="The intensity, as a multiple of that at half an hour.", decimals=4),
        Key("materials", decimals=4),
        Key("notes", "main_curves", "The main notes only.", decimals=4),
    )

    def __repr__(self) -> str:
        return f"Timeline({self.hours[0]:g} to {self.hours[-1]:g} hours)"

    def profile(self, time: int) -> Profile:
        """The profile at one of the times."""
        return Profile(self.notes[time])

    def main_notes(self, count: int = 6) -> tuple[str, ...]:
        """The descriptors that are strongest at some time."""
        return Profile(self.notes.max(axis=0)).leading(count)

    def save_plot(self, path: Path | str, title: str = "", warnings: str = "") -> None:
        """Draw the main notes, and each material's intensity, as PNG, SVG or PDF by suffix."""
        from attar.formula.plot import save_plot

        save_plot(self, Path(path), title, warnings)

    @property
    def main_curves(self) -> dict[str, list[float]]:
        """Each of the `main_notes` at each time."""
        return {note: self.curve(note) for note in self.main_notes()}

    def curve(self, note: str) -> list[float]:
        """One descriptor's level at each time."""
        levels: list[float] = self.notes[:, INDEX[note]].tolist()
        return levels

    @property
    def materials(self) -> list[Fading]:
        """Each material's share at each time."""
        return list(map(Fading, self.names, self.shares.T.tolist()))


def timeline(formula: Formula, hours: Sequence[float] = HOURS) -> Timeline:
    """The formula at each of these times after dipping."""
    rows = np.flatnonzero(formula.shares > 0)
    intensities = formula.doses.over_time(rows, formula.active_fractions[rows], hours)
    shares = shares_of(intensities)
    return Timeline(
        tuple(hours),
        tuple(formula.materials[row].name for row in rows),
        intensities.sum(axis=1) / JUDGING_LEVEL,
        shares,
        formula.profiles.take(rows).blend(shares),
    )
