"""A cache of one row of numbers for each key, which survives concurrent runs and damage."""

import sqlite3
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing, suppress

import numpy as np
from numpy.typing import NDArray

from attar.support.files import cache_dir

_KEYS_PER_QUERY = 900


class Store:
    """Rows of `width` float32 numbers. `name` must change when the way to compute them does."""

    def __init__(self, name: str, width: int) -> None:
        self.path = cache_dir() / f"{name}.sqlite"
        self.width = width

    def rows(
        self, keys: Sequence[str], compute: Callable[[list[str]], NDArray[np.floating]]
    ) -> NDArray[np.float32]:
        """(keys, width); `compute` is asked only for the keys that the cache lacks."""
        found = self._read(keys)
        if missing := [key for key in dict.fromkeys(keys) if key not in found]:
            computed = compute(missing).astype(np.float32)
            new = {key: row.tobytes() for key, row in zip(missing, computed, strict=True)}
            self._write(new)
            found |= new
        joined = bytearray().join(found[key] for key in keys)
        return np.frombuffer(joined, np.float32).reshape(len(keys), self.width)

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        return sqlite3.connect(self.path, timeout=10)

    def _read(self, keys: Sequence[str]) -> dict[str, bytes]:
        found = {}
        try:
            with closing(self._connect()) as database:
                for start in range(0, len(keys), _KEYS_PER_QUERY):
                    some = keys[start : start + _KEYS_PER_QUERY]
                    query = f"SELECT * FROM rows WHERE key IN ({','.join('?' * len(some))})"
                    for key, row, checksum in database.execute(query, some):
                        if isinstance(row, bytes) and zlib.crc32(row) == checksum:
                            found[key] = row
        except (OSError, sqlite3.OperationalError):
            pass  # new, busy or out of reach
        except sqlite3.DatabaseError:
            with suppress(OSError):
                self.path.unlink()  # damaged: it is rebuilt
        return found

    def _write(self, rows: dict[str, bytes]) -> None:
        # A cache that cannot be written costs time, never a result.
        with suppress(OSError, sqlite3.Error), closing(self._connect()) as database, database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS rows (key TEXT PRIMARY KEY, row, checksum)"
            )
            database.executemany(
                "INSERT OR REPLACE INTO rows VALUES (?, ?, ?)",
                [(key, row, zlib.crc32(row)) for key, row in rows.items()],
            )
