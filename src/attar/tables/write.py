"""Writing tables. Text stays text when a spreadsheet opens the file."""

import csv
import gzip
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, cast

from attar.support.errors import AttarError
from attar.support.files import atomic_write
from attar.tables.layout import distinct
from attar.tables.numbers import is_number

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

MAX_SHEET_ROWS = 1_048_575

_FORMULA = re.compile(r"\s*'*[=+\-@]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _finite(cell: Cell) -> Cell:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def csv_cells(row: Sequence[Cell]) -> list[Cell]:
    """A row for `csv.writer`: an apostrophe, which the reader drops, guards text like `=1+1`."""
    return [
        f"'{cell.lstrip()}"
        if isinstance(cell, str) and _FORMULA.match(cell) and not is_number(cell)
        else _finite(cell)
        for cell in row
    ]


def _delimited(stream: IO[bytes], header: Sequence[str], rows: Rows, delimiter: str) -> None:
    # Excel reads UTF-8 only after a byte-order mark. Streamed tables, for programs, have none.
    marked = isinstance(rows, list) and not all(
        str(cell).isascii() for row in (header, *rows) for cell in row
    )
    text = io.TextIOWrapper(stream, "utf-8-sig" if marked else "utf-8", "replace", newline="")
    # A lone column has no delimiter to tell it from a plain list, with its comments and gaps.
    writer = csv.writer(
        text, delimiter=delimiter, quoting=csv.QUOTE_ALL if len(header) == 1 else csv.QUOTE_MINIMAL
    )
    try:
        writer.writerows(map(csv_cells, chain([header], rows)))
    finally:
        text.detach()


def _json(stream: IO[bytes], header: Sequence[str], rows: Rows) -> None:
    keys = distinct(header)
    stream.write(b"[")
    for position, row in enumerate(rows):
        record = json.dumps(dict(zip(keys, map(_finite, row), strict=True)), ensure_ascii=False)
        stream.write(f"{',' if position else ''}\n{record}".encode(errors="replace"))
    stream.write(b"\n]\n")


def _xlsx(stream: IO[bytes], header: Sequence[str], rows: Rows) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("attar")
    sheet.freeze_panes = "A2"

    def typed(value: Cell) -> object:
        if not isinstance(value, str):
            return _finite(value)
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", value))
        cell.data_type = "s"
        return cell if value else None

    try:
        for count, row in enumerate(chain([header], rows)):
            if count > MAX_SHEET_ROWS:
                raise AttarError(f"A sheet holds {MAX_SHEET_ROWS:,} rows at most; write a CSV.")
            sheet.append([typed(value) for value in row])
    finally:
        # Also on failure, since saving is what frees openpyxl's scratch file.
        book.save(packed := io.BytesIO())
    stream.write(packed.getbuffer())


_WRITERS: dict[str, Callable[[IO[bytes], Sequence[str], Rows], None]] = {
    ".csv": lambda stream, header, rows: _delimited(stream, header, rows, ","),
    ".tsv": lambda stream, header, rows: _delimited(stream, header, rows, "\t"),
    ".xlsx": _xlsx,
    ".json": _json,
}


def _write(stream: IO[bytes], name: str, header: Sequence[str], rows: Rows) -> None:
    plain = name.lower().removesuffix(".gz")
    if not (writer := _WRITERS.get(Path(plain).suffix)):
        raise AttarError(f"Cannot write {name}: end its name with {', '.join(_WRITERS)}.")
    if plain == name.lower():
        writer(stream, header, rows)
    else:
        with gzip.GzipFile("", "wb", 6, stream, mtime=0) as packed:
            writer(cast(IO[bytes], packed), header, rows)


def write_table(path: Path, header: Sequence[str], rows: Rows) -> None:
    """Write CSV, TSV, XLSX or JSON (by suffix, `.gz` too), row by row, all or nothing."""
    with atomic_write(path) as scratch, scratch.open("wb") as stream:
        _write(stream, path.name, header, rows)


def table_bytes(name: str, header: Sequence[str], rows: Rows) -> bytes:
    """What `write_table` would write to a file of this name."""
    stream = io.BytesIO()
    _write(stream, name, header, rows)
    return stream.getvalue()
