"""The columns of a formula file, and the numbers in them."""

import re
from dataclasses import replace

from attar.shelf.columns import DILUTION, NOTES, SMELL, SOLVENT
from attar.shelf.dilution import is_blank, read_dilution
from attar.support.errors import AttarError
from attar.support.terminal import notice
from attar.tables import CAS, NAME, STRUCTURE, Column, Row, Table, is_number, read_number
from attar.tables.columns import by_header

_WITH_UNIT = re.compile(r"(.*?\d)\s*([^\d\s.,]*)\.?")
_GRAMS = {"g": 1.0, "gr": 1.0, "gram": 1.0, "mg": 1e-3, "kg": 1e3}
_VOLUME = re.compile(r"\b(drops?|ml|[uµμ]l)\b", re.IGNORECASE)
_CUSTOMARY = re.compile(r"(0\.0*)?(1|2|2\.?5|3|4|5|15|75|8)0*")  # strengths that bottles come in

_FORMULA = Column(
    "formula",
    ("formula", "formula id", "formula name", "formula no", "formulation", "mixture", "mixture id",
     "blend", "blend id", "recipe", "stimulus", "trial"),
)  # fmt: skip
_PERCENTS = ("percent", "percentage", "pct", "%")
_AMOUNT = Column(
    "amount",
    ("amount", "grams", "quantity", "qty", "weight", "mass", "parts", "amount *", "weight *",
     "quantity *", "g", "mg", "ppt", "parts per *", "menge", "gewicht", "quantite", "poids",
     "cantidad", "dose", "dosage", "drops", "ml", "volume", *_PERCENTS),
    lambda cell: bool((match := _WITH_UNIT.fullmatch(cell)) and is_number(match[1])),
)  # fmt: skip
# In a formula, these headers may mean a line's part of the whole or its bottle's strength.
_EITHER = tuple(
    one for one in DILUTION.wordings if "active" in one or one in (*_PERCENTS, "fraction")
)
_STRENGTHS = tuple(wording for wording in DILUTION.wordings if wording not in _EITHER)

COLUMNS = (
    _FORMULA,
    STRUCTURE,
    CAS,
    Column("dilution", _STRENGTHS),
    _AMOUNT,
    Column("unit", ("unit", "units", "uom", "einheit", "unite", "unidad")),
    NAME,
    SOLVENT,
    SMELL,
    replace(NOTES, fits=None),
    Column("percent", (*_EITHER, "strength")),
)


def is_formula_header(header: str) -> bool:
    """Whether a column with this header would be read as part of a formula."""
    return bool(by_header([header], COLUMNS))


def amount_in(table: Table, row: Row) -> tuple[float, str]:
    """The number and its unit, with weights in grams."""
    cell = table.text(row, "amount")
    if not (match := _WITH_UNIT.fullmatch(cell)):
        raise AttarError(f"the amount {cell!r} is not a number" if cell else "it has no amount")
    amount = read_number(match[1], table.decimal_mark("amount"))
    if amount < 0:
        raise AttarError(f"the amount {cell} is negative")
    unit = (match[2] or table.text(row, "unit")).lower().removesuffix(".").removesuffix("s")
    return (amount * _GRAMS[unit], "g") if unit in _GRAMS else (amount, unit)


def dilution_in(table: Table, row: Row) -> str | float | None:
    """The percent where the cell is a plain number, else its text, or None if it is empty."""
    cell = table.text(row, "dilution")
    if is_number(cell.removesuffix("%")):
        return read_dilution(cell, table.decimal_mark("dilution"))[0]
    return None if is_blank(cell) else cell


def tell_of_volumes(table: Table, row: Row) -> None:
    """Say so if a formula, of which this is a line, is measured by volume."""
    said = (table.header[table.found["amount"]], table.text(row, "amount"), table.text(row, "unit"))
    if _VOLUME.search(re.sub(r"[\d_]", " ", " ".join(said))):
        notice(f"{table.name}: its volumes were taken as weights, as if all densities were equal.")


def with_dilutions(table: Table, formulas: list[list[Row]]) -> Table:
    """Where no column is plainly the dilution, judge a spare percent column by its numbers."""
    if "dilution" in table.found or "percent" not in table.found:
        return table

    def numbers(rows: list[Row]) -> list[float]:
        cells = (table.text(row, "percent").removesuffix("%") for row in rows)
        return [
            read_number(cell, table.decimal_mark("percent")) for cell in cells if is_number(cell)
        ]

    groups, header = [numbers(rows) for rows in formulas], table.header[table.found["percent"]]
    if not any(groups) or all(abs(sum(group) - 100) < 1 for group in groups):
        return table  # each line's part of its formula
    if all(_CUSTOMARY.fullmatch(f"{number:g}") for group in groups for number in group):
        notice(f"{table.name}: the column {header!r} was read as each bottle's dilution.")
        return replace(table, found={**table.found, "dilution": table.found["percent"]})
    notice(f"{table.name}: the column {header!r} was not used. If it holds dilutions, head it so.")
    return table
