"""A file's rows as they stand, in any format, before a header is looked for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO

from attar.domain.remark import Remark, info
from attar.support.errors import AttarError
from attar.tables.columns import Column
from attar.tables.delimited import delimited_rows
from attar.tables.molecules import sdf_rows, smi_rows
from attar.tables.records import json_items, record_rows
from attar.tables.source import MAX_BYTES, Upload, as_text, lines_of, opened, peek, too_large
from attar.tables.table import Row
from attar.tables.workbook import SIGNATURES, workbook_rows

MAX_ROWS = 100_000
# A spreadsheet's height: a program that saves all of its empty rows writes no more than this.
_MAX_EMPTY_ROWS = 1_048_576

_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[\[{"])')


@dataclass(frozen=True)
class Grid:
    """Rows, titles and totals included. `headed`: the format itself makes the first a header.

    A text file also has its unsplit `lines`, which can be read once its rows have been.
    """

    name: str
    rows: Iterable[Row]
    headed: bool = False
    delimiter: str = ""
    remarks: tuple[Remark, ...] = ()
    lines: Iterable[str] = ()


def open_grid(
    stream: IO[bytes], source: Path | Upload, columns: Sequence[Column], max_rows: int | None
) -> Grid:
    """The rows of a stream, read as they are asked for. `columns` choose among several tables."""
    name, tab = source.name, source.tab if isinstance(source, Upload) else ""
    suffix = Path(name.lower().removesuffix(".gz")).suffix
    remarks: list[Remark] = []
    if peek(stream, 4) in SIGNATURES:
        if len(data := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise too_large(name, MAX_BYTES)
        rows = workbook_rows(data, name, columns, max_rows, MAX_BYTES, remarks, tab)
        return Grid(name, rows, remarks=tuple(remarks))
    text = as_text(stream)
    if not text.encoding.lower().startswith("utf"):
        message = f"{name} was read as {text.encoding}. If it looks wrong, save it as UTF-8."
        remarks.append(info("encoding_guessed", message, encoding=text.encoding))
    start = text.read(100)
    if suffix in (".sdf", ".sd", ".mol"):
        rows, headed = sdf_rows(text, name, max_rows), True
    elif suffix in (".smi", ".smiles", ".ism", ".cxsmiles"):
        rows, headed = smi_rows(text, name), True
    elif suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(start):
        if len(whole := start + text.read(MAX_BYTES)) > MAX_BYTES:
            raise too_large(name, MAX_BYTES)
        rows, headed = record_rows(json_items(whole, name, columns), name)
    else:
        rows, delimiter = delimited_rows(text, name, columns)
        return Grid(name, rows, False, delimiter, tuple(remarks), lines_of(text, name))
    return Grid(name, rows, headed, remarks=tuple(remarks))


def filled_rows(grid: Grid, keep_empty: bool = False) -> Iterator[Row]:
    """The rows that hold something; with `keep_empty`, also the empty cells of a lone column."""
    empty = 0
    for row in grid.rows:
        if any(row.cells) or row.problem or (keep_empty and len(row.cells) == 1):
            yield row
        elif (empty := empty + 1) > _MAX_EMPTY_ROWS:
            raise AttarError(
                f"{grid.name} has more than {_MAX_EMPTY_ROWS:,} empty rows. Delete them."
            )


def too_many_rows(name: str, limit: int) -> AttarError:
    """The error for a file past a limit on its rows."""
    return AttarError(f"{name} has more than {limit:,} rows. Split it into parts.")


def read_grid(source: Path | Upload, columns: Sequence[Column]) -> Grid:
    """A grid read whole: its `rows` (those that hold something) and its `lines` are lists."""
    with opened(source, MAX_BYTES) as stream:
        grid = open_grid(stream, source, columns, MAX_ROWS)
        rows = list(islice(filled_rows(grid), MAX_ROWS + 1))
        if len(rows) > MAX_ROWS:
            raise too_many_rows(source.name, MAX_ROWS)
        return replace(grid, rows=rows, lines=list(grid.lines))
