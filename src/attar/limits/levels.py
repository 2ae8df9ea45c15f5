"""How much of a concentrate a finished product may hold."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context
from typing import NamedTuple

from attar.domain.product import ProductKind
from attar.domain.remark import Remark, warning
from attar.limits.rules import Kind, Shares
from attar.limits.standing import Standing
from attar.support.schema import Key, Serializable

# The load of a material that may not be used at all. Finite, so that 0 * BARRED is 0.
BARRED = 1e12
_FOUR_DIGITS_DOWN = Context(prec=4, rounding=ROUND_FLOOR)


@dataclass(frozen=True)
class UseLevel(Serializable):
    """The highest percent of concentrate in one category, and the standard that sets it.

    `standard` is None where no limit binds below 100%. `percent` is None where nothing could be
    checked: a material's composition is unknown, and no limit covers the others.
    """

    percent: float | None
    standard: str | None

    json_keys = (Key("max_percent", "percent"), "standard")


_UNLIMITED = UseLevel(100.0, None)


class Prohibition(NamedTuple):
    """The name of a material that may not be used at all, and why."""

    name: str
    reason: str


@dataclass(frozen=True)
class EuLimits(Serializable):
    """A formula's highest use levels under the EU's annexes, in the categories of cosmetics."""

    rules: str
    date: str
    levels: dict[str, UseLevel]
    banned: tuple[Prohibition, ...]

    json_keys = ("rules", "date", Key("categories", "levels"), "banned")


@dataclass(frozen=True, repr=False)
class UseLimits(Serializable):
    """A formula's highest use level in each IFRA category. No level vouches for `not_checked`."""

    levels: dict[str, UseLevel]
    materials: tuple[Standing, ...]
    unknown_percent: float
    amendment: str
    date: str
    eu: EuLimits

    json_keys = (
        "amendment",
        "date",
        Key("categories", "levels"),
        "prohibited",
        Key("not_checked", about="The materials whose composition is unknown."),
        Key("unknown_percent", about="Their share of the formula's weight.", figures=4),
        "hazardous",
        "materials",
        "eu",
    )

    def __repr__(self) -> str:
        return f"UseLimits(category 4: {self.levels['4']}, {self.amendment})"

    @property
    def prohibited(self) -> tuple[Prohibition, ...]:
        """The materials that IFRA prohibits."""
        return tuple(Prohibition(m.name, m.prohibition) for m in self.materials if m.prohibition)

    @property
    def hazardous(self) -> tuple[Prohibition, ...]:
        """The gases, poisons, corrosives and carcinogens."""
        return tuple(Prohibition(m.name, m.hazard) for m in self.materials if m.hazard)

    @property
    def not_checked(self) -> tuple[str, ...]:
        """The materials whose composition is unknown."""
        return tuple(m.name for m in self.materials if m.status == "unknown")

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """What every output must say of the materials, the gravest first."""
        remarks = [remark for standing in self.materials for remark in remarks_on(standing)]
        return tuple(sorted(remarks, key=lambda remark: remark.severity != "danger"))


def hazard_remark(name: str, hazard: str) -> Remark:
    """The warning on a hazardous material."""
    message = f"{name}: {hazard}. Do not inhale it; follow its safety data sheet."
    return Remark("hazardous", "danger", message, {"name": name})


def remarks_on(standing: Standing) -> Iterator[Remark]:
    """A material's prohibition, ban and hazards, and what was assumed of it."""
    name = standing.name
    dangers = {"prohibited": standing.prohibition, "eu_banned": standing.eu_ban}
    for code, reason in dangers.items():
        if reason:
            yield Remark(code, "danger", f"{name}: {reason}.", {"name": name})
    if standing.hazard:
        yield hazard_remark(name, standing.hazard)
    elif standing.caution:
        message = f"{name}: {standing.caution}. Handle it diluted, with gloves and fresh air."
        yield warning("handle_with_care", message, name=name)
    elif standing.is_unlisted:
        message = f"{name}: not a known fragrance material. Read its safety data sheet first."
        yield warning("unlisted_structure", message, name=name)
    if fold := standing.assumed_fold:
        message = (
            f"{name}: counted as {fold:g}-fold and phototoxic. Add its fold to its name, or FCF "
            "if it is free of furocoumarins."
        )
        yield warning("assumed_fold", message, name=name, fold=fold)


def rounded_down(percent: float) -> float:
    """A percent rounded down to four significant digits, once floating-point noise is removed."""
    return float(_FOUR_DIGITS_DOWN.create_decimal(f"{percent:.12g}"))


def loads_of(shares: Shares, product: ProductKind, kinds: tuple[Kind, ...]) -> dict[str, float]:
    """By limit of these kinds, how many times over it a product of nothing else would be."""
    own: dict[str, float] = defaultdict(float)
    sums: dict[str, float] = defaultdict(float)
    for rule, share in shares.items():
        if rule.kind in kinds and (limit := rule.limit_in(product)) < float("inf"):
            load = share * 100 / limit if limit else BARRED
            own[rule.name] += load
            if rule.summed_in:
                sums[rule.summed_in] += load
    # Sums come last, so that on a tie the standard named is the material's own.
    for name, load in sums.items():
        own[name] = own.pop(name, 0.0) + load
    return own


def highest_level(shares: Shares, product: ProductKind, kinds: tuple[Kind, ...]) -> UseLevel:
    """The most of a mixture that a product may hold under the rules of these kinds."""
    loads = loads_of(shares, product, kinds)
    if not loads or loads[name := max(loads, key=loads.__getitem__)] <= 1:
        return _UNLIMITED
    return UseLevel(0.0 if loads[name] >= BARRED else rounded_down(100 / loads[name]), name)
