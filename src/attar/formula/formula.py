"""A formula, and its predicted smell."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from attar.domain.descriptors import INDEX
from attar.domain.material import Bottle, Material
from attar.domain.profile import Profile
from attar.domain.recipe import Portion as Portion
from attar.dose.model import Doses, doses
from attar.smell.blending import contributions
from attar.smell.profiles import Profiles, profiles, source_of
from attar.support.errors import AttarError
from attar.support.numeric import Floats

_OVERDOSE = 200  # usual doses, in all, that a concentrate may hold before it needs diluting


@dataclass(frozen=True)
class Line:
    """One bottle in a formula. `percent` is of its contents; `share` is of the smell, 0 to 1."""

    material: Material
    bottle: Bottle
    percent: float
    share: float
    dose_source: str
    trial_range: tuple[float, float]  # percents between which the right dose should lie

    @property
    def name(self) -> str:
        """The name as the user wrote it."""
        return self.bottle.name

    @property
    def active(self) -> float:
        """The percent of the formula that is this material, without its solvent."""
        return self.percent * self.bottle.dilution / 100

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "name": self.name,
            "smiles": self.material.smiles,
            "percent": self.percent,
            "dilution": self.bottle.dilution,
            "active_percent": self.active,
            "share": round(self.share, 4),
            "trial_range": [float(f"{end:.3g}") for end in self.trial_range],
            "profile_source": source_of(self.material),
            "dose_source": self.dose_source,
        }


@dataclass(frozen=True, eq=False)
class Formula:
    """Lines and their predicted profile.

    The other fields have a row for each distinct material, in the order of their keys; `active`
    is its mass fraction of the whole, solvents included.
    """

    lines: tuple[Line, ...]
    materials: tuple[Material, ...]
    active: Floats
    shares: Floats
    profiles: Profiles
    doses: Doses

    @property
    def contributions(self) -> Floats:
        """Each material's part of the profile: (materials, descriptors)."""
        return contributions(self.shares, self.profiles.alone, self.profiles.paired)

    @property
    def profile(self) -> Profile:
        """The predicted smell, half an hour onto a blotter."""
        return Profile(self.contributions.sum(axis=0))

    @property
    def status(self) -> str:
        """`unfamiliar` if the models know nothing like one of the materials, else `ok`."""
        return "unfamiliar" if self.profiles.unfamiliar[self.active > 0].any() else "ok"

    @property
    def smelling_strength(self) -> float:
        """The percent, a power of ten, to dilute it to so that it is like a usual concentrate."""
        usual_doses = float((100 * self.active / self.doses.usual).sum())
        return 100 / 10 ** math.ceil(math.log10(max(usual_doses / _OVERDOSE, 1)))

    def driver(self, descriptor: str) -> tuple[Material, float]:
        """The material that gives most of a note, and the part of the note that it gives."""
        parts = self.contributions[:, INDEX[descriptor]]
        return self.materials[parts.argmax()], float(parts.max() / parts.sum())

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "materials": [line.to_dict() for line in self.lines],
            "profile": self.profile.to_dict(),
        }


def _trial_range(percent: float, spread: float) -> tuple[float, float]:
    """The percents that result from weighing `10 ** spread` times less, and more, of one line."""
    low, high = (percent * 10**power for power in (-spread, spread))
    return 100 * low / (100 - percent + low), 100 * high / (100 - percent + high)


def _distinct(portions: Sequence[Portion]) -> tuple[Material, ...]:
    # Where lines of one material differ, the one with notes speaks for it, whatever their order.
    ranked = sorted((one.material for one in portions), key=lambda one: (one.key, one.notes))
    return tuple({material.key: material for material in ranked}.values())


def compose(portions: Sequence[Portion], correction: bool = False) -> Formula:
    """Predict a formula. Portions of one material count as one, whatever their bottles."""
    for portion in portions:
        if not 0 <= portion.amount < np.inf:
            raise AttarError(f"{portion.bottle.name}: an amount cannot be {portion.amount:g}.")
    if not any(one.amount and one.material.kind != "solvent" for one in portions):
        raise AttarError("The formula has nothing to smell: only solvents, or amounts of 0.")
    materials = _distinct(portions)
    return assemble(portions, profiles(materials, correction), doses(materials))


def assemble(portions: Sequence[Portion], known: Profiles, curves: Doses) -> Formula:
    """`compose`, given the profiles and curves of the distinct materials in order of their keys."""
    materials = _distinct(portions)
    row_of = {material.key: row for row, material in enumerate(materials)}
    rows = np.array([row_of[one.material.key] for one in portions])
    amounts = np.array([one.amount for one in portions], float)
    amounts /= amounts.max()
    percents = 100 * amounts / amounts.sum()
    own_active = percents * [one.bottle.dilution for one in portions] / 1e4
    active = np.bincount(rows, own_active).astype(float)
    smells = np.array([material.kind != "solvent" for material in materials])
    shares = curves.shares(np.arange(len(materials)), active * smells)
    lines = tuple(
        Line(
            portion.material,
            portion.bottle,
            percent,
            float(shares[row] * part / active[row]) if part else 0.0,
            curves.sources[row],
            _trial_range(percent, float(curves.spread[row])),
        )
        for portion, row, percent, part in zip(
            portions, rows, percents.tolist(), own_active, strict=True
        )
    )
    return Formula(lines, materials, active, shares, known, curves)
