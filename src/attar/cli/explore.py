"""`attar explore`: a report on a table of labelled molecules."""

from pathlib import Path
from typing import Annotated

import typer

import attar
from attar.cli.data_options import MoleculeColumn, Targets, TaskOption
from attar.cli.output import console, plain, tell


def explore(
    file: Annotated[Path, typer.Argument(help="A table of molecules and their labels.")],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="The report to write.", show_default="NAME-report.html"
        ),
    ] = None,
    per_label: Annotated[
        int, typer.Option(min=1, max=48, help="How many molecules to draw for each label.")
    ] = 6,
    target: Targets = None,
    task: TaskOption = None,
    molecule_column: MoleculeColumn = None,
) -> None:
    """Write one HTML page on a data set: counts, molecules, associations and duplicates."""
    output = output or Path(f"{file.stem}-report.html")
    exploration = attar.explore(file, attar.Columns(target or (), task, molecule_column))
    tell(exploration.remarks)
    attar.write_exploration(exploration, output, per_label)
    summary = (
        f"Wrote {output}. Usable rows: {len(exploration.data.examples):,}. "
        f"Labels: {len(exploration.counts):,}. "
        f"Duplicated molecules: {len(exploration.duplicates):,}, "
        f"of which {len(exploration.conflicts):,} with conflicting labels."
    )
    console().print(plain(summary), soft_wrap=True)
