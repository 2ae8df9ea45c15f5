"""`attar.product`."""

import math
from pathlib import Path

from attar.api.formulas import AnyFormula, read_any
from attar.api.shelves import AnyShelf, as_shelf, standards_and_model
from attar.domain.material import Shelf
from attar.domain.product import Product, asked_product
from attar.finishing.batch import aromatic_fraction, size_of
from attar.finishing.finished import FinishedProduct, at_aromatic_strength
from attar.formula.reading import ReadFormula, outermost
from attar.support.errors import AttarError


def _chosen(formulas: list[ReadFormula], name: str | None) -> ReadFormula:
    """The formula of this name, else the only one that is not an accord inside another."""
    if name is None:
        chosen = outermost(formulas)
    else:
        chosen = [each for each in formulas if each.id.casefold() == name.casefold()]
    if len(chosen) != 1:
        names = ", ".join(repr(each.id) for each in formulas[:20])
        raise AttarError(f"A product is made of one formula. Choose with --formula from: {names}.")
    return chosen[0]


def _alcohol_price(shelf: Shelf | None, made: Product) -> float | None:
    """The price per gram of the shelf's ethanol, if that is the product's carrier."""
    if shelf is None or made.kind.carrier.name != "Perfumer's alcohol":
        return None
    bottles = (
        bottle for each in shelf.materials if each.entry == "Ethanol" for bottle in each.bottles
    )
    return next((bottle.price for bottle in bottles if bottle.price is not None), None)


def product(
    formula: AnyFormula,
    use: str,
    strength: float | None = None,
    size: str | None = None,
    shelf: AnyShelf = None,
    *,
    aromatic: bool = False,
    carrier_price: float | None = None,
    name: str | None = None,
    ifra_sheet: Path | str | None = None,
) -> FinishedProduct:
    """Make a formula up as a product: what to weigh, the verdict, the allergens and the cost.

    Args:
        formula: A file, a name in the notebook, or anything else that `blend` takes.
        use: A product's name, such as "eau de parfum" or "candle", or an IFRA category.
        strength: The formula's percent of the product by weight. If None, the product gets its
            usual percent of aromatic material.
        size: A volume or a weight, such as "30ml" or "200g".
        shelf: The inventory whose bottles, prices and suppliers' limits the formula uses.
        aromatic: Read `strength` as the percent of aromatic material, without any solvent.
        carrier_price: Per gram of the alcohol or base. The shelf's ethanol has its own.
        name: Which of a file's several formulas to take.
        ifra_sheet: IFRA's overview workbook of a later amendment.

    Example:
        >>> product({"eugenol": 1, "hedione": 9}, "eau de parfum", 30).verdict
        'over'
    """
    if (made := asked_product(use, strength)) is None:
        raise AttarError("Name the product, such as eau de parfum, or give its IFRA category.")
    if carrier_price is not None and not 0 <= carrier_price < math.inf:
        raise AttarError(f"The carrier's price per gram cannot be {carrier_price:g}.")
    standards, _ = standards_and_model(shelf, ifra_sheet, None, None)
    shelf = None if shelf is None else as_shelf(shelf)
    read = _chosen(read_any(formula, shelf), name)
    if (recipe := read.recipe) is None:
        raise AttarError(read.error)
    if not (recipe.total and aromatic_fraction(recipe)):
        raise AttarError("The formula has nothing to smell: only solvents, or amounts of 0.")
    if aromatic or strength is None:
        made = at_aromatic_strength(recipe, made, is_usual=strength is None)
    return FinishedProduct(
        recipe,
        made,
        size_of(size, recipe, made),
        standards,
        _alcohol_price(shelf, made) if carrier_price is None else carrier_price,
        (*(shelf.remarks if shelf else ()), *read.remarks),
    )
