"""Reading a table in any format."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import IO

from attar.domain.remark import Remark, info
from attar.support.errors import AttarError
from attar.tables.columns import Column
from attar.tables.delimited import delimited_rows, rejoin_names
from attar.tables.layout import SAMPLE_ROWS, Layout, find_layout, is_total_row, is_units_row
from attar.tables.molecules import sdf_rows, smi_rows
from attar.tables.records import MAX_COLUMNS, json_items, record_rows
from attar.tables.source import MAX_BYTES, Upload, as_text, opened, peek, too_large
from attar.tables.table import Row, Table
from attar.tables.workbook import SIGNATURES, workbook_rows

MAX_ROWS = 100_000
# A spreadsheet's height: a program that saves all of its empty rows writes no more than this.
_MAX_EMPTY_ROWS = 1_048_576

_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[\[{"])')


def _fit_to_width(row: Row, width: int, delimiter: str) -> Row:
    """A row cut or padded to the header's width, with nothing that it holds lost."""
    cells = list(row.cells)
    while len(cells) > width and not cells[-1]:
        cells.pop()
    if len(cells) > width and delimiter == "," and len(joined := rejoin_names(cells)) <= width:
        cells = joined
    if len(cells) > width:
        cells[width - 1 :] = [(delimiter or " ").join(cells[width - 1 :])]
        return Row(row.number, cells, "more cells than the header has columns", overflows=True)
    return Row(row.number, cells + [""] * (width - len(cells)), row.problem)


def _data_rows(
    rows: Iterable[Row], name: str, layout: Layout, delimiter: str, limit: int | None, gaps: bool
) -> Iterator[Row]:
    width = len(layout.header)
    start, heading = (layout.heading.number, layout.heading.cells) if layout.heading else (0, None)
    keeps_gaps = gaps and width == 1 and heading is not None
    count, last = 0, start
    for row in rows:
        if row.number <= start or row.cells == heading or is_total_row(row.cells):
            continue
        if heading and not count and is_units_row(row.cells):
            continue
        if not (any(row.cells) or row.problem or keeps_gaps):
            continue
        # In a table of one column, an empty cell and an empty line look alike.
        if keeps_gaps:
            yield from (Row(number, [""]) for number in range(last + 1, row.number))
        count, last = count + 1, row.number
        if limit is not None and count > limit:
            raise AttarError(f"{name} has more than {limit:,} rows. Split it into parts.")
        yield row if len(row.cells) == width else _fit_to_width(row, width, delimiter)


def _without_empty_rows(rows: Iterable[Row], name: str, keep_empty: bool) -> Iterator[Row]:
    empty = 0
    for row in rows:
        if any(row.cells) or row.problem or (keep_empty and len(row.cells) == 1):
            yield row
        elif (empty := empty + 1) > _MAX_EMPTY_ROWS:
            raise AttarError(f"{name} has more than {_MAX_EMPTY_ROWS:,} empty rows. Delete them.")


def _table(
    name: str,
    rows: Iterable[Row],
    columns: Sequence[Column],
    max_rows: int | None,
    *,
    headed: bool = False,
    delimiter: str = "",
    keep_empty: bool = False,
) -> Table:
    filled = _without_empty_rows(rows, name, keep_empty)
    top = list(islice(filled, SAMPLE_ROWS))
    if not (written := [row for row in top if any(row.cells)]):
        raise AttarError(f"{name} is empty.")
    if max(len(row.cells) for row in top) > MAX_COLUMNS:
        raise AttarError(f"{name} has more than {MAX_COLUMNS:,} columns.")
    layout = find_layout(written, columns, headed=headed)
    if delimiter == "," and not layout.heading:
        top = [row._replace(cells=rejoin_names(row.cells)) for row in top]
        filled = (row._replace(cells=rejoin_names(row.cells)) for row in filled)
        layout = find_layout([row for row in top if any(row.cells)], columns, headed=False)
    body = _data_rows(chain(top, filled), name, layout, delimiter, max_rows, keep_empty)
    sample = list(islice(body, SAMPLE_ROWS))
    has_header = layout.heading is not None
    return Table(name, layout.header, layout.found, has_header, chain(sample, body), sample)


def _read_any_format(
    stream: IO[bytes], name: str, columns: Sequence[Column], max_rows: int | None, keep_empty: bool
) -> Table:
    suffix = Path(name.lower().removesuffix(".gz")).suffix
    headed, delimiter = False, ""
    remarks: list[Remark] = []
    if peek(stream, 4) in SIGNATURES:
        if len(data := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise too_large(name, MAX_BYTES)
        rows = workbook_rows(data, name, columns, max_rows, MAX_BYTES, remarks)
    else:
        text = as_text(stream)
        if not text.encoding.lower().startswith("utf"):
            message = f"{name} was read as {text.encoding}. If it looks wrong, save it as UTF-8."
            remarks.append(info("encoding_guessed", message, encoding=text.encoding))
        start = text.read(100)
        if suffix in (".sdf", ".sd", ".mol"):
            rows, headed = sdf_rows(text, name, max_rows), True
        elif suffix in (".smi", ".smiles", ".ism"):
            rows, headed = smi_rows(text, name), True
        elif suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(start):
            if len(whole := start + text.read(MAX_BYTES)) > MAX_BYTES:
                raise too_large(name, MAX_BYTES)
            rows, headed = record_rows(json_items(whole, name), name)
        else:
            rows, delimiter = delimited_rows(text, name, columns)
    table = _table(
        name, rows, columns, max_rows, headed=headed, delimiter=delimiter, keep_empty=keep_empty
    )
    return replace(table, remarks=tuple(remarks))


@contextmanager
def open_table(
    source: Path | Upload,
    columns: Sequence[Column] = (),
    *,
    max_rows: int | None = None,
    max_bytes: int | None = None,
    keep_empty: bool = False,
) -> Iterator[Table]:
    """A table whose rows are read as they are asked for, once, in flat memory.

    Workbooks and JSON are loaded whole, up to `MAX_BYTES`. Rows with no text at all are left
    out, except that `keep_empty` keeps the empty cells of a table with a header and one column.
    """
    with opened(source, max_bytes) as stream:
        yield _read_any_format(stream, source.name, columns, max_rows, keep_empty)


def read_table(
    source: Path | Upload,
    columns: Sequence[Column] = (),
    *,
    max_rows: int | None = MAX_ROWS,
    max_bytes: int | None = MAX_BYTES,
    keep_empty: bool = False,
) -> Table:
    """A table read whole: its `rows` are a list, which is also its `sample`."""
    with open_table(
        source, columns, max_rows=max_rows, max_bytes=max_bytes, keep_empty=keep_empty
    ) as table:
        return _load_rows(table)


def table_from_records(
    records: Sequence[Mapping[str, object]], columns: Sequence[Column], name: str
) -> Table:
    """A table from one mapping a row, whose keys are read as headers. Rows count from 1."""
    rows, headed = record_rows(records, name)
    return _load_rows(_table(name, rows, columns, MAX_ROWS, headed=headed))


def _load_rows(table: Table) -> Table:
    rows = list(table.rows)
    return replace(table, rows=rows, sample=rows)
