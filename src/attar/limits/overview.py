"""IFRA's overview sheet, which extends the built-in rules to other CAS numbers."""

import hashlib
import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from attar.limits.categories import AMENDMENT, AMENDMENT_NUMBER, CATEGORIES
from attar.limits.rules import Rule
from attar.support.cache import Cache
from attar.support.errors import AttarError

FETCHED_OVERVIEW = "ifra_51/ifra-51st-amendment-ifra-standards-overview.xlsx"
MAX_OVERVIEW_BYTES = 20_000_000

_CAS = re.compile(r"(?<![\d-])\d{2,7}-\d\d-\d(?![\d-])")
_FIGURE = re.compile(r"(\d+(?:[.,]\d+)?(?:e-?\d+)?)\s*(?:%|\(.*\))?")
_NAME = "name of the ifra standard"
_HEADINGS = (
    _NAME,
    "amendment number",
    "cas numbers",
    "ifra standard type",
    *(f"category {name.lower()} (%)" for name in CATEGORIES),
)


class OverviewRow(TypedDict):
    """One standard. `limits` is empty where the sheet has no figures for it."""

    name: str
    cas: list[str]
    prohibits: bool
    limits: list[float]


def _parse_limits(cells: Sequence[str], where: str) -> list[float]:
    if all(cell in ("", "see notebox") for cell in cells):
        return []
    limits = []
    for name, cell in zip(CATEGORIES, cells, strict=True):
        if figure := _FIGURE.fullmatch(cell):
            limits.append(float(figure[1].replace(",", ".")))
        elif cell == "no restriction":
            limits.append(math.inf)
        else:
            raise AttarError(
                f"{where}: {cell!r} is not a limit for category {name}. "
                "Write a percent or 'No Restriction'."
            )
    return limits


def _lower_case(cells: Sequence[str]) -> list[str]:
    return [" ".join(cell.lower().split()) for cell in cells]


def _parse(data: bytes, name: str) -> Iterator[OverviewRow]:
    from attar.tables.workbook import workbook_rows

    rows = workbook_rows(data, name, (), None, MAX_OVERVIEW_BYTES)
    header = next((cells for row in rows if _NAME in (cells := _lower_case(row.cells))), [])
    if missing := [heading for heading in _HEADINGS if heading not in header]:
        raise AttarError(
            f"{name} has no column {missing[0]!r}. Give IFRA's overview of its standards (XLSX)."
        )
    for row in rows:
        cells = [row.cells[header.index(heading)] for heading in _HEADINGS]
        title, amendment, numbers, kind, *figures = cells
        if amendment.isdecimal() and int(amendment) > AMENDMENT_NUMBER:
            raise AttarError(
                f"{name} holds standards of amendment {amendment}, and attar's own figures are "
                f"those of the {AMENDMENT}. Give that amendment's overview."
            )
        if cas := _CAS.findall(numbers):
            yield OverviewRow(
                name=" ".join(title.split()),
                cas=cas,
                prohibits="prohibition" in kind.lower(),
                limits=_parse_limits(_lower_case(figures), f"{name}, row {row.number}"),
            )


def read_overview(path: Path) -> list[OverviewRow]:
    """The standards of an overview sheet that have CAS numbers, cached by the file's content."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_OVERVIEW_BYTES + 1)
    except OSError as error:
        raise AttarError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_OVERVIEW_BYTES:
        raise AttarError(f"{path} is over {MAX_OVERVIEW_BYTES / 1e6:g} MB; IFRA's overview is not.")
    cache, key = Cache("ifra-1"), hashlib.sha256(data).hexdigest()
    return json.loads(cache.value(key, lambda: json.dumps([*_parse(data, path.name)]).encode()))


def extend_rules(rules: Sequence[Rule], sheet: Sequence[OverviewRow]) -> list[Rule]:
    """The rules, with the sheet's other standards. A rule that is complete stays as it is."""
    complete = [rule for rule in rules if rule.prohibits or rule.limits]
    covered = {number for rule in complete for number in rule.cas}
    unfilled = {rule.cas[0]: rule for rule in rules if not (rule.prohibits or rule.limits)}
    added = []
    for row in sheet:
        cas, limits = tuple(row["cas"]), tuple(row["limits"])
        if not covered.isdisjoint(cas):
            continue
        if limits:
            known = next((unfilled[n] for n in cas if n in unfilled), Rule(row["name"], False))
            added.append(replace(known, cas=cas, limits=limits))
        elif row["prohibits"]:
            added.append(Rule(row["name"], True, cas))
    return complete + added
