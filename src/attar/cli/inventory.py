"""`attar inventory`: how each row of a shelf was read."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

import attar
from attar import Shelf, ShelfRow
from attar.cli.output import console, notice, plain, print_json, tell

_COLOURS = {
    "molecule": "green",
    "described": "cyan",
    "solvent": "dim",
    "conflict": "bold red",
    "unresolved": "yellow",
}
# Past this many rows, those that need no attention are listed only on request.
_SHORT_SHELF = 60


def inventory(
    file: Annotated[Path, typer.Argument(help="Your list of materials: CSV, XLSX, text and more.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print every row as JSON.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write a cleaned copy (.csv, .tsv, .xlsx or .json)."),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="On a long shelf, also list rows that need no attention.")
    ] = False,
) -> None:
    """Check an inventory: what each row was read as, what was repaired, and what is missing."""
    from attar.api.inventories import write_cleaned

    report = attar.inventory(file)
    tell(report.shelf.remarks)
    if output:
        write_cleaned(report.shelf, output, original=file)
    if as_json:
        print_json(report.to_dict() | {"missing_families": list(report.missing_families)})
    else:
        _print_rows(report.shelf, every or len(report.shelf.rows) <= _SHORT_SHELF)
        console().print(plain(" ".join(report.columns_in_words.split())), soft_wrap=True)
        _print_summary(report)
    if output:
        notice(f"Wrote a cleaned copy to {output}.")


def _reading(row: ShelfRow) -> str:
    """What a row stands for, where its name alone does not say."""
    if not (material := row.material):
        return ""
    known = material.entry or material.smiles or ""
    parts = [known] if known and known.lower() != row.name.lower() else []
    if row.dilution != 100:
        parts.append(f"at {row.dilution:g}%")
    reading = " ".join(parts)
    if material.notes and not any(", ".join(material.notes) in text for text in row.problems):
        whose = "your notes: " if material.notes_source == "user" else ""
        reading += f" ({whose}{', '.join(material.notes)})"
    return reading.strip()


def _print_rows(shelf: Shelf, every: bool) -> None:
    # Lines, not a table: laying out thousands of rows would take Rich far longer than reading them.
    width = len(str(shelf.rows[-1].row))
    indent = "\n" + " " * (width + 16)
    groups = {
        "Read as written": [r for r in shelf.rows if r.material and not r.problems and every],
        "Repaired or guessed: check these": [r for r in shelf.rows if r.material and r.problems],
        "Left out of searches": [r for r in shelf.rows if not r.material],
    }
    for title, rows in groups.items():
        if not rows:
            continue
        text = plain("").append(f"{title} ({len(rows):,})\n", "bold")
        for row in rows:
            text.append(f"{row.row:>{width}}  ", "dim").append(
                f"{row.status:<12}", _COLOURS[row.status]
            )
            text.append_text(plain(" ".join(row.name.split())[:120] or "(no name)"))
            if reading := _reading(row):
                text.append_text(plain(f"  → {reading}", "dim"))
            hints = [f"did you mean {' or '.join(row.suggestions)}?"] if row.suggestions else []
            text.append_text(
                plain("".join(indent + line for line in (*row.problems, *hints)) + "\n")
            )
        console().print(text, soft_wrap=True)


def _print_summary(report: "attar.Inventory") -> None:
    out, shelf = console(), report.shelf
    counts: Counter[str] = Counter(row.status for row in shelf.rows)
    usable = sum(row.material is not None for row in shelf.rows)
    tally = ", ".join(f"{counts[status]:,} {status}" for status in _COLOURS if counts[status])
    smelling = sum(material.kind != "solvent" for material in shelf.materials)
    out.print(
        f"Usable rows: {usable:,} of {len(shelf.rows):,} ({tally}).", style="bold", soft_wrap=True
    )
    out.print(f"Different materials to compose with: {smelling:,}.")
    if missing := report.missing_families:
        out.print("Families that the shelf lacks, and what would fill them:")
        for family, starters in missing.items():
            out.print(f"  {family:<19}{', '.join(starters)}")
    else:
        out.print("Every main odour family is on the shelf.")
