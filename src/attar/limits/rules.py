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


def _read(name: str, prohibits: bool) -> Iterator[Rule]:
    with (DATA / name).open(encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream):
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
    return (*_read("prohibitions.csv", True), *_read("restrictions.csv", False))
