"""Text with one row a line: CSV, TSV, and lists with no delimiter at all."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO

from attar.support.errors import AttarError
from attar.tables.columns import Column, by_content
from attar.tables.layout import SAMPLE_ROWS, find_header
from attar.tables.source import lines_of
from attar.tables.table import Row

_DELIMITERS = ["\t", ";", ",", "|"]
_SAMPLE_LINES = 50
_SAMPLE_CHARACTERS = 20_000
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n?', re.IGNORECASE)
_FENCE = re.compile(r"```\w*\s*")
_END = "\0"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_GUARDED = re.compile(r"'+[=+\-@]")
_AS_TEXT = re.compile(r'="([^"]*)"')
# Commas that belong to a name: 2,3-dimethyl, (E,Z)-, N,N-, an InChI; also "Cedar, Atlas" and 0,5%.
_LOCANTS = re.compile(
    r"InChI=\S+|\b(?:\d{1,2}[a-zA-Z']?|[A-Z]|cis|trans)(?:,(?:\d{1,2}[a-zA-Z']?|[A-Z]|cis|trans))+"
    r"(?=\)|[- ][^\W\d]|-\d+-[^\W\d]|-\()"
)
_INSIDE_A_CELL = re.compile(rf"{_QUOTED.pattern}|{_LOCANTS.pattern}|['\\]")
_INNER_COMMA = re.compile(rf"{_LOCANTS.pattern}|, |(?<= )\d+,\d+ ?%")


def _unguarded(cell: str) -> str:
    """A cell without the marks that keep it text in a spreadsheet."""
    if _GUARDED.match(cell):
        return cell[1:]
    return match[1] if (match := _AS_TEXT.fullmatch(cell)) else cell


def _split(lines: Iterable[str], delimiter: str, name: str, first: int) -> Iterator[Row]:
    # The end mark comes back as a row of its own, unless an open quotation mark swallows it.
    reader = csv.reader(chain(lines, [_END]), delimiter=delimiter, skipinitialspace=True)
    number = first - 1
    try:
        for number, cells in enumerate(reader, first):
            if cells and cells[-1].endswith(_END):
                if cells == [_END]:
                    return
                raise AttarError(f"{name}, row {number}: a quotation mark is never closed.")
            trimmed = map(str.strip, cells)
            yield Row(number, [_unguarded(c) if c[:1] in "'=" else c for c in trimmed])
    except csv.Error:
        raise AttarError(
            f"{name}, row {number + 1}: a cell is too long, or a quotation mark is never closed."
        ) from None


def _whole_lines(lines: Iterator[str], name: str, first: int) -> Iterator[Row]:
    for number, line in enumerate(lines, first):
        cell = line.strip()
        if cell.startswith('"') and cell.count('"') % 2:
            for following in islice(lines, SAMPLE_ROWS):
                line += following
                if '"' in following.replace('""', ""):
                    break
            else:
                raise AttarError(f"{name}, row {number}: a quotation mark is never closed.")
            cell = line.strip()
        if not cell.strip(",;\t "):
            yield Row(number, [])
        elif not cell.startswith("# "):
            if match := _QUOTED.fullmatch(cell):
                cell = match[1].replace('""', '"').strip()
            yield Row(number, [_unguarded(cell)])


def _rows(text: IO[str], delimiter: str, name: str, skip: int = 0) -> Iterator[Row]:
    # A table copied from a chat or a README brings its code fence along.
    lines = (
        "\n" if line[0] == "`" and _FENCE.fullmatch(line) else line for line in lines_of(text, name)
    )
    if skip:
        next(lines)
    if delimiter:
        return _split(lines, delimiter, name, skip + 1)
    return _whole_lines(lines, name, skip + 1)


def _detect_delimiter(text: IO[str], name: str) -> str:
    from clevercsv import Detector

    sample = "".join(islice(lines_of(text, name), _SAMPLE_LINES))[:_SAMPLE_CHARACTERS]
    dialect = Detector().detect(_INSIDE_A_CELL.sub("x", sample), _DELIMITERS)
    return (dialect.delimiter or "") if dialect else ""


def _is_list_of_names(rows: Sequence[Row], lines: Sequence[str], columns: Sequence[Column]) -> bool:
    """Whether the marks that split these rows belong to the names, as in "Cedarwood, Atlas"."""
    position, found = find_header(rows, columns)
    if found:
        return len(rows[position].cells) == 1
    if all(", " in line for line in lines):
        return len(by_content([row.cells for row in rows], columns)) < 2 and not any(
            mark in line for line in lines for mark in "\t;|"
        )
    split = [line for line in lines if {*_INNER_COMMA.sub("", line)} & {*_DELIMITERS}]
    return 2 * len(split) <= len(lines)


def delimited_rows(
    text: IO[str], name: str, columns: Sequence[Column]
) -> tuple[Iterator[Row], str]:
    """The rows of a text, and the delimiter that split them (empty for a plain list)."""
    if declared := _DECLARED.fullmatch(next(lines_of(text, name), "")):
        return _rows(text, declared[1], name, skip=1), declared[1]
    if delimiter := _detect_delimiter(text, name):
        rows = [row for row in islice(_rows(text, delimiter, name), SAMPLE_ROWS) if any(row.cells)]
        lines = [line for line in islice(lines_of(text, name), SAMPLE_ROWS) if line.strip()]
        delimiter = "" if _is_list_of_names(rows, lines, columns) else delimiter
    return _rows(text, delimiter, name), delimiter


def rejoin_names(cells: Sequence[str]) -> list[str]:
    """Cells with names such as 2,3-dimethylpyrazine put back together after a split at commas."""
    line = ",".join(cell.replace(",", _END) for cell in cells)
    line = _INNER_COMMA.sub(lambda match: match[0].replace(",", _END), line)
    return [cell.replace(_END, ",") for cell in line.split(",")]
