"""Shelves that travel with requests, and a small cache of the work done on them."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache

import attar
from attar.api.shelves import as_shelf

MAX_KEPT = 8

Records = Sequence[Mapping[str, object]] | None


@lru_cache(MAX_KEPT)
def _shelf(rows_json: str) -> attar.Shelf:
    return as_shelf(json.loads(rows_json))


@lru_cache(MAX_KEPT)
def _palette(rows_json: str) -> attar.Palette:
    return attar.prepare(_shelf(rows_json))


def shelf_of(records: Records) -> attar.Shelf:
    """The shelf in these rows, or the starter shelf. Only the very same rows share an entry."""
    return _shelf(json.dumps(records))


def prepared(records: Records) -> attar.Palette:
    """That shelf, prepared."""
    return _palette(json.dumps(records))
