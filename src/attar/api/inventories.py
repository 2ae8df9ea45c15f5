"""For front ends: inventories as uploads, and their cleaned copies."""

from attar.shelf.cleaned import cleaned_bytes, cleaned_rows, write_cleaned
from attar.shelf.read import shelf_from_bytes

__all__ = ["cleaned_bytes", "cleaned_rows", "shelf_from_bytes", "write_cleaned"]
