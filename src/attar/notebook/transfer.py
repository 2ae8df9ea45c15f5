"""A notebook as a folder of plain files, and back."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from attar.materials.label import without_dilution
from attar.notebook.contents import FORMAT, Contents, Merger, Transferred, read_contents
from attar.notebook.database import Database
from attar.notebook.formulas import Version
from attar.support.errors import AttarError
from attar.support.files import atomic_folder
from attar.support.schema import from_json
from attar.tables import Cell, write_table

WHOLE = "notebook.json"

_FORMULA_HEADER = (
    "material", "dilution", "solvent", "amount", "cas", "smiles", "descriptors", "warnings",
)  # fmt: skip


def _file_stem(name: str, taken: set[str]) -> str:
    """A name as any file system takes it, and unlike those `taken`."""
    stem = re.sub(r"[^\w @()+,-]", "_", name).encode()[:150].decode(errors="ignore").strip()
    while stem.casefold() in taken:
        stem += "_"
    taken.add(stem.casefold())
    return stem


def _formula_rows(version: Version) -> Iterator[list[Cell]]:
    warnings = " ".join(remark.message for remark in version.remarks)
    for at, line in enumerate(version.recipe.portions()):
        material, bottle = line.material, line.bottle
        yield [
            without_dilution(line.name),
            f"{bottle.dilution:g}%",
            bottle.solvent,
            float(f"{line.amount:.10g}"),
            None if material.is_own else next(iter(material.cas), None),
            material.smiles,
            ", ".join(material.notes) if material.notes_source in ("user", "name") else None,
            None if at else warnings,
        ]


def _write_tables(contents: Contents, folder: Path) -> None:
    taken: set[str] = set()
    for kind in ("formulas", "shelves"):
        (folder / kind).mkdir()
    for trial in contents.trials:
        name, number = trial.version.name, trial.version.number
        path = folder / "formulas" / f"{_file_stem(f'{name[:35]}@{number}', taken)}.csv"
        write_table(path, _FORMULA_HEADER, _formula_rows(trial.version))
    for shelf in contents.shelves:
        path = folder / "shelves" / f"{_file_stem(shelf.name, taken)}.csv"
        header = [*shelf.rows[0]]
        write_table(path, header, ([*map(row.get, header)] for row in shelf.rows))
    write_table(
        folder / "notes.csv",
        ("formula", "saved", "stars", "note"),
        ([x.version.reference, n.saved, n.stars, n.text] for x in contents.trials for n in x.notes),
    )
    write_table(
        folder / "batches.csv",
        ("formula", "saved", "material", "dilution", "planned", "poured"),
        (
            [trial.version.reference, batch.saved, *line[:4]]
            for trial in contents.trials
            for batch in trial.batches
            for line in batch.record.pouring().lines
        ),
    )


def export_json(database: Database) -> tuple[Contents, bytes]:
    """A notebook's contents, and the text of `WHOLE`."""
    with database.reading() as connection:
        contents = read_contents(connection)
    return contents, json.dumps(contents.to_dict(), ensure_ascii=False).encode(errors="replace")


def export_folder(database: Database, folder: Path) -> Transferred:
    """Write a new folder, or fill an empty one: `WHOLE`, and a table of each thing in it."""
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise AttarError(f"{folder} is there already; name a new folder, or an empty one.")
    if folder.resolve() == Path.cwd():
        raise AttarError("Name a new folder to export to, not the one that you are in.")
    contents, whole = export_json(database)
    with atomic_folder(folder) as scratch:
        scratch.chmod(0o700)
        (scratch / WHOLE).write_bytes(whole)
        _write_tables(contents, scratch)
    notes = [note for trial in contents.trials for note in trial.notes]
    return Transferred(
        len(contents.trials),
        len(notes),
        sum(len(trial.batches) for trial in contents.trials),
        len(contents.shelves),
        len(contents.impressions) + sum(len(note.impressions) for note in notes),
    )


def import_json(database: Database, data: bytes) -> Transferred:
    """Merge the text of `WHOLE` into a notebook, all of it or none."""
    try:
        stored = json.loads(data, parse_constant=int)  # which refuses NaN
        newer = stored["format"] > FORMAT
    except (ValueError, TypeError, KeyError, RecursionError):
        raise AttarError(f"That is not the {WHOLE} that `attar notebook export` writes.") from None
    if newer:
        raise AttarError("That was exported by a newer attar: upgrade attar to import it.")
    contents = from_json(Contents, stored)
    with database.writing() as connection:
        return Merger(connection).merge(contents)
