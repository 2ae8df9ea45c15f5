"""The rows to screen, and which of their columns names the molecule."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from attar.domain.remark import Remark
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
    remarks: tuple[Remark, ...] = ()

    def estimated_rows(self) -> int | None:
        """About how many rows there are, where that is quick to find: for a progress bar."""
        if not (self.path and self.path.is_file()):
            return None
        if not (end := _RECORD_ENDS.get(Path(self.path.name.lower().removesuffix(".gz")).suffix)):
            return None
        with opened(self.path, None) as stream:
            return sum(block.count(end) for block in iter(lambda: stream.read(1 << 20), b""))


def _positions(table: Table, column: str | None) -> tuple[int, int | None]:
    if column is None:
        kind = table.require("structure", "name", "cas")
        return table.found[kind], table.found.get("cas") if kind == "name" else None
    if column in table.header:
        return table.header.index(column), None
    if "chosen" not in table.found:
        shown = ", ".join(name[:30] for name in table.header[:12])
        raise AttarError(f"{table.name} has no column {column!r} (its columns: {shown}).")
    return table.found["chosen"], None


@contextmanager
def open_source(molecules: Path | Sequence[str], column: str | None = None) -> Iterator[Source]:
    """A list's or a file's rows. Without `column`: its structures, else its names, else its CAS."""
    if not isinstance(molecules, Path):
        rows = (Row(number, [text]) for number, text in enumerate(molecules, 1))
        yield Source("the arguments", ["molecule"], rows)
        return
    chosen = [Column("chosen", (header_words(column),))] if column else []
    with open_table(molecules, [*chosen, *MOLECULE_COLUMNS], keep_empty=True) as table:
        positions = _positions(table, column)
        yield Source(table.name, table.header, table.rows, *positions, molecules, table.remarks)
