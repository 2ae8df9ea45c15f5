"""For front ends: reading a text file, and writing a table."""

from attar.tables import write_table
from attar.tables.source import read_text

__all__ = ["read_text", "write_table"]
