"""Which pack of a material to buy."""

import math
from collections import defaultdict
from typing import NamedTuple

from attar.domain.material import Bottle, Material, Shelf
from attar.shelf.read_row import ReadRow

_WEAKEST = 4.0  # usual doses: a dilution under this would fill a formula with solvent
_LEAST_GRAMS = 1.0


class Pack(NamedTuple):
    """So many `grams` of a bottle's contents, at a `price`. Either is None if it is unknown."""

    bottle: Bottle
    grams: float | None
    price: float | None


def pack_sizes(supplier: Shelf) -> dict[Bottle, list[float]]:
    """The sizes in which a list sells each bottle, where it says."""
    sizes = defaultdict(list)
    for row in supplier.rows:
        if isinstance(row, ReadRow) and row.bottle and row.cells.pack_grams:
            sizes[row.bottle].append(row.cells.pack_grams)
    return dict(sizes)


def _round_weight(grams: float) -> float:
    """The next of 1, 2, 5, 10 and so on."""
    power = 10 ** math.floor(math.log10(max(grams, _LEAST_GRAMS)))
    return float(next(step * power for step in (1, 2, 5, 10) if step * power >= grams))


def best_pack(
    material: Material,
    sizes: dict[Bottle, list[float]],
    usual_percent: float,
    trial_grams: float,
    budget: float | None,
) -> Pack | None:
    """The cheapest pack with enough for the trials, or else the fullest that the budget allows."""
    needed = usual_percent / 100 * trial_grams
    strongest = material.bottles[0].dilution
    packs = []
    for bottle in material.bottles:
        if bottle.dilution >= min(_WEAKEST * usual_percent, strongest):
            loose = [_round_weight(needed * 100 / bottle.dilution)]
            for grams in sizes.get(bottle, loose):
                price = None if bottle.price is None else round(bottle.price * grams, 2)
                packs.append(Pack(bottle, grams, price))
    priced = [pack for pack in packs if pack.price is not None]
    if budget is not None:
        packs = [pack for pack in priced if (pack.price or 0) <= budget]

    def drawback(pack: Pack) -> tuple[float, float]:
        lacking = max(needed - (pack.grams or 0) * pack.bottle.dilution / 100, 0)
        return round(lacking, 9), pack.price or 0

    return min(packs if budget is not None else priced or packs, key=drawback, default=None)
