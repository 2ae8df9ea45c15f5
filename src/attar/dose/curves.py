"""Intensity curves, and what they say about a formula.

A material at mass fraction x of a fresh liquid has intensity `gain * ln(1 + x / threshold)`:
proportional to x near the threshold, and a fixed step for each tenfold rise well above it.
`intensity` places the thresholds to agree with a panel that sniffs one liquid at a time; the other
methods place them to agree with the doses that perfumers use.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from attar.dose.evaporation import half_life, half_life_of_hours, remaining
from attar.support.numeric import Floats, Indices

MAX_INTENSITY = 10.0  # the top of DREAM's scale

# A formula is judged after JUDGING_HOURS on a blotter, diluted until its materials' intensities
# add up to JUDGING_LEVEL. It is faint on purpose: at the panel's usual 5, a tenth of a material
# would smell nearly as strong as the whole, which is not how a formula responds.
JUDGING_HOURS = 0.5
JUDGING_LEVEL = 1.6

# A point for each tenfold rise, as DREAM's panel rated one molecule's dilutions.
TYPICAL_GAIN = 0.45
GAINS = (0.38, 0.52)  # the least and the most

# A typical material whose usual dose is 1% has its threshold at this mass fraction.
_THRESHOLD_AT_ONE_PERCENT = 1.3e-6

# Perfumers hold potent materials back by more than their intensity alone explains: along
# Wakayama's curves, a tenth of the usual dose is worth only about four times the concentration.
_POTENCY = 0.6

# Vapour pressure alone has Ambroxan and Sandalore half gone in four hours; the table knows better.
_TRUST_IN_HOURS = 0.8

_NEWTON_STEPS = 30


def shares_of(amounts: Floats) -> Floats:
    """Each number as a part of the sum along the last axis; all 0 where that sum is."""
    total = (amounts @ np.ones(amounts.shape[-1], amounts.dtype))[..., None]  # quicker than `sum`
    return amounts / np.where(total > 0, total, 1)


@dataclass(frozen=True, eq=False)
class Doses:
    """The curves of some materials, one item of each field for each material.

    In every method, `which` says which material each entry of the next argument is. The last axis
    runs over one formula, in which a material has one entry at most, apart from padding with 0.
    """

    log_pressure: Floats  # log10 of mmHg at 25 °C
    usual: Floats  # percent of a concentrate at which it reads as one clear note
    gain: Floats
    spread: Floats  # log10 half-width of a sensible trial range
    sources: tuple[str, ...]
    blotter_hours: Floats | None = None  # the table's, and NaN for a material that it lacks

    def __repr__(self) -> str:
        return f"Doses({len(self):,} materials)"

    def __len__(self) -> int:
        return len(self.sources)

    def take(self, indices: Sequence[int] | Indices) -> "Doses":
        """The curves of some of the materials, in the order given."""
        rows = np.asarray(indices, np.int64)
        return Doses(
            self.log_pressure[rows],
            self.usual[rows],
            self.gain[rows],
            self.spread[rows],
            tuple(map(self.sources.__getitem__, rows.tolist())),
            None if self.blotter_hours is None else self.blotter_hours[rows],
        )

    @cached_property
    def half_life(self) -> Floats:
        """Hours on a blotter until half of each material is gone."""
        by_pressure = half_life(self.log_pressure)
        if self.blotter_hours is None:
            return by_pressure
        ratios = np.nan_to_num(half_life_of_hours(self.blotter_hours) / by_pressure, nan=1)
        return by_pressure * ratios**_TRUST_IN_HOURS

    @property
    def threshold(self) -> Floats:
        """The mass fraction of a fresh liquid around which each material's smell fades out."""
        aged = _THRESHOLD_AT_ONE_PERCENT * self.usual**_POTENCY
        return aged * remaining(half_life(self.log_pressure), JUDGING_HOURS)

    @cached_property
    def _judged_threshold(self) -> Floats:
        """Relative thresholds at which any two materials at their usual doses are in balance."""
        return self.usual / np.expm1(JUDGING_LEVEL / 2 / self.gain)

    def shares(self, which: Indices, active: Floats) -> Floats:
        """Each material's share of perceived intensity, for active masses in any unit."""
        return shares_of(self.gain[which] * np.log1p(self._judged(which, active)))

    def masses(self, which: Indices, shares: Floats) -> Floats:
        """The inverse of `shares`: active mass fractions that sum to 1."""
        levels = JUDGING_LEVEL * shares_of(np.asarray(shares, np.float64))
        return shares_of(self._judged_threshold[which] * np.expm1(levels / self.gain[which]))

    def intensity(self, which: Indices, fractions: Floats) -> Floats:
        """Intensities, 0 to 10, at these mass fractions of a fresh liquid, solvent included."""
        return _rated(self.gain[which], fractions / self.threshold[which])

    def over_time(self, which: Indices, active: Floats, hours: ArrayLike) -> Floats:
        """Intensities on a blotter, at the judging strength: (..., hours, materials).

        At `JUDGING_HOURS` they are `JUDGING_LEVEL` times the shares.
        """
        lives = self.half_life[which]
        fresh = self._judged(which, active) / remaining(lives, JUDGING_HOURS)
        left = remaining(lives[..., None, :], np.asarray(hours, np.float64).reshape(-1, 1))
        return _rated(self.gain[which][..., None, :], fresh[..., None, :] * left)

    def _judged(self, which: Indices, active: Floats) -> Floats:
        """Each material's multiple of its threshold when the formula is judged."""
        gain = self.gain[which]
        parts = shares_of(shares_of(np.asarray(active, np.float64)) / self._judged_threshold[which])
        # The summed intensity is concave in the scale, so Newton's method climbs to the
        # root without overshooting. By Jensen's inequality, it may start this far up.
        slope = np.vecdot(gain, parts)
        is_empty = slope == 0
        level, gains = JUDGING_LEVEL * ~is_empty, np.vecdot(gain, parts > 0) + is_empty
        scale = (np.expm1(level / gains) * gains / (slope + is_empty))[..., None]
        for _ in range(_NEWTON_STEPS):
            multiples = scale * parts
            lacking = level - np.vecdot(gain, np.log1p(multiples))
            if not np.count_nonzero(lacking >= 1e-11):
                break
            scale += (lacking / (np.vecdot(gain, parts / (1 + multiples)) + is_empty))[..., None]
        return multiples


def _rated(gain: Floats, multiples: Floats) -> Floats:
    return np.minimum(gain * np.log1p(multiples), MAX_INTENSITY)
