"""A user's inventory: reading it, identifying each row, and writing a cleaned copy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from attar.shelf.cleaned import cleaned_bytes, cleaned_rows, write_cleaned
    from attar.shelf.read import read_shelf, shelf_from_bytes, shelf_from_records
    from attar.shelf.report import missing_families, row_to_dict, unused_rows
    from attar.shelf.row import identify
    from attar.shelf.starter import starter_shelf

__all__ = [
    "cleaned_bytes",
    "cleaned_rows",
    "identify",
    "missing_families",
    "read_shelf",
    "row_to_dict",
    "shelf_from_bytes",
    "shelf_from_records",
    "starter_shelf",
    "unused_rows",
    "write_cleaned",
]

# Loaded on first use: a search of the starter shelf should not pay for the file readers.
_HOMES = {
    "cleaned": ("cleaned_bytes", "cleaned_rows", "write_cleaned"),
    "read": ("read_shelf", "shelf_from_bytes", "shelf_from_records"),
    "report": ("missing_families", "row_to_dict", "unused_rows"),
    "row": ("identify",),
    "starter": ("starter_shelf",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(name)
