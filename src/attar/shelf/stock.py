"""How much is left in each bottle."""

import re

from attar.domain.remark import Remark, warning
from attar.domain.units import grams_per
from attar.materials.sizes import SIZE, grams_of
from attar.support.errors import AttarError
from attar.tables import Row, Table, is_number, read_number
from attar.tables.columns import header_words

_EMPTY = re.compile(
    r"empty|out|out of stock|sold out|oos|no|n|false|finished|used up|gone|leer|vide|[✗✘❌☐]"
    r"|0+(?:[.,]0*)? ?[^\W\d]*",
    re.IGNORECASE,
)


def _grams(table: Table, row: Row, remarks: list[Remark]) -> float | None:
    if not (cell := table.text(row, "stock")):
        return None
    if _EMPTY.fullmatch(cell):
        return 0.0
    if not is_number(cell):
        if (size := SIZE.fullmatch(cell)) and size["unit"].lower() == "ml":
            size = SIZE.fullmatch(f"{cell[: size.start('unit')]}g")
        return grams_of(size) if size else None
    try:
        amount = read_number(cell, table.decimal_mark("stock"))
    except AttarError as error:
        message = f"{table.where(row)}: the stock was not used: {error}."
        remarks.append(warning("stock_ignored", message, row=row.number))
        return None
    words = header_words(table.heading("stock")).split()
    unit = next(filter(None, (1.0 if word == "ml" else grams_per(word) for word in words)), None)
    # A number with no unit may count bottles.
    return 0.0 if amount <= 0 else amount * unit if unit else None


def stock_grams(table: Table, remarks: list[Remark]) -> list[float | None]:
    """The grams left in each row's bottle, or None where it is not said. A millilitre is a gram."""
    stocks = [_grams(table, row, remarks) for row in table.sample]
    if len(stocks) > 1 and all(stock == 0 for stock in stocks):
        header = table.heading("stock")
        message = f"{table.name}: {header!r} says that every bottle is empty, so it was not used."
        remarks.append(warning("column_unused", message, column=header))
        return [None] * len(stocks)
    return stocks


def stock_cells(table: Table, stocks: list[float | None]) -> list[tuple[str, str]]:
    """The header and cell with which each bottle carries its stock along: in grams, if known."""
    header, cells = table.heading("stock"), [table.text(row, "stock") for row in table.sample]
    if not any(stocks):
        return [(header, cell) for cell in cells]
    header = header if header_words(header) == "stock g" else "stock (g)"
    return [
        (header, f"{cell}?" if is_number(cell) else cell)
        if grams is None
        else (header, f"{grams:.12g}")
        for cell, grams in zip(cells, stocks, strict=True)
    ]
