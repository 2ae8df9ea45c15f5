"""The shelf that a request means, and a small cache of the work done on shelves.

A route under `/api/` gets the shelf that the request holds. The same route under `/api/own/`, which
needs the secret, gets a saved shelf and the user's nose.
"""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from functools import lru_cache
from typing import Annotated, NamedTuple

from fastapi import Query
from pydantic_core import from_json, to_json

import attar
from attar.api.shelves import as_shelf
from attar.web.owner import OwnNotebook

MAX_KEPT = 8

Records = Sequence[Mapping[str, object]] | None


class _Owner(NamedTuple):
    notebook: attar.Notebook
    shelf: str | None


# Each request is a task with a context of its own, which the thread that serves it inherits.
_owner: ContextVar[_Owner | None] = ContextVar("owner", default=None)


async def as_owner(
    notebook: OwnNotebook, saved_shelf: Annotated[str | None, Query(max_length=200)] = None
) -> None:
    """Let the rest of this request use the notebook."""
    _owner.set(_Owner(notebook, saved_shelf))


def own_notebook() -> attar.Notebook | None:
    """The notebook, if this request may use it."""
    return owner.notebook if (owner := _owner.get()) else None


@lru_cache(MAX_KEPT)
def _shelf(rows_json: str) -> attar.Shelf:
    return as_shelf(from_json(rows_json))


@lru_cache(MAX_KEPT)
def _palette(rows_json: str) -> attar.Palette:
    return attar.prepare(_shelf(rows_json))


class _OwnPalettes:
    """The owner's last prepared shelf, which serves until the shelf or the nose changes."""

    last: tuple[object, attar.Palette] | None = None

    def get(self, rows_json: str, nose: attar.Nose) -> attar.Palette:
        last, key = self.last, (rows_json, nose.impressions, nose.habits)
        if not last or last[0] != key:
            self.last = last = (key, attar.prepare(_shelf(rows_json), nose=nose))
        return last[1]


_own_palettes = _OwnPalettes()


def _rows_json(records: Records) -> str:
    if records is None and (owner := _owner.get()) and owner.shelf:
        records = owner.notebook.shelves.get(owner.shelf).rows
    return to_json(records).decode()


def shelf_of(records: Records) -> attar.Shelf:
    """The shelf in these rows, or the starter shelf. Only the very same rows share an entry."""
    return _shelf(_rows_json(records))


def users_shelf(records: Records) -> attar.Shelf | None:
    """`shelf_of`, but None for the starter shelf, whose bottles nobody owns."""
    return None if (rows_json := _rows_json(records)) == "null" else _shelf(rows_json)


def prepared(records: Records) -> attar.Palette:
    """That shelf, prepared."""
    if notebook := own_notebook():
        return _own_palettes.get(_rows_json(records), notebook.nose.get())
    return _palette(_rows_json(records))
