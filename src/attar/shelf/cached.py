"""Reading an inventory file once, and keeping the shelf in the disk cache until the file changes.

The readers and the name indexes take longer to load than a search takes to run.
"""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import Any

from attar.domain.material import Bottle, Material, Shelf
from attar.domain.remark import Remark
from attar.shelf.read_row import Cells, ReadRow
from attar.support.cache import Cache

_MAX_BYTES = 2_000_000
# Each type in a shelf, before those that its fields hold.
_HELD: dict[type, dict[str, type]] = {
    Shelf: {"materials": Material, "rows": ReadRow, "remarks": Remark},
    ReadRow: {"material": Material, "remarks": Remark, "cells": Cells, "bottle": Bottle},
    Material: {"bottles": Bottle, "remarks": Remark},
    Bottle: {},
    Cells: {},
    Remark: {},
}
# The packages whose code and data decide how a file is read.
_READERS = ("chemistry", "domain", "language", "materials", "shelf", "tables", "weights/language")


def _fingerprint(name: str, content: bytes) -> bytes:
    """A digest of an inventory, and of the size and age of everything that reads it."""
    package = Path(__file__).parents[1]
    own_words = filter(None, os.environ.get("ATTAR_LEXICON", "").split(os.pathsep))
    tops = (*(package / reader for reader in _READERS), *map(Path, own_words))
    files = (file for top in tops for file in (top, *top.rglob("*.*")) if file.suffix != ".pyc")
    stats = ((str(file), file.stat()) for file in files if file.is_file())
    stamps = sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats)
    return hashlib.sha256(repr((name, stamps)).encode() + content).digest()


def _encode(shelf: Shelf) -> bytes:
    """JSON: for each type, a column for each field. A number stands for an object in those."""
    tables: dict[type, dict[int, tuple[int, Any]]] = {kind: {} for kind in _HELD}
    tables[Shelf][id(shelf)] = 0, shelf

    def numbered(kind: type, value: Any) -> Any:
        if isinstance(value, tuple):
            return [numbered(kind, item) for item in value]
        return value and tables[kind].setdefault(id(value), (len(tables[kind]), value))[0]

    stored = []
    for kind, held in _HELD.items():
        objects = [value for _, value in tables[kind].values()]
        columns = {each.name: [*map(attrgetter(each.name), objects)] for each in fields(kind)}
        for name, inner in held.items():
            columns[name] = [numbered(inner, value) for value in columns[name]]
        stored.append(columns)
    return json.dumps(stored).encode()


def _restored(value: Any, objects: list[Any] | None) -> Any:
    if isinstance(value, list):
        return tuple([_restored(item, objects) for item in value])
    return value if objects is None or value is None else objects[value]


def _decode(stored: bytes) -> Shelf:
    made: dict[type | None, list[Any]] = {}
    for kind, columns in zip(reversed(_HELD), reversed(json.loads(stored)), strict=True):
        for name, column in columns.items():
            if (inner := _HELD[kind].get(name)) or list in map(type, column):
                columns[name] = [_restored(value, made.get(inner)) for value in column]
        rows = zip(*columns.values(), strict=True)
        made[kind] = [kind(**dict(zip(columns, row, strict=True))) for row in rows]
    shelf: Shelf = made[Shelf][0]
    return shelf


def cached_reading(path: Path, content: Callable[[], bytes], read: Callable[[], Shelf]) -> Shelf:
    """The shelf that `read` gives, kept under `path` until its `content` or attar changes."""
    cache, key = Cache("shelves"), os.fsencode(path.absolute()).hex()
    fingerprint = _fingerprint(path.name, before := content())
    if (kept := cache.read([key]).get(key, b"")).startswith(fingerprint):
        return _decode(kept[len(fingerprint) :])
    shelf = read()
    if before == content():
        cache.write({key: fingerprint + _encode(shelf)})
    return shelf


def cached_shelf(path: Path) -> Shelf:
    """`read_shelf`, from the cache if neither the file nor attar has changed since."""

    def read() -> Shelf:
        from attar.shelf.read import read_shelf

        return read_shelf(path)

    is_small = os.access(path, os.R_OK) and path.is_file() and path.stat().st_size < _MAX_BYTES
    return cached_reading(path, path.read_bytes, read) if is_small else read()
