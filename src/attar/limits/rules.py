"""The built-in prohibitions and restrictions, and what each one covers."""

import csv
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("data")


@dataclass(frozen=True, eq=False)
class Rule:
    """One standard, or the part of one that prohibits.

    It covers its `cas` numbers, its `structures` and the class that the SMARTS `pattern` matches,
    but not the table entries in `exempt`: other grades that share a number. A structure written
    with stereochemistry stands for that isomer alone. `limits` are percent of the finished
    product in each category; a restriction without them takes its figures from the overview
    sheet. A restriction's load also counts towards the one named by `summed_in`. `scope` names
    the prohibited grade.
    """

    name: str
    prohibits: bool
    cas: tuple[str, ...] = ()
    structures: tuple[str, ...] = ()
    pattern: str = ""
    exempt: tuple[str, ...] = ()
    scope: str = ""
    limits: tuple[float, ...] = ()
    summed_in: str = ""


def _items(cell: str | None) -> tuple[str, ...]:
    return tuple(cell.split("|")) if cell else ()


def _rows(name: str) -> Iterator[dict[str, str]]:
    return csv.DictReader((DATA / name).read_text(encoding="utf-8").splitlines())


def _read_rules(name: str, prohibits: bool) -> Iterator[Rule]:
    for row in _rows(name):
        yield Rule(
            name=row["name"],
            prohibits=prohibits,
            cas=_items(row["cas"]),
            structures=_items(row["structures"]),
            pattern=row.get("pattern", ""),
            exempt=_items(row["exempt"]),
            scope=row.get("scope", ""),
            limits=tuple(math.inf if x == "-" else float(x) for x in _items(row.get("limits"))),
            summed_in=row.get("summed_in", ""),
        )


@cache
def built_in_rules() -> tuple[Rule, ...]:
    """Every rule that ships with attar."""
    return (*_read_rules("prohibitions.csv", True), *_read_rules("restrictions.csv", False))


@cache
def _constituent_cells() -> dict[str | None, str]:
    return {row["name"]: row["constituents"] for row in _rows("constituents.csv")}


def constituents(entry: str | None) -> dict[str, float]:
    """The typical percent of each constituent of a table entry, by CAS number."""
    pairs = (item.split(":") for item in _items(_constituent_cells().get(entry)))
    return {number: float(percent) for number, percent in pairs}
