"""What each row of an inventory says, whatever its file's headers and number formats."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from attar.domain.remark import Remark, warning
from attar.materials.label import is_usual_dilution, read_label
from attar.shelf.columns import DILUTED, DILUTION
from attar.shelf.dilution import (
    UNKNOWN_DILUTION,
    dilution_in_comment,
    is_blank,
    is_yes,
)
from attar.shelf.dilution_column import ABOUT_DILUTION, DilutionColumn, Notation
from attar.shelf.notes import notes_in_comment
from attar.shelf.prices import currency_of, foreign_currencies, pack_grams, read_price
from attar.shelf.read_row import Cells
from attar.shelf.stock import stock_cells, stock_grams
from attar.support.errors import AttarError
from attar.tables import NAME, Row, Table, is_number
from attar.tables.columns import by_content, by_header
from attar.tables.table import Layout

REMEMBERED_ROWS = 8192
_Stock = tuple[float | None, tuple[str, str]]  # grams left, and the header and cell that carry it


def _filled(table: Table, position: int) -> list[str]:
    return [row.cells[position] for row in table.sample if not is_blank(row.cells[position])]


def _with_names(table: Table) -> Table:
    """Beside a CAS column, the names may stand under "Description" or a header unknown to us."""
    if {"name", "structure"} & {*table.found}:
        return table
    found = dict(table.found)
    if "description" in table.heading("notes").lower():
        found["name"] = found.pop("notes")
    else:
        found |= by_content([row.cells for row in table.sample[:200]], [NAME], [*found.values()])
    return replace(table, found=found)


def _holds_dilutions(table: Table, position: int) -> bool:
    """Whether a column that no usual header names is plainly one of dilutions."""
    if table.headed and not ABOUT_DILUTION.search(table.header[position]):
        return False
    cells = _filled(table, position)
    numbers = [cell for cell in cells if not (DILUTION.fits and DILUTION.fits(cell))]
    if not cells or not all(map(is_number, numbers)):
        return False
    return table.headed or (
        position > table.found.get("name", 0) and all(map(is_usual_dilution, numbers))
    )


def _with_dilutions(table: Table) -> Table:
    found = dict(table.found)
    # "Diluted" heads either strengths or yes and no.
    if by_header([table.heading("dilution")], [DILUTED]):
        cells = _filled(table, found["dilution"])
        if all(is_yes(cell) or cell.lower() in ("0", "n", "no", "false") for cell in cells):
            found["diluted"] = found.pop("dilution")
    if "dilution" not in found:
        free = (at for at in range(len(table.header)) if at not in found.values())
        if len(likely := [at for at in free if _holds_dilutions(table, at)]) == 1:
            found["dilution"] = likely[0]
    return replace(table, found=found)


def find_unheaded_columns(table: Table) -> Table:
    """The table with the columns found that only its cells can show."""
    return _with_dilutions(_with_names(table))


def _stated(column: DilutionColumn, row: Row, remarks: list[Remark]) -> str | float | None:
    table = column.table
    cell = table.text(row, "dilution")
    if not cell and "%" in table.text(row, "strength"):
        return table.text(row, "strength")
    percent = column.read(row, remarks)
    if not table.headed and is_number(cell) and column.notation == "percent" and percent != 100:
        message = f"the {cell} beside it has no header, and was read as a {cell}% dilution"
        remarks.append(warning("dilution_guessed", message))
    return percent


def _dilution(column: DilutionColumn, row: Row, remarks: list[Remark]) -> str | float | None:
    """The dilution in the row's own column, or else wherever else the row tells of one."""
    table, stated = column.table, _stated(column, row, remarks)
    if stated is not None and not (isinstance(stated, str) and is_blank(stated)):
        return stated
    if read_label(table.text(row, "name")).dilution is not None:
        return stated
    if noted := dilution_in_comment(table.text(row, "notes"), remarks):
        return noted
    if is_yes(table.text(row, "diluted")):
        return UNKNOWN_DILUTION
    if not table.headed and "dilution" not in table.found:
        after = table.extra(row._replace(cells=("", *row.cells[1:])))
        if numbers := [cell for _, cell in after if is_number(cell)]:
            message = f"the {numbers[0]} beside it has no header, and was not read as a dilution"
            remarks.append(warning("dilution_ignored", message))
    return stated


