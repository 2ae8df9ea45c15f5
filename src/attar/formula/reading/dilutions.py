"""Which of a formula's columns, if any, holds its bottles' dilutions.

Reading a line's share as its dilution would loosen its use limit, so doubt is an error.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from attar.domain.remark import Remark, warning
from attar.formula.reading.columns import SHARE_OR_DILUTION, is_weighing_sheet
from attar.formula.reading.shares import number_in, proportional_part
from attar.materials.label import read_label
from attar.shelf.columns import DILUTION
from attar.shelf.dilution import is_blank
from attar.shelf.dilution_column import ABOUT_DILUTION
from attar.support.errors import AttarError
from attar.tables import Row, Table
from attar.tables.columns import by_header

Meaning = Literal["dilution", "share", "doubt", "other"]

_PLAINLY_DILUTION = re.compile(
    r"dil|purity|solution|stock|verd|log|\bin (?!form|prod)", re.IGNORECASE
)
_OF_A_WEIGHT = re.compile(r"\b(?:m?g|grams?|ml|final|product|formula)\b", re.IGNORECASE)
_CUSTOMARY = re.compile(r"(0\.0*)?(1|2|2\.?5|3|4|5|15|75|8)0*")  # dilutions that bottles come in


def _candidates(table: Table) -> list[int]:
    """The free columns that could hold dilutions, the plainest header first."""
    taken = {at for role, at in table.found.items() if role not in ("dilution", "percent")}
    free = [at for at in range(len(table.header)) if at not in taken]
    if not table.headed:
        return [at for at in free if any("%" in row.cells[at] for row in table.sample)]
    headers = {at: table.header[at] for at in free if not _OF_A_WEIGHT.search(table.header[at])}
    fitting = [
        at
        for at, header in headers.items()
        if by_header([header], [DILUTION, SHARE_OR_DILUTION]) or ABOUT_DILUTION.search(header)
    ]
    return sorted(
        fitting,
        key=lambda at: (
            "dil" not in headers[at].lower(),
            not _PLAINLY_DILUTION.search(headers[at]),
            at != table.found.get("dilution"),
        ),
    )


def _has_solvents_to_match(table: Table, rows: Sequence[Row], at: int) -> bool:
    """Whether just those lines name a solvent whose figure is under 100."""
    return "solvent" in table.found and all(
        is_blank(table.text(row, "solvent")) == ((number_in(row.cells[at]) or 100) == 100)
        for row in rows
    )


def _meaning(table: Table, rows: Sequence[Row], at: int) -> Meaning | None:
    """What a column's numbers are in one formula; None if they cannot show."""
    header, cells = table.header[at], [row.cells[at] for row in rows]
    values = [value for cell in cells if (value := number_in(cell)) is not None]
    if not any(values) or {*values} == {100}:
        return None
    amounts = [number_in(table.text(row, "amount")) for row in rows]
    active = [
        amount and amount * (read_label(table.text(row, "name")).dilution or 100)
        for amount, row in zip(amounts, rows, strict=True)
    ]
    part = max(proportional_part(amounts, cells), proportional_part(active, cells))
    # A share stands on nearly every line, and no line of several is the whole.
    could_be_shares = len(values) >= max(2, len(rows) - 1) and (max(values) < 100)
    is_whole = could_be_shares and abs(sum(values) - 100) < 1
    is_customary = all(_CUSTOMARY.fullmatch(f"{value:g}") for value in values if value)
    if _has_solvents_to_match(table, rows, at):
        return "dilution"
    if _PLAINLY_DILUTION.search(header):
        restates = could_be_shares and part == 1 and len({*values}) > 1
        return "share" if restates and (is_whole or not is_customary) else "dilution"
    if could_be_shares and part == 1:
        return "share" if is_whole or len({*values}) > 1 or not is_customary else "doubt"
    is_concentration = not by_header([header], [SHARE_OR_DILUTION])
    if could_be_shares and (is_whole or (len(values) > 3 and part > 0.7)):
        return "doubt" if is_concentration or is_customary else "other"
    return "dilution" if is_concentration or is_customary else "other"


def with_dilutions(table: Table, formulas: Sequence[Sequence[Row]], remarks: list[Remark]) -> Table:
    """The table with its `dilution` column, if one of its columns plainly is that."""
    if is_weighing_sheet(table):
        return table
    found = {role: at for role, at in table.found.items() if role not in ("dilution", "percent")}
    for at in _candidates(table):
        header = table.header[at]
        meanings = {_meaning(table, rows, at) for rows in formulas} - {None}
        if "dilution" in meanings and _PLAINLY_DILUTION.search(header):
            meanings = {"dilution"}  # among many formulas, one may look like shares by chance
        if meanings - {"doubt"} == {"dilution"} or (not meanings and not _is_empty(table, at)):
            if meanings and (not table.headed or by_header([header], [SHARE_OR_DILUTION])):
                message = f"{table.name}: the column {header!r} was read as each bottle's dilution."
                remarks.append(warning("dilution_guessed", message, column=header))
            return replace(table, found={**found, "dilution": at})
        if meanings == {"doubt"} or {"dilution", "share"} <= meanings:
            raise AttarError(
                f"{table.name}: the column {header!r} could hold each bottle's dilution, or each "
                'line\'s share of the formula. Head it "dilution" or "share".'
            )
    return replace(table, found=found)


def _is_empty(table: Table, at: int) -> bool:
    """Whether a column says nothing of dilution: it is blank, or a rating such as "High"."""
    cells = [row.cells[at] for row in table.sample if not is_blank(row.cells[at])]
    is_rating = by_header([table.header[at]], [SHARE_OR_DILUTION]) and "%" not in "".join(cells)
    return not cells or bool(is_rating)
