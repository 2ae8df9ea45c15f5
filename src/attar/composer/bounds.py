"""Keeping doses under top doses, use limits and a cost ceiling, as near as may be to the wanted."""

from typing import NamedTuple

import numpy as np

from attar.composer.organ import Mask
from attar.support.numeric import Floats

_STEPS, _DAMPING = 150, 0.7
_AIM = 0.99  # a limit that binds is this full, give or take the rest
_RELUCTANCE = 1e-5  # the solvent's wanted share: it grows only when nothing else can


class Bounds(NamedTuple):
    """Fractions x are allowed where `x <= ceilings` and `loads @ x <= 1`. No load is negative."""

    ceilings: Floats  # (materials,)
    loads: Floats  # (limits, materials)

    def take(self, rows: list[int]) -> "Bounds":
        """The bounds on some of the materials, without the limits that these cannot reach."""
        loads = self.loads[:, rows]
        return Bounds(self.ceilings[rows], loads[loads.max(axis=1, initial=0) > 1])


def _filled(wanted: Floats, ceilings: Floats, room: float) -> Floats:
    """`wanted`, scaled to add up to `room`, with what would pass a ceiling held at it."""
    order = np.argsort(ceilings / wanted)
    held = np.concatenate([[0], np.cumsum(ceilings[order])[:-1]])
    scales = (room - held) / np.cumsum(wanted[order][::-1])[::-1]
    return np.asarray(np.minimum(ceilings, scales.max() * wanted))


def within(wanted: Floats, bounds: Bounds, fixed: Mask, firmness: Floats | None = None) -> Floats:
    """The allowed fractions that are nearest to `wanted` in ratio. `fixed` ones stay as they are.

    They add up to 1, or to less if the materials cannot fill a formula: the rest is then solvent.
    A limit that the fixed ones break by themselves stays broken, and nothing is added to it.
    Under a limit that several share, those of more `firmness` give way less.
    """
    free = ~fixed
    room = max(1 - float(wanted[fixed].sum()), 0)
    allowance = 1 - bounds.loads[:, fixed] @ wanted[fixed]
    loads = np.pad(bounds.loads[:, free], ((0, 0), (0, 1))) / allowance.clip(1e-9)[:, None]
    ceilings = np.append(bounds.ceilings[free], 1)
    pull = np.append(wanted[free], _RELUCTANCE * wanted[free].sum() + 1e-12)
    # Each limit has a price, which rises until it holds. A dose is its pull over what it pays.
    prices = np.zeros(len(loads))
    burdens = loads if firmness is None else loads / np.append(firmness[free], 1)
    for _ in range(_STEPS):
        paid = 1 + prices @ burdens
        doses = _filled(pull / paid, ceilings, room)
        totals = loads @ doses
        off = np.where(prices > 0, np.abs(totals - _AIM), totals - _AIM)
        if off.max(initial=0) <= 1 - _AIM:
            break
        # Newton's step on 1 / total, which is nearly linear in the price.
        moving, yielding = doses * np.where(doses < ceilings, 1, 0.3), burdens / paid
        centred = yielding - (yielding @ moving / moving.sum())[:, None]
        slopes = ((loads * centred) @ moving).clip(1e-12)
        steps = (totals / _AIM - 1) * totals / slopes
        prices = (prices + _DAMPING * steps).clip(0.3 * prices, 10 * prices + 10)
    else:
        doses = doses / (totals[:, None] * (loads > 0)).max(axis=0, initial=1)
    allowed = wanted.copy()
    allowed[free] = doses[:-1]
    return allowed
