"""Reading an inventory file once, and keeping the shelf in the disk cache until the file changes.

The readers and the name indexes take longer to load than a search takes to run.
"""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

from attar.domain.material import Bottle, Material, Shelf
from attar.domain.remark import Remark
from attar.shelf.read_row import Cells, ReadRow
from attar.support.cache import Cache

_MAX_BYTES = 2_000_000
_TYPES: dict[str, Any] = {t.__name__: t for t in (Bottle, Cells, Material, ReadRow, Remark, Shelf)}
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


def _encode(value: Any) -> dict[str, Any]:
    return {"": type(value).__name__} | {f.name: getattr(value, f.name) for f in fields(value)}


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _decode(stored: dict[str, Any]) -> Any:
    if "" not in stored:
        return stored
    return _TYPES[stored.pop("")](**{name: _tuples(value) for name, value in stored.items()})


def cached_reading(path: Path, content: Callable[[], bytes], read: Callable[[], Shelf]) -> Shelf:
    """The shelf that `read` gives, kept under `path` until its `content` or attar changes."""
    cache, key = Cache("shelves"), os.fsencode(path.absolute()).hex()
    fingerprint = _fingerprint(path.name, before := content())
    if (kept := cache.read([key]).get(key, b"")).startswith(fingerprint):
        shelf: Shelf = json.loads(kept[len(fingerprint) :], object_hook=_decode)
        return shelf
    shelf = read()
    if before == content():
        cache.write({key: fingerprint + json.dumps(shelf, default=_encode).encode()})
    return shelf


def cached_shelf(path: Path) -> Shelf:
    """`read_shelf`, from the cache if neither the file nor attar has changed since."""

    def read() -> Shelf:
        from attar.shelf.read import read_shelf

        return read_shelf(path)

    is_small = os.access(path, os.R_OK) and path.is_file() and path.stat().st_size < _MAX_BYTES
    return cached_reading(path, path.read_bytes, read) if is_small else read()
