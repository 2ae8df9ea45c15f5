"""From a formula's doses to grams of real bottles on a real scale."""

import math
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from attar.domain.material import Bottle, Material
from attar.formula.formula import Formula, Portion
from attar.support.errors import AttarError

Weight = float | str  # grams, or a text such as "10g", "0,5 kg" or "1 mg"

LEAST_READINGS = 10  # a dose of ten steps of the scale is weighed to within 5%
MAX_BATCH_GRAMS = 1e6

_ROOM = 0.1  # of the batch: a weak bottle that would take more is too weak to help
_COARSEST = 0.05  # of the batch: the most that the smallest weighable dose may be
_GRAMS = {"mg": 1e-3, "g": 1.0, "kg": 1e3, "oz": 28.349523125, "": 1.0}


def _grams(text: Weight) -> float:
    if not isinstance(text, str):
        return float(text)
    from attar.tables.numbers import read_number

    match = re.fullmatch(r"([\d.,]+)\s*(mg|kg|g|oz|)(?:(?<=g)r(?:ams?)?)?", text.strip().lower())
    if not match:
        raise AttarError(f"{text!r} is not a weight. Write one such as 10g, 500mg or 1kg.")
    # A point is always a decimal point; "1,000" is refused as ambiguous.
    return read_number(match[1], "." if "," not in match[1] else None) * _GRAMS[match[2]]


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
    return Scale(_grams(batch), _grams(resolution))


@dataclass(frozen=True, kw_only=True)
class Dilution(Bottle):
    """A bottle that the user has to make first, from `source`."""

    source: Bottle


def _bottle(material: Material, active: float, scale: Scale, dilute: bool) -> Bottle:
    """The strongest bottle of which the dose is enough to weigh."""
    owned = sorted(material.bottles, key=lambda bottle: -bottle.dilution)
    usable = owned[:1] + [one for one in owned[1:] if active * 100 / one.dilution <= _ROOM]
    for bottle in usable:
        if active * 100 / bottle.dilution >= scale.least:
            return bottle
    source = usable[-1]
    if not dilute or material.kind == "solvent":
        return source
    needed = scale.least * source.dilution / (100 * active)
    times = 10.0 ** math.ceil(math.log10(needed))
    if scale.least * times / needed > _ROOM:  # tenfold steps are the custom, but would swamp it
        times = min(times / part for part in (1, 2, 5) if times / part >= needed)
    return Dilution(
        source.name,
        float(f"{source.dilution / times:.6g}"),
        source.solvent or "DPG",
        None if source.price is None else source.price / times,
        source.extra,
        source=source,
    )


def from_bottles(
    materials: Sequence[Material],
    active: Sequence[float],
    pinned: Collection[str] = (),
    scale: Scale | None = None,
) -> list[Portion]:
    """Portions, largest first, for active fractions that the strongest bottles add up to.

    A weaker bottle brings solvent, for which all but the `pinned` materials (by key) make room.
    With a `scale`, amounts are grams that it can read, and a dose too small for any bottle comes
    from a `Dilution`. Without one, they are fractions, of bottles that suit a 10 g batch.
    """
    shrink = 1.0
    for _ in range(3):  # making room can push another dose under the scale's limit
        wanted = [
            dose * (1 if material.key in pinned else shrink)
            for material, dose in zip(materials, active, strict=True)
        ]
        portions = []
        for material, dose, now in zip(materials, active, wanted, strict=True):
            bottle = _bottle(material, now, scale or Scale(), dilute=scale is not None)
            portions.append(Portion(material, bottle, dose * 100 / bottle.dilution))
        room = 1 - sum(one.amount for one in portions if one.material.key in pinned)
        free = sum(one.amount for one in portions if one.material.key not in pinned)
        if room < -1e-9 or (free and room <= 0):
            raise AttarError("The pinned doses leave no room for their dilutions; make more.")
        previous, shrink = shrink, room / free if free else 1.0
        if math.isclose(previous, shrink):
            break
    portions = [
        one if one.material.key in pinned else replace(one, amount=one.amount * shrink)
        for one in portions
    ]
    portions.sort(key=lambda one: (-one.amount, one.material.key))
    return _rounded(portions, pinned, scale) if scale else portions


def _rounded(portions: list[Portion], pinned: Collection[str], scale: Scale) -> list[Portion]:
    steps = [max(1, round(one.amount * scale.batch / scale.resolution)) for one in portions]
    largest = next((at for at, one in enumerate(portions) if one.material.key not in pinned), 0)
    steps[largest] += round(scale.batch / scale.resolution) - sum(steps)
    return [
        replace(one, amount=round(count * scale.resolution, 9))
        for one, count in zip(portions, steps, strict=True)
    ]


def for_batch(formula: Formula, scale: Scale) -> list[Portion]:
    """A user's own formula as grams. A line too small to weigh moves to a weaker bottle.

    The solvent that this adds comes out of the formula's own solvent, if it has enough.
    """
    lines = [line for line in formula.lines if line.percent]
    materials = [
        replace(
            line.material,
            bottles=(
                line.bottle,
                *(one for one in line.material.bottles if one.dilution < line.bottle.dilution),
            ),
        )
        for line in lines
    ]
    active = [line.active / 100 for line in lines]
    smelling = [material.key for material in materials if material.kind != "solvent"]
    if len(smelling) < len(materials):
        with suppress(AttarError):
            return from_bottles(materials, active, smelling, scale)
    return from_bottles(materials, active, scale=scale)
