"""The one rule by which a column of dilutions is read, in inventories and formulas alike."""

import re
from dataclasses import dataclass
from typing import Literal

from attar.domain.remark import Remark, warning
from attar.materials.label import read_label
from attar.shelf.dilution import is_blank, read_dilution
from attar.support.errors import AttarError
from attar.tables import Row, Table, is_number, read_number

Notation = Literal["percent", "fraction", "log10", "ambiguous"]

ABOUT_DILUTION = re.compile(
    r"^(?!.*(?:recomm|sugg|advis|max|min|ifra|us(?:e|age)|eval|test|price|cost|date|amount|qty"
    r"|weight|final|after|\b(?:g|ml|is)\b|is_)).*dilut",
    re.IGNORECASE,
)


def _notation(table: Table) -> Notation:
    """What the column's bare numbers are: percents, fractions (0.1 for 10%) or logarithms."""
    header = table.heading("dilution").lower()
    if re.match(r"log(?:10|\b|_)", header):
        return "log10"
    cells = [table.text(row, "dilution") for row in table.sample]
    number_in = {
        cell: read_number(cell, "," if "," in cell else ".") for cell in {*cells} if is_number(cell)
    }
    numbered = [
        (number_in[cell], row)
        for cell, row in zip(cells, table.sample, strict=True)
        if cell in number_in
    ]
    values = {value for value, _ in numbered if value > 0}
    if not values or max(values) > 1:
        return "percent"
    for value, row in numbered:
        name = table.text(row, "name")
        if "%" in name and (labelled := read_label(name).dilution):
            if abs(labelled - 100 * value) < 1e-6:
                return "fraction"
            if abs(labelled - value) < 1e-6:
                return "percent"
    if re.search(r"%|percent|pct", header):
        return "percent"
    if "fraction" in header:
        return "fraction"
    at_one = [table.text(row, "solvent") for value, row in numbered if value == 1]
    if at_one and not any(map(is_blank, at_one)):
        return "percent"  # what has a solvent is not neat
    # Nobody's bottles are all at 1% or less: where every row has such a number, 1 means neat.
    if len(numbered) == len(table.sample) and at_one and (len(values) > 1 or len(numbered) > 2):
        return "fraction"
    return "ambiguous" if min(values) < 1 else "percent"


@dataclass(frozen=True)
class DilutionColumn:
    """A table's `dilution` column, and how its bare numbers are meant."""

    table: Table
    notation: Notation

    @classmethod
    def of(cls, table: Table, *, trust_percents: bool = False) -> "DilutionColumn":
        """Judge the column. `trust_percents`: a program wrote it, and means percents."""
        notation = _notation(table)
        return cls(table, "percent" if trust_percents and notation == "ambiguous" else notation)

    def read(self, row: Row, remarks: list[Remark]) -> str | float | None:
        """A row's percent; or its text, if that is no number; or None. Doubt raises an error."""
        cell, mark = self.table.text(row, "dilution"), self.table.decimal_mark("dilution")
        if not is_number(cell.removesuffix("%")):
            return cell or None
        if self.notation == "log10":
            return float(f"{100 * 10 ** min(read_number(cell.removesuffix('%'), mark), 9):.6g}")
        percent = read_dilution(cell, mark)[0]
        if percent == 0 and "purity" in self.table.heading("dilution").lower():
            return None  # ParfumVault's way of leaving it unsaid
        if not percent or "%" in cell or self.notation == "percent":
            return percent
        if self.notation == "ambiguous":
            raise AttarError(
                f"{cell} is {percent:g}% or may mean {100 * percent:g}%; write the percent sign"
            )
        percent = float(f"{100 * percent:.12g}")
        if percent != 100:
            message = f"dilution {cell} was read as a fraction: {percent:g}%"
            remarks.append(warning("dilution_guessed", message))
        return percent
