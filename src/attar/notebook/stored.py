"""Materials and recipes as they come back from storage, whatever has changed since."""

from collections.abc import Callable, Mapping
from dataclasses import replace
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


def with_stock_of(shelf: Shelf | None, recipe: Recipe) -> Recipe:
    """A recipe whose bottles hold what they now do on a `shelf`. Without one, stock is unknown."""
    from attar.shelf.columns import STOCK
    from attar.tables.columns import by_header

    stocks: dict[tuple[str, float], float] = {}
    for row in shelf.rows if shelf else ():
        if (held := getattr(row, "bottle", None)) and held.stock_grams is not None:
            kind = (row.known.key, held.dilution)
            stocks[kind] = stocks.get(kind, 0) + held.stock_grams

    def restocked(line: Portion) -> Portion:
        def counted(bottle: Bottle) -> Bottle:
            extra = tuple(pair for pair in bottle.extra if not by_header([pair[0]], [STOCK]))
            return replace(
                bottle, stock_grams=stocks.get((line.material.key, bottle.dilution)), extra=extra
            )

        return replace(
            line,
            material=replace(line.material, bottles=tuple(map(counted, line.material.bottles))),
            bottle=counted(line.bottle),
            diluted_from=line.diluted_from and counted(line.diluted_from),
        )

    return _with_portions(recipe, restocked)


def material_from(stored: Mapping[str, Any]) -> Material:
    """A stored material that has no bottles. Searches read these, so no pydantic is loaded."""
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()
    }
    return _current(Material(**fields))
