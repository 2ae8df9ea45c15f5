"""IFRA's overview sheet, by which a later amendment takes the place of the built-in one."""

import hashlib
import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from attar.domain.product import CATEGORIES
from attar.limits.rules import AMENDMENT_NUMBER, IFRA, Edition, Rule
from attar.support.cache import Cache
from attar.support.errors import AttarError

MAX_OVERVIEW_BYTES = 20_000_000

_CAS = re.compile(r"(?<![\d-])\d{2,7}-\d\d-\d(?![\d-])")
_FIGURE = re.compile(r"(\d+(?:[.,]\d+)?(?:e-?\d+)?)\s*(?:%|\(.*\))?")
_NAME = "name of the ifra standard"
_YEAR = "year of last publication"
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
    type: str  # such as "prohibition_restriction"
    amendment: int
    year: str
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
        published = row.cells[header.index(_YEAR)] if _YEAR in header else ""
        if cas := _CAS.findall(numbers):
            if not (kinds := re.findall("prohibition|restriction|specification", kind.lower())):
                raise AttarError(
                    f"{name}, row {row.number}: {kind!r} is not a type of standard. "
                    "Write PROHIBITION, RESTRICTION or SPECIFICATION."
                )
            yield OverviewRow(
                name=" ".join(title.split()),
                cas=cas,
                type="_".join(kinds),
                amendment=int(digits[0]) if (digits := re.match(r"\d+", amendment)) else 0,
                year=max(re.findall(r"\b20\d\d\b", published), default=""),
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
    cache, key = Cache("ifra-3"), hashlib.sha256(data).hexdigest()
    rows = json.loads(cache.value(key, lambda: json.dumps([*_parse(data, path.name)]).encode()))
    if not rows:
        raise AttarError(f"{path.name} holds no standard with a CAS number.")
    return rows


def _ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _limits_of(row: OverviewRow) -> dict[str, float]:
    return dict(zip(CATEGORIES, row["limits"], strict=True))


def _with_numbers(rule: Rule, row: OverviewRow) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*rule.cas, *row["cas"])))


def _revised(own: list[Rule], row: OverviewRow) -> list[Rule]:
    """The rules of one built-in standard, as a later amendment's row has it.

    They keep their structures, grades and sums, which a sheet gives only in prose.
    """
    first, kind = own[0], row["type"]
    prohibitions = [rule for rule in own if rule.kind == "prohibition"]
    restrictions = [rule for rule in own if rule.kind == "restriction"]
    # A phototoxic oil's exemptions are other products; any other's are grades that a ban covers.
    exempt = first.exempt if first.summed_in else ()
    plain = replace(first, about="", exempt=exempt, limits=None, summed_in="")
    if kind == "prohibition":
        return [replace(plain, kind="prohibition", cas=_with_numbers(first, row))]
    if row["limits"]:
        restrictions = [
            replace(rule, kind="restriction", cas=_with_numbers(rule, row), limits=_limits_of(row))
            for rule in restrictions or [plain]
        ]
    elif not prohibitions:
        prohibitions = [replace(plain, kind="prohibition")]
    return prohibitions * ("prohibition" in kind) + restrictions * ("restriction" in kind)


def amended(rules: Sequence[Rule], sheet: Sequence[OverviewRow]) -> tuple[list[Rule], Edition]:
    """The rules with an overview's standards, and the amendment that they then follow.

    A later amendment's rows replace the built-in standards that they name, and the others stay.
    A sheet of the built-in amendment, or of an earlier one, can only add standards.
    """
    number = max((row["amendment"] for row in sheet), default=0)
    edition = IFRA
    if number > AMENDMENT_NUMBER:
        year = max(row["year"] for row in sheet)
        edition = Edition(f"IFRA {_ordinal(number)} Amendment", year or "undated")
    kept = list(rules)
    ifra = [rule for rule in rules if rule.kind in ("prohibition", "restriction")]
    covered = {cas for rule in ifra for cas in rule.cas}
    for row in sheet:
        own = [rule for rule in ifra if rule.cas[0] in row["cas"] and rule in kept]
        if edition is IFRA and not covered.isdisjoint(row["cas"]):
            continue
        if own:
            kept = [rule for rule in kept if rule not in own] + _revised(own, row)
        elif row["limits"]:
            kept.append(Rule(row["name"], "restriction", tuple(row["cas"]), limits=_limits_of(row)))
        elif "prohibition" in row["type"]:
            kept.append(Rule(row["name"], "prohibition", tuple(row["cas"])))
    return kept, edition
