"""Where a table starts, and which column is which."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from attar.tables.columns import Column, by_content, by_header
from attar.tables.numbers import is_number
from attar.tables.table import Row

SAMPLE_ROWS = 200
MAX_TITLE_ROWS = 30

_TOTALS = frozenset(
    case(word) + colon
    for word in ("total", "totals", "subtotal", "grand total", "sum", "summe")
    for case in (str.lower, str.upper, str.title, str.capitalize)
    for colon in ("", ":")
)
_UNIT = re.compile(r"[-:–]*|[(\[]?(?:%|[mk]?g|ml|units?|(?:[$€£]|USD|EUR|GBP)(?:/k?g)?)[)\]]?")


@dataclass(frozen=True)
class Layout:
    """`heading` is the file's own header row; the data lies below it."""

    header: tuple[str, ...]
    found: dict[str, int]
    heading: Row | None


def _filled_count(row: Row) -> int:
    return sum(map(bool, row.cells))


def find_header(rows: Sequence[Row], columns: Sequence[Column]) -> tuple[int, dict[str, int]]:
    """Which of the first non-empty rows names the most columns, and the columns that it names."""
    best: tuple[int, dict[str, int]] = (0, {})
    best_score = (0, 0)
    widest = 0
    keys = {column.name for column in columns if column.key}
    for position, row in enumerate(rows[:MAX_TITLE_ROWS]):
        found = by_header(row.cells, columns)
        # One known word can be data ("DPG, solvent"): it heads a table only under narrower rows.
        under_title = _filled_count(row) > widest or (
            widest == 1 and position < 4 and keys & {*found}
        )
        score = (len(found), _filled_count(row))
        if (len(found) > 1 or (found and under_title)) and score > best_score:
            best, best_score = (position, found), score
        widest = max(widest, _filled_count(row))
    return best


def _unknown_header(rows: Sequence[Row], columns: Sequence[Column]) -> int | None:
    """A header in words that we do not know: text on top of numbers, CAS numbers or SMILES."""
    width = max(map(_filled_count, rows[:MAX_TITLE_ROWS]))
    position = next(place for place, row in enumerate(rows) if 2 * _filled_count(row) > width)
    top, below = rows[position].cells, [row.cells for row in rows[position + 1 :]]
    if width == 1 or not below:
        return None
    tests = {column.name: column.fits for column in columns if column.fits}
    typed = [(place, tests[name]) for name, place in by_content(below, columns).items()]
    for place in range(len(top)):
        cells = [row[place] for row in below if place < len(row) and row[place]]
        if cells and all(map(is_number, cells)):
            typed.append((place, is_number))
    misfits = [top[at] for at, fits in typed if at < len(top) and top[at] and not fits(top[at])]
    has_data = any(is_number(cell) or sum(map(str.isdigit, cell)) > 4 for cell in top)
    return position if any(map(_is_heading, misfits)) and not has_data else None


def _is_heading(cell: str) -> bool:
    placeholders = ("n/a", "na", "none", "mixture", "neat", "pure", "unknown")
    return cell.lower() not in placeholders and cell[:3].isalpha() and not cell.startswith("CC")


def is_total_row(cells: Sequence[str]) -> bool:
    """Whether a row only sums the others: the word "Total", and numbers."""
    if _TOTALS.isdisjoint(cells) or len(cells) == 1:
        return False
    return sum(bool(cell) and not is_number(cell.strip("%$€£g ")) for cell in cells) == 1


def is_units_row(cells: Sequence[str]) -> bool:
    """Whether a row under the header only gives units, or rules the header off."""
    return len(cells) > 1 and all(map(_UNIT.fullmatch, cells))


def distinct(names: Sequence[str]) -> tuple[str, ...]:
    """Column names with the empty ones filled in and the repeated ones numbered."""
    seen: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        base = chosen = name or f"column {position}"
        count = 1
        while chosen in seen:
            count += 1
            chosen = f"{base} ({count})"
        seen[chosen] = None
    return tuple(seen)


def _width(cells: Sequence[str]) -> int:
    return max((position for position, cell in enumerate(cells, 1) if cell), default=0)


def find_layout(rows: Sequence[Row], columns: Sequence[Column], *, headed: bool) -> Layout:
    """The layout of a table, from its first non-empty rows. `headed`: the first is the header."""
    position: int | None
    position, found = (
        (0, by_header(rows[0].cells, columns)) if headed else find_header(rows, columns)
    )
    if not found and not headed:
        position = _unknown_header(rows, columns)
    keys = [column for column in columns if column.key]
    if position is not None:
        heading = rows[position]
        below = [row.cells for row in rows[position + 1 :]]
        width = max(_width(cells[: len(heading.cells)]) for cells in (heading.cells, *below))
        if not any(column.name in found for column in keys):
            found |= by_content([cells[:width] for cells in below], keys, [*found.values()])
        return Layout(distinct(heading.cells[:width]), found, heading)
    width = max(_width(row.cells) for row in rows)
    found = by_content([row.cells for row in rows], columns)
    if not found and keys and width == 1:
        found = {keys[-1].name: 0}
    names = {place: name for name, place in found.items()}
    return Layout(distinct([names.get(place, "") for place in range(width)]), found, None)
