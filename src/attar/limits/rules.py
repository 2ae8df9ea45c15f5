"""The built-in rules, what each one covers, and the limit that it sets in a product."""

import csv
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from attar.domain.product import CATEGORIES, ProductKind

DATA = Path(__file__).with_name("data")

Kind = Literal[
    "prohibition", "restriction", "specification", "supplier",  # IFRA's, or a supplier's under it
    "ban", "eu_limit", "allergen",  # the EU's
    "hazard", "caution",
]  # fmt: skip
IFRA_KINDS: tuple[Kind, ...] = ("prohibition", "restriction", "supplier")
EU_KINDS: tuple[Kind, ...] = ("ban", "eu_limit")


class Edition(NamedTuple):
    """A body of rules as it stood on a `date`."""

    name: str
    date: str


AMENDMENT_NUMBER = 51
IFRA = Edition("IFRA 51st Amendment", "2023-06-30")
EU = Edition("EU Cosmetics Regulation 1223/2009, Annexes II and III", "2025-12-08")
AMENDMENT = IFRA.name

_FILES: dict[str, Kind] = {
    "ifra_prohibitions.csv": "prohibition",
    "ifra_restrictions.csv": "restriction",
    "ifra_specifications.csv": "specification",
    "eu_bans.csv": "ban",
    "eu_restrictions.csv": "eu_limit",
    "eu_allergens.csv": "allergen",
    "hazards.csv": "hazard",
    "cautions.csv": "caution",
}


@dataclass(eq=False, slots=True)
class Rule:
    """One standard, annex entry or hazard.

    It covers its `cas` numbers, its `structures`, and the class that the SMARTS `pattern` matches
    in molecules of up to `max_atoms`; but not the table entries in `exempt`, which are other grades
    that share a number. A structure written with stereochemistry stands for that isomer alone.
    `limits` are percent of the finished product, by IFRA category or by the EU's class of product.
    A restriction's load also counts towards the one named by `summed_in`. `about` names the
    prohibited grade, the specification or the hazard. `entry` is the number in the EU's annex.
    """

    name: str
    kind: Kind
    cas: tuple[str, ...] = ()
    structures: tuple[str, ...] = ()
    pattern: str = ""
    max_atoms: float = math.inf
    exempt: tuple[str, ...] = ()
    about: str = ""
    entry: str = ""
    limits: Mapping[str, float] | None = None
    summed_in: str = ""

    @property
    def key(self) -> str:
        """What names the rule in the cache, whichever amendment gives its figures."""
        return f"{self.kind} {self.name} {self.cas[:1]}"

    @property
    def can_bar(self) -> bool:
        """Whether it keeps what it covers out of some product, or out of all."""
        return self.kind in ("prohibition", "ban", "hazard") or 0 in (self.limits or {}).values()

    def limit_in(self, product: ProductKind) -> float:
        """The most percent of a product that the rule allows: 0 for none, infinity for no limit."""
        limits = self.limits or {}
        if self.kind in IFRA_KINDS:
            return 0.0 if self.kind == "prohibition" else limits.get(product.category, math.inf)
        if self.kind not in EU_KINDS or product.contact == "not a cosmetic":
            return math.inf
        for name in (*product.eu_classes, product.contact, "other"):
            if name in limits:
                return limits[name]
        return 0.0 if self.kind == "ban" else math.inf


Shares = dict[Rule, float]  # the fraction of a material, or of a mixture, that each rule covers


def items(cell: str | None) -> tuple[str, ...]:
    """The items of a cell that lists them between bars."""
    return tuple(cell.split("|")) if cell else ()


def data_lines(name: str) -> list[str]:
    """The lines of one of the package's data files."""
    return (DATA / name).read_text(encoding="utf-8").splitlines()


def _limits(cell: str) -> dict[str, float]:
    """A figure for each category in order, or `class:figure` pairs. A dash is no limit."""
    if ":" in cell:
        pairs = (pair.split(":") for pair in cell.replace(":-", ":inf").split("|"))
        return {name: float(figure) for name, figure in pairs}
    return dict(zip(CATEGORIES, map(float, cell.replace("-", "inf").split("|")), strict=True))


def _read_rules(name: str, kind: Kind) -> Iterator[Rule]:
    header, *lines = csv.reader(data_lines(name))
    for line in lines:
        row = dict(zip(header, line, strict=True))
        yield Rule(
            row["name"],
            kind,
            cas=items(row["cas"]),
            structures=items(row["structures"]),
            pattern=row.get("pattern", ""),
            max_atoms=float(row.get("max_atoms") or math.inf),
            exempt=items(row.get("exempt")),
            about=row.get("about", ""),
            entry=row.get("entry", ""),
            limits=_limits(row["limits"]) if "limits" in row else None,
            summed_in=row.get("summed_in", ""),
        )


def _other_bans() -> Rule:
    """Annex II's substances that perfumery never used: numbers, and the small ones' structures."""
    lines = [line.partition(" ") for line in data_lines("eu_other_bans.txt")]
    numbers, _, structures = zip(*lines, strict=True)
    return Rule("Annex II", "ban", numbers, tuple(filter(None, structures)))


@cache
def built_in_rules() -> tuple[Rule, ...]:
    """Every rule that ships with attar."""
    listed = (rule for name, kind in _FILES.items() for rule in _read_rules(name, kind))
    return (*listed, _other_bans())
