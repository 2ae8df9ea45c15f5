"""The materials that attar knows by name: aroma chemicals, solvents, naturals and bases."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, cast

from attar.domain.material import Kind, Material

Volatility = Literal["top", "middle", "base"]

DATA = Path(__file__).with_name("data")


@dataclass(frozen=True)
class Entry:
    """One row of the table.

    `dose` is the percent at which the material reads as one clear note in a concentrate.
    """

    name: str
    kind: Kind
    cas: tuple[str, ...] = ()
    smiles: str | None = None
    synonyms: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    dose: float | None = None
    volatility: Volatility | None = None


def _items(cell: str | None) -> tuple[str, ...]:
    return tuple(cell.split("|")) if cell else ()


@cache
def table_rows() -> dict[str, dict[str, str]]:
    rows: dict[str, dict[str, str]] = {}
    for name in ("chemicals.csv", "naturals.csv"):
        with (DATA / name).open(encoding="utf-8", newline="") as stream:
            header, *lines = csv.reader(stream)
        rows.update({line[0]: dict(zip(header, line, strict=True)) for line in lines})
    return rows


@cache
def entry(name: str) -> Entry:
    """The entry with exactly this name, as `Material.entry` holds it."""
    row = table_rows()[name]
    return Entry(
        name=row["name"],
        kind=cast(Kind, row["kind"]),
        cas=_items(row["cas"]),
        smiles=row.get("smiles") or None,
        synonyms=_items(row["synonyms"]),
        notes=_items(row["notes"]),
        dose=float(row["dose"]) if row["dose"] else None,
        volatility=cast(Volatility | None, row.get("volatility") or None),
    )


@cache
def entries() -> tuple[Entry, ...]:
    """Every entry: the chemicals and solvents, then the naturals and bases."""
    return tuple(map(entry, table_rows()))


def starters() -> tuple[Entry, ...]:
    """The entries of the starter shelf."""
    return tuple(entry(name) for name, row in table_rows().items() if row.get("starter"))


def material_of(entry: Entry, name: str | None = None) -> Material:
    """An entry as a material, called `name` if given. A molecule's notes are left to the model."""
    notes = () if entry.smiles else entry.notes
    return Material(
        key=entry.smiles or f"table:{entry.name}",
        name=name or entry.name,
        kind=entry.kind,
        smiles=entry.smiles,
        cas=entry.cas,
        entry=entry.name,
        notes=notes,
        notes_source="table" if notes else None,
    )


@cache
def by_smiles() -> dict[str, Entry]:
    """The entries that have a structure."""
    return {item.smiles: item for item in entries() if item.smiles}


def known_notes(material: Material) -> tuple[str, ...]:
    """A material's own notes, else those of its entry, else none."""
    if material.notes_source == "model":
        return ()
    return material.notes or (entry(material.entry).notes if material.entry else ())
