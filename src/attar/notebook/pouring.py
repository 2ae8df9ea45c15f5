"""What was poured beside what was planned: the slips, their repair, and the limits that result."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from attar.domain.edits import position_of
from attar.domain.product import Product
from attar.domain.recipe import Portion, Recipe
from attar.domain.remark import Remark, warning
from attar.formula.analysis import Analysis
from attar.formula.formula import predict_formula
from attar.formula.warnings import weighing_remarks
from attar.limits import load_standards
from attar.support.errors import AttarError
from attar.support.schema import Key, Serializable

_TOLERANCE = 0.01  # of a line; a smaller slip, or one step of the scale, is as good as right
_FINE_FRAGRANCE = "4"


class PouredLine(NamedTuple):
    """One bottle's grams: `planned`, `poured`, and `to_add` so that the proportions are right."""

    name: str
    dilution: float
    planned: float
    poured: float
    to_add: float


def _analysed(recipe: Recipe, product: Product | None) -> Analysis:
    return Analysis(predict_formula(recipe), load_standards(None), product=product)


@dataclass(frozen=True)
class Pouring(Serializable):
    """A batch as `poured`, in grams, with each line's `planned_grams`: 0 if it was not planned.

    `formula` is what the plan was made from, before any dilutions that the scale needed.
    `input_remarks` are the guesses that were made in reading it.
    """

    poured: Recipe
    planned_grams: tuple[float, ...]
    resolution: float = 0.001
    product: Product | None = None
    formula: Recipe | None = field(default=None, compare=False)
    input_remarks: tuple[Remark, ...] = field(default=(), compare=False)

    json_keys = (
        Key("lines", decimals=6),
        Key("grams", "poured.total", decimals=6),
        Key("factor", about="How much larger than planned a rescaled batch is.", decimals=4),
        Key("limits", "analysis.limits", "Of what was poured."),
        Key("verdict", "analysis.verdict", "For the product, if one was named.", optional=True),
        "remarks",
    )

    def __post_init__(self) -> None:
        if len(self.planned_grams) != len(self.poured.lines) or not self.resolution > 0:
            raise AttarError("A pouring needs a plan for each line, and a scale's step above 0.")

    @property
    def plan(self) -> Recipe:
        """What was meant to be poured, in grams."""
        lines = (replace(line, amount=planned) for line, planned in self._pairs() if planned)
        return replace(self.poured, lines=tuple(lines))

    def _pairs(self) -> Iterator[tuple[Portion, float]]:
        return zip(self.poured.portions(), self.planned_grams, strict=True)

    def _slip(self, line: Portion, planned: float) -> float:
        """The grams too many, or too few; 0 if it is as good as right."""
        excess = round(line.amount - planned, 9)
        return excess if abs(excess) > max(self.resolution, _TOLERANCE * planned) else 0.0

    @cached_property
    def factor(self) -> float:
        """What the plan must be multiplied by, so that no line is overpoured."""
        over = (x.amount / plan for x, plan in self._pairs() if plan and self._slip(x, plan) > 0)
        return max(over, default=1.0)

    @cached_property
    def lines(self) -> tuple[PouredLine, ...]:
        """Each bottle. What is `to_add` is in whole steps of the scale."""
        lines = []
        for line, planned in self._pairs():
            lacking = planned * self.factor - line.amount
            is_due = self.factor > 1 or self._slip(line, planned)
            to_add = max(0, round(lacking / self.resolution)) * self.resolution if is_due else 0.0
            lines.append(
                PouredLine(line.name, line.bottle.dilution, planned, line.amount, round(to_add, 9))
            )
        return tuple(lines)

    def rescaled(self) -> "Pouring":
        """The batch once all that is `to_add` has been added."""
        pairs = zip(self.poured.lines, self.lines, strict=True)
        lines = (replace(line, amount=round(line.amount + x.to_add, 9)) for line, x in pairs)
        planned = tuple(round(grams * self.factor, 9) for grams in self.planned_grams)
        return replace(self, poured=replace(self.poured, lines=(*lines,)), planned_grams=planned)

    @cached_property
    def analysis(self) -> Analysis:
        """All that is predicted and checked of what was poured, its limits included."""
        return _analysed(self.poured, self.product)

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """Each slip, what the slips do to the limits, and every warning about what was poured."""
        weakened = weighing_remarks(self.formula, self.plan) if self.formula else ()
        slips = (*self.slips, *self._lowered_limit())
        return (*self.input_remarks, *slips, *weakened, *self.analysis.remarks)

    @cached_property
    def slips(self) -> tuple[Remark, ...]:
        """A remark on each line that was overpoured, underpoured or not planned."""
        return tuple(self._slips())

    def _slips(self) -> Iterator[Remark]:
        for line, planned in self._pairs():
            if line.amount and not planned:
                message = f"{line.name} is not in the formula: rescaling cannot take it out."
                yield warning("unplanned", message, name=line.name, grams=line.amount)
            elif grams := self._slip(line, planned):
                code = "overpoured" if grams > 0 else "underpoured"
                message = (
                    f"{line.name} was {code} by {abs(grams):g} g ({abs(grams) / planned:.0%})."
                )
                yield warning(code, message, name=line.name, grams=abs(grams))

    def _lowered_limit(self) -> Iterator[Remark]:
        category = self.product.category if self.product else _FINE_FRAGRANCE
        level = self.analysis.limits.levels[category]
        if self.slips and level.percent is not None:
            before = _analysed(self.plan, None).limits.levels[category].percent
            if level.percent < (before := 100.0 if before is None else before):
                message = (
                    f"As poured, it may be used at {level.percent:g}% at most in IFRA category "
                    f"{category} ({level.standard}); as planned, at {before:g}%."
                )
                yield warning("limit_lowered", message, max_percent=level.percent)


