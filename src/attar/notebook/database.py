"""The notebook's file: opening it, refusing what cannot be trusted, and writing all or nothing."""

import json
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from attar.notebook import schema
from attar.support.errors import AttarError

_PATIENCE_SECONDS = 60  # for another program's write to end


class NotebookError(AttarError):
    """The notebook's file is damaged, newer, busy or out of reach. Nothing in it was changed."""


class NotSavedError(AttarError):
    """The notebook has nothing of that name or number."""


class StaleError(AttarError):
    """A write that was refused, because what it would replace has changed since it was read."""


def now() -> str:
    """The time, as the notebook records it."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def pack(value: object) -> bytes:
    """A JSON value as it is stored: compressed, which also gives it a checksum."""
    return zlib.compress(json.dumps(value, allow_nan=False, separators=(",", ":")).encode())


def unpack(stored: bytes) -> Any:
    """The value that `pack` stored. Call it inside a transaction, which reports any damage."""
    return json.loads(zlib.decompress(stored))


class Database:
    """One notebook file. Transactions nest, and each thread has its own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._open = threading.local()
        self._is_checked = False

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """A transaction that only reads. Without a notebook it reads an empty one, in memory."""
        return self._transaction(writes=False)

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """A transaction that is stored whole, or not at all. It makes the notebook if need be."""
        return self._transaction(writes=True)

    def changing(self) -> AbstractContextManager[sqlite3.Connection]:
        """`writing`, for a change to what is saved already: it never makes the notebook."""
        return self._transaction(writes=os.access(self.path, os.F_OK))

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[sqlite3.Connection]:
        if outer := getattr(self._open, "connection", None):
            yield outer
            return
        try:
            with closing(self._connect(writes)) as connection:  # closing rolls back
                self._begin(connection, writes)
                self._open.connection = connection
                yield connection
                connection.execute("COMMIT")
        except zlib.error:
            raise self._damaged() from None
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "").startswith(
                ("SQLITE_CORRUPT", "SQLITE_NOTADB")
            ):
                raise self._damaged() from None
            raise self._unusable(str(error)) from None
        finally:
            self._open.connection = None

    def _connect(self, writes: bool) -> sqlite3.Connection:
        try:
            if writes and not self.path.exists():
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            exists = self.path.exists() and (writes or self.path.stat().st_size > 0)
        except OSError as error:
            raise self._unusable(error.strerror or "") from None
        connection = sqlite3.connect(
            self.path if exists else ":memory:", _PATIENCE_SECONDS, isolation_level=None
        )
        connection.row_factory = sqlite3.Row
        return connection

    def _begin(self, connection: sqlite3.Connection, writes: bool) -> None:
        for setting in ("foreign_keys = ON", "synchronous = EXTRA", "secure_delete = ON"):
            connection.execute(f"PRAGMA {setting}")
        connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        if (version := self._checked_version(connection)) == len(schema.MIGRATIONS):
            return
        if not writes:  # a read cannot wait for the lock that migrating needs
            connection.execute("ROLLBACK")
            self._begin(connection, writes=True)
            return
        for step in schema.MIGRATIONS[version:]:
            for statement in step:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def _checked_version(self, connection: sqlite3.Connection) -> int:
        """The version of the file's schema, once it is known to be a sound notebook."""
        version, application, tables = (
            connection.execute(query).fetchone()[0]
            for query in (
                "PRAGMA user_version",
                "PRAGMA application_id",
                "SELECT count(*) FROM sqlite_master",
            )
        )
        if (tables or version) and (application != schema.APPLICATION_ID or version < 1):
            raise NotebookError(f"{self.path} is not a notebook of attar's. It was left as it is.")
        if version > len(schema.MIGRATIONS):
            raise NotebookError(
                f"{self.path} was written by a newer attar (format {version}; this one reads up to "
                f"{len(schema.MIGRATIONS)}). It was left as it is: upgrade attar to open it."
            )
        if not version and self.path.exists() and self.path.stat().st_size == 1:
            raise self._damaged()  # SQLite takes a file of one byte for an empty one
        if version and not self._is_checked:
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self._damaged()
            self._is_checked = True
        return int(version)

    def _damaged(self) -> NotebookError:
        return NotebookError(
            f"{self.path} is damaged. It was left as it is: put a copy in its place, or move it "
            "away and use `attar notebook import`."
        )

    def _unusable(self, reason: str) -> NotebookError:
        return NotebookError(f"Cannot use {self.path}: {reason}. Nothing in it was changed.")
