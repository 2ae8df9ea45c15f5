"""Reading formula files: one formula, or many under a `formula` column."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from attar.chemistry.notation import is_molecular_formula
from attar.domain.descriptors import INDEX
from attar.domain.material import Material, Shelf, ShelfRow
from attar.domain.recipe import Portion, Recipe
from attar.domain.remark import Remark, warning
from attar.formula.columns import COLUMNS, amount_in, dilution_in, remark_on_volumes, with_dilutions
from attar.materials.label import read_label
from attar.materials.reconcile import own_key
from attar.materials.resolve import remarks_about
from attar.shelf.lookup import by_bottle_name, by_key
from attar.shelf.row import identify
from attar.support.errors import AttarError
from attar.tables import Row, Table, Upload, read_table, table_from_records

MAX_LINES = 500  # in one formula

_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|sum|summe|gesamt)\b\W*(weight|amount)?\W*", re.IGNORECASE
)
_SECTION = re.compile(r"\W*(top|head|heart|middle|mid|base|bottom)s?( notes?)?\W*", re.IGNORECASE)


@dataclass(frozen=True)
class ReadFormula:
    """One formula as it was read. With an `error`, which names the line, it has no recipe."""

    id: str
    recipe: Recipe | None
    error: str = ""
    remarks: tuple[Remark, ...] = ()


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
    key = found.material.key if found.material else own_key(read_label(name).name)
    return by_bottle_name(shelf, name) or by_key(shelf, key)


def _portion(
    table: Table, row: Row, amount: float, shelf: Shelf | None, remarks: list[Remark]
) -> Portion:
    name, dilution = table.text(row, "name"), dilution_in(table, row)
    cas, smiles, solvent = (table.text(row, column) for column in ("cas", "structure", "solvent"))
    found = _identified(name, cas, smiles, dilution, table.text(row, "smell"), solvent)
    if found.status == "unresolved" and (comment := table.text(row, "notes")):
        # In a formula, "notes" are comments ("lifts the rose"), unless nothing else is known.
        found = _identified(name, cas, smiles, dilution, comment, solvent)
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
                message = (
                    f"{stated.name}: taken at {stated.dilution:g}%, though the shelf has no such "
                    f"bottle (it has {own.name!r}, at {own.dilution:g}%)"
                )
                remarks.append(warning("bottle_not_owned", message, name=stated.name))
            bottle = replace(alike[0], name=stated.name) if alike else stated
            return Portion(replace(owned, name=stated.name), bottle, amount)
    if found.material is None:
        hint = f"; did you mean {' or '.join(found.suggestions)}?" if found.suggestions else ""
        raise AttarError(f"{'; '.join(found.problems)}{hint}")
    remarks += remarks_about(found.name, found.remarks)
    return Portion(found.material, found.material.bottles[0], amount)


def _portions(
    table: Table, rows: list[Row], shelf: Shelf | None, remarks: list[Remark]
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


def _formulas(table: Table, shelf: Shelf | None) -> list[ReadFormula]:
    table.require("name", "structure", "cas")
    table.require("amount")
    has_ids = not any(is_molecular_formula(table.text(r, "formula")) for r in table.sample)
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
    shared = list(table.remarks)
    table = with_dilutions(table, list(groups.values()), shared)
    remark_on_volumes(table, next(iter(groups.values()))[0], shared)
    formulas = []
    for name, rows in groups.items():
        remarks = shared.copy()
        try:
            recipe = Recipe(tuple(_portions(table, rows, shelf, remarks)), name)
            formulas.append(ReadFormula(name, recipe, "", tuple(dict.fromkeys(remarks))))
        except AttarError as error:
            formulas.append(ReadFormula(name, None, str(error), tuple(shared)))
    return formulas


def read_formulas(source: Path | Upload, shelf: Shelf | None = None) -> list[ReadFormula]:
    """The formulas in a file, in order. Names may be those of `shelf`."""
    return _formulas(read_table(source, COLUMNS), shelf)


def formulas_from_records(
    records: Iterable[Mapping[str, object]], shelf: Shelf | None = None
) -> list[ReadFormula]:
    """`read_formulas` for one mapping a line, keyed as a file's header would be."""
    return _formulas(table_from_records(list(records), COLUMNS, "formula"), shelf)


def formula_from_amounts(amounts: Mapping[str, float], shelf: Shelf | None = None) -> ReadFormula:
    """The formula in a mapping such as `{"linalool": 6, "vanillin 10%": 2}`."""
    records = [{"material": name, "amount": amount} for name, amount in amounts.items()]
    return formulas_from_records(records, shelf)[0]
