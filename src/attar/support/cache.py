"""The disk cache: bytes by key, in SQLite. It survives concurrent runs and damage.

A cache that cannot be read or written costs time, never a result.
"""

import sqlite3
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress

import numpy as np
from numpy.typing import NDArray

from attar.support.files import cache_dir

_KEYS_PER_QUERY = 900


class Cache:
    """One file of the cache. Its `name` must change when the way to compute its values does."""

    def __init__(self, name: str) -> None:
        self.path = cache_dir() / f"{name}.sqlite"

    def value(self, key: str, compute: Callable[[], bytes]) -> bytes:
        """The bytes kept under `key`. Without any, `compute` makes them, and they are kept."""
        if key not in (values := self.read([key])):
            self.write(values := {key: compute()})
        return values[key]

    def rows(
        self, keys: Sequence[str], width: int, compute: Callable[[list[str]], NDArray[np.floating]]
    ) -> NDArray[np.float32]:
        """A table (keys, width) of numbers; `compute` is asked only for the keys not yet kept."""
        values = self.read(keys)
        if missing := [key for key in dict.fromkeys(keys) if key not in values]:
            computed = compute(missing).astype(np.float32)
            new = {key: row.tobytes() for key, row in zip(missing, computed, strict=True)}
            self.write(new)
            values |= new
        joined = bytearray().join(values[key] for key in keys)
        return np.frombuffer(joined, np.float32).reshape(len(keys), width)

    def read(self, keys: Sequence[str]) -> dict[str, bytes]:
        """The values of those keys that are kept and whose checksums hold."""
        values = {}
        try:
            with closing(self._connect()) as database:
                for start in range(0, len(keys), _KEYS_PER_QUERY):
                    batch = keys[start : start + _KEYS_PER_QUERY]
                    query = f"SELECT * FROM rows WHERE key IN ({','.join('?' * len(batch))})"
                    for key, value, checksum in database.execute(query, batch):
                        if isinstance(value, bytes) and zlib.crc32(value) == checksum:
                            values[key] = value
        except (OSError, sqlite3.OperationalError):
            pass  # new, busy or out of reach
        except sqlite3.DatabaseError:
            with suppress(OSError):
                self.path.unlink()  # damaged: it is rebuilt
        return values

    def write(self, values: Mapping[str, bytes]) -> None:
        """Keep these values, in place of any under the same keys."""
        with suppress(OSError, sqlite3.Error), closing(self._connect()) as database, database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS rows (key TEXT PRIMARY KEY, row, checksum)"
            )
            database.executemany(
                "INSERT OR REPLACE INTO rows VALUES (?, ?, ?)",
                [(key, value, zlib.crc32(value)) for key, value in values.items()],
            )

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)  # it may hold a shelf or a brief
        return sqlite3.connect(self.path, timeout=10)
