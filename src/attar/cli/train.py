"""`attar train`: a model from the user's own table."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import attar
from attar.cli.data_options import MoleculeColumn, Targets, TaskOption
from attar.cli.output import console, plain, print_json

_SCORING, _IMAGE = "Scoring", "For --model image"


def train(
    file: Annotated[Path, typer.Argument(help="A table of molecules and their labels.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")],
    model: Annotated[
        Literal["knn", "fingerprint", "graph", "image", "pretrained", "best"],
        typer.Option(help="The kind of model; pretrained starts from the shipped odour model."),
    ] = "best",
    target: Targets = None,
    task: TaskOption = None,
    molecule_column: MoleculeColumn = None,
    split: Annotated[
        Literal["random", "scaffold", "column", "none"] | None,
        typer.Option(
            help="How to hold molecules out.",
            show_default="the file's split column, else random",
            rich_help_panel=_SCORING,
        ),
    ] = None,
    split_column: Annotated[
        str | None,
        typer.Option(help="A column of train and test, or of 0 and 1.", rich_help_panel=_SCORING),
    ] = None,
    held_out: Annotated[
        float, typer.Option(help="The share to hold out.", rich_help_panel=_SCORING)
    ] = 0.2,
    refit: Annotated[
        bool | None,
        typer.Option(
            "--refit/--no-refit",
            help="After scoring, train again on every row.",
            show_default="yes, except with a split column",
            rich_help_panel=_SCORING,
        ),
    ] = None,
    seed: Annotated[int, typer.Option(help="Fixes the split and the training.")] = 0,
    epochs: Annotated[int | None, typer.Option(help="Passes over the data, for networks.")] = None,
    extent: Annotated[
        float | None,
        typer.Option(
            help="Å from the picture's centre to its edge.",
            show_default="fits the data",
            rich_help_panel=_IMAGE,
        ),
    ] = None,
    resolution: Annotated[float, typer.Option(help="Å a pixel.", rich_help_panel=_IMAGE)] = 0.5,
    rotate: Annotated[
        bool, typer.Option(help="Train and predict at many angles.", rich_help_panel=_IMAGE)
    ] = True,
    from_scratch: Annotated[
        bool,
        typer.Option("--from-scratch", help="Download no weights.", rich_help_panel=_IMAGE),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Train a model on your own molecules. After an interruption, the same command resumes."""
    image = attar.ImageSettings(extent, resolution, rotate, not from_scratch)
    settings = attar.Settings(model, split, held_out, refit, seed, epochs, image)
    columns = attar.Columns(target or (), task, molecule_column, split_column)
    trained = attar.train(file, output, settings, columns)  # its remarks are logged as they arise
    if as_json:
        print_json(trained.to_dict())
        return
    lines = [f"Wrote {output}: a {model} model of {trained.molecules:,} molecules."]
    lines += filter(None, [trained.summary])
    console().print(plain("\n".join(lines)), soft_wrap=True)
