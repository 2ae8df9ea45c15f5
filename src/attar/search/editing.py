"""The edits of a recipe that need predictions: adding, swapping and rebalancing."""

from dataclasses import replace

from attar.domain import edits
from attar.domain.brief import Brief
from attar.domain.material import Bottle, Material, Shelf
from attar.domain.product import Product
from attar.domain.recipe import Portion, Recipe
from attar.search.finder import Search
from attar.search.line_edits import add_line, swap_line
from attar.search.palette import Palette, palette_of
from attar.search.space import Demands
from attar.shelf.lookup import look_up
from attar.support.errors import AttarError

_MAX_REBALANCED = 20  # the search gives no material less than about a twenty-fifth of the smell


def _newcomer(recipe: Recipe, name: str, palette: Palette) -> tuple[Material, Bottle]:
    """A material of the shelf that the recipe lacks, and its strongest bottle."""
    material = look_up(palette.shelf, name)
    if not any(material.key == owned.key for owned in palette.shelf.materials):
        raise AttarError(f"{name} is not on the shelf.")
    if any(isinstance(x, Portion) and x.material.key == material.key for x in recipe.lines):
        raise AttarError(f"{material.name} is in the formula already.")
    return material, material.bottles[0]


def add(recipe: Recipe, name: str, palette: Palette, percent: float | None) -> Recipe:
    """The recipe with one more material, at `percent` by weight or else at its usual dose."""
    material, bottle = _newcomer(recipe, name, palette)
    new = Portion(material, bottle, recipe.total * (percent or 0) / 100)
    return add_line(recipe, new, palette, keep_total=True, usual=percent is None)


def swap(recipe: Recipe, line: int | str, name: str, palette: Palette) -> Recipe:
    """The recipe with another material in a line's place, dosed to be as strong."""
    at = edits.position_of(recipe, line)
    new = Portion(*_newcomer(recipe, name, palette), 0)
    return swap_line(recipe, at, new, palette, keep_total=True)


def rebalance(recipe: Recipe, brief: Brief, palette: Palette, product: Product | None) -> Recipe:
    """The recipe's own bottles at the best doses for a brief, but for its pins and solvents."""
    if not brief.lead:
        raise AttarError("The brief has no lead to rebalance for.")
    lines = list(recipe.flattened().portions())
    smelling = [line for line in lines if line.material.kind != "solvent"]
    free = [line for line in smelling if not line.pinned]
    if not sum(line.amount for line in free):
        raise AttarError("No line is free to be rebalanced; add or unpin one.")
    if len(smelling) > _MAX_REBALANCED:
        raise AttarError(f"At most {_MAX_REBALANCED} materials can be rebalanced.")
    own = {line: replace(line.material, bottles=(line.bottle,)) for line in smelling}
    materials = {material.key: material for material in own.values()}
    if len(materials) < len(smelling):
        raise AttarError("A material is there in two bottles; remove one before rebalancing.")
    concentrate = sum(line.amount for line in smelling)
    pins = {
        own[line]: line.amount * line.bottle.dilution / 100 / concentrate
        for line in smelling
        if line.pinned
    }
    if product:
        percent = product.strength_percent * concentrate / recipe.total
        product = replace(product, strength_percent=percent)
    shelf = Shelf(tuple(materials[key] for key in sorted(materials)))
    only_these = palette_of(shelf, palette.standards, palette.model, palette.nose)
    demands = Demands(len(own), list(own.values()), pins, product=product, allow_unfamiliar=True)
    search = Search(brief, only_these, demands)
    if not (best := next(search.recipes(1), None)):
        raise search.nothing_allowed()
    amounts = {line.material.key: line.amount * concentrate for line in best.portions()}
    lines = [
        replace(line, amount=amounts[line.material.key]) if line in free else line for line in lines
    ]
    return replace(recipe, lines=tuple(lines))
