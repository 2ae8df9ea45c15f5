"""`attar picture`: a molecule as the image model sees it."""

from pathlib import Path
from typing import Annotated

import typer

import attar
from attar.cli.output import console, plain


def picture(
    molecule: Annotated[str, typer.Argument(help="A SMILES, InChI, name or CAS number.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .png, .svg or .pdf file.")],
    extent: Annotated[
        float | None,
        typer.Option(help="Å from the centre to the edge.", show_default="fits the molecule"),
    ] = None,
    resolution: Annotated[float, typer.Option(help="Å a pixel.")] = 0.5,
    angle: Annotated[int, typer.Option(help="Turn the molecule by this many degrees.")] = 0,
) -> None:
    """Save the four channels that an image model reads for one molecule."""
    grid = attar.save_picture(molecule, output, extent, resolution, angle)
    console().print(plain(f"Wrote {output}: {grid.side} × {grid.side} pixels a channel."))
