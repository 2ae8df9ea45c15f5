"""For front ends: inventories as uploads, and their cleaned copies."""

from attar.shelf.cleaned import cleaned_bytes, cleaned_rows, write_cleaned
from attar.shelf.read import inventory_tabs, shelf_from_bytes

__all__ = ["cleaned_bytes", "cleaned_rows", "inventory_tabs", "shelf_from_bytes", "write_cleaned"]
