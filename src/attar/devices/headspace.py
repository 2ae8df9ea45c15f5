"""From shares of a smell to the levels of valves.

A channel at level d gives d times its bottle's headspace, which is in proportion to its dilution.
Strengths here are multiples of a normal one: the headspace at which the dose model puts a typical
odorant at a moderate intensity. A channel's `normal_level` gives its odorant that strength.
"""

from dataclasses import dataclass, replace

import numpy as np

from attar.dose.curves import TYPICAL_GAIN, Doses
from attar.support.numeric import Floats, Indices

NORMAL_THRESHOLDS = 20_000  # an intensity of about 4.5 on DREAM's scale of 10
LOUDNESS_FACTOR = 4.0  # overpowering is this many times normal, and normal this many times faint
DESIGN_LEVEL = 1 / LOUDNESS_FACTOR  # the normal level that a channel's dilution is chosen for
_HEADROOM = 0.8  # the highest level at normal loudness, so that a louder one is left


def normal_percent(doses: Doses) -> Floats:
    """The dilution of each material whose whole headspace has the normal strength."""
    return 100 * NORMAL_THRESHOLDS * doses.threshold


def intensity_of(strength: float) -> float:
    """The predicted intensity, 0 to 10, of a smell whose strongest part has this strength."""
    return TYPICAL_GAIN * float(np.log1p(NORMAL_THRESHOLDS * strength))


@dataclass(frozen=True, eq=False)
class Reach:
    """For each material, the `least` and the `most` strength that its valves can give.

    `balance` has curves in which equal strengths have equal shares. Arrays of shares and strengths
    run over the materials `which` along their last axis, with 0 for those that are shut.
    """

    balance: Doses
    least: Floats
    most: Floats

    @classmethod
    def of(cls, doses: Doses, strongest: Floats, weakest: Floats, min_duty: float) -> "Reach":
        """The reach of materials whose strongest and weakest channels have these normal levels."""
        return cls(replace(doses, usual=np.ones(len(doses))), min_duty / weakest, 1 / strongest)

    def take(self, rows: Indices) -> "Reach":
        """The reach of some of the materials."""
        return Reach(self.balance.take(rows), self.least[rows], self.most[rows])

    def _normal(self, which: Indices, shares: Floats) -> Floats:
        """Strengths with these shares, as near to normal as leaves room for louder and fainter."""
        wanted = self.balance.masses(which, shares)
        wanted /= wanted.max(axis=-1, keepdims=True)
        least, most = self.least[which], self.most[which]
        per_wanted = np.divide(1, wanted, out=np.zeros_like(wanted), where=wanted > 0)
        room_below = np.where(wanted == 1, LOUDNESS_FACTOR, 1) * least * per_wanted
        scale = np.minimum(
            room_below.max(axis=-1, keepdims=True, initial=1),
            _HEADROOM / (wanted / most).max(axis=-1, keepdims=True),
        )
        return np.asarray(scale * wanted)

    def strengths(self, which: Indices, shares: Floats, loudness: float = 0.0) -> Floats:
        """The strengths within reach that come nearest to these shares at this loudness."""
        wanted = self._normal(which, shares) * LOUDNESS_FACTOR**loudness
        return wanted.clip(self.least[which], self.most[which]) * (shares > 0)

    def attainable(self, which: Indices, shares: Floats) -> Floats:
        """The shares that the valves give, at normal loudness, when asked for these."""
        wanted = self._normal(which, shares)
        given = np.maximum(wanted, self.least[which] * (shares > 0))
        return shares if (given <= wanted * (1 + 1e-9)).all() else self.balance.shares(which, given)
