"""Deleting, which can be undone until the trash is emptied."""

import sqlite3
from typing import NamedTuple

from attar.notebook.database import Database, NotSavedError, now
from attar.notebook.names import Named, folded, free_name
from attar.notebook.schema import TRASHABLE

_NAMED: tuple[Named, ...] = ("formulas", "shelves")


class Deletion(NamedTuple):
    """`what` was deleted, in words for the user, and when that was `saved`."""

    id: int
    what: str
    saved: str


def delete(connection: sqlite3.Connection, what: str, value: object, **where: str) -> Deletion:
    """Move rows to the trash. `where` gives each table's condition, in which ?2 is `value`."""
    query = "INSERT INTO deletions (what, saved) VALUES (?, ?)"
    number = connection.execute(query, (what, saved := now())).lastrowid or 0
    for table, condition in where.items():
        query = f"UPDATE {table} SET deletion = ?1 WHERE deletion IS NULL AND {condition}"
        connection.execute(query, (number, value))
    return Deletion(number, what, saved)


class Trash:
    """What has been deleted."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def list(self) -> tuple[Deletion, ...]:
        """The deletions, newest first."""
        with self._database.reading() as connection:
            rows = connection.execute("SELECT id, what, saved FROM deletions ORDER BY id DESC")
            return tuple(map(Deletion._make, rows))

    def undo(self, deletion: int | None = None) -> Deletion:
        """Bring back what a `deletion` took, or the last one. A taken name gets "(restored)"."""
        from attar.notebook.batches import take_stock_again

        with self._database.changing() as connection:
            chosen = next((each for each in self.list() if deletion in (None, each.id)), None)
            if chosen is None:
                which = "nothing" if deletion is None else f"no deletion {deletion}"
                raise NotSavedError(f"There is {which} to undo.")
            _require_owners(connection, chosen)
            for table in _NAMED:
                query = f"SELECT id, name FROM {table} WHERE deletion = ?"
                for row, old in connection.execute(query, (chosen.id,)).fetchall():
                    if (name := free_name(connection, table, old, "restored")) != old:
                        chosen = chosen._replace(what=f"{chosen.what}, as {name!r}")
                    query = f"UPDATE {table} SET name = ?, folded = ? WHERE id = ?"
                    connection.execute(query, (name, folded(name), row))
            take_stock_again(connection, chosen.id)
            for trashed in TRASHABLE:
                query = f"UPDATE {trashed} SET deletion = NULL WHERE deletion = ?"
                connection.execute(query, (chosen.id,))
            connection.execute("DELETE FROM deletions WHERE id = ?", (chosen.id,))
            return chosen

    def empty(self) -> int:
        """Remove all that was deleted, for good, and say how many deletions there were."""
        with self._database.changing() as connection:
            return connection.execute("DELETE FROM deletions").rowcount


def _require_owners(connection: sqlite3.Connection, chosen: Deletion) -> None:
    """Refuse to bring back a version, a note or a batch into a formula that is itself deleted."""
    owner = connection.execute(
        """SELECT coalesce(formulas.deletion, versions.deletion)
        FROM versions JOIN formulas ON formulas.id = formula
        WHERE (versions.deletion = ?1 OR versions.id IN (
            SELECT version FROM notes WHERE deletion = ?1
            UNION SELECT version FROM batches WHERE deletion = ?1))
        AND coalesce(formulas.deletion, versions.deletion) != ?1""",
        (chosen.id,),
    ).fetchone()
    if owner:
        raise NotSavedError(f"Undo deletion {owner[0]} first: {chosen.what} belongs to it.")
