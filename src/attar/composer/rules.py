"""Which of a shelf's materials a request may use, and within what bounds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from attar.composer.bounds import Bounds
from attar.composer.options import ComposeOptions
from attar.composer.organ import Mask, Organ
from attar.domain.material import Material
from attar.domain.product import Product
from attar.domain.target import Target
from attar.search.eligibility import limit_loads
from attar.search.exclusions import ruled_out
from attar.search.palette import Palette
from attar.search.space import Demands
from attar.support.numeric import Floats

_MARGIN = 1.02  # doses keep this far inside their bounds, since they are rounded afterwards
_LEAST_AROMATIC = 0.2  # of a formula, where the shelf has its mild materials neat
_TOKEN_DOSE = 0.3  # of its least useful dose: a material that limits hold lower is of no use
_MADE_CHEAPLY = ("9", "10A", "10B", "12")  # categories that are washed off, or scent a home


@dataclass(frozen=True, eq=False)
class Rules:
    """Masks and bounds have an entry for each row of the organ."""

    usable: Mask
    last_resort: Mask  # bases, and absolutes in cheap products: for what nothing else makes
    bounds: Bounds
    required: tuple[int, ...] = ()
    pins: dict[int, float] = field(default_factory=dict)  # active fractions of the weighed formula
    max_lines: int | None = None
    dislike: Floats | float = 0.0  # of the materials of trials that the user rated poorly
    max_cost: float | None = None  # of a gram as weighed

    @cached_property
    def caps(self) -> Floats:
        """The most of each material that a formula could hold, if nothing else were limited."""
        return np.minimum(self.bounds.ceilings, 1 / self.bounds.loads.max(axis=0, initial=1))

    def tightened(self, factor: float) -> "Rules":
        """The same rules with more room left under every limit."""
        return replace(self, bounds=Bounds(self.bounds.ceilings, self.bounds.loads * factor))


@lru_cache(maxsize=8)
def _whole_organ(palette: Palette) -> Organ:
    return Organ(palette.materials, palette.profiles.alone, palette.doses)


def organ_for(palette: Palette, demands: Demands, where: Sequence[str]) -> tuple[Organ, Mask]:
    """The organ of the bottles that a request may draw on, and which materials have any."""
    materials, chosen = list(palette.materials), np.ones(len(palette.materials), bool)
    if where:
        from attar.shelf.filters import with_bottles_where

        for row, material in enumerate(with_bottles_where(materials, where)):
            chosen[row] = bool(material.bottles)
            materials[row] = material if material.bottles else materials[row]
    for material in (*demands.included, *demands.pins):  # its name may pick a weaker bottle
        row = palette.row_of[material.key]
        materials[row] = replace(materials[row], bottles=material.bottles)
    if tuple(materials) == palette.materials:
        return _whole_organ(palette), chosen
    return Organ(materials, palette.profiles.alone, palette.doses), chosen


@lru_cache(maxsize=16)
def _product_loads(organ: Organ, palette: Palette, product: Product) -> Floats:
    matrix = limit_loads(organ.materials, palette.standards, product)[1]
    loads = matrix * product.strength_percent / 100
    return loads[loads.max(axis=1, initial=0) > 1]


def _cost_loads(materials: Sequence[Material], max_cost: float) -> Floats:
    """Fractions that add up to 1 keep these under 1 if a gram as weighed costs at most so much."""
    bottles = [material.bottles[0] for material in materials]
    excess = [((bottle.price or 0) / max_cost - 1) * 100 / bottle.dilution for bottle in bottles]
    least = min(
        *excess, -0.01
    )  # shifting every load alike changes nothing, and leaves none negative
    return _MARGIN * (1 - np.array([excess]) / least)


def _dilution_loads(organ: Organ) -> Floats:
    """A limit that keeps weak bottles, if there are any, from drowning a formula in solvent."""
    usual = np.quantile(organ.strength[organ.is_mild], 0.75) if organ.is_mild.any() else 0
    loads = (_LEAST_AROMATIC * usual / organ.strength)[None]
    return np.asarray(loads[loads.max(axis=1, initial=0) > 1])


def rules_for(
    palette: Palette,
    organ: Organ,
    chosen: Mask,
    target: Target,
    demands: Demands,
    products: Sequence[Product],
    options: ComposeOptions,
) -> Rules:
    """The rules of one request, within the limits of all the `products`."""
    required = [palette.row_of[material.key] for material in (*demands.pins, *demands.included)]
    usable = chosen.copy()
    refused = [*ruled_out(target, palette.materials), *(m.key for m in demands.excluded)]
    usable[[palette.row_of[key] for key in refused if key in palette.row_of]] = False
    if options.max_cost:
        usable &= [material.bottles[0].price is not None for material in organ.materials]
    empty = np.zeros((0, len(organ)))
    loads = np.vstack([empty, *(_product_loads(organ, palette, p) * _MARGIN for p in products)])
    usable &= loads.max(axis=0, initial=0) * _TOKEN_DOSE * organ.low / 100 <= 1
    loads = np.vstack([loads, *_dilution_loads(organ)])
    if options.max_cost:
        loads = np.vstack([loads, _cost_loads(organ.materials, options.max_cost)])
    last_resort = usable.copy()
    last_resort[list(palette.left_out(demands.product, demands.allow_unfamiliar))] = False
    for product in (*products, demands.product):
        usable[list(palette.left_out(product, demands.allow_unfamiliar))] = False
    wants_bases = "base" in target.kinds
    named = np.array([m.entry in target.wanted_materials for m in organ.materials], bool)
    usable = usable & ~organ.is_base | last_resort & (named | organ.is_base & wants_bases)
    if target.cost < 0 or any(product.category in _MADE_CHEAPLY for product in products):
        usable &= named | ~organ.is_precious
    usable[required] = True
    return Rules(
        usable,
        last_resort & ~usable,
        Bounds(organ.high / 100 / _MARGIN, loads),
        tuple(dict.fromkeys(required)),
        {palette.row_of[material.key]: fraction for material, fraction in demands.pins.items()},
        options.max_materials,
        palette.dislike,
        options.max_cost,
    )
