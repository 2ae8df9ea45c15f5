"""Saved shelves. Each is kept as the rows of its cleaned copy."""

import hashlib
import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from attar.domain.material import Shelf
from attar.notebook import names, trash
from attar.notebook.database import Database, StaleError, now, pack, unpack
from attar.support.schema import Serializable

Rows = list[dict[str, str | float | None]]


class ListedShelf(NamedTuple):
    """A shelf, and how many rows it has."""

    name: str
    bottles: int
    saved: str
    revision: str


@dataclass(frozen=True)
class SavedShelf(Serializable):
    """A shelf's `rows`, keyed by header. Its `revision` changes whenever they do."""

    name: str
    saved: str
    revision: str
    rows: Rows

    @cached_property
    def shelf(self) -> Shelf:
        """The materials and bottles in the rows."""
        from attar.shelf.cached import cached_reading

        def read() -> Shelf:
            from attar.shelf.read import shelf_from_records

            return shelf_from_records(self.rows)

        return cached_reading(Path("/notebook", self.name), json.dumps(self.rows).encode, read)

    @property
    def stock_header(self) -> str:
        """The header of the column that holds each bottle's stock; empty if there is none."""
        return next((header for header, use in self.shelf.columns if use == "stock"), "")

    def stock_grams(self) -> list[float | None]:
        """What is left in each row's bottle, where that is known."""
        header, bottles = self.stock_header, (getattr(x, "bottle", None) for x in self.shelf.rows)
        return [
            # The reader doubts a column of nothing but zeros; here it may have been counted down.
            0.0 if cells.get(header) in (0, "0") else bottle and bottle.stock_grams
            for cells, bottle in zip(self.rows, bottles, strict=True)
        ]


def revision_of(rows: Sequence[Mapping[str, object]]) -> str:
    """A short text that stands for exactly these rows."""
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16]


def read_shelf_row(row: sqlite3.Row) -> SavedShelf:
    """The shelf in a row of the `shelves` table."""
    return SavedShelf(row["name"], row["saved"], row["revision"], unpack(row["rows"]))


def write_shelf_row(
    connection: sqlite3.Connection, row: int | None, name: str, rows: Rows, saved: str = ""
) -> SavedShelf:
    """Store a shelf in a row of the `shelves` table, or in a new one."""
    shelf = SavedShelf(name, saved or now(), revision_of(rows), rows)
    connection.execute(
        """INSERT INTO shelves (id, name, folded, saved, revision, bottles, rows)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
        ON CONFLICT (id) DO UPDATE SET saved = ?4, revision = ?5, bottles = ?6, rows = ?7""",
        (row, name, names.folded(name), shelf.saved, shelf.revision, len(rows), pack(rows)),
    )
    return shelf


class Shelves:
    """The notebook's shelves."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, name: str, shelf: Shelf, revision: str | None = None) -> SavedShelf:
        """Keep a `shelf` under a `name`: `save("Organ", attar.read_shelf("shelf.csv"))`.

        An editor gives the `revision` that it read, or "" for a new shelf, and gets a `StaleError`
        if the shelf has changed since. With no revision, a shelf of that name goes to the trash.
        """
        from attar.shelf.cleaned import cleaned_rows
        from attar.shelf.read import shelf_from_records

        if not shelf.rows:  # the starter shelf, or one made in code
            bottles = (bottle for material in shelf.materials for bottle in material.bottles)
            shelf = shelf_from_records(
                [{"name": x.name, "dilution %": x.dilution} for x in bottles]
            )
        return self.save_rows(name, cleaned_rows(shelf), revision)

    def save_rows(self, name: str, rows: Rows, revision: str | None = None) -> SavedShelf:
        """`save`, for rows that are kept exactly as they are."""
        name = names.checked_name(name)
        with self._database.writing() as connection:
            old = names.row_named(connection, "shelves", name)
            if revision is not None and revision != (old["revision"] if old else ""):
                state = (
                    "was deleted" if not old else "has changed" if revision else "exists already"
                )
                raise StaleError(f"The shelf {name!r} {state}, so this copy was not saved over it.")
            if old and revision is None and old["revision"] != revision_of(rows):
                what = f"the shelf {old['name']!r} as it was before it was replaced"
                trash.delete(connection, what, old["id"], shelves="id = ?2")
                old = None
            return write_shelf_row(
                connection, old["id"] if old else None, old["name"] if old else name, rows
            )

    def free_name(self, name: str, rows: Rows) -> str:
        """A name like `name` that no shelf has, unless one that holds these very `rows`."""
        name = " ".join(name.replace("@", " ").split())[: names.MAX_NAME_CHARACTERS] or "My shelf"
        with self._database.reading() as connection:
            return names.free_name(
                connection, "shelves", name, "new", lambda old: old["revision"] != revision_of(rows)
            )

    def get(self, name: str) -> SavedShelf:
        """One shelf. Its `shelf` is what searches take."""
        with self._database.reading() as connection:
            return read_shelf_row(names.required_row(connection, "shelves", name))

    def has(self, name: str) -> bool:
        """Whether a shelf has this name."""
        with self._database.reading() as connection:
            return bool(names.row_named(connection, "shelves", name))

    def list(self) -> Sequence[ListedShelf]:
        """The shelves, by name."""
        with self._database.reading() as connection:
            query = "SELECT name, bottles, saved, revision FROM shelves WHERE deletion IS NULL"
            return [*map(ListedShelf._make, connection.execute(f"{query} ORDER BY folded"))]

    def rename(self, old: str, new: str) -> str:
        """Give a shelf another name."""
        with self._database.changing() as connection:
            return names.rename(connection, "shelves", old, new)

    def delete(self, name: str) -> trash.Deletion:
        """Move a shelf to the trash."""
        with self._database.changing() as connection:
            row = names.required_row(connection, "shelves", name)
            return trash.delete(
                connection, f"the shelf {row['name']!r}", row["id"], shelves="id = ?2"
            )
