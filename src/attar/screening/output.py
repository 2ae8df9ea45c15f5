"""The output's columns, and turning the spooled CSV into the format that was asked for."""

import csv
import heapq
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from attar.screening.job import csv_text, encode, joined_lines, number_cells
from attar.support.errors import AttarError
from attar.support.files import atomic_write, check_writable
from attar.support.numeric import Floats
from attar.tables import write_table
from attar.tables.layout import distinct

_FORMATS = (".csv", ".csv.gz", ".parquet", ".tsv", ".tsv.gz", ".xlsx", ".json", ".json.gz")
# Arrow reads 32 blocks ahead, so they are small; several make one row group.
_BLOCK_BYTES = 2 << 20
_GROUP_BLOCKS = 4


class Columns(NamedTuple):
    """The names of the output's columns: those of text come first, then those of numbers."""

    texts: tuple[str, ...]
    numbers: tuple[str, ...] = ()

    @classmethod
    def of_results(
        cls, inputs: Sequence[str], numbers: Sequence[str], details: Sequence[str] = ()
    ) -> "Columns":
        """The input's columns, `status`, `details` and `numbers`. An input's name gives way."""
        ours = distinct(["status", *details, *numbers])
        theirs = [f"{name} (input)" if name in ours else name for name in inputs]
        split = 1 + len(details)
        return cls((*distinct([*ours, *theirs])[len(ours) :], *ours[:split]), ours[split:])

    @property
    def names(self) -> tuple[str, ...]:
        """The names of all the columns, in order."""
        return (*self.texts, *self.numbers)


def output_format(output: Path) -> str:
    """The suffix that decides the format, or an error if the file could not be written."""
    check_writable(output)
    suffix = next(filter(output.name.lower().endswith, _FORMATS), None)
    if suffix is None:
        raise AttarError(f"Cannot write {output}: end its name with {', '.join(_FORMATS)}.")
    if suffix == ".parquet":
        import_module("pyarrow")  # a missing extra should stop the run now, not at its end
    return suffix


def _read_rows(spooled: Path) -> Iterator[list[str]]:
    with spooled.open(encoding="utf-8", newline="") as file:
        yield from csv.reader(file)


def best_rows(spooled: Path, columns: Columns, count: int, gzipped: bool) -> Path:
    """A file of the rows with the highest score, best first; of equals, the earlier."""
    rows, score = _read_rows(spooled), len(columns.texts)
    header = next(rows)
    lines = ((float(row[score]), csv_text([row], guarded=False)) for row in rows)
    best = [line for _, line in heapq.nlargest(count, lines, key=lambda scored: scored[0])]
    kept = spooled.with_name("kept")
    kept.write_bytes(encode("".join([csv_text([header], guarded=False), *best]), gzipped))
    return kept


def _write_parquet(spooled: Path, columns: Columns, output: Path) -> None:
    import pyarrow
    from pyarrow import csv as arrow_csv
    from pyarrow.parquet import ParquetWriter

    types = dict.fromkeys(columns.texts, pyarrow.string())
    types |= dict.fromkeys(columns.numbers, pyarrow.float64())
    with (
        arrow_csv.open_csv(
            spooled,
            arrow_csv.ReadOptions(use_threads=False, block_size=_BLOCK_BYTES),
            arrow_csv.ParseOptions(newlines_in_values=True),
            arrow_csv.ConvertOptions(column_types=types),
        ) as batches,
        atomic_write(output) as scratch,
        ParquetWriter(scratch, batches.schema) as writer,
    ):
        while group := list(islice(batches, _GROUP_BLOCKS)):
            writer.write_table(pyarrow.Table.from_batches(group))


def write_output(spooled: Path, columns: Columns, output: Path) -> None:
    """Make the output file, whole, from the spooled one."""
    suffix, split = output_format(output), len(columns.texts)
    if suffix.startswith(".csv"):
        spooled.replace(output)
    elif suffix == ".parquet":
        _write_parquet(spooled, columns, output)
    else:
        rows = _read_rows(spooled)
        header = next(rows)
        typed = ([*row[:split], *(float(x) if x else None for x in row[split:])] for row in rows)
        write_table(output, header, typed)


def write_rows(
    columns: Columns, texts: Iterable[Sequence[str]], numbers: Floats, output: Path | str | BinaryIO
) -> None:
    """Write rows that are held in memory to a file in any of the formats, or to a stream as CSV."""
    suffix = output_format(Path(output)) if isinstance(output, Path | str) else ".csv"
    guarded = suffix.startswith(".csv")
    text = csv_text([columns.names], guarded) + joined_lines(texts, number_cells(numbers), guarded)
    content = encode(text, gzipped=suffix == ".csv.gz")
    if not isinstance(output, Path | str):
        output.write(content)
        return
    with tempfile.TemporaryDirectory(dir=Path(output).parent) as folder:
        (spooled := Path(folder, "rows")).write_bytes(content)
        write_output(spooled, columns, Path(output))
