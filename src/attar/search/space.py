"""Which of a shelf's materials a search may use, and under which constraints."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from attar.domain.material import Material, Shelf
from attar.domain.options import SearchOptions
from attar.domain.product import Product
from attar.domain.remark import Remark
from attar.search.constraints import Constraints
from attar.search.eligibility import limit_loads
from attar.search.exclusions import without
from attar.search.palette import LeftOut, Palette
from attar.support.errors import AttarError
from attar.support.numeric import Floats, Indices

# Weighing rounds doses, so the search keeps this far inside a use limit, pins apart.
_MARGIN = 1.005


@dataclass(frozen=True)
class Demands:
    """A search's options, with materials in place of their names. `pins` are active fractions."""

    max_materials: int
    included: Sequence[Material] = ()
    pins: Mapping[Material, float] = field(default_factory=dict)
    excluded: Sequence[Material] = ()
    product: Product | None = None
    allow_unfamiliar: bool = False
    wanted: Mapping[str, float] = field(default_factory=dict)  # by key, a named bottle's share
    remarks: tuple[Remark, ...] = ()


class SearchSpace(NamedTuple):
    """The `rows` of a palette that a search may use; the other fields follow their order."""

    rows: Indices
    materials: list[Material]
    constraints: Constraints
    left_out: tuple[LeftOut, ...]
    max_materials: int


def _named(shelf: Shelf, texts: Sequence[str]) -> list[Material]:
    if not texts:
        return []
    from attar.shelf.lookup import look_up_list

    return [material for text in texts for material in look_up_list(shelf, text)]


def demands_of(options: SearchOptions, shelf: Shelf) -> Demands:
    """Look up the materials that the options name."""
    pins: dict[Material, float] = {}
    for name, percent in options.pins.items():
        material, *others = _named(shelf, [name])
        if others or any(material.key == pinned.key for pinned in pins):
            raise AttarError(f"The pin on {name}: pin one material at a time, and each only once.")
        pins[material] = percent / 100
    excluded, remarks = without(shelf, options.exclude)
    return Demands(
        min(options.max_materials or 2, 2) if options.raw else options.max_materials,
        _named(shelf, options.include),
        pins,
        excluded,
        options.product,
        options.allow_unfamiliar,
        remarks=tuple(remarks),
    )


def _room_for_materials(demands: Demands, required: int, available: int) -> int:
    """The most materials that a formula can have. Pins that cannot hold are refused."""
    pins, most = demands.pins, demands.max_materials
    bottles = [(material.bottles[0], fraction) for material, fraction in pins.items()]
    taken = sum(fraction * 100 / bottle.dilution for bottle, fraction in bottles)
    names = ", ".join(f"{bottle.name} at {100 * fraction:g}%" for bottle, fraction in bottles)
    full = abs(taken - 1) < 1e-9
    if taken > 1 and not full:
        raise AttarError(f"Pinning {names} would take {100 * taken:.4g}% of the formula by weight.")
    if full and required > len(pins):
        raise AttarError(f"Pinning {names} leaves no room for the other required materials.")
    if pins and not full and min(most, available) == len(pins):
        raise AttarError(
            f"Pinning {names} needs one more material to fill the rest, "
            "and none is allowed or left on the shelf."
        )
    if required > most:
        raise AttarError(f"{required} materials are required, but at most {most} are allowed.")
    return len(pins) if full else most


def _limit_loads(
    palette: Palette, rows: list[int], materials: list[Material], demands: Demands
) -> Floats | None:
    """`Constraints.loads`, for the standards that some material could exceed."""
    if not (product := demands.product):
        return None
    if all(palette.materials[row] is own for row, own in zip(rows, materials, strict=True)):
        matrix = palette.loads(product)[:, rows]
    else:  # a required material may come in another of its bottles
        _, matrix = limit_loads(materials, palette.standards, product)
    loads = matrix.T * product.strength_percent / 100
    pinned = {material.key for material in demands.pins}
    margins = [1 - 1e-9 if material.key in pinned else _MARGIN for material in materials]
    return loads[:, loads.max(axis=0, initial=0) > 1] * np.array(margins)[:, None]


def eligible_materials(palette: Palette, demands: Demands) -> SearchSpace:
    """The materials that a search may use, with the constraints on their doses."""
    # The pinned come first, and keep the bottle that their pin names.
    named = [*demands.pins, *demands.included, *demands.pins]
    required = {material.key: material for material in named}
    reasons = palette.left_out(demands.product, demands.allow_unfamiliar, required)
    excluded = {material.key for material in demands.excluded}
    row_of = palette.row_of
    for key, material in required.items():
        if key in excluded:
            raise AttarError(f"{material.name} is both required and excluded.")
        if material.kind == "solvent":
            raise AttarError(f"{material.name} is a solvent; formulas are found as concentrates.")
        if key not in row_of:
            raise AttarError(f"{material.name} is required, but it is not on the shelf.")
        if row_of[key] in reasons:
            raise AttarError(f"{material.name} is required, but it is {reasons[row_of[key]]}.")
    rows = [row for key, row in row_of.items() if row not in reasons and key not in excluded]
    left_out = palette.reported(reasons)
    if not rows:
        why = "".join(f" {name} is {reason}." for name, reason in left_out[:3])
        raise AttarError(
            f"The shelf has no material left to compose with.{why} "
            "`attar inventory` shows how its rows were read."
        )
    materials = [palette.materials[row] for row in rows]
    fixed = tuple(rows.index(row_of[key]) for key in required)
    for at, material in zip(fixed, required.values(), strict=True):
        materials[at] = material
    max_materials = _room_for_materials(demands, len(required), len(rows))
    constraints = Constraints(
        palette.doses.take(rows),
        np.array([material.bottles[0].dilution for material in materials]) / 100,
        fixed,
        tuple(demands.pins.values()),
        _limit_loads(palette, rows, materials, demands),
    )
    return SearchSpace(np.array(rows), materials, constraints, left_out, max_materials)
