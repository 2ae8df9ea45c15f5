"""A structure diagram with a weight painted on each atom."""

from collections.abc import Sequence

import numpy as np
from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D

_RAISES, _LOWERS = (1.0, 0.55, 0.1), (0.25, 0.55, 1.0)
# Colours are relative to the largest weight or to this, so that noise is not painted as a cause.
_SMALLEST_SCALE = 0.05


def _draw(
    canvas: rdMolDraw2D.MolDraw2D, molecule: Chem.Mol, weights: Sequence[float], legend: str
) -> None:
    scale = max(*map(abs, weights), _SMALLEST_SCALE)
    colours = {}
    for atom, weight in enumerate(weights):
        # Opaque tints, since overlapping transparent discs would look like larger weights.
        full = np.array(_RAISES if weight > 0 else _LOWERS)
        colours[atom] = tuple((1 + abs(weight) / scale * (full - 1)).tolist())
    options = canvas.drawOptions()
    options.useBWAtomPalette()
    options.atomHighlightsAreCircles = True
    options.highlightRadius = 0.45
    options.padding = 0.08
    options.fixedBondLength = canvas.Width() / 9  # an upper bound
    rdMolDraw2D.PrepareAndDrawMolecule(
        canvas,
        molecule,
        legend=legend,
        highlightAtoms=list(colours),
        highlightBonds=[],
        highlightAtomColors=colours,
    )
    canvas.FinishDrawing()


def weights_svg(
    molecule: Chem.Mol, weights: Sequence[float], width: int, height: int, legend: str = ""
) -> str:
    """An `<svg>` element on white, which can stand inside a page or be saved as a file."""
    canvas = rdMolDraw2D.MolDraw2DSVG(width, height)
    _draw(canvas, molecule, weights, legend)
    drawn = canvas.GetDrawingText()
    shapes = drawn[drawn.index(">", drawn.index("<svg")) + 1 :]
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
        f"viewBox='0 0 {width} {height}' role='img'>{shapes}"
    )


def weights_png(
    molecule: Chem.Mol, weights: Sequence[float], width: int, height: int, legend: str = ""
) -> bytes:
    """The same picture as a PNG file."""
    canvas = rdMolDraw2D.MolDraw2DCairo(width, height)
    _draw(canvas, molecule, weights, legend)
    return bytes(canvas.GetDrawingText())
