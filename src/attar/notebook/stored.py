"""Materials and recipes as they come back from storage, whatever has changed since."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from attar.domain.descriptors import validate_descriptors
from attar.domain.material import Bottle, Material, Shelf
from attar.domain.recipe import Portion, Recipe
from attar.materials.table import entry
from attar.support.errors import AttarError


def _current(material: Material) -> Material:
    """The material, without its entry in the materials table if that has gone."""
    try:
        if material.entry:
            entry(material.entry)
    except KeyError:
        return replace(material, entry=None)
    return material


def _with_portions(recipe: Recipe, change: Callable[[Portion], Portion]) -> Recipe:
    lines = (
        change(line)
        if isinstance(line, Portion)
        else replace(line, recipe=_with_portions(line.recipe, change))
        for line in recipe.lines
    )
    return replace(recipe, lines=tuple(lines))


def current_recipe(recipe: Recipe) -> Recipe:
    """A stored recipe, which today's models can take."""
    return _with_portions(recipe, lambda line: replace(line, material=_current(line.material)))


def received_recipe(stored: object) -> Recipe:
    """A recipe from JSON that anybody may have written. What attar would not write is refused."""

    def checked(line: Portion) -> Portion:
        material = _current(line.material)
        is_named = material.is_own or material.key.startswith("table:")
        if not (is_named or material.key == material.smiles):
            raise AttarError(f"{line.name}: its key is not that of its material.")
        validate_descriptors(material.notes)
        return replace(line, material=replace(material, bottles=material.bottles or (line.bottle,)))

    return _with_portions(Recipe.from_dict(stored), checked)


def _as_on_shelf(bottle: Bottle, held: Sequence[Bottle]) -> Bottle:
    """A saved bottle with the stock, price and other columns of the bottles `held` of its material.

    What the shelf does not say of a price or a column stays as it was saved.
    """
    from attar.shelf.columns import STOCK
    from attar.tables.columns import by_header

    alike = [each for each in held if each.dilution == bottle.dilution]
    stocks = [each.stock_grams for each in alike if each.stock_grams is not None]
    price, extra = bottle.price, dict(bottle.extra)
    # Of several, the one that would be used: not empty, of this name, and no stronger than needed.
    if source := min(
        (each for each in held if each.dilution >= bottle.dilution),
        key=lambda each: (each.dilution, each.stock_grams == 0, each.name != bottle.name),
        default=None,
    ):
        if source.price is not None:
            price = source.price * (bottle.dilution / source.dilution)
        if alike:
            extra |= source.extra
    return replace(
        bottle,
        price=price,
        extra=tuple(pair for pair in extra.items() if not by_header([pair[0]], [STOCK])),
        stock_grams=sum(stocks) if stocks else None,
    )


def with_stock_of(shelf: Shelf | None, recipe: Recipe) -> Recipe:
    """A recipe whose bottles have the stock, prices and columns that they now do on a `shelf`.

    Materials, dilutions and amounts never change. Without a shelf, stock is unknown.
    """
    held: dict[str, list[Bottle]] = {}
    for row in shelf.rows if shelf else ():
        if bottle := getattr(row, "bottle", None):
            held.setdefault(row.known.key, []).append(bottle)

    def restocked(line: Portion) -> Portion:
        current = partial(_as_on_shelf, held=held.get(line.material.key, ()))
        return replace(
            line,
            material=replace(line.material, bottles=tuple(map(current, line.material.bottles))),
            bottle=current(line.bottle),
            diluted_from=line.diluted_from and current(line.diluted_from),
        )

    return _with_portions(recipe, restocked)


def material_from(stored: Mapping[str, Any]) -> Material:
    """A stored material that has no bottles. Searches read these, so no pydantic is loaded."""
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()
    }
    return _current(Material(**fields))
