"""What a formula must obey: materials that have to be in it, pinned doses and use limits."""

from dataclasses import dataclass

import numpy as np

from attar.dose.curves import Doses, shares_of
from attar.support.numeric import Floats, Indices, weighted_rows


@dataclass(frozen=True, eq=False)
class Constraints:
    """Every formula starts with the `fixed` materials; the first of those have `pins`.

    Pins and loads are about the formula as weighed, with the solvent that its bottles bring.
    """

    doses: Doses
    concentration: Floats  # (materials,) the active fraction of each one's strongest bottle
    fixed: tuple[int, ...] = ()
    pins: tuple[float, ...] = ()  # active fractions of the whole
    loads: Floats | None = None  # (materials, standards): active @ loads must not exceed 1

    @property
    def binding(self) -> bool:
        """True if any pin or use limit constrains the doses."""
        return bool(self.pins) or self.loads is not None

    def take(self, rows: Indices) -> "Constraints":
        """The constraints over some of the materials, in ascending order, with the fixed ones."""
        fixed = tuple(np.searchsorted(rows, self.fixed).tolist())
        if (loads := self.loads) is not None:
            loads = loads[rows][:, loads[rows].max(axis=0, initial=0) > 1]  # others cannot bind
        return Constraints(self.doses.take(rows), self.concentration[rows], fixed, self.pins, loads)

    def active(self, which: Indices, shares: Floats) -> Floats:
        """The active fractions of the whole that give these shares, as far as the pins allow."""
        concentration = self.concentration[which]
        weighed = self.doses.masses(which, shares) / concentration
        if not (count := len(self.pins)):
            return np.asarray(shares_of(weighed) * concentration)
        weighed[..., :count] = self.pins / concentration[..., :count]
        room = 1 - weighed[..., :count].sum(axis=-1, keepdims=True)
        weighed[..., count:] = room.clip(0) * shares_of(weighed[..., count:])
        return np.asarray(weighed * concentration)

    def weights(self, which: Indices, shares: Floats) -> Floats:
        """One formula's fractions by weight, of its materials' strongest bottles."""
        own = Constraints(self.doses.take(which), self.concentration[which], pins=self.pins)
        return own.active(np.arange(len(which)), shares) / own.concentration

    def applied(self, which: Indices, shares: Floats) -> tuple[Floats, Floats | float]:
        """The shares once the pins hold, and the log of how far the worst limit is exceeded."""
        if not self.pins and (self.loads is None or not self.loads.size):
            return shares, 0.0
        active = self.active(which, shares)
        if self.pins:
            shares = self.doses.shares(which, active)
        if self.loads is None or not self.loads.size:
            return shares, 0.0
        totals = weighted_rows(active, self.loads.take(which, axis=0))
        # NumPy finds the greatest along a short first axis many times faster than along a last one.
        return shares, np.log(np.ascontiguousarray(totals.T).max(axis=0, initial=1).T)
