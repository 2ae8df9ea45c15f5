"""Chemists' formats: `.smi` and SDF. Each gives a header (row 0) and then its rows."""

import re
from collections.abc import Iterator
from typing import IO

from attar.support.errors import AttarError
from attar.tables.source import lines_of
from attar.tables.table import Row

MAX_RECORD_LINES = 100_000

_CX_BLOCK = re.compile(r"^(\s*\S+)[ \t]\|[^|]*\|")  # ChemAxon's extensions, after the SMILES
_TAG = re.compile(r">[^<]*<(.+)>")


def smi_rows(text: IO[str], name: str) -> Iterator[Row]:
    """A SMILES and then, after white space, an optional name on each line."""
    yield Row(0, ["smiles", "name"])
    for number, line in enumerate(lines_of(text, name), 1):
        fields = _CX_BLOCK.sub(r"\1", line).split(maxsplit=1)
        if fields and not fields[0].startswith("#") and "smiles" not in fields[0].lower():
            yield Row(number, [field.strip() for field in fields])


def _records(text: IO[str], name: str) -> Iterator[list[str]]:
    record: list[str] = []
    for line in lines_of(text, name):
        if line.startswith("$$$$"):
            yield record
            record = []
        elif len(record) == MAX_RECORD_LINES:
            raise AttarError(f"{name} has a record of more than {MAX_RECORD_LINES:,} lines.")
        else:
            record.append(line)
    if "".join(record).strip():
        yield record


def _fields(record: list[str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    tag = None
    for line in record[1:]:
        if line[0] == ">" and (match := _TAG.match(line)):
            tag = match[1]
            fields[tag] = ""
        elif not line.strip():
            tag = None
        elif tag is not None:
            fields[tag] += line
    return fields


def sdf_rows(text: IO[str], name: str, max_rows: int | None) -> Iterator[Row]:
    """One row a record: its SMILES, its title and its data fields."""
    from rdkit import Chem, rdBase

    # Any record may bring a new field, so the header takes a pass of its own.
    tags: dict[str, None] = {}
    titled = False
    for count, record in enumerate(_records(text, name), 1):
        tags.update(dict.fromkeys(_fields(record)))
        titled = titled or bool(record and record[0].strip())
        if max_rows is not None and count > max_rows:
            raise AttarError(f"{name} has more than {max_rows:,} rows. Split it into parts.")
    title = "title" if "name" in map(str.lower, tags) else "name"
    yield Row(0, ["smiles", *[title] * titled, *tags])
    for number, record in enumerate(_records(text, name), 1):
        with rdBase.BlockLogs():
            molecule = Chem.MolFromMolBlock("".join(record))
        fields = _fields(record)
        smiles = "" if molecule is None else Chem.MolToSmiles(molecule)
        cells = [smiles, *["".join(record[:1])] * titled, *(fields.get(tag, "") for tag in tags)]
        problem = "not a valid SDF record" if molecule is None else "" if smiles else "no structure"
        yield Row(number, [cell.strip() for cell in cells], problem)
