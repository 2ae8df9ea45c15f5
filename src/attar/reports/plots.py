"""Charts, as PNG images that a page carries within itself."""

import base64
import io
import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure

from attar.chemistry.picture import CHANNELS, RESOLUTION, Grid, draw, lay_flat
from attar.materials.resolve import resolve_molecule
from attar.support.errors import AttarError
from attar.support.files import atomic_write
from attar.support.numeric import Floats, Indices

_INK = "#2f6f8f"
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a label may hold a dollar sign
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


@contextmanager
def _figure(width: float, height: float) -> Iterator[Figure]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a label in a script that the font lacks
        yield Figure((width, height), dpi=110, layout="constrained")


def _data_url(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="png", metadata={"Software": None})
    return "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()


def heat_map(
    matrix: Floats | Indices, labels: Sequence[str], rows: str, columns: str, unit: str
) -> str:
    """A square table of colours. Their scale is a square root, which shows the small values."""
    side = min(3 + 0.22 * len(labels), 7 + 0.05 * len(labels))
    with _figure(side + 1, side) as figure:
        axes = figure.add_subplot()
        scale = PowerNorm(0.5, 0, max(float(matrix.max()), 1e-9))
        image = axes.imshow(matrix, cmap="YlGnBu", norm=scale, interpolation="nearest")
        names, size = [label[:24] for label in labels], min(9, 700 / len(labels))
        axes.set_xticks(range(len(names)), names, rotation=90, fontsize=size)
        axes.set_yticks(range(len(names)), names, fontsize=size)
        axes.set(xlabel=columns, ylabel=rows)
        figure.colorbar(image, label=unit, shrink=0.6)
        return _data_url(figure)


def histogram(values: Floats, label: str) -> str:
    """The spread of one numeric column."""
    with _figure(4.6, 3) as figure:
        axes = figure.add_subplot(xlabel=label[:60], ylabel="molecules")
        axes.hist(values, bins=int(np.clip(np.sqrt(len(values)), 5, 40)), color=_INK)
        return _data_url(figure)


def parity(truth: Floats, predicted: Floats, label: str) -> str:
    """Predictions against true values."""
    with _figure(4.2, 4) as figure:
        axes = figure.add_subplot(xlabel=f"true {label[:40]}", ylabel=f"predicted {label[:40]}")
        axes.axline((truth[0], truth[0]), slope=1, color="0.7", linewidth=1)
        axes.scatter(truth, predicted, 14, _INK, alpha=0.6, linewidths=0)
        return _data_url(figure)


def save_picture(
    molecule: str,
    path: Path | str,
    extent: float | None = None,
    resolution: float = RESOLUTION,
    degrees: int = 0,
) -> Grid:
    """Save the four channels that an image model reads for a molecule, turned by `degrees`.

    The picture reaches `extent` Å from its centre, or as far as the molecule needs, in pixels of
    `resolution` Å. Example: `save_picture("vanillin", "vanillin.png").side`
    """
    layout = lay_flat(resolve_molecule(molecule))
    grid = Grid.holding(layout.radius, resolution) if extent is None else Grid(extent, resolution)
    picture = draw(layout, grid, math.radians(degrees % 360))
    if (path := Path(path)).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise AttarError(f"Cannot write {path}: end its name with .png, .svg or .pdf.")
    reach = grid.side * grid.resolution / 2
    with _figure(13, 3.1) as figure, atomic_write(path) as scratch:
        for axes, name, plane in zip(figure.subplots(1, 4), CHANNELS, picture, strict=True):
            top = max(float(np.abs(plane).max()), 1e-3)
            signed = name == CHANNELS[-1]
            image = axes.imshow(
                np.ma.masked_equal(plane, 0),
                cmap="coolwarm_r" if signed else "plasma",
                vmin=-top if signed else None,
                vmax=top if signed else None,
                origin="lower",
                extent=(-reach, reach, -reach, reach),
                interpolation="nearest",
            )
            axes.set(title=name, xlabel="Å", facecolor="#14171c")
            figure.colorbar(image, shrink=0.8)
        figure.savefig(scratch)
    return grid
