"""From an inventory file to a shelf."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from attar.domain.material import Bottle, Material, Shelf, ShelfRow
from attar.domain.remark import Remark, warning
from attar.materials.label import read_label
from attar.materials.reconcile import own_key
from attar.materials.words import form_of, words_of
from attar.shelf.cells import REMEMBERED_ROWS, find_unheaded_columns, read_cells
from attar.shelf.columns import COLUMNS
from attar.shelf.headings import without_headings
from attar.shelf.notes import notes_in_comment
from attar.shelf.read_row import Cells, ReadRow
from attar.shelf.row import identify
from attar.support.errors import AttarError
from attar.tables import MAX_BYTES, MAX_ROWS, Table, Upload, read_table, table_from_records
from attar.tables.workbook import tabs_of


@lru_cache(REMEMBERED_ROWS)
def _identify_cells(cells: Cells, notes: str) -> ShelfRow:
    return identify(
        cells.name,
        cells.cas,
        cells.smiles,
        cells.dilution,
        notes,
        solvent=cells.solvent,
        price=cells.price,
        extra=cells.extra,
        stock_grams=cells.stock_grams,
    )


def _identify_row(number: int, cells: Cells, remarks: Sequence[Remark], notes: str) -> ReadRow:
    if cells.dilution_error:
        refusal = warning("bad_dilution", f"dilution: {cells.dilution_error}")
        name = cells.name or cells.smiles or cells.cas
        return ReadRow(number, name, "unresolved", remarks=(refusal,), cells=cells, bottle=None)
    row = _identify_cells(cells, notes)
    bottle = row.material.bottles[0] if row.material else None
    numbered: dict[str, Any] = vars(row) | {"row": number, "remarks": (*row.remarks, *remarks)}
    return ReadRow(**numbered, cells=cells, bottle=bottle)


def _bottle_order(bottle: Bottle) -> tuple[object, ...]:
    stock = math.inf if bottle.stock_grams is None else bottle.stock_grams
    return (
        -bottle.dilution,
        -stock,
        bottle.name,
        bottle.solvent or "",
        bottle.price or 0,
        bottle.extra,
    )


def _merge_bottles(rows: Sequence[Material]) -> Material:
    """One material from those of its rows; the strongest bottle names it."""
    if len(rows) == 1:
        return rows[0]
    parts = sorted(rows, key=lambda part: (_bottle_order(part.bottles[0]), part.notes, part.cas))
    speakers = [part for part in parts if part.notes_source == "user"] or parts
    ranked = sorted(
        (rank, order, note)
        for order, part in enumerate(speakers)
        for rank, note in enumerate(part.notes)
    )
    known = next((part for part in parts if part.entry), parts[0])
    return replace(
        known,
        name=parts[0].name,
        cas=tuple(dict.fromkeys(number for part in (known, *parts) for number in part.cas)),
        notes=tuple(dict.fromkeys(note for _, _, note in ranked)),
        notes_source=speakers[0].notes_source,
        bottles=tuple(part.bottles[0] for part in parts),
    )


def _identify_rows(table: Table, file_remarks: list[Remark], typed: bool) -> list[ReadRow]:
    read = read_cells(table, file_remarks, trust_percents=typed)
    rows = [_identify_row(number, cells, remarks, cells.notes) for number, cells, remarks in read]

    # Notes on one bottle of a house base describe its other bottles too.
    described: dict[str, str] = {}
    for done in sorted(rows, key=lambda done: done.cells.notes):
        key = done.material.key if done.material else ""
        if key.startswith("own:") and notes_in_comment(done.cells.notes):
            described[key] = done.cells.notes
    for at, (number, cells, remarks) in enumerate(read if described else ()):
        notes = described.get(own_key(read_label(cells.name).name))
        if notes and not notes_in_comment(cells.notes):
            rows[at] = _identify_row(number, cells, remarks, notes)
    return rows


def _refuse_if_no_inventory(name: str, rows: Sequence[ReadRow]) -> None:
    """Refuse a letter or a bank statement, in which a word or two may chance to be a smell."""
    usable = [row for row in rows if row.material]
    plain = (row for row in usable if row.known.smiles or form_of(words_of(row.name)))
    if 2 * len(usable) < len(rows) and not any(plain):
        first = next(row for row in rows if not row.material)
        raise AttarError(
            f"{name} is no inventory that attar can use: {len(usable) or 'none'} of its "
            f"{len(rows):,} rows can be read as bottles. Row {first.row}, {first.name[:40]!r}: "
            f"{first.problems[-1]}."
        )


def _holding(row: ReadRow, material: Material | None) -> ReadRow:
    return row if material is row.material else replace(row, material=material)


def _shelf_from_table(table: Table, typed: bool = False) -> Shelf:
    """`typed`: the rows come from a program, which wants each one back with its status."""
    remarks = list(table.remarks)
    table = find_unheaded_columns(table if typed else without_headings(table, remarks))
    table.require("name", "structure", "cas")
    if not (rows := _identify_rows(table, remarks, typed)):
        reason = f" {remarks[-1]}" if remarks else ""
        raise AttarError(f"{table.name} has a header but no materials under it.{reason}")
    if not typed:
        _refuse_if_no_inventory(table.name, rows)
    stocked = {id(row): row.known for row in rows if row.bottle and row.bottle.stock_grams != 0}
    groups: dict[str, list[Material]] = defaultdict(list)
    for material in stocked.values():
        groups[material.key].append(material)
    materials = {key: _merge_bottles(groups[key]) for key in sorted(groups)}
    # A row whose material has other bottles too holds them all.
    merged = {row: materials[material.key] for row, material in stocked.items()}
    uses = {position: column for column, position in table.found.items()}
    return Shelf(
        tuple(materials.values()),
        tuple(_holding(row, merged.get(id(row), row.material)) for row in rows),
        remarks=tuple(remarks),
        columns=tuple((header, uses.get(at)) for at, header in enumerate(table.header)),
    )


def read_shelf(path: Path | str) -> Shelf:
    """The shelf in the inventory file at `path`, in any format that attar reads.

    >>> [(row.name, row.status) for row in read_shelf("shelf.csv").rows]  # doctest: +SKIP
    [('Iso E Super', 'molecule'), ('Bergamot EO', 'described')]
    """
    return _shelf_from_table(read_table(Path(path), COLUMNS))


def shelf_from_bytes(data: bytes, filename: str, max_rows: int = MAX_ROWS, tab: str = "") -> Shelf:
    """The shelf in an uploaded file; of a workbook, in its `tab` if one is named."""
    return _shelf_from_table(read_table(Upload(filename, data, tab), COLUMNS, max_rows=max_rows))


def inventory_tabs(data: bytes, filename: str) -> list[str]:
    """The tabs of an uploaded workbook, the likeliest inventory first."""
    return tabs_of(data, filename, COLUMNS, MAX_BYTES)


def shelf_from_records(records: Sequence[Mapping[str, object]]) -> Shelf:
    """The shelf in one mapping a row, keyed by headers, as `cleaned_rows` gives them."""
    return _shelf_from_table(table_from_records(records, COLUMNS, "The shelf"), typed=True)
