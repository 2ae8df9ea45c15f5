"""The options that say how to read a table of labelled molecules."""

from typing import Annotated, Literal

import typer

_PANEL = "Reading the file"

Targets = Annotated[
    list[str] | None,
    typer.Option("--target", help="A column to predict; repeat for more.", rich_help_panel=_PANEL),
]
TaskOption = Annotated[
    Literal["sentences", "labels", "classes", "numbers"] | None,
    typer.Option(help="What the targets are, if their cells mislead.", rich_help_panel=_PANEL),
]
MoleculeColumn = Annotated[
    str | None,
    typer.Option(help="The column of SMILES, InChI, names or CAS numbers.", rich_help_panel=_PANEL),
]
