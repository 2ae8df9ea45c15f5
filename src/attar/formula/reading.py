"""Reading formula files: one formula, or many under a `formula` column."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from attar.domain.descriptors import INDEX
from attar.domain.material import Material, Shelf, ShelfRow
from attar.formula.columns import COLUMNS, amount_in, dilution_in, tell_of_volumes, with_dilutions
from attar.formula.formula import Portion
from attar.materials.label import read_label
from attar.materials.reconcile import own_key
from attar.shelf.lookup import by_bottle_name
from attar.shelf.row import identify
from attar.support.errors import AttarError
from attar.support.terminal import notice
from attar.tables import Row, Table, Upload, read_table, table_from_records

MAX_LINES = 500  # in one formula

_MOLECULAR_FORMULA = re.compile(r"C\d* ?H\d+(?: ?[A-Z][a-z]?\d*)*")
_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|sum|summe|gesamt)\b\W*(weight|amount)?\W*", re.IGNORECASE
)
_SECTION = re.compile(r"\W*(top|head|heart|middle|mid|base|bottom)s?( notes?)?\W*", re.IGNORECASE)

Formulas = dict[str, list[Portion] | AttarError]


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


def _portion(
    table: Table, row: Row, amount: float, shelf: Shelf | None, remarks: list[str]
) -> Portion:
    name, dilution = table.text(row, "name"), dilution_in(table, row)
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
            notes = ", ".join(owned.notes)
            found = _identified(name, cas, owned.smiles or "", dilution, notes, solvent)
        if found.material:
            stated = found.material.bottles[0]
            alike = [one for one in owned.bottles if one.dilution == stated.dilution]
            if not alike:
                remarks.append(
                    f"{stated.name}: taken at {stated.dilution:g}%, though the shelf has no such "
                    f"bottle (it has {own.name!r}, at {own.dilution:g}%)"
                )
            bottle = replace(alike[0], name=stated.name) if alike else stated
            return Portion(replace(owned, name=stated.name), bottle, amount)
    if found.material is None:
        hint = f"; did you mean {' or '.join(found.suggestions)}?" if found.suggestions else ""
        raise AttarError(f"{'; '.join(found.problems)}{hint}")
    remarks += [f"{found.name}: {problem}" for problem in found.problems]
    return Portion(found.material, found.material.bottles[0], amount)


def _portions(
    table: Table, rows: list[Row], shelf: Shelf | None, remarks: list[str]
) -> list[Portion]:
    if len(rows) > MAX_LINES:
        raise AttarError(
            f"{table.where(rows[MAX_LINES])}: a formula has {MAX_LINES} lines at most."
        )
    portions, first_unit = [], None
    for row in rows:
        try:
            amount, unit = amount_in(table, row)
            first_unit = unit if first_unit is None else first_unit
            if unit != first_unit:
                raise AttarError("its amount is in another unit than the first line's")
            portions.append(_portion(table, row, amount, shelf, remarks))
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
        name = table.text(row, "name")
        is_section = _SECTION.fullmatch(name) and not table.text(row, "amount")
        if not (is_section or _TOTAL.fullmatch(name)):
            groups.setdefault(current, []).append(row)
    if not groups:
        raise AttarError(f"{table.name} has a header but no lines under it.")
    formulas: Formulas = {}
    remarks: list[str] = []
    table = with_dilutions(table, list(groups.values()))
    tell_of_volumes(table, next(iter(groups.values()))[0])
    for name, rows in groups.items():
        try:
            formulas[name] = _portions(table, rows, shelf, remarks)
        except AttarError as error:
            formulas[name] = error
    for remark in dict.fromkeys(remarks):
        notice(remark)
    return formulas


def read_formulas(source: Path | Upload, shelf: Shelf | None = None) -> Formulas:
    """Each formula's portions, or the error in it, by id. Names may be those of `shelf`."""
    return _formulas(read_table(source, COLUMNS), shelf)


def formulas_from_records(
    records: Iterable[Mapping[str, object]], shelf: Shelf | None = None
) -> Formulas:
    """`read_formulas` for one mapping a line, keyed as a file's header would be."""
    return _formulas(table_from_records(list(records), COLUMNS, "formula"), shelf)
