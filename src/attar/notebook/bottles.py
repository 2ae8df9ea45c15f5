"""A saved shelf's rows as bottles: showing one to be edited, changing it, and merging files."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal

from attar.domain.remark import Remark, info
from attar.materials.reconcile import own_key
from attar.notebook.database import StaleError
from attar.notebook.names import folded
from attar.notebook.shelves import Rows, SavedShelf
from attar.shelf.cleaned import HEADER
from attar.shelf.read import shelf_from_records
from attar.shelf.row import identify
from attar.support.errors import AttarError
from attar.tables import is_number

Field = Literal["name", "dilution", "solvent", "price", "stock", "cas", "smiles", "smell"]
Row = dict[str, str | float | None]

REPAIRS = "attar problems"
_HEADERS: dict[Field, str] = {
    "name": "name",
    "dilution": "dilution %",
    "solvent": "solvent",
    "price": "price per g",
    "cas": "cas",
    "smiles": "smiles",
    "smell": "odour description",
}
_STOCK = "stock (g)"
_VERDICTS = ("attar status", "attar material", REPAIRS)


def _text(cell: str | float | None) -> str:
    return f"{cell:.12g}" if isinstance(cell, int | float) else cell or ""


@lru_cache(maxsize=20_000)
def _following(name: str, cas: str) -> dict[Field, tuple[str | None, ...]]:
    """The cells that follow from a name, or else from a CAS number."""
    if not (named := identify(name).material):
        return {"smiles": (identify(name, cas).known.smiles,)}
    return {
        "cas": named.cas[:1],
        "smiles": (named.smiles,),
        "dilution": (_text(named.bottles[0].dilution),),
        "solvent": (named.bottles[0].solvent,),
    }


def _implied(row: Row) -> dict[Field, str]:
    """The cells that attar will have filled in, since they say nothing of their own."""
    follows = _following(_text(row.get("name")), _text(row.get("cas")))
    cells = {field: _text(row.get(_HEADERS[field])) for field in follows}
    return {field: cell for field, cell in cells.items() if cell and cell in follows[field]}


def bottles_of(saved: SavedShelf) -> list[dict[str, Any]]:
    """Each row as it is read, with its `record`, its editable `cells`, and the `implied` ones."""
    headers = {**_HEADERS, "stock": saved.stock_header or _STOCK}
    read = {row.row - 1: row for row in saved.shelf.rows}
    stocks = dict(zip(read, saved.stock_grams(), strict=False))
    bottles = []
    for position, row in read.items():
        record = saved.rows[position]
        implied = _implied(record)
        cells = {f: "" if f in implied else _text(record.get(h)) for f, h in headers.items()}
        # Cleaned cells no longer show what was repaired in them, so that is kept beside them.
        repairs = _text(record.get(REPAIRS)) if row.material else ""
        problems = [repairs, *(text for text in row.problems if text not in repairs)]
        bottles.append(
            row.to_dict()
            | {"position": position, "record": record, "cells": cells, "implied": implied}
            | {"problems": [*filter(None, problems)], "stock_grams": stocks.get(position)}
        )
    return bottles


def _position(rows: Rows, position: int, was: Row) -> int:
    """Where a row is now. Others may have come and gone, but it must be as it was read."""

    def filled(row: Row) -> Row:
        return {header: cell for header, cell in row.items() if cell not in (None, "")}

    same = [at for at, row in enumerate(rows) if filled(row) == filled(was)]
    if not same:
        raise StaleError(
            f"{was.get('name') or 'That bottle'} was changed or removed elsewhere, so this was not "
            "saved. Look at it as it is now, and save again."
        )
    return min(same, key=lambda at: abs(at - position))


def _check_figures(row: Row, cells: Mapping[Field, str]) -> None:
    """Refuse a price or a stock that would be kept, and then not be understood."""
    bottle = {"name": "linalool"} | {h: row.get(h) for h in (_HEADERS["price"], _STOCK)}
    read = getattr(shelf_from_records([bottle]).rows[0], "bottle", None)
    if cells.get("price", "").strip() and (not read or read.price is None):
        raise AttarError(f"{cells['price']!r} is not a price per gram. Write a number, as in 0.12.")
    if cells.get("stock", "").strip() and (not read or read.stock_grams is None):
        raise AttarError(f"{cells['stock']!r} is not a stock. Write the grams left, as in 25.")


def edited_rows(
    saved: SavedShelf | None,
    cells: Mapping[Field, str] | None,
    position: int = 0,
    was: Row | None = None,
) -> Rows:
    """The rows with some `cells` of the one that `was` at a `position` changed.

    With no `was` a bottle is added, and with no `cells` it is removed. What attar filled in from a
    name goes when the name does.
    """
    rows = saved.rows if saved else []
    at = len(rows) if was is None else _position(rows, position, was)
    if cells is None:
        return [*rows[:at], *rows[at + 1 :]]
    row: Row = {**dict.fromkeys(HEADER), **(was or {})}
    if was and cells.keys() & {"name", "cas", "smiles"}:
        row |= dict.fromkeys((*_VERDICTS, *(_HEADERS[field] for field in _implied(was))))
    row |= {_HEADERS[f]: text.strip() or None for f, text in cells.items() if f != "stock"}
    if not any(row.get(header) for header in ("name", "cas", "smiles")):
        raise AttarError("A bottle needs a name.")
    stock = cells.get("stock", "").strip()
    _check_figures(row | {_STOCK: stock}, cells)
    if "stock" in cells:
        header = (saved and saved.stock_header) or _STOCK
        row[header] = f"{stock} g" if is_number(stock) and header != _STOCK else stock or None
    return [*rows[:at], row, *rows[at + 1 :]]


def _identities(rows: Rows) -> list[tuple[object, object]]:
    """For each row, its bottle by name and by material."""
    read = {row.row - 1: row for row in shelf_from_records(rows).rows}
    return [
        ((folded(row.name), row.dilution), (row.known.key or own_key(row.name), row.dilution))
        if (row := read.get(at))
        else (at, at)
        for at in range(len(rows))
    ]


def merged_rows(rows: Rows, incoming: Rows) -> tuple[Rows, Remark]:
    """A shelf's `rows` with the `incoming` ones that it lacks.

    A bottle that is there already keeps what it is, with any fixes, and takes the file's price,
    stock and other columns.
    """
    merged = [dict(row) for row in rows]
    places: list[dict[object, list[int]]] = [{}, {}]
    for at, identities in enumerate(_identities(rows)):
        for identity, found in zip(identities, places, strict=True):
            found.setdefault(identity, []).append(at)
    # A row that had to be fixed has its own dilution only now, so its name alone must do.
    by_name = {folded(_text(row.get("name"))): [at] for at, row in enumerate(rows)}
    taken: set[int] = set()
    for row, (named, material) in zip(incoming, _identities(incoming), strict=True):
        matches = [*places[0].get(named, ()), *places[1].get(material, ())]
        if row.get("attar status") in ("unresolved", "conflict"):
            matches += by_name.get(folded(_text(row.get("name"))), ())
        if (same := next((at for at in matches if at not in taken), None)) is None:
            merged.append(row)
            continue
        taken.add(same)
        for header, cell in row.items():
            is_news = header == _HEADERS["price"] or header not in HEADER
            is_gap = header in (_HEADERS["smell"], "solvent") and not merged[same].get(header)
            if cell not in (None, "") and (is_news or is_gap):
                merged[same][header] = cell
    added, updated = len(merged) - len(rows), sum(merged[at] != rows[at] for at in taken)
    message = f"Bottles added: {added}. Updated: {updated}. As they were: {len(rows) - updated}."
    return merged, info("merged", message, added=added, updated=updated)
