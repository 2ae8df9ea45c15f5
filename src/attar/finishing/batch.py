"""The size of a batch of product, and the grams and cost of what goes into it."""

import re
from typing import NamedTuple

from attar.domain.product import Product
from attar.domain.recipe import Recipe
from attar.domain.units import grams_per
from attar.formula.use import parts_of
from attar.formula.weighing import MAX_BATCH_GRAMS
from attar.support.errors import AttarError

_ML_PER_UNIT = {
    "ml": 1.0, "cc": 1.0, "milliliter": 1.0, "millilitre": 1.0, "cl": 10.0, "dl": 100.0,
    "l": 1000.0, "liter": 1000.0, "litre": 1000.0, "floz": 29.5735, "fluidounce": 29.5735,
    "dram": 3.6967,
}  # fmt: skip
_ETHANOL_GRAMS_PER_ML = 0.79
_CONCENTRATE_GRAMS_PER_ML = 0.98  # of aroma materials and their other solvents, taken together


class Size(NamedTuple):
    """A batch by weight, and by its estimated volume."""

    grams: float
    ml: float


class BatchLine(NamedTuple):
    """The `grams` of one bottle or of the carrier, and their `percent` of the product."""

    name: str
    grams: float
    percent: float
    dilution: float
    cost: float | None
    is_carrier: bool = False


def aromatic_fraction(recipe: Recipe) -> float:
    """The part of a recipe's weight that is not solvent."""
    smelling = (line for line in recipe.portions() if line.material.kind != "solvent")
    return sum(line.amount * line.bottle.dilution / 100 for line in smelling) / recipe.total


def _grams_per_ml(recipe: Recipe, product: Product) -> float:
    """The product's density, if volumes simply add."""
    share = product.strength_percent / 100
    parts = parts_of(recipe)
    ethanol = share * sum(part.fraction for part in parts if part.material.entry == "Ethanol")
    return 1 / (
        ethanol / _ETHANOL_GRAMS_PER_ML
        + (share - ethanol) / _CONCENTRATE_GRAMS_PER_ML
        + (1 - share) / product.kind.carrier.grams_per_ml
    )


def size_of(text: str | None, recipe: Recipe, product: Product) -> Size:
    """A size such as "30ml", "1 fl oz" or "200 g". Without one: 30 ml of a perfume, else 100 g."""
    from attar.tables.numbers import read_number

    text = ("30ml" if product.category == "4" else "100g") if text is None else str(text)
    match = re.fullmatch(r"([\d.,]+)\s*([a-z][a-z. ]*)", text.strip().lower())
    unit = re.sub(r"[. ]", "", match[2]) if match else ""
    density, ml = _grams_per_ml(recipe, product), _ML_PER_UNIT.get(unit.removesuffix("s"))
    if not (match and (grams_per_unit := grams_per(unit) or (ml and ml * density))):
        raise AttarError(
            f"{text[:40]!r} is not a size. Give a volume or a weight with its unit, such as "
            "30ml, 1 fl oz or 200g."
        )
    # A point is always a decimal point; "1,000" is refused as ambiguous.
    grams = read_number(match[1], "." if "," not in match[1] else None) * grams_per_unit
    if not 0 < grams <= MAX_BATCH_GRAMS:
        raise AttarError("A batch is above 0 and at most 1,000 kg.")
    return Size(grams, grams / density)


def batch_lines(
    recipe: Recipe, product: Product, grams: float, carrier_price: float | None
) -> tuple[BatchLine, ...]:
    """Each bottle of the recipe, with its accords opened, and then the carrier."""

    def line(name: str, percent: float, dilution: float, price: float | None) -> BatchLine:
        weight = grams * percent / 100
        return BatchLine(name, weight, percent, dilution, None if price is None else price * weight)

    scale = product.strength_percent / recipe.total
    lines = [
        line(each.name, each.amount * scale, each.bottle.dilution, each.bottle.price)
        for each in recipe.flattened().portions()
        if each.amount
    ]
    if rest := 100 - product.strength_percent:
        carrier = line(product.kind.carrier.name, rest, 100.0, carrier_price)
        lines.append(carrier._replace(is_carrier=True))
    return tuple(lines)
