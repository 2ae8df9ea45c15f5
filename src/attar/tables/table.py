"""A table that has been read: its header, the columns found in it, and its rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from attar.domain.remark import Remark
from attar.support.errors import AttarError
from attar.tables.numbers import decimal_mark, read_number

_MISSING = frozenset(["", "na", "n/a", "#n/a", "nan", "null"])


class Row(NamedTuple):
    """One row, numbered as a spreadsheet shows it. `problem` says why its cells are in doubt.

    A row `overflows` if it had more cells than the header; its tail is then joined into the last.
    """

    number: int
    cells: Sequence[str]
    problem: str = ""
    overflows: bool = False


@dataclass(frozen=True)
class Table:
    """Every row has one trimmed cell for each name in `header`, and those names are distinct.

    `found` gives the position of each wanted column that the file has. `sample` is the first rows
    of a stream, or all the rows of a table read whole. Without a header in the file (`headed` is
    false), columns are named for what they hold, or "column 2" and so on.
    """

    name: str
    header: tuple[str, ...]
    found: Mapping[str, int]
    headed: bool
    rows: Iterable[Row]
    sample: Sequence[Row]
    remarks: tuple[Remark, ...] = ()
    _marks: dict[str, str | None] = field(default_factory=dict, init=False, compare=False)

    def text(self, row: Row, column: str) -> str:
        """The cell in a wanted column; empty if the file has no such column."""
        return row.cells[self.found[column]] if column in self.found else ""

    def heading(self, column: str) -> str:
        """The file's own header over a wanted column; empty if it has no such column."""
        return self.header[self.found[column]] if column in self.found else ""

    def number(self, row: Row, column: str) -> float | None:
        """The cell as a number, None if it is empty or "n/a", or an error that names the row."""
        if (cell := self.text(row, column)).lower() in _MISSING:
            return None
        try:
            return read_number(cell, self.decimal_mark(column))
        except AttarError as error:
            raise AttarError(f"{self.where(row)}, {self.heading(column)}: {error}.") from None

    def decimal_mark(self, column: str) -> str | None:
        """The decimal mark that the column's cells prove, for `read_number`."""
        if column not in self._marks:
            self._marks[column] = decimal_mark(self.text(row, column) for row in self.sample)
        return self._marks[column]

    def layout(self, *numeric: str) -> "Layout":
        """What it takes to read any one row, with the decimal marks of the `numeric` columns."""
        marks = tuple((column, self.decimal_mark(column)) for column in numeric)
        return Layout(self.header, tuple(self.found.items()), self.headed, marks)

    def extra(self, row: Row) -> tuple[tuple[str, str], ...]:
        """The (header, cell) pairs of the columns that were not asked for."""
        wanted = self.found.values()
        pairs = enumerate(zip(self.header, row.cells, strict=True))
        return tuple(pair for position, pair in pairs if position not in wanted)

    def where(self, row: Row) -> str:
        """The start of a message about a row."""
        return f"{self.name}, row {row.number}"

    def require(self, *columns: str) -> str:
        """The first of these columns that the file has, or an error that says what it lacks."""
        for column in columns:
            if column in self.found:
                return column
        shown = ", ".join(name[:30] for name in self.header[:12])
        raise AttarError(
            f"{self.name} has no {' or '.join(columns)} column (its columns: {shown}). "
            f"Head one of them {columns[0]!r}."
        )


class Layout(NamedTuple):
    """A table's columns without its rows. Tables of one layout read the same row alike."""

    header: tuple[str, ...]
    found: tuple[tuple[str, int], ...]
    headed: bool
    marks: tuple[tuple[str, str | None], ...]

    def empty_table(self) -> Table:
        """A table without rows, which reads others' rows by this layout."""
        table = Table("", self.header, dict(self.found), self.headed, (), ())
        table._marks.update(self.marks)
        return table
