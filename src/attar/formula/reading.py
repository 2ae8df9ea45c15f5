"""Reading formula files: one formula, or many under a `formula` column."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from attar.core.descriptors import INDEX
from attar.core.errors import AttarError
from attar.core.material import Material, Shelf, ShelfRow
from attar.core.terminal import notice
from attar.formula.formula import Portion
from attar.materials.label import read_label
from attar.materials.reconcile import own_key
from attar.shelf.columns import DILUTION, NOTES, SMELL, SOLVENT
from attar.shelf.dilution import is_blank, read_dilution
from attar.shelf.lookup import by_bottle_name
from attar.shelf.row import identify
from attar.tables import (
    CAS,
    NAME,
    STRUCTURE,
    Column,
    Row,
    Table,
    Upload,
    is_number,
    read_number,
    read_table,
    table_from_records,
)
from attar.tables.columns import by_header

MAX_LINES = 500  # in one formula

_WITH_UNIT = re.compile(r"(.*?\d)\s*([^\d\s.,]*)\.?")
_GRAMS = {"g": 1.0, "gr": 1.0, "gram": 1.0, "grams": 1.0, "mg": 1e-3, "kg": 1e3}
_MOLECULAR_FORMULA = re.compile(r"C\d* ?H\d+(?: ?[A-Z][a-z]?\d*)*")
_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|sum|summe|gesamt)\b\W*(weight|amount)?\W*", re.IGNORECASE
)

FORMULA = Column(
    "formula",
    ("formula", "formula id", "formula name", "formula no", "formulation", "mixture", "mixture id",
     "blend", "blend id", "recipe", "stimulus", "trial"),
)  # fmt: skip
AMOUNT = Column(
    "amount",
    ("amount", "grams", "quantity", "qty", "weight", "mass", "parts", "amount *", "weight *",
     "quantity *", "g", "mg", "ppt", "parts per *", "menge", "gewicht", "quantite", "poids",
     "cantidad", "dose", "dosage", "percent", "percentage", "pct", "%"),
    lambda cell: bool((match := _WITH_UNIT.fullmatch(cell)) and is_number(match[1])),
)  # fmt: skip
# A bare "percent" in a formula is a line's part of it, never a bottle's strength.
_DILUTION = replace(
    DILUTION,
    wordings=tuple(
        wording
        for wording in DILUTION.wordings
        if not re.search(r"active|^(percent|percentage|pct|%|fraction)$", wording)
    ),
    fits=None,
)
_COLUMNS = (
    FORMULA,
    STRUCTURE,
    CAS,
    _DILUTION,
    AMOUNT,
    NAME,
    SOLVENT,
    SMELL,
    replace(NOTES, fits=None),
)

Formulas = dict[str, list[Portion] | AttarError]


def is_formula_header(header: str) -> bool:
    """Whether a column with this header would be read as part of a formula."""
    return bool(by_header([header], _COLUMNS))


def _amount(table: Table, row: Row) -> tuple[float, str]:
    """The number and its unit, with weights in grams."""
    cell = table.text(row, "amount")
    if not (match := _WITH_UNIT.fullmatch(cell)):
        raise AttarError(f"the amount {cell!r} is not a number" if cell else "it has no amount")
    amount, unit = read_number(match[1], table.decimal_mark("amount")), match[2].lower()
    if amount < 0:
        raise AttarError(f"the amount {cell} is negative")
    return (amount * _GRAMS[unit], "g") if unit in _GRAMS else (amount, unit.removesuffix("s"))


def _dilution(table: Table, row: Row) -> str | float | None:
    cell = table.text(row, "dilution")
    if is_number(cell.removesuffix("%")):
        return read_dilution(cell, table.decimal_mark("dilution"))[0]
    return None if is_blank(cell) else cell


@lru_cache(maxsize=4096)
def _identified(
    name: str, cas: str, smiles: str, dilution: str | float | None, notes: str, solvent: str
) -> ShelfRow:
    found = identify(name, cas, smiles, dilution, notes, solvent=solvent)
    listed = tuple(notes.split(", "))
    if found.material and found.material.notes and all(note in INDEX for note in listed):
        # Descriptors, as a weighing sheet lists them, are taken as they are.
        return replace(found, material=replace(found.material, notes=listed))
    return found


def _owned(shelf: Shelf, name: str, found: ShelfRow) -> Material | None:
    if material := by_bottle_name(shelf, name):
        return material
    key = found.material.key if found.material else own_key(read_label(name).name)
    return next((material for material in shelf.materials if material.key == key), None)


def _portion(table: Table, row: Row, amount: float, shelf: Shelf | None, told: set[str]) -> Portion:
    name, dilution = table.text(row, "name"), _dilution(table, row)
    cas, smiles, solvent = (table.text(row, column) for column in ("cas", "structure", "solvent"))
    found = _identified(name, cas, smiles, dilution, table.text(row, "smell"), solvent)
    if found.status == "unresolved" and (remark := table.text(row, "notes")):
        # In a formula, "notes" are remarks ("lifts the rose"), unless nothing else is known.
        found = _identified(name, cas, smiles, dilution, remark, solvent)
    if row.problem:
        raise AttarError(row.problem)
    if shelf and found.status != "conflict" and (owned := _owned(shelf, name, found)):
        own = owned.bottles[0]
        if dilution is None and own.name.casefold() == name.casefold():
            return Portion(owned, own, amount)
        if found.material is None:  # only the shelf knows it
            found = _identified(
                name, cas, owned.smiles or "", dilution, ", ".join(owned.notes), solvent
            )
        if found.material:
            stated = found.material.bottles[0]
            alike = (one for one in owned.bottles if one.dilution == stated.dilution)
            return Portion(owned, replace(next(alike, stated), name=stated.name), amount)
    if found.material is None:
        hint = f"; did you mean {' or '.join(found.suggestions)}?" if found.suggestions else ""
        raise AttarError(f"{'; '.join(found.problems)}{hint}")
    for problem in found.problems:
        if (message := f"{found.name}: {problem}") not in told:
            told.add(message)
            notice(message)
    return Portion(found.material, found.material.bottles[0], amount)


def _portions(table: Table, rows: list[Row], shelf: Shelf | None, told: set[str]) -> list[Portion]:
    if len(rows) > MAX_LINES:
        raise AttarError(
            f"{table.where(rows[MAX_LINES])}: a formula has {MAX_LINES} lines at most."
        )
    portions, first_unit = [], None
    for row in rows:
        try:
            amount, unit = _amount(table, row)
            first_unit = unit if first_unit is None else first_unit
            if unit != first_unit:
                raise AttarError("its amount is in another unit than the first line's")
            portions.append(_portion(table, row, amount, shelf, told))
        except AttarError as error:
            name = table.text(row, "name") or table.text(row, "structure") or table.text(row, "cas")
            ending = "" if str(error).endswith("?") else "."
            raise AttarError(f"{table.where(row)}, {name[:60]!r}: {error}{ending}") from None
    return portions


def _formulas(table: Table, shelf: Shelf | None) -> Formulas:
    table.require("name", "structure", "cas")
    table.require("amount")
    has_ids = not any(_MOLECULAR_FORMULA.fullmatch(table.text(r, "formula")) for r in table.sample)
    groups: dict[str, list[Row]] = {}
    current = Path(table.name).stem
    for row in table.rows:
        # Merged cells leave the id on a formula's first line only.
        current = (has_ids and table.text(row, "formula")) or current
        if not _TOTAL.fullmatch(table.text(row, "name")):
            groups.setdefault(current, []).append(row)
    if not groups:
        raise AttarError(f"{table.name} has a header but no lines under it.")
    formulas: Formulas = {}
    told: set[str] = set()
    for name, rows in groups.items():
        try:
            formulas[name] = _portions(table, rows, shelf, told)
        except AttarError as error:
            formulas[name] = error
    return formulas


def read_formulas(source: Path | Upload, shelf: Shelf | None = None) -> Formulas:
    """Each formula's portions, or the error in it, by id. Names may be those of `shelf`."""
    return _formulas(read_table(source, _COLUMNS), shelf)


def formulas_from_records(
    records: Iterable[Mapping[str, object]], shelf: Shelf | None = None
) -> Formulas:
    """`read_formulas` for one mapping a line, keyed as a file's header would be."""
    return _formulas(table_from_records(list(records), _COLUMNS, "formula"), shelf)
