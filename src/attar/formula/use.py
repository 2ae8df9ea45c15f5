"""The limits of a recipe as it is weighed, with the solvents in its bottles."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from attar.domain.material import Bottle, Material
from attar.domain.product import Product
from attar.domain.recipe import Portion, Recipe
from attar.limits import Standards, UseLimits
from attar.limits.coverage import table_checksum
from attar.limits.verdict import Screening, screen
from attar.materials.table import entry, material_of
from attar.support.cache import Cache


class Part(NamedTuple):
    """A material's active `fraction` of a recipe, and the name of the `line` that brings it."""

    material: Material
    fraction: float
    line: str


def _entry_named(solvent: str) -> bytes:
    """A solvent's entry. As a solvent, "almond oil" is no base and "beeswax" no absolute."""
    from attar.materials.names import match_name

    if not (match := match_name(solvent)) or not match.same:
        return b""
    is_mixture = match.entry.kind in ("natural", "base")
    is_guess = is_mixture and solvent.casefold() != match.entry.name.casefold()
    return b"" if is_guess else match.entry.name.encode()


@lru_cache(maxsize=1024)
def _material_named(solvent: str) -> Material | None:
    # Kept on disk, since the indexes of names take longer to build than a search takes.
    key = f"{table_checksum()} {solvent!a}"
    name = Cache("diluents-1").value(key, lambda: _entry_named(solvent)).decode()
    return material_of(entry(name)) if name else None


def diluent_of(bottle: Bottle) -> Material | None:
    """A bottle's solvent, if the table knows it. Some, such as benzyl benzoate, have limits."""
    return _material_named(bottle.solvent) if bottle.solvent and bottle.dilution < 100 else None


def as_bottled(line: Portion) -> Material:
    """A line's material under its own bottle's name, which tells a folded oil from a plain one."""
    material, name = line.material, line.name
    if all(bottle.name != name for bottle in material.bottles):
        return replace(material, bottles=(line.bottle, *material.bottles))
    if material.kind != "natural" or len(material.bottles) == 1:
        return material
    bottles = tuple(replace(bottle, name=name) for bottle in material.bottles)
    return replace(material, name=name, bottles=bottles)


def parts_of(recipe: Recipe) -> list[Part]:
    """Everything that a recipe holds: each line's material, and each dilution's solvent."""
    parts, total = [], recipe.total
    for line in recipe.portions():
        fraction, active = line.amount / total, line.bottle.dilution / 100
        parts.append(Part(as_bottled(line), fraction * active, line.name))
        if diluent := diluent_of(line.bottle):
            parts.append(Part(diluent, fraction * (1 - active), line.name))
    return parts


def use_limits(recipe: Recipe, standards: Standards) -> UseLimits:
    """The recipe's highest use level in each category, and what could not be checked."""
    materials, fractions, _ = zip(*parts_of(recipe), strict=True)
    return standards.use_limits(materials, fractions)


def screening(recipe: Recipe, product: Product, standards: Standards) -> Screening:
    """IFRA's and the EU's verdicts on a product that holds the recipe."""
    return screen(parts_of(recipe), product, standards)
