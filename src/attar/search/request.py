"""What a search is asked for beside the smell, and what that means on one shelf."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from attar.domain.material import Material
from attar.formula.use import limited_diluent
from attar.formula.weighing import Scale
from attar.limits import category
from attar.search.constraints import Constraints
from attar.search.palette import LeftOut, Palette
from attar.support.errors import AttarError
from attar.support.numeric import Floats, Indices

MAX_MATERIALS = 8
MAX_RESULTS = 100

# Weighing rounds doses, so the search keeps this far inside a use limit, pins apart.
_MARGIN = 1.005


@dataclass(frozen=True)
class Request:
    """The options of a search; `attar.find` describes them."""

    top: int = 10
    max_materials: int = 5
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    pins: Mapping[str, float] = field(default_factory=dict)
    use: str | None = None
    strength: float | None = None
    raw: bool = False
    allow_unfamiliar: bool = False
    scale: Scale | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.top <= MAX_RESULTS:
            raise AttarError(f"Ask for 1 to {MAX_RESULTS} results, not {self.top}.")
        if not 1 <= self.max_materials <= MAX_MATERIALS:
            raise AttarError(
                f"A formula has 1 to {MAX_MATERIALS} materials, not {self.max_materials}."
            )
        if (self.use is None) != (self.strength is None):
            raise AttarError(
                "Give the IFRA category and the percent of concentrate in the product together, "
                "as in --use 4 --strength 20."
            )
        if self.use is not None:
            object.__setattr__(self, "use", category(self.use))
        percents = {f"The pin on {name}": percent for name, percent in self.pins.items()}
        for what, percent in {**percents, "The strength": self.strength}.items():
            if percent is not None and not 0 < percent <= 100:
                raise AttarError(
                    f"{what} must be above 0 and at most 100 percent, not {percent:g}."
                )
        if self.raw and self.pins:
            raise AttarError("The raw ranking has equal shares, so it cannot hold a pinned dose.")

    @property
    def most(self) -> int:
        """The most materials that a result may have."""
        return min(self.max_materials, 2) if self.raw else self.max_materials


class Choice(NamedTuple):
    """The `rows` of a palette that a request may use; the other fields follow their order."""

    rows: Indices
    materials: list[Material]
    constraints: Constraints
    left_out: tuple[LeftOut, ...]
    most: int  # materials in a formula


def _named(palette: Palette, texts: Sequence[str]) -> list[Material]:
    if not texts:
        return []
    from attar.shelf.lookup import look_up_list

    return [material for text in texts for material in look_up_list(palette.shelf, text)]


def _pins(palette: Palette, request: Request) -> dict[Material, float]:
    pins: dict[Material, float] = {}
    for name, percent in request.pins.items():
        material, *others = _named(palette, [name])
        if others or any(material.key == pinned.key for pinned in pins):
            raise AttarError(f"The pin on {name}: pin one material at a time, and each only once.")
        pins[material] = percent / 100
    return pins


def _check_room(pins: Mapping[Material, float], fixed: int, request: Request, size: int) -> bool:
    """Refuse pins that cannot hold, and say whether they fill the whole formula."""
    taken = sum(active * 100 / one.bottles[0].dilution for one, active in pins.items())
    names = ", ".join(f"{one.bottles[0].name} at {100 * dose:g}%" for one, dose in pins.items())
    full = abs(taken - 1) < 1e-9
    if taken > 1 and not full:
        raise AttarError(f"Pinning {names} would take {100 * taken:.4g}% of the formula by weight.")
    if full and fixed > len(pins):
        raise AttarError(f"Pinning {names} leaves no room for the other required materials.")
    if pins and not full and min(request.most, size) == len(pins):
        raise AttarError(
            f"Pinning {names} needs one more material to fill the rest, "
            "and none is allowed or left on the shelf."
        )
    if fixed > request.most:
        raise AttarError(f"{fixed} materials are required, but at most {request.most} are allowed.")
    return full


def _loads(
    palette: Palette, materials: list[Material], pinned: set[str], request: Request
) -> Floats | None:
    if request.use is None or request.strength is None:
        return None
    diluents = [limited_diluent(material.bottles[0]) for material in materials]
    carriers = list(dict.fromkeys(filter(None, diluents)))
    matrix = palette.standards.loads([*materials, *carriers], request.use)[1].T
    loads = matrix[: len(materials)].copy()
    for row, (material, diluent) in enumerate(zip(materials, diluents, strict=True)):
        if diluent:
            carried = 100 / material.bottles[0].dilution - 1
            loads[row] += carried * matrix[len(materials) + carriers.index(diluent)]
    loads *= request.strength / 100
    margins = [1 - 1e-9 if material.key in pinned else _MARGIN for material in materials]
    return loads[:, loads.max(axis=0) > 1] * np.array(margins)[:, None]


def choose(palette: Palette, request: Request) -> Choice:
    """What may be used and under which constraints."""
    reasons = palette.left_out(request.use, request.allow_unfamiliar)
    pins = _pins(palette, request)
    required = {one.key: one for one in [*pins, *_named(palette, request.include), *pins]}
    excluded = {material.key for material in _named(palette, request.exclude)}
    row_of = {material.key: row for row, material in enumerate(palette.materials)}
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
    materials = [required.get(palette.materials[row].key, palette.materials[row]) for row in rows]
    full = _check_room(pins, len(required), request, len(rows))
    constraints = Constraints(
        palette.doses.take(rows),
        np.array([material.bottles[0].dilution / 100 for material in materials]),
        tuple(rows.index(row_of[key]) for key in required),
        tuple(pins.values()),
        _loads(palette, materials, {one.key for one in pins}, request),
    )
    return Choice(
        np.array(rows), materials, constraints, left_out, len(pins) if full else request.most
    )
