"""`attar picture`: a molecule as the image model sees it."""

from pathlib import Path
from typing import Annotated

import typer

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
    import math

    from attar.chemistry.picture import Grid, draw, lay_flat
    from attar.materials.resolve import resolve_molecule
    from attar.reports.plots import save_channels

    layout = lay_flat(resolve_molecule(molecule))
    grid = Grid.holding(layout.radius, resolution) if extent is None else Grid(extent, resolution)
    save_channels(draw(layout, grid, math.radians(angle % 360)), grid, output)
    console().print(plain(f"Wrote {output}: {grid.side} × {grid.side} pixels a channel."))
