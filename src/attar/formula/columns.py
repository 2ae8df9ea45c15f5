"""The columns of a formula file, and the numbers in them."""

import re
from dataclasses import replace

from attar.domain.remark import Remark, warning
from attar.domain.units import VOLUME_UNITS, grams_per
from attar.shelf.columns import DILUTION, NOTES, SMELL, SOLVENT
from attar.shelf.dilution import is_blank, read_dilution
from attar.support.errors import AttarError
from attar.tables import CAS, NAME, STRUCTURE, Column, Row, Table, is_number, read_number
from attar.tables.columns import by_header

_WITH_UNIT = re.compile(r"(.*?\d)\s*([^\d\s.,]*)\.?")
_VOLUME = re.compile(rf"\b(?:{VOLUME_UNITS})\b", re.IGNORECASE)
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
    match = _WITH_UNIT.fullmatch(cell)
    if not match:
        raise AttarError(f"the amount {cell!r} is not a number" if cell else "it has no amount")
    amount = read_number(cell if match[1] == cell else match[1], table.decimal_mark("amount"))
    if amount < 0:
        raise AttarError(f"the amount {cell} is negative")
    unit = (match[2] or table.text(row, "unit")).lower().removesuffix(".").removesuffix("s")
    return (amount * grams, "g") if (grams := grams_per(unit)) else (amount, unit)


def dilution_in(table: Table, row: Row) -> str | float | None:
    """The percent where the cell is a plain number, else its text, or None if it is empty."""
    cell = table.text(row, "dilution")
    if is_number(cell.removesuffix("%")):
        return read_dilution(cell, table.decimal_mark("dilution"))[0]
    return None if is_blank(cell) else cell


def remark_on_volumes(table: Table, row: Row, remarks: list[Remark]) -> None:
    """Say so if a formula, of which this is a line, is measured by volume."""
    said = (table.heading("amount"), table.text(row, "amount"), table.text(row, "unit"))
    if _VOLUME.search(re.sub(r"[\d_]", " ", " ".join(said))):
        message = "its volumes were taken as weights, as if all densities were equal"
        remarks.append(warning("volumes_as_weights", f"{table.name}: {message}."))


def with_dilutions(table: Table, formulas: list[list[Row]], remarks: list[Remark]) -> Table:
    """Where no column is plainly the dilution, judge a spare percent column by its numbers."""
    if "dilution" in table.found or "percent" not in table.found:
        return table

    def numbers(rows: list[Row]) -> list[float]:
        cells = (table.text(row, "percent").removesuffix("%") for row in rows)
        return [
            read_number(cell, table.decimal_mark("percent")) for cell in cells if is_number(cell)
        ]

    groups, header = [numbers(rows) for rows in formulas], table.heading("percent")
    if not any(groups) or all(abs(sum(group) - 100) < 1 for group in groups):
        return table  # each line's part of its formula
    if all(_CUSTOMARY.fullmatch(f"{number:g}") for group in groups for number in group):
        message = f"{table.name}: the column {header!r} was read as each bottle's dilution."
        remarks.append(warning("dilution_guessed", message, column=header))
        return replace(table, found={**table.found, "dilution": table.found["percent"]})
    message = (
        f"{table.name}: the column {header!r} was not used. If it holds dilutions, head it so."
    )
    remarks.append(warning("column_unused", message, column=header))
    return table
