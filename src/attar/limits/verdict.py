"""Whether a finished product keeps IFRA's standards and the EU's annexes, each apart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from attar.domain.material import Material
from attar.domain.product import Product
from attar.domain.remark import Remark, warning
from attar.limits.levels import BARRED, Prohibition, highest_level, loads_of
from attar.limits.rules import EU, EU_KINDS, IFRA_KINDS, Edition, Kind
from attar.limits.standards import Standards
from attar.limits.standing import Standing
from attar.support.schema import Key, Serializable

Verdict = Literal["within", "over", "prohibited", "unknown"]
Parts = Sequence[tuple[Material, float, str]]  # a material, its active fraction, its line's name

_GRAVEST_FIRST: tuple[Verdict, ...] = ("prohibited", "over", "unknown", "within")
_TOLERANCE = 1e-9


class Source(NamedTuple):
    """A line of the formula, and its `share` of what a limit counts, 0 to 1."""

    name: str
    share: float


@dataclass(frozen=True)
class LimitUse(Serializable):
    """How much of one limit a product takes up: `used` is 1 at the limit."""

    name: str
    limit_percent: float | None
    used: float
    lines: tuple[Source, ...]

    json_keys = (
        "name",
        Key("limit_percent", about="Of the product. Null for a sum of shares of several limits."),
        Key("percent", about="Of the product, as the limit counts it.", figures=4),
        Key("used", about="The part of the limit that is taken; over 1 breaks it.", figures=4),
        Key("lines", about="The lines that count towards it, the largest first.", figures=3),
    )

    @property
    def percent(self) -> float | None:
        """The percent of the product that the limit counts."""
        return None if self.limit_percent is None else self.used * self.limit_percent

    @property
    def is_broken(self) -> bool:
        """Whether the product holds more than the limit allows."""
        return self.used > 1 + _TOLERANCE

    def __str__(self) -> str:
        if self.percent is None:
            return f"{self.name}: {self.used:.0%} of the limit"
        held, allowed = (f"{Decimal(f'{x:.4g}'):f}%" for x in (self.percent, self.limit_percent))
        return f"{self.name}: {held} of the product, against {allowed}"


@dataclass(frozen=True)
class Ruling(Serializable):
    """One body of `rules` on one product. `limits` are those that it touches, the fullest first."""

    verdict: Verdict | Literal["not applicable"]
    rules: str
    date: str
    max_percent: float
    prohibited: tuple[Prohibition, ...]
    limits: tuple[LimitUse, ...]
    not_checked: tuple[str, ...]
    unknown_percent: float

    json_keys = (
        "verdict",
        "rules",
        "date",
        Key("max_percent", about="The most of the formula that the known limits allow."),
        "prohibited",
        "limits",
        Key("not_checked", about="The materials whose composition is unknown."),
        Key("unknown_percent", about="Their share of the formula's weight.", figures=4),
    )


@dataclass(frozen=True)
class Screening:
    """The two rulings on a `product`. `unassessed` are its hazards that no limit gives a level."""

    product: Product
    ifra: Ruling
    eu: Ruling
    unassessed: tuple[str, ...]

    @property
    def verdict(self) -> Verdict:
        """The graver of the two verdicts. An unassessed hazard is never `within`."""
        verdicts = {self.ifra.verdict, self.eu.verdict, "unknown" if self.unassessed else "within"}
        return next(verdict for verdict in _GRAVEST_FIRST if verdict in verdicts)

    @property
    def max_percent(self) -> float:
        """The highest strength that both allow."""
        return min(self.ifra.max_percent, self.eu.max_percent)

    @property
    def binding(self) -> LimitUse:
        """The fullest limit of either body. A product that touches no limit has none."""
        return max((*self.ifra.limits, *self.eu.limits), key=lambda limit: round(limit.used, 9))

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """Each limit that is broken, and each doubt."""
        remarks = [*self._breaches(self.ifra, "IFRA's"), *self._breaches(self.eu, "the EU's")]
        doubt = max(self.ifra, self.eu, key=lambda ruling: ruling.unknown_percent)
        if doubt.not_checked:
            message = (
                f"Composition unknown, so not checked: {', '.join(doubt.not_checked)} "
                f"({doubt.unknown_percent:.3g}% of the formula by weight)."
            )
            remarks.append(warning("composition_unknown", message, percent=doubt.unknown_percent))
        for name in self.unassessed if self.verdict == "unknown" else ():
            message = (
                f"{name}: no standard gives a level for this hazard, so the verdict is unknown."
            )
            remarks.append(warning("hazard_unassessed", message, name=name))
        return tuple(remarks)

    def _breaches(self, ruling: Ruling, whose: str) -> Iterator[Remark]:
        for name, reason in ruling.prohibited:
            code = "eu_banned" if ruling is self.eu else "prohibited"
            yield Remark(code, "danger", f"{name}: {reason}.", {"name": name})
        for limit in ruling.limits:
            if limit.is_broken:
                message = f"Over {whose} limit in {self.product}. {limit}."
                fields = {"name": limit.lines[0].name, "standard": limit.name}
                yield Remark("over_limit", "danger", message, fields)


def _ruling(
    parts: Parts, product: Product, standards: Standards, kinds: tuple[Kind, ...], edition: Edition
) -> Ruling:
    kind, is_ifra = product.kind, kinds is IFRA_KINDS
    used: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    barred: dict[str, str] = {}
    unknown: dict[str, float] = defaultdict(float)
    for material, fraction, line in parts:
        standing = standards.standing(material)
        for name, load in loads_of(standards.coverage.shares(material), kind, kinds).items():
            if load >= BARRED:
                barred.setdefault(material.name, bar_reason(standing, product, edition, name))
            else:
                used[name][line] += load * fraction * product.strength_percent / 100
        if standing.is_unknown_in(product.category) if is_ifra else standing.is_unknown:
            unknown[material.name] += 100 * fraction
    totals = standards.total_shares([part[0] for part in parts], [part[1] for part in parts])
    figures = {r.name: r.limit_in(kind) for r in totals if r.kind in kinds and r.limits}
    for rule in totals:
        figures.pop(rule.summed_in, None)
    limits = sorted(
        (_limit_use(name, figures.get(name), lines) for name, lines in used.items()),
        key=lambda limit: -round(limit.used, 9),
    )
    holds = (barred, limits and limits[0].is_broken, unknown, True)
    return Ruling(
        next(verdict for verdict, is_so in zip(_GRAVEST_FIRST, holds, strict=True) if is_so),
        *edition,
        highest_level(totals, kind, kinds).percent or 0.0,
        tuple(Prohibition(*pair) for pair in barred.items()),
        tuple(limits),
        tuple(unknown),
        sum(unknown.values()),
    )


def _limit_use(name: str, limit_percent: float | None, lines: dict[str, float]) -> LimitUse:
    used = sum(lines.values())
    ranked = sorted(lines.items(), key=lambda line: -line[1])
    return LimitUse(name, limit_percent, used, tuple(Source(n, part / used) for n, part in ranked))


def bar_reason(standing: Standing, product: Product, edition: Edition, standard: str) -> str:
    """Why a body of rules allows none of a material in a product."""
    everywhere = standing.eu_ban if edition is EU else standing.prohibition
    where = product.name or f"category {product.category}"
    return everywhere or f"prohibited in {where} by the {edition.name} ({standard})"


def screen(parts: Parts, product: Product, standards: Standards) -> Screening:
    """Check a formula's parts against the limits of a product."""
    parts = [part for part in parts if part[1] > 0]
    ifra = _ruling(parts, product, standards, IFRA_KINDS, standards.ifra)
    if product.kind.contact == "not a cosmetic":
        eu = Ruling("not applicable", *EU, 100.0, (), (), (), 0.0)
    else:
        eu = _ruling(parts, product, standards, EU_KINDS, EU)
    unassessed = (
        material.name
        for material, *_ in parts
        if standards.standing(material).hazard
        and not any(
            rule.kind == "restriction" and share >= 0.5
            for rule, share in standards.coverage.shares(material).items()
        )
    )
    return Screening(product, ifra, eu, tuple(dict.fromkeys(unassessed)))