def _bottle(line: Portion) -> tuple[str, float]:
    return line.material.key, line.bottle.dilution


def _by_bottle(recipe: Recipe) -> dict[tuple[str, float], Portion]:
    lines: dict[tuple[str, float], Portion] = {}
    for line in recipe.portions():
        same = lines.get(_bottle(line))
        lines[_bottle(line)] = replace(same, amount=same.amount + line.amount) if same else line
    return lines


def _position(plan: Recipe, name: str | int) -> int:
    """A line by its position, its bottle's name, or any other name of its material."""
    from attar.materials.resolve import identify_text

    if isinstance(name, str) and all(name.casefold() != x.name.casefold() for x in plan.lines):
        meant = identify_text(name).material
        lines = [
            at for at, x in enumerate(plan.portions()) if meant and x.material.key == meant.key
        ]
        name = lines[0] if len(lines) == 1 else name
    return position_of(plan, name)


def pouring_of(
    plan: Recipe,
    poured: Recipe | Mapping[str | int, float],
    resolution: float,
    product: Product | None,
) -> Pouring:
    """A `plan` beside what was `poured`, both in grams. A line not mentioned went as planned."""
    planned = _by_bottle(plan)
    lines = dict(planned)
    if isinstance(poured, Recipe):
        for bottle, line in _by_bottle(poured).items():
            if bottle not in planned and any(key == bottle[0] for key, _ in planned):
                raise AttarError(
                    f"{line.name} was poured at {bottle[1]:g}%, but the plan has it at another "
                    "dilution. State the dilution, or give a planned amount for each line."
                )
            lines[bottle] = replace(planned.get(bottle, line), amount=line.amount)
    else:
        for name, grams in poured.items():
            bottle = [*planned][_position(Recipe(tuple(planned.values())), name)]
            lines[bottle] = replace(planned[bottle], amount=grams)
    amounts = tuple(planned[bottle].amount if bottle in planned else 0.0 for bottle in lines)
    return Pouring(Recipe(tuple(lines.values()), plan.name), amounts, resolution, product)
