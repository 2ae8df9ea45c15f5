"""Cutting a file into its tables: side by side, or one under another with other headers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from attar.formula.reading.amounts import is_amount
from attar.formula.reading.columns import COLUMNS
from attar.formula.reading.pasted import pasted_rows
from attar.tables import Row, Table
from attar.tables.columns import by_header, header_words
from attar.tables.grid import Grid
from attar.tables.layout import find_header
from attar.tables.read import table_with_totals

_KEYS = {"name", "structure", "cas"}


class Block(NamedTuple):
    """A table, and the rows above its header. `is_pasted`: it was lines of text."""

    table: Table
    above: Sequence[Row] = ()
    is_pasted: bool = False


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row names both a column of materials and one of amounts."""
    if any(cell[:1].isdigit() and is_amount(cell) for cell in cells):
        return False
    found = by_header(cells, COLUMNS)
    return "amount" in found and not _KEYS.isdisjoint(found)


def _side_by_side(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows cut wherever their header starts again."""
    header = next((row.cells for row in rows[:30] if is_header(row.cells)), ())
    starts = [0]
    for at, cell in enumerate(header):
        left = header[starts[-1] : at]
        first = next(filter(None, left), "")
        starts_again = header_words(cell) == header_words(first) or not header[at - 1]
        if cell and starts_again and is_header(left) and is_header(header[at:]):
            starts.append(at)
    if len(starts) == 1:
        return [list(rows)]
    bounds = pairwise([*starts, max(len(row.cells) for row in rows)])
    parts = ([row._replace(cells=row.cells[start:end]) for row in rows] for start, end in bounds)
    return [[row for row in part if any(row.cells)] for part in parts]


def _stacked(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """The rows cut above each header that differs from the last, and above its title."""
    start, header = 0, None
    for at, row in enumerate(rows):
        if is_header(row.cells):
            if header not in (None, words := [header_words(cell) for cell in row.cells if cell]):
                top = at
                while top > start + 1 and not any(map(is_amount, rows[top - 1].cells)):
                    top -= 1
                yield rows[start:top]
                start = top
            header = words
    yield rows[start:]


def _as_pasted(grid: Grid, rows: Sequence[Row]) -> list[Row] | None:
    """The rows of a text, or of a lone column of cells, that is no table."""
    if grid.headed or any(is_header(row.cells) for row in rows[:30]):
        return None
    position, found = find_header(rows, COLUMNS)
    if not _KEYS.isdisjoint(found) and sum(map(bool, rows[position].cells)) > 1:
        return None
    if 2 * sum(sum(map(bool, row.cells)) > 1 for row in rows) > len(rows) and (
        grid.delimiter != "," or not grid.lines
    ):
        return None
    cells = {row.number: " ".join(row.cells) for row in rows}
    lines = list(grid.lines) or [cells.get(number + 1, "") for number in range(rows[-1].number)]
    return pasted_rows(lines, grid.name)


def blocks_of(grid: Grid) -> list[Block]:
    """The tables in a file, in reading order."""
    rows = list(grid.rows)
    if rows and (pasted := _as_pasted(grid, rows)):
        table = table_with_totals(replace(grid, rows=pasted, headed=True), COLUMNS)
        return [Block(table, is_pasted=True)]
    blocks = []
    for stack in [rows] if grid.headed else _stacked(rows):
        for part in [stack] if grid.headed else _side_by_side(stack):
            table = table_with_totals(replace(grid, rows=part), COLUMNS)
            first = table.sample[0].number if table.sample else 0
            above = [row for row in part if row.number < first]
            blocks.append(Block(table, above[:-1] if table.headed else ()))
    return blocks
