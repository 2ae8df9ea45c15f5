"""Reading a table in any format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from attar.support.errors import AttarError
from attar.tables.columns import Column
from attar.tables.delimited import rejoin_names
from attar.tables.grid import MAX_ROWS, Grid, filled_rows, open_grid, too_many_rows
from attar.tables.layout import SAMPLE_ROWS, Layout, find_layout, is_total_row, is_units_row
from attar.tables.records import MAX_COLUMNS, record_rows
from attar.tables.source import MAX_BYTES, Upload, opened
from attar.tables.table import Row, Table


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
    rows: Iterable[Row], grid: Grid, layout: Layout, limit: int | None, gaps: bool, totals: bool
) -> Iterator[Row]:
    width = len(layout.header)
    start, heading = (layout.heading.number, layout.heading.cells) if layout.heading else (0, None)
    keeps_gaps = gaps and width == 1 and heading is not None
    count, last = 0, start
    for row in rows:
        if row.number <= start or (
            not totals and (row.cells == heading or is_total_row(row.cells))
        ):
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
            raise too_many_rows(grid.name, limit)
        yield row if len(row.cells) == width else _fit_to_width(row, width, grid.delimiter)


def _stream_table(
    grid: Grid,
    columns: Sequence[Column],
    max_rows: int | None,
    *,
    keep_empty: bool = False,
    keep_totals: bool = False,
) -> Table:
    filled = filled_rows(grid, keep_empty)
    top = list(islice(filled, SAMPLE_ROWS))
    if not (written := [row for row in top if any(row.cells)]):
        raise AttarError(f"{grid.name} is empty.")
    if max(len(row.cells) for row in top) > MAX_COLUMNS:
        raise AttarError(f"{grid.name} has more than {MAX_COLUMNS:,} columns.")
    layout = find_layout(written, columns, headed=grid.headed)
    if grid.delimiter == "," and not layout.heading:
        top = [row._replace(cells=rejoin_names(row.cells)) for row in top]
        filled = (row._replace(cells=rejoin_names(row.cells)) for row in filled)
        layout = find_layout([row for row in top if any(row.cells)], columns, headed=False)
    body = _data_rows(chain(top, filled), grid, layout, max_rows, keep_empty, keep_totals)
    sample = list(islice(body, SAMPLE_ROWS))
    rows, has_header = chain(sample, body), layout.heading is not None
    return Table(grid.name, layout.header, layout.found, has_header, rows, sample, grid.remarks)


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
        grid = open_grid(stream, source, columns, max_rows)
        yield _stream_table(grid, columns, max_rows, keep_empty=keep_empty)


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
    return _load_rows(_stream_table(Grid(name, rows, headed), columns, MAX_ROWS))


def table_with_totals(grid: Grid, columns: Sequence[Column]) -> Table:
    """A grid as a table that keeps its total rows and repeated headers among its rows."""
    return _load_rows(_stream_table(grid, columns, MAX_ROWS, keep_totals=True))


def _load_rows(table: Table) -> Table:
    rows = list(table.rows)
    return replace(table, rows=rows, sample=rows)
