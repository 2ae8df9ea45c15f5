"""The rows to screen, and which of their columns names the molecule."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from attar.support.errors import AttarError
from attar.tables import MOLECULE_COLUMNS, Column, Row, Table, open_table
from attar.tables.columns import header_words
from attar.tables.source import opened

_RECORD_ENDS = {
    **dict.fromkeys((".csv", ".tsv", ".txt", ".smi", ".smiles", ".ism"), b"\n"),
    **dict.fromkeys((".sdf", ".sd"), b"$$$$"),
}


@dataclass(frozen=True)
class Source:
    """`column` is the molecule's position. A name may have a `cas_column`, which must agree."""

    name: str
    header: Sequence[str]
    rows: Iterable[Row]
    column: int = 0
    cas_column: int | None = None
    path: Path | None = None

    @classmethod
    def of(cls, molecules: Sequence[str]) -> "Source":
        """A source of one column."""
        rows = [Row(number, [text]) for number, text in enumerate(molecules, 1)]
        return cls("the arguments", ["molecule"], rows)

    def count(self) -> int | None:
        """About how many rows there are, where that is quick to find: for a progress bar."""
        if not (self.path and self.path.is_file()):
            return None
        if not (end := _RECORD_ENDS.get(Path(self.path.name.lower().removesuffix(".gz")).suffix)):
            return None
        with opened(self.path, None) as stream:
            return sum(block.count(end) for block in iter(lambda: stream.read(1 << 20), b""))


def _positions(table: Table, column: str | None) -> tuple[int, int | None]:
    if column is None:
        found = table.require("structure", "name", "cas")
        return table.found[found], table.found.get("cas") if found == "name" else None
    if column in table.header:
        return table.header.index(column), None
    if "chosen" not in table.found:
        shown = ", ".join(name[:30] for name in table.header[:12])
        raise AttarError(f"{table.name} has no column {column!r} (its columns: {shown}).")
    return table.found["chosen"], None


@contextmanager
def open_source(path: Path, column: str | None = None) -> Iterator[Source]:
    """A file's rows as a stream. Without `column`: its structures, else its names, else its CAS."""
    chosen = [Column("chosen", (header_words(column),))] if column else []
    with open_table(path, [*chosen, *MOLECULE_COLUMNS], keep_empty=True) as table:
        yield Source(table.name, table.header, table.rows, *_positions(table, column), path)
