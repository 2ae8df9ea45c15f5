"""Which IFRA standards cover a material, and the use levels that follow for a formula."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from attar.datasets.location import data_dir
from attar.domain.material import Material
from attar.limits.categories import AMENDMENT, CATEGORIES
from attar.limits.categories import category as read_category
from attar.limits.levels import Prohibition, UseLevel, UseLimits, rounded_down
from attar.limits.overview import FETCHED_OVERVIEW, extend_rules, read_overview
from attar.limits.rules import Rule, built_in_rules, constituents
from attar.materials.table import entry
from attar.support.errors import AttarError

if TYPE_CHECKING:
    from attar.limits.structures import StructureIndex

# The load of a material that may not be used at all. Finite, so that 0 * BARRED is 0.
BARRED = 1e12

Shares = dict[Rule, float]


class Standards:
    """IFRA's prohibitions and limits, indexed by the CAS numbers and structures they cover."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules = tuple(rule for rule in rules if rule.prohibits or rule.limits)
        self._by_cas: dict[str, list[Rule]] = defaultdict(list)
        for rule in self._rules:
            for number in rule.cas:
                self._by_cas[number].append(rule)
        self._shares_by_identity: dict[tuple[str | None, str | None, tuple[str, ...]], Shares] = {}

    @cached_property
    def _structures(self) -> "StructureIndex":
        from attar.limits.structures import StructureIndex

        return StructureIndex(self._rules)

    def _shares(self, material: Material) -> Shares:
        """The fraction of a material that each rule covers."""
        identity = (material.entry, material.smiles, material.cas)
        if identity not in self._shares_by_identity:
            self._shares_by_identity[identity] = self._find_shares(material)
        return self._shares_by_identity[identity]

    def _find_shares(self, material: Material) -> Shares:
        listed = entry(material.entry) if material.entry else None
        whole = [rule for number in material.cas for rule in self._by_cas.get(number, ())]
        # The rules hold a number for every table entry that they cover, which spares RDKit.
        if material.smiles and not (listed and listed.cas and listed.smiles == material.smiles):
            whole += self._structures.covering(material.smiles)
        shares = {rule: 1.0 for rule in whole if material.entry not in rule.exempt}
        for number, percent in constituents(material.entry).items():
            rules = self._by_cas.get(number, ())
            # What is prohibited as such yet has a limit is allowed, up to it, from natural sources.
            for rule in [rule for rule in rules if rule.limits] or rules:
                shares[rule] = min(1.0, shares.get(rule, 0.0) + percent / 100)
        return shares

    def prohibition(self, material: Material) -> str | None:
        """Why a material may not be used in any category, or None."""
        for rule, share in self._shares(material).items():
            if not rule.prohibits:
                continue
            reason = f"prohibited by the {AMENDMENT} (standard: {rule.name})"
            if share < 1:
                return f"holds a constituent {reason}"
            if rule.exempt and material.entry is None:
                return (
                    f"{reason} as {rule.scope}, which has this CAS number; "
                    f"if yours is another grade, name it, such as {rule.exempt[0]!r}"
                )
            return f"{reason} as {rule.scope}" if rule.scope else reason
        return None

    def barred_in(self, material: Material) -> tuple[str, ...]:
        """The categories in which a restricted material may not be used at all."""
        limits = [rule.limits for rule in self._shares(material) if rule.limits]
        return tuple(
            name for at, name in enumerate(CATEGORIES) if any(not row[at] for row in limits)
        )

    def _coverage(self, materials: Sequence[Material]) -> dict[Rule, NDArray[np.float64]]:
        """For each rule that touches these materials, the fraction of each that it covers."""
        coverage: dict[Rule, NDArray[np.float64]] = defaultdict(lambda: np.zeros(len(materials)))
        for column, material in enumerate(materials):
            for rule, share in self._shares(material).items():
                coverage[rule][column] = share
        return coverage

    def loads(
        self, materials: Sequence[Material], category: str
    ) -> tuple[tuple[str, ...], NDArray[np.float64]]:
        """The standards that limit these materials, and a matrix[standards, materials].

        A finished product with active mass fractions x is within the limits when
        matrix @ x <= 1. A material that may not be used at all has the load `BARRED`.
        """
        return _load_matrix(self._coverage(materials), read_category(category), len(materials))

    def _is_checked(self, material: Material) -> bool:
        is_outside_table = material.entry is None or material.is_own
        is_opaque = material.kind == "base" or (material.kind == "natural" and is_outside_table)
        return bool(self.prohibition(material) or (self._shares(material) and not is_opaque))

    def use_limits(self, materials: Sequence[Material], fractions: ArrayLike) -> UseLimits:
        """The highest use levels of a concentrate with these active mass fractions."""
        amounts = np.asarray(fractions, dtype=np.float64)
        if amounts.shape != (len(materials),) or not (
            (amounts >= 0).all() and amounts.sum() <= 1 + 1e-6
        ):
            raise AttarError(
                "Give one fraction for each material: none negative, 1 at most in all."
            )
        present = [m for m, amount in zip(materials, amounts, strict=True) if amount > 0]
        amounts = amounts[amounts > 0]
        coverage = self._coverage(present)
        levels = {
            name: _highest_level(*_load_matrix(coverage, name, len(present)), amounts)
            if coverage
            else UseLevel(None, None)
            for name in CATEGORIES
        }
        reasons = ((material.name, self.prohibition(material)) for material in present)
        return UseLimits(
            levels,
            prohibited=tuple(dict.fromkeys(Prohibition(name, why) for name, why in reasons if why)),
            not_checked=tuple(dict.fromkeys(m.name for m in present if not self._is_checked(m))),
        )


def _load_matrix(
    coverage: dict[Rule, NDArray[np.float64]], category: str, count: int
) -> tuple[tuple[str, ...], NDArray[np.float64]]:
    position = CATEGORIES.index(category)
    rows: dict[str, NDArray[np.float64]] = defaultdict(lambda: np.zeros(count))
    for rule, shares in coverage.items():
        limit = 0.0 if rule.prohibits else rule.limits[position]
        if limit < np.inf:
            load = shares * (100 / limit) if limit else (shares > 0) * BARRED
            for name in filter(None, (rule.name, rule.summed_in)):
                rows[name] += load
    # Sums come last, so that on a tie the standard named is the material's own.
    sums = {rule.summed_in for rule in coverage}
    names = tuple(sorted(rows, key=lambda name: (name in sums, name)))
    matrix = np.array([rows[name] for name in names]).reshape(len(names), count)
    return names, np.minimum(matrix, BARRED)


def _highest_level(
    names: tuple[str, ...], matrix: NDArray[np.float64], amounts: NDArray[np.float64]
) -> UseLevel:
    if (barred := (matrix >= BARRED).any(axis=1)).any():
        return UseLevel(0.0, names[barred.argmax()])
    totals = (matrix * amounts).sum(axis=1)
    if totals.max(initial=0) <= 1:
        return UseLevel(100.0, None)
    return UseLevel(rounded_down(100 / totals.max()), names[totals.argmax()])


def load_standards(sheet: Path | None = None) -> Standards:
    """The built-in standards, extended by IFRA's overview: `sheet`, else the fetched copy."""
    if sheet is None and (fetched := data_dir() / FETCHED_OVERVIEW).is_file():
        sheet = fetched
    rules = built_in_rules()
    return Standards(extend_rules(rules, read_overview(sheet)) if sheet else rules)
