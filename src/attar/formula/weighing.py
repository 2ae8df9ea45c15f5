"""From a recipe's doses to grams of real bottles on a real scale."""

import math
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from attar.domain.options import Weight
from attar.domain.recipe import Portion, Recipe
from attar.domain.units import grams_per
from attar.support.errors import AttarError

LEAST_READINGS = 10  # a dose of ten steps of the scale is weighed to within 5%
MAX_BATCH_GRAMS = 1e6

_ROOM = 0.1  # of the batch: a weak bottle that would take more is too weak to help
_COARSEST = 0.05  # of the batch: the most that the smallest weighable dose may be


def read_grams(text: Weight) -> float:
    """A weight, which may be a text such as "500mg", in grams."""
    if not isinstance(text, str):
        return float(text)
    from attar.tables.numbers import read_number

    match = re.fullmatch(r"([\d.,]+)\s*([a-z]*)", text.strip().lower())
    if not (match and (unit := grams_per(match[2] or "g"))):
        raise AttarError(f"{text!r} is not a weight. Write one such as 10g, 500mg or 1kg.")
    # A point is always a decimal point; "1,000" is refused as ambiguous.
    return read_number(match[1], "." if "," not in match[1] else None) * unit


@dataclass(frozen=True)
class Scale:
    """The batch to make and the scale's smallest step, both in grams."""

    batch: float = 10.0
    resolution: float = 0.001

    def __post_init__(self) -> None:
        if not (0 < self.batch <= MAX_BATCH_GRAMS and self.resolution >= 1e-6):
            raise AttarError(
                "A batch is above 0 and at most 1,000 kg, and a scale reads 0.001 mg or coarser."
            )
        if self.least > _COARSEST * (1 + 1e-9):
            smallest = self.resolution * LEAST_READINGS / _COARSEST
            raise AttarError(
                f"A scale that reads {self.resolution:g} g is too coarse for a batch of "
                f"{self.batch:g} g. Make {smallest:g} g or more, or use a finer scale."
            )

    @property
    def least(self) -> float:
        """The smallest part of the batch that can be weighed well."""
        return LEAST_READINGS * self.resolution / self.batch


def scale_for(batch: Weight, resolution: Weight) -> Scale:
    """The scale of a batch and a smallest step, as a user gives them."""
    return Scale(read_grams(batch), read_grams(resolution))


def _from_best_bottle(line: Portion, fraction: float, scale: Scale, dilute: bool) -> Portion:
    """The line's dose, from the strongest bottle of which an active `fraction` can be weighed."""
    owned = sorted(line.material.bottles, key=lambda bottle: -bottle.dilution)
    usable = owned[:1] + [weak for weak in owned[1:] if fraction * 100 / weak.dilution <= _ROOM]
    enough = [bottle for bottle in usable if fraction * 100 / bottle.dilution >= scale.least]
    bottle, source = (enough or usable[-1:])[0], None
    if dilute and not enough and line.material.kind != "solvent":
        source = bottle
        needed = scale.least * source.dilution / (100 * fraction)
        times = 10.0 ** math.ceil(math.log10(needed))
        if scale.least * times / needed > _ROOM:  # tenfold steps are the custom, but would swamp it
            times = min(times / part for part in (1, 2, 5) if times / part >= needed)
        bottle = replace(
            source,
            dilution=float(f"{source.dilution / times:.6g}"),
            solvent=source.solvent or "DPG",
            price=None if source.price is None else source.price / times,
        )
    amount = line.amount * line.bottle.dilution / bottle.dilution
    if bottle is line.bottle and source is line.diluted_from:
        return line
    return replace(line, bottle=bottle, amount=amount, diluted_from=source)


def weighable(recipe: Recipe, scale: Scale | None = None, held: Collection[str] = ()) -> Recipe:
    """A recipe's doses, largest first, each from whichever of its material's bottles suits it.

    A weaker bottle brings solvent, for which the lines make room, but for the pinned ones and the
    materials `held` (by key). With a `scale`, amounts are grams that it can read, and a dose too
    small for any bottle comes from a dilution that the user makes. Without one, they are
    fractions, of bottles that suit a 10 g batch.
    """
    total = recipe.total
    lines = [replace(line, amount=line.amount / total) for line in recipe.portions() if line.amount]

    def is_held(line: Portion) -> bool:
        return line.pinned or line.material.key in held

    shrink, any_scale = 1.0, scale or Scale()
    for _ in range(3):  # making room can push another dose under the scale's limit
        chosen = []
        for line in lines:
            fraction = line.amount * line.bottle.dilution / 100 * (1 if is_held(line) else shrink)
            chosen.append(_from_best_bottle(line, fraction, any_scale, dilute=bool(scale)))
        room = 1 - sum(line.amount for line in chosen if is_held(line))
        free = sum(line.amount for line in chosen if not is_held(line))
        if room < -1e-9 or (free and room <= 0):
            raise AttarError("The pinned doses leave no room for their dilutions; make more.")
        previous, shrink = shrink, room / free if free else 1.0
        if math.isclose(previous, shrink):
            break
    lines = [
        line if is_held(line) else replace(line, amount=line.amount * shrink) for line in chosen
    ]
    lines.sort(key=lambda line: (-line.amount, line.material.key))
    if scale:
        steps = [max(1, round(line.amount * scale.batch / scale.resolution)) for line in lines]
        largest = next((at for at, line in enumerate(lines) if not is_held(line)), 0)
        steps[largest] += round(scale.batch / scale.resolution) - sum(steps)
        lines = [
            replace(line, amount=round(count * scale.resolution, 9))
            for line, count in zip(lines, steps, strict=True)
        ]
    return Recipe(tuple(lines), recipe.name)


def for_batch(recipe: Recipe, scale: Scale) -> Recipe:
    """A finished recipe as grams. A line keeps its bottle unless it is too small to weigh.

    The solvent that a weaker bottle adds comes out of the recipe's own, if it has enough.
    """
    lines = []
    for line in recipe.portions():
        own = line.diluted_from or line.bottle
        weaker = (bottle for bottle in line.material.bottles if bottle.dilution < own.dilution)
        lines.append(replace(line, material=replace(line.material, bottles=(own, *weaker))))
    recipe = Recipe(tuple(lines), recipe.name)
    if any(line.amount and line.material.kind == "solvent" for line in lines):
        smelling = {line.material.key for line in lines if line.material.kind != "solvent"}
        with suppress(AttarError):
            return weighable(recipe, scale, smelling)
    return weighable(recipe, scale)
