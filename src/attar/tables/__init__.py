"""The one reader and writer of tables: CSV, TSV, workbooks, JSON, lists, `.smi` and SDF.

    AMOUNT = Column("amount", ("amount", "grams", "weight*"), fits=is_number)
    table = read_table(path, [NAME, AMOUNT])
    for row in table.rows:
        table.text(row, "name"), table.number(row, "amount")

`open_table` gives the same table with its rows as a stream.
"""

from attar.tables.columns import CAS, MOLECULE_COLUMNS, NAME, STRUCTURE, Column
from attar.tables.grid import MAX_ROWS
from attar.tables.numbers import is_number, read_number
from attar.tables.read import open_table, read_table, table_from_records
from attar.tables.source import MAX_BYTES, Upload
from attar.tables.table import Row, Table
from attar.tables.write import Cell, csv_cells, table_bytes, write_table

__all__ = [
    "CAS",
    "MAX_BYTES",
    "MAX_ROWS",
    "MOLECULE_COLUMNS",
    "NAME",
    "STRUCTURE",
    "Cell",
    "Column",
    "Row",
    "Table",
    "Upload",
    "csv_cells",
    "is_number",
    "open_table",
    "read_number",
    "read_table",
    "table_bytes",
    "table_from_records",
    "write_table",
]
