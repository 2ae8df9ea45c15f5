"""Shelves that travel with requests, and a small cache of the work done on them."""

import hashlib
import json
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from functools import cached_property
from threading import Lock

from attar.api.finding import prepare
from attar.domain.material import Shelf
from attar.search.palette import Palette
from attar.shelf.read import shelf_from_records
from attar.shelf.starter import starter_shelf
from attar.smell.map import OdourMap, odour_map
from attar.support.errors import AttarError

MAX_KEPT = 8

Records = Sequence[Mapping[str, object]]


class Prepared:
    """One shelf, with its palette and its map, each worked out when first needed."""

    def __init__(self, records: Records | None) -> None:
        self._records = records

    @cached_property
    def shelf(self) -> Shelf:
        return starter_shelf() if self._records is None else shelf_from_records(self._records)

    @cached_property
    def palette(self) -> Palette:
        return prepare(self.shelf)

    @cached_property
    def map(self) -> OdourMap:
        if not self.palette.materials:
            raise AttarError("The shelf has no material to draw a map of.")
        return odour_map(self.palette.profiles.alone)


_kept: OrderedDict[bytes, Prepared] = OrderedDict()
_lock = Lock()


def prepared(records: Records | None) -> Prepared:
    """The shelf in these rows, or the starter shelf. Only the very same rows share an entry."""
    digest = hashlib.sha256(json.dumps(records).encode()).digest()
    with _lock:
        found = _kept.setdefault(digest, Prepared(records))
        _kept.move_to_end(digest)
        if len(_kept) > MAX_KEPT:
            _kept.popitem(last=False)
    return found
