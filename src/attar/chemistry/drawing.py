"""Structure diagrams for people to look at, plain or with a weight painted on each atom."""

import re
from collections.abc import Sequence

import numpy as np
from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D

from attar.chemistry.structure import read_structure

# RDKit repeats these on every path; said once on the root, a drawing is a third of the size.
_INHERITED = re.compile(
    r" class='[^']*'|fill-rule:evenodd;|stroke-linecap:butt;|stroke-linejoin:miter;"
    r"|stroke-opacity:1;?|fill-opacity:1;?|<!--.*?-->"
)
_RAISES, _LOWERS = (1.0, 0.55, 0.1), (0.25, 0.55, 1.0)
# Colours are relative to the largest weight or to this, so that noise is not painted as a cause.
_SMALLEST_SCALE = 0.05


def _svg_element(canvas: rdMolDraw2D.MolDraw2DSVG) -> str:
    """A finished canvas as an `<svg>` element, which can stand inside a page or in a file."""
    drawn, width, height = canvas.GetDrawingText(), canvas.Width(), canvas.Height()
    shapes = " ".join(
        _INHERITED.sub("", drawn[drawn.index(">", drawn.index("<svg")) + 1 :]).split()
    )
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
        f"viewBox='0 0 {width} {height}' fill-rule='evenodd' role='img'>{shapes}"
    )


def structure_svg(smiles: str, width: int = 240, height: int = 180) -> str:
    """An `<svg>` with no background, whose carbon skeleton takes the surrounding text's colour."""
    canvas = rdMolDraw2D.MolDraw2DSVG(width, height)
    options = canvas.drawOptions()
    options.clearBackground = False
    options.bondLineWidth = 1.5
    options.fixedBondLength = 28  # an upper bound, so that ethanol does not fill the frame
    options.updateAtomPalette({7: (0.2, 0.35, 0.9), 8: (0.85, 0.15, 0.15), 16: (0.7, 0.55, 0.0)})
    rdMolDraw2D.PrepareAndDrawMolecule(canvas, read_structure(smiles))
    canvas.FinishDrawing()
    return _svg_element(canvas).replace("#000000", "currentColor")


def draw_weights(
    molecule: Chem.Mol,
    weights: Sequence[float],
    pixels: tuple[int, int],
    legend: str = "",
    as_png: bool = False,
) -> bytes:
    """An SVG or a PNG on white, with positive atoms in orange and negative ones in blue."""
    scale = max(*map(abs, weights), _SMALLEST_SCALE)
    colours = {}
    for atom, weight in enumerate(weights):
        # Opaque tints, since overlapping transparent discs would look like larger weights.
        full = np.array(_RAISES if weight > 0 else _LOWERS)
        colours[atom] = tuple((1 + abs(weight) / scale * (full - 1)).tolist())
    canvas = (rdMolDraw2D.MolDraw2DCairo if as_png else rdMolDraw2D.MolDraw2DSVG)(*pixels)
    options = canvas.drawOptions()
    options.useBWAtomPalette()
    options.atomHighlightsAreCircles = True
    options.highlightRadius = 0.45
    options.padding = 0.08
    options.fixedBondLength = canvas.Width() / 9  # an upper bound
    rdMolDraw2D.PrepareAndDrawMolecule(
        canvas, molecule, legend, list(colours), highlightBonds=[], highlightAtomColors=colours
    )
    canvas.FinishDrawing()
    return bytes(canvas.GetDrawingText()) if as_png else _svg_element(canvas).encode()