def _price(table: Table, row: Row, remarks: list[Remark]) -> tuple[float | None, str]:
    """The price of a gram, and its currency if the row names one."""
    if is_blank(cell := table.text(row, "price")):
        return None, ""
    header, size = table.heading("price"), table.text(row, "size")
    try:
        amount, grams = read_price(cell, header, table.decimal_mark("price"))
        grams = grams or pack_grams(
            "" if is_blank(size) else size,
            table.heading("size"),
            table.text(row, "name"),
            table.decimal_mark("size"),
        )
        if not grams or grams < 0:
            raise AttarError('nothing says what weight it buys; add a size, or "per g"')
    except AttarError as error:
        remarks.append(warning("price_ignored", f"the price was not used: {error}"))
        return None, ""
    return float(f"{amount / grams:.12g}"), currency_of(cell, table.text(row, "currency"), header)


def _pack_grams(table: Table, row: Row) -> float | None:
    """The size that a row is sold in. A price of a gram or of a kilogram names none."""
    size, price = table.text(row, "size"), table.text(row, "price")
    with suppress(AttarError):
        named = (size if not is_blank(size) else "", table.heading("size"), table.text(row, "name"))
        if grams := pack_grams(*named, table.decimal_mark("size")):
            return grams if grams > 0 else None
        grams = read_price(price, table.heading("price"), table.decimal_mark("price"))[1]
        return None if grams in (1, 1000) else grams
    return None


def _cells(
    column: DilutionColumn,
    row: Row,
    price: float | None,
    stock: _Stock,
    remarks: list[Remark],
) -> Cells:
    table, refusal = column.table, ""
    grams_left, carried_stock = stock
    try:
        dilution = _dilution(column, row, remarks)
    except AttarError as error:
        dilution, refusal = f"{table.text(row, 'dilution')}?", str(error)
    smell, comment = table.text(row, "smell"), table.text(row, "notes")
    uses_smell = bool(notes_in_comment(smell) if comment else smell and not is_number(smell))
    # Columns that were looked at, but whose text no field of the shelf holds.
    spare = ["size", "strength", "diluted", "currency", "notes" if uses_smell else "smell"]
    spare += ["price"] if price is None else []
    kept = [(table.heading(column), table.text(row, column)) for column in spare]
    solvent = table.text(row, "solvent")
    if not solvent and is_number(table.text(row, "dilution").removesuffix("%")):
        solvent = read_label(f"material {table.heading('dilution')}").solvent or ""
    return Cells(
        name=table.text(row, "name"),
        cas=table.text(row, "cas"),
        smiles=table.text(row, "structure"),
        dilution=dilution,
        solvent=solvent,
        price=price,
        notes=smell if uses_smell else comment,
        extra=tuple(sorted(pair for pair in (*table.extra(row), *kept, carried_stock) if pair[1])),
        stock_grams=grams_left,
        dilution_error=refusal,
        pack_grams=None if price is None else _pack_grams(table, row),
    )


class _RowReader:
    """Reads rows of one layout, and remembers them: the page sends them all after each edit."""

    def __init__(self, layout: Layout, notation: Notation) -> None:
        self.column = DilutionColumn(layout.empty_table(), notation)
        # By type too: a `TypedNumber` is sure where the same text may be ambiguous.
        self.price = lru_cache(REMEMBERED_ROWS, typed=True)(self._price)
        self.cells = lru_cache(REMEMBERED_ROWS, typed=True)(self._cells)

    def _price(self, *texts: str) -> tuple[float | None, str, list[Remark]]:
        remarks: list[Remark] = []
        return *_price(self.column.table, Row(0, texts), remarks), remarks

    def _cells(self, price: float | None, stock: _Stock, *texts: str) -> tuple[Cells, list[Remark]]:
        remarks: list[Remark] = []
        return _cells(self.column, Row(0, texts), price, stock, remarks), remarks


_row_reader = lru_cache(maxsize=4)(_RowReader)


def read_cells(
    table: Table, file_remarks: list[Remark], trust_percents: bool
) -> list[tuple[int, Cells, list[Remark]]]:
    """Each row's number and fields, and what there is to say about how they were read."""
    notation = DilutionColumn.of(table, trust_percents=trust_percents).notation
    reader = _row_reader(table.layout("dilution", "price", "size"), notation)
    grams_left = stock_grams(table, file_remarks)
    stocks = zip(grams_left, stock_cells(table, grams_left), strict=True)
    rows = list(table.rows)
    prices = [reader.price(*row.cells) for row in rows]
    main, foreign = foreign_currencies([currency for _, currency, _ in prices])
    read = []
    for row, (price, currency, on_price), stock in zip(rows, prices, stocks, strict=True):
        remarks = [warning("bad_row", row.problem), *on_price] if row.problem else [*on_price]
        if currency in foreign:
            message = f"the price was not used: it is in {currency}, and others are in {main}"
            remarks.append(warning("price_ignored", message))
        used = None if currency in foreign else price
        cells, on_cells = reader.cells(used, stock, *row.cells)
        read.append((row.number, cells, remarks + on_cells))
    return read
