"""The smallest change that brings a product within its limits."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from attar.domain.material import Bottle
from attar.domain.recipe import Portion, Recipe
from attar.formula.use import parts_of
from attar.limits import Standards
from attar.limits.levels import BARRED, rounded_down
from attar.limits.verdict import Screening
from attar.materials.table import entry, material_of
from attar.support.numeric import Floats
from attar.support.schema import Key, Serializable

_FILLER = "Dipropylene glycol"


class Cut(NamedTuple):
    """A line's percent of the formula, before and after."""

    name: str
    from_percent: float
    to_percent: float

    def __str__(self) -> str:
        if not self.to_percent:
            return f"leave out {self.name}"
        return f"cut {self.name} from {self.from_percent:.4g}% to {self.to_percent:g}%"


@dataclass(frozen=True)
class Remedy(Serializable):
    """Two ways to pass: the `cuts`, which give `recipe`, or a lower strength and no cut."""

    cuts: tuple[Cut, ...]
    recipe: Recipe
    strength_percent: float | None

    json_keys = (
        Key("cuts", about="In percent of the formula; solvent takes their place.", figures=4),
        Key("strength_percent", about="A strength that passes with no cut, if there is one."),
    )

    def __str__(self) -> str:
        cuts = f"In the formula, {'; '.join(map(str, self.cuts))}; make up the weight with solvent."
        if self.strength_percent is None:
            return cuts
        return f"{cuts} Or keep the formula, and lower the strength to {self.strength_percent:g}%."


def _line_loads(lines: list[Portion], screening: Screening, standards: Standards) -> Floats:
    """A matrix[limits, lines]: the product passes when matrix @ fractions of the formula <= 1."""
    parts = [(at, part) for at, line in enumerate(lines) for part in parts_of(Recipe((line,)))]
    _, loads = standards.product_loads([part.material for _, part in parts], screening.product)
    matrix = np.zeros((len(loads), len(lines)))
    for column, (at, part) in zip(loads.T, parts, strict=True):
        scale = part.fraction * screening.product.strength_percent / 100
        matrix[:, at] += np.where(column >= BARRED, BARRED, column * scale)
    return matrix


def _kept_fractions(fractions: Floats, loads: Floats, pinned: list[bool]) -> Floats:
    """Cut first the line that weighs most on a broken limit, gram for gram; a pinned one last."""
    kept = np.where((loads >= BARRED).any(axis=0), 0.0, fractions)
    allowed = kept.copy()
    while (totals := loads @ kept).max(initial=0) > 1 + 1e-10:
        row = loads[totals.argmax()]
        at = max(np.flatnonzero(row * kept), key=lambda at: (not pinned[at], row[at]))
        kept[at] = max(0.0, kept[at] - (totals.max() - 1) / row[at])
    for at in np.flatnonzero(kept < allowed):  # a later cut can make room for an earlier one
        room = (1 - loads @ kept)[loads[:, at] > 0] / loads[loads[:, at] > 0, at]
        kept[at] = min(allowed[at], kept[at] + max(room.min(), 0))
    return kept


def remedy_for(recipe: Recipe, screening: Screening, standards: Standards) -> Remedy | None:
    """What would bring a recipe within its product's limits; None if it breaks none."""
    if screening.verdict not in ("over", "prohibited"):
        return None
    lines = [line for line in recipe.flattened().portions() if line.amount]
    fractions = np.array([line.amount for line in lines]) / recipe.total
    loads = _line_loads(lines, screening, standards)
    kept = _kept_fractions(fractions, loads, [line.pinned for line in lines])
    cuts, changed = [], []
    for line, before, after in zip(lines, 100 * fractions, 100 * kept, strict=True):
        if after < before * (1 - 1e-10):
            after = rounded_down(after) if after > before * 1e-9 else 0.0
            cuts.append(Cut(line.name, float(before), after))
        if after:
            changed.append(replace(line, amount=float(after)))
    freed = sum(cut.from_percent - cut.to_percent for cut in cuts)
    changed.append(Portion(material_of(entry(_FILLER)), Bottle(_FILLER), freed))
    return Remedy(tuple(cuts), Recipe(tuple(changed), recipe.name), screening.max_percent or None)
