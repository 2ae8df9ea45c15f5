"""Taking what was poured out of a saved shelf's stock, and putting it back."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from attar.domain.recipe import Portion
from attar.domain.remark import Remark, info, warning
from attar.notebook.shelves import SavedShelf, read_shelf_row, write_shelf_row


@dataclass(frozen=True)
class Draw:
    """Grams out of the bottle `name`, of the material `key`; below 0, grams that go back.

    `row` is where the bottle stood on the shelf, once it has been drawn on.
    """

    key: str
    name: str
    dilution: float
    grams: float
    row: int | None = None


def draw_for(line: Portion, grams: float) -> Draw:
    """What some grams of a line take from the shelf. A dilution made for it draws on its source."""
    source = line.diluted_from or line.bottle
    taken = grams * line.bottle.dilution / source.dilution
    return Draw(line.material.key, source.name, source.dilution, taken)


def returned(draws: Iterable[Draw]) -> list[Draw]:
    """The draws that cancel these."""
    return [replace(draw, grams=-draw.grams) for draw in draws]


def _rows_of(saved: SavedShelf, draw: Draw) -> list[int]:
    """The rows that hold a draw's material at its dilution, those with its name first."""
    rows = saved.shelf.rows
    same = [
        at for at, x in enumerate(rows) if (x.known.key, x.dilution) == (draw.key, draw.dilution)
    ]
    return sorted(
        same, key=lambda at: (rows[at].name.casefold() != draw.name.casefold(), at != draw.row)
    )


def move_stock(
    connection: sqlite3.Connection, shelf: int | None, draws: Sequence[Draw]
) -> tuple[list[Draw], list[Remark]]:
    """Apply draws to a row of `shelves`. Returns those that were made: no stock goes below 0."""
    row = connection.execute("SELECT * FROM shelves WHERE id = ?", (shelf,)).fetchone()
    if row is None or not draws:
        return [], []
    saved = read_shelf_row(row)
    header, stocks = saved.stock_header, saved.stock_grams()
    made, remarks, uncounted = [], [], []
    for draw in draws:
        left, counted = draw.grams, False
        for at in _rows_of(saved, draw):
            if (stock := stocks[at]) is not None:
                counted, taken = True, min(left, stock)
                saved.rows[at][header] = stocks[at] = round(stock - taken, 9)
                left = round(left - taken, 9)
                made += [replace(draw, name=saved.shelf.rows[at].name, grams=taken, row=at)] * bool(
                    taken
                )
        if not counted:
            uncounted.append(draw.name)
        elif left > 0:
            message = f"{draw.name}: {left:g} g more was poured than was in stock, which is now 0."
            remarks.append(warning("stock_short", message, name=draw.name, grams=left))
    if made:
        write_shelf_row(connection, row["id"], saved.name, saved.rows)
        message = (
            f"Stock on the shelf {saved.name!r} went down by {sum(x.grams for x in made):g} g."
        )
        remarks.append(info("stock_lowered", message, shelf=saved.name))
    if uncounted:
        message = f"The shelf {saved.name!r} has no stock figure for: {', '.join(uncounted)}."
        remarks.append(info("stock_unknown", message, shelf=saved.name))
    return made, remarks
