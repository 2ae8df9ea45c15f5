"""From an inventory file to a shelf."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from attar.core.errors import AttarError
from attar.core.material import Bottle, Material, Shelf, ShelfRow
from attar.materials.label import grams_in, read_label
from attar.materials.reconcile import own_key
from attar.shelf.columns import COLUMNS
from attar.shelf.dilution import holds_fractions, is_blank, read_dilution
from attar.shelf.notes import notes_in_remark
from attar.shelf.prices import pack_grams, price_per_gram
from attar.shelf.row import identify
from attar.tables import (
    MAX_ROWS,
    NAME,
    Row,
    Table,
    Upload,
    is_number,
    read_table,
    table_from_records,
)
from attar.tables.columns import by_content


@dataclass(frozen=True)
class Cells:
    """What a row says, whatever its file's headers and number formats."""

    name: str
    cas: str
    smiles: str
    dilution: str | float | None
    solvent: str
    price: float | None
    notes: str
    extra: tuple[tuple[str, str], ...]


@dataclass(frozen=True, kw_only=True)
class ReadRow(ShelfRow):
    """A row that remembers its cells, for the cleaned copy, and which bottle is its own."""

    cells: Cells
    bottle: Bottle | None


def _dilution(table: Table, row: Row, fractions: bool, remarks: list[str]) -> str | float | None:
    """The percent where the cell is a plain number, else its text for `identify` to judge."""
    cell = table.text(row, "dilution")
    if not cell and "%" in table.text(row, "strength"):
        return table.text(row, "strength")
    if not is_number(cell.removesuffix("%")):
        return cell or None
    try:
        percent = read_dilution(cell, table.decimal_mark("dilution"))[0]
    except AttarError:
        return cell
    if fractions and percent and "%" not in cell:
        percent = float(f"{100 * percent:.12g}")
        if percent != 100:
            remarks.append(f"dilution {cell} was read as a fraction: {percent:g}%")
    return percent


def _price(table: Table, row: Row, remarks: list[str]) -> float | None:
    if is_blank(cell := table.text(row, "price")):
        return None
    try:
        pack = grams_in(table.text(row, "name"))
        if size := table.text(row, "size"):
            pack = pack_grams(size, table.header[table.found["size"]], table.decimal_mark("size"))
        header = table.header[table.found["price"]]
        return price_per_gram(cell, header, pack, table.decimal_mark("price"))
    except AttarError as error:
        remarks.append(f"the price was not used: {error}")
        return None


def _cells(table: Table, row: Row, fractions: bool, remarks: list[str]) -> Cells:
    price = _price(table, row, remarks)
    smell, remark = table.text(row, "smell"), table.text(row, "notes")
    uses_smell = bool(notes_in_remark(smell) if remark else smell and not is_number(smell))
    # Columns that were looked at, but whose text no field of the shelf holds.
    spare = ["size", "strength", "notes" if uses_smell else "smell"]
    spare += ["price"] if price is None else []
    kept = [(table.header[table.found[c]], table.text(row, c)) for c in spare if c in table.found]
    return Cells(
        name=table.text(row, "name"),
        cas=table.text(row, "cas"),
        smiles=table.text(row, "structure"),
        dilution=_dilution(table, row, fractions, remarks),
        solvent=table.text(row, "solvent"),
        price=price,
        notes=smell if uses_smell else remark,
        extra=tuple(sorted(pair for pair in (*table.extra(row), *kept) if pair[1])),
    )


def _identified(number: int, cells: Cells, remarks: Sequence[str], notes: str) -> ReadRow:
    row = identify(
        cells.name,
        cells.cas,
        cells.smiles,
        cells.dilution,
        notes,
        solvent=cells.solvent,
        price=cells.price,
        extra=cells.extra,
        row=number,
    )
    row = replace(row, problems=(*row.problems, *remarks))
    bottle = row.material.bottles[0] if row.material else None
    return ReadRow(**vars(row), cells=cells, bottle=bottle)


def _bottle_order(bottle: Bottle) -> tuple[object, ...]:
    return -bottle.dilution, bottle.name, bottle.solvent or "", bottle.price or 0, bottle.extra


def _merged(rows: Iterable[Material]) -> Material:
    """One material from those of its rows; the strongest bottle names it."""
    parts = sorted(rows, key=lambda part: (_bottle_order(part.bottles[0]), part.notes, part.cas))
    if len(parts) == 1:
        return parts[0]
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


def _rows(table: Table) -> list[ReadRow]:
    fractions = "dilution" in table.found and holds_fractions(
        table.header[table.found["dilution"]],
        [table.text(row, "dilution") for row in table.sample],
        [table.text(row, "name") for row in table.sample],
    )
    read = []
    for row in table.rows:
        remarks = [row.problem] if row.problem else []
        read.append((row.number, _cells(table, row, fractions, remarks), remarks))
    rows = [_identified(number, cells, remarks, cells.notes) for number, cells, remarks in read]

    # Notes on one bottle of a house base describe its other bottles too.
    described: dict[str, str] = {}
    for done in sorted(rows, key=lambda done: done.cells.notes):
        key = done.material.key if done.material else ""
        if key.startswith("own:") and notes_in_remark(done.cells.notes):
            described[key] = done.cells.notes
    for at, (number, cells, remarks) in enumerate(read if described else ()):
        notes = described.get(own_key(read_label(cells.name).name))
        if notes and not notes_in_remark(cells.notes):
            rows[at] = _identified(number, cells, remarks, notes)
    return rows


def _with_names(table: Table) -> Table:
    """Beside a CAS column, the names may stand under "Description" or a header unknown to us."""
    if {"name", "structure"} & {*table.found}:
        return table
    found = dict(table.found)
    if "notes" in found and "description" in table.header[found["notes"]].lower():
        found["name"] = found.pop("notes")
    else:
        found |= by_content([row.cells for row in table.sample[:200]], [NAME], [*found.values()])
    return replace(table, found=found)


def _shelf(table: Table) -> Shelf:
    table = _with_names(table)
    table.require("name", "structure", "cas")
    if not (rows := _rows(table)):
        raise AttarError(f"{table.name} has a header but no materials under it.")
    groups: dict[str, list[Material]] = defaultdict(list)
    for row in rows:
        if row.material:
            groups[row.material.key].append(row.material)
    materials = {key: _merged(groups[key]) for key in sorted(groups)}
    return Shelf(
        tuple(materials.values()),
        tuple(replace(r, material=materials[r.material.key]) if r.material else r for r in rows),
    )


def read_shelf(path: Path | str) -> Shelf:
    """The shelf in an inventory file of any format that attar reads."""
    return _shelf(read_table(Path(path), COLUMNS))


def shelf_from_bytes(data: bytes, filename: str, max_rows: int = MAX_ROWS) -> Shelf:
    """The shelf in an uploaded file."""
    return _shelf(read_table(Upload(filename, data), COLUMNS, max_rows=max_rows))


def shelf_from_records(records: Sequence[Mapping[str, object]]) -> Shelf:
    """The shelf in one mapping a row, keyed by headers, as `cleaned_rows` gives them."""
    return _shelf(table_from_records(records, COLUMNS, "The shelf"))
