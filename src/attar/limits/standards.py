"""The rules as a whole: a material's standing, and a formula's use levels and loads."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from attar.domain.material import Material
from attar.domain.product import CATEGORIES, Product, ProductKind, product_for
from attar.limits.coverage import Coverage
from attar.limits.levels import (
    BARRED,
    EuLimits,
    Prohibition,
    UseLevel,
    UseLimits,
    highest_level,
    loads_of,
)
from attar.limits.rules import (
    EU,
    EU_KINDS,
    IFRA,
    IFRA_KINDS,
    Edition,
    Kind,
    Rule,
    Shares,
    built_in_rules,
)
from attar.limits.standing import Standing, standing_of
from attar.support.errors import AttarError
from attar.support.numeric import Floats

_KINDS = {category: product_for(category).kind for category in CATEGORIES}
_COSMETICS = {name: kind for name, kind in _KINDS.items() if kind.contact != "not a cosmetic"}

Loads = tuple[tuple[str, ...], Floats]


def _matrix(columns: Sequence[dict[str, float]]) -> Loads:
    names = tuple(sorted({name for column in columns for name in column}))
    row_of = {name: row for row, name in enumerate(names)}
    matrix = np.zeros((len(names), len(columns)))
    for at, column in enumerate(columns):
        for name, load in column.items():
            matrix[row_of[name], at] = min(load, BARRED)
    return names, matrix


class Standards:
    """IFRA's standards of one amendment (`ifra`), the EU's annexes, and the known hazards."""

    def __init__(self, rules: Iterable[Rule], ifra: Edition = IFRA) -> None:
        self.ifra = ifra
        self.coverage = Coverage(rules)

    def __repr__(self) -> str:
        return f"Standards({self.ifra.name})"

    def standing(self, material: Material) -> Standing:
        """What the rules say of a material: `standing(resolve("lyral")).eu_ban`."""
        shares = self.coverage.shares(material)
        return standing_of(material, shares, self.ifra, self.coverage.is_listed(material))

    def prohibition(self, material: Material) -> str | None:
        """Why IFRA allows a material in no category, or None."""
        return self.standing(material).prohibition

    def loads(self, materials: Sequence[Material], category: str) -> Loads:
        """The IFRA standards that limit these materials, and a matrix[standards, materials].

        A finished product with active mass fractions x is within the limits when
        matrix @ x <= 1. A material that may not be used at all has the load `BARRED`.
        """
        kind = product_for(category).kind
        return _matrix([loads_of(shares, kind, IFRA_KINDS) for shares in self._shares(materials)])

    def product_loads(self, materials: Sequence[Material], product: Product) -> Loads:
        """`loads`, with the EU's limits for this product as further rows, named "EU: ..."."""
        kind = product.kind
        return _matrix([self._both_loads(shares, kind) for shares in self._shares(materials)])

    @staticmethod
    def _both_loads(shares: Shares, kind: ProductKind) -> dict[str, float]:
        eu = {f"EU: {name}": load for name, load in loads_of(shares, kind, EU_KINDS).items()}
        return loads_of(shares, kind, IFRA_KINDS) | eu

    def _shares(self, materials: Sequence[Material]) -> list[Shares]:
        self.coverage.match_structures(materials)
        return [self.coverage.shares(material) for material in materials]

    def total_shares(self, materials: Sequence[Material], fractions: Sequence[float]) -> Shares:
        """The fraction of a mixture that each rule covers."""
        totals: Shares = defaultdict(float)
        for shares, fraction in zip(self._shares(materials), fractions, strict=True):
            for rule, share in shares.items() if fraction else ():
                totals[rule] += share * fraction
        return totals

    def use_limits(self, materials: Sequence[Material], fractions: ArrayLike) -> UseLimits:
        """The highest use levels of a concentrate.

        Args:
            materials: What it holds. A material may come more than once.
            fractions: Each one's active share of the weight, 1 at most in all.

        Example:
            >>> load_standards().use_limits([resolve("eugenol")], [0.1]).levels["4"]
            UseLevel(percent=25.0, standard='Eugenol')
        """
        amounts = np.asarray(fractions, dtype=np.float64)
        if amounts.shape != (len(materials),) or not (
            (amounts >= 0).all() and amounts.sum() <= 1 + 1e-6
        ):
            raise AttarError(
                "Give one fraction for each material: none negative, 1 at most in all."
            )
        totals = self.total_shares(materials, amounts.tolist())
        present = [(self.standing(m), x) for m, x in zip(materials, amounts, strict=True) if x]
        unknown = float(sum(x for standing, x in present if standing.status == "unknown"))
        standings = tuple(dict.fromkeys(standing for standing, _ in present))

        def levels(
            kinds: tuple[Kind, ...], products: dict[str, ProductKind]
        ) -> dict[str, UseLevel]:
            limited = {rule: share for rule, share in totals.items() if rule.kind in kinds}
            if not limited:
                return dict.fromkeys(products, UseLevel(None if unknown else 100.0, None))
            return {name: highest_level(limited, kind, kinds) for name, kind in products.items()}

        banned = tuple(Prohibition(each.name, each.eu_ban) for each in standings if each.eu_ban)
        eu = EuLimits(*EU, levels(EU_KINDS, _COSMETICS), banned)
        return UseLimits(levels(IFRA_KINDS, _KINDS), standings, 100 * unknown, *self.ifra, eu)


@cache
def _built_in() -> Standards:
    return Standards(built_in_rules())


def load_standards(sheet: Path | str | None = None) -> Standards:
    """The built-in rules, or those of IFRA's overview `sheet` (XLSX) of a later amendment.

    Example:
        >>> load_standards().prohibition(resolve("musk ambrette"))
        'prohibited by the IFRA 51st Amendment (standard: Musk ambrette)'
    """
    if sheet is None:
        return _built_in()
    from attar.limits.overview import amended, read_overview

    return Standards(*amended(built_in_rules(), read_overview(Path(sheet))))
