"""A tidy copy of an inventory, which reads back as the same shelf."""

from pathlib import Path

from attar.domain.material import Shelf
from attar.materials.cas import read_cas
from attar.shelf.read_row import ReadRow
from attar.support.errors import AttarError
from attar.tables import Cell, table_bytes, write_table

HEADER = (
    "name", "cas", "smiles", "dilution %", "solvent", "price per g", "odour description",
    "attar status", "attar material", "attar problems",
)  # fmt: skip


def _cas(row: ReadRow) -> str:
    """The row's number repaired, or the table's if it had none. One in dispute stays as it was."""
    if row.material is None:
        return row.cells.cas
    read, known = read_cas(row.cells.cas), row.material.cas
    numbers = [number for number in read.possible if number in known][:1] or list(read.stated)
    if not numbers and row.material.entry and not row.material.is_own:
        numbers = list(known[:1])
    return " / ".join(numbers) or row.cells.cas


def _record(row: ReadRow) -> dict[str, Cell]:
    cells, material, bottle = row.cells, row.material, row.bottle
    values: tuple[Cell, ...] = (
        row.name,
        _cas(row),
        (material.smiles or "") if material else cells.smiles,
        row.dilution if material else cells.dilution,
        (bottle.solvent or "") if bottle else cells.solvent,
        cells.price,
        cells.notes,
        row.status,
        (material.entry or "") if material else "",
        "; ".join(row.problems),
    )
    record = dict(zip(HEADER, values, strict=True))
    return record | {f"{key} (2)" if key in record else key: cell for key, cell in cells.extra}


def cleaned_rows(shelf: Shelf) -> list[dict[str, Cell]]:
    """One record a row, all with the same keys: `HEADER`, then the file's other columns."""
    records = [_record(row) for row in shelf.rows if isinstance(row, ReadRow)]
    others = sorted({key for record in records for key in record} - {*HEADER})
    return [{key: record.get(key) for key in (*HEADER, *others)} for record in records]


def _table(shelf: Shelf) -> tuple[list[str], list[list[Cell]]]:
    records = cleaned_rows(shelf)
    return list(records[0] if records else HEADER), [list(record.values()) for record in records]


def write_cleaned(shelf: Shelf, path: Path, original: Path | None = None) -> None:
    """Write the cleaned copy as CSV, TSV, XLSX or JSON; never over the `original`."""
    if original is not None and path.exists() and path.samefile(original):
        raise AttarError(f"{path} is the inventory itself. Give the cleaned copy another name.")
    write_table(path, *_table(shelf))


def cleaned_bytes(shelf: Shelf, filename: str) -> bytes:
    """The cleaned copy, for a download of this name."""
    return table_bytes(filename, *_table(shelf))
