"""The batches that were made of saved formulas."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from attar.domain.product import Product
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark, info
from attar.notebook import names, trash
from attar.notebook.database import Database, NotSavedError, now, pack, unpack
from attar.notebook.formulas import read_version, version_row
from attar.notebook.pouring import Pouring
from attar.notebook.stock import Draw, draw_for, move_stock, returned
from attar.notebook.stored import current_recipe
from attar.support.errors import AttarError
from attar.support.schema import Key, Serializable, from_json

_LIVE = "FROM batches JOIN live_versions ON live_versions.id = version WHERE deletion IS NULL"


@dataclass(frozen=True)
class BatchRecord(Serializable):
    """What is stored of a batch: a `Pouring`'s fields, and what was `taken` from stock."""

    poured: Recipe
    planned_grams: tuple[float, ...]
    resolution: float
    product: Product | None
    taken: tuple[Draw, ...] = ()

    @classmethod
    def of(cls, pouring: Pouring, taken: Sequence[Draw]) -> "BatchRecord":
        """The record of a pouring."""
        plan = pouring.planned_grams
        return cls(pouring.poured, plan, pouring.resolution, pouring.product, tuple(taken))

    def pouring(self) -> Pouring:
        """The pouring, to be checked by today's rules."""
        poured = current_recipe(self.poured)
        return Pouring(poured, self.planned_grams, self.resolution, self.product)


class ListedBatch(NamedTuple):
    """A batch of the version with this `number`."""

    id: int
    name: str
    number: int
    saved: str
    grams: float


@dataclass(frozen=True)
class Batch(Serializable):
    """One batch. `stock_remarks` say what the change that returned it did to the shelf."""

    id: int
    name: str
    number: int
    saved: str
    pouring: Pouring
    stock_remarks: tuple[Remark, ...] = ()

    json_keys = ("id", "name", "number", "saved", "pouring", Key("stock", "stock_remarks"))


def read_record(row: sqlite3.Row) -> BatchRecord:
    """The record in a row of `batches`."""
    return from_json(BatchRecord, unpack(row["record"]))


def insert_batch(
    connection: sqlite3.Connection, version: int, saved: str, record: BatchRecord, shelf: int | None
) -> int:
    """Store a batch of a row of `versions`, and return its own row."""
    query = "INSERT INTO batches (version, saved, grams, shelf, record) VALUES (?, ?, ?, ?, ?)"
    values = (version, saved, round(record.poured.total, 6), shelf, pack(record.to_dict()))
    return connection.execute(query, values).lastrowid or 0


def _update(connection: sqlite3.Connection, batch: int, record: BatchRecord) -> None:
    query = "UPDATE batches SET grams = ?, record = ? WHERE id = ?"
    connection.execute(query, (round(record.poured.total, 6), pack(record.to_dict()), batch))


def take_stock_again(connection: sqlite3.Connection, deletion: int) -> None:
    """Take from stock what deleting a batch put back."""
    for row in connection.execute(
        "SELECT * FROM batches WHERE deletion = ?", (deletion,)
    ).fetchall():
        record = read_record(row)
        taken, _ = move_stock(connection, row["shelf"], record.taken)
        _update(connection, row["id"], replace(record, taken=tuple(taken)))


def _row(connection: sqlite3.Connection, batch: int) -> sqlite3.Row:
    query = f"SELECT batches.*, name, number {_LIVE} AND batches.id = ?"
    row: sqlite3.Row | None = connection.execute(query, (str(batch),)).fetchone()
    if row is None:
        raise NotSavedError(f"The notebook has no batch {batch}.")
    return row


def _shelf_row(connection: sqlite3.Connection, name: str | None) -> tuple[int | None, list[Remark]]:
    """The shelf of this name, or else the only one there is."""
    if name is not None:
        return names.required_row(connection, "shelves", name)["id"], []
    rows = connection.execute("SELECT id FROM shelves WHERE deletion IS NULL").fetchall()
    if len(rows) > 1:
        raise AttarError("The notebook has several shelves: name the one that was poured from.")
    unchanged = info("stock_unknown", "No stock went down: the notebook has no shelf.")
    return (rows[0]["id"], []) if rows else (None, [unchanged])


class Batches:
    """The notebook's batches, each known by its id."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def record(
        self, reference: str, pouring: Pouring, shelf: str | None = None, *, stock: bool = True
    ) -> Batch:
        """Record a batch of a version: `record("Rose@2", attar.pour("Rose@2", batch="10g"))`.

        Unless `stock` is false, it goes down on the saved `shelf`, or on the only one there is.
        """
        pouring.analysis  # noqa: B018  (what cannot be checked is refused before it is stored)
        draws = [draw_for(line, line.amount) for line in pouring.poured.portions() if line.amount]
        with self._database.changing() as connection:
            version = version_row(connection, reference)
            source, remarks = _shelf_row(connection, shelf) if stock else (None, [])
            taken, moved = move_stock(connection, source, draws)
            record, saved = BatchRecord.of(pouring, taken), now()
            row = insert_batch(connection, version["id"], saved, record, source)
        return Batch(row, version["name"], version["number"], saved, pouring, (*remarks, *moved))

    def get(self, batch: int) -> Batch:
        """One batch, with the limits of today's rules."""
        with self._database.reading() as connection:
            row = _row(connection, batch)
            version = version_row(connection, f"{row['name']}@{row['number']}")
            formula = read_version(connection, version).recipe
        pouring = replace(read_record(row).pouring(), formula=formula)
        return Batch(batch, row["name"], row["number"], row["saved"], pouring)

    def rescale(self, batch: int) -> Batch:
        """Record that each line's `to_add` was added to a batch, and take that from stock."""
        with self._database.changing() as connection:
            row, before = _row(connection, batch), self.get(batch)
            pairs = zip(before.pouring.poured.portions(), before.pouring.lines, strict=True)
            if not (draws := [draw_for(line, x.to_add) for line, x in pairs if x.to_add]):
                raise AttarError(f"Batch {batch} is in its proportions: there is nothing to add.")
            taken, remarks = move_stock(connection, row["shelf"], draws)
            after = before.pouring.rescaled()
            _update(connection, batch, BatchRecord.of(after, (*read_record(row).taken, *taken)))
        return replace(before, pouring=after, stock_remarks=tuple(remarks))

    def list(self, reference: str | None = None) -> Sequence[ListedBatch]:
        """The batches of "NAME@2", of every version of "NAME", or of everything, oldest first."""
        with self._database.reading() as connection:
            formula = version_row(connection, reference)["formula"] if reference else None
            rows = connection.execute(
                f"""SELECT batches.id, name, number, batches.saved, grams {_LIVE}
                AND (?1 IS NULL OR formula = ?1) AND (?2 IS NULL OR number = ?2)
                ORDER BY batches.saved, batches.id""",
                (formula, names.split_version(reference or "")[1]),
            )
            return [*map(ListedBatch._make, rows)]

    def delete(self, batch: int) -> trash.Deletion:
        """Move a batch that was never made to the trash, and put its stock back."""
        with self._database.changing() as connection:
            row = _row(connection, batch)
            move_stock(connection, row["shelf"], returned(read_record(row).taken))
            return trash.delete(connection, f"batch {batch}", batch, batches="id = ?2")
