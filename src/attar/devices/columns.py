"""The two columns that make an inventory a rack."""

import re

from attar.domain.material import Bottle, Shelf, ShelfRow
from attar.support.errors import AttarError

CHANNEL, NORMAL_LEVEL = "channel", "normal level"

_HEADERS = {
    CHANNEL: re.compile(r"(channel|valve)( (no|nr|number|id))?"),
    NORMAL_LEVEL: re.compile(r"normal level"),
}


def column_of(header: str) -> str | None:
    """`CHANNEL` or `NORMAL_LEVEL`, if a header means one of them."""
    words = " ".join(re.findall(r"[a-z]+", header.lower()))
    return next((name for name, pattern in _HEADERS.items() if pattern.fullmatch(words)), None)


def cell_of(extra: tuple[tuple[str, str], ...], column: str) -> str:
    """A row's cell in one of the two columns; empty if it has none."""
    cell = next((cell.strip() for header, cell in extra if column_of(header) == column), "")
    return re.sub(r"^(\d+)\.0$", r"\1", cell)  # as a spreadsheet's number comes


def labelled_rows(shelf: Shelf) -> list[tuple[str, ShelfRow]]:
    """Each row that has a channel, after that channel, whether or not the row could be used."""
    rows = ((getattr(row, "cells", None), row) for row in shelf.rows)
    return [
        (label, row) for cells, row in rows if cells and (label := cell_of(cells.extra, CHANNEL))
    ]


def has_channels(shelf: Shelf) -> bool:
    """Whether an inventory has a column of channels."""
    return any(column_of(header) == CHANNEL for header, _ in shelf.columns)


def calibration_of(bottle: Bottle) -> float | None:
    """The normal level that the user measured for a bottle, if any."""
    if not (cell := cell_of(bottle.extra, NORMAL_LEVEL)):
        return None
    try:
        level = float(cell.removesuffix("%").replace(",", ".")) / (100 if "%" in cell else 1)
    except ValueError:
        level = 0
    if not 0 < level <= 1:
        raise AttarError(
            f"{bottle.name}: a normal level is above 0 and at most 1, as in 0.3, not {cell[:40]!r}."
        )
    return level
