"""Structure diagrams for people to look at."""

import re

from rdkit.Chem.Draw import rdMolDraw2D

from attar.chemistry.structure import read_structure

# RDKit repeats these on every path; said once on the root, a drawing is a third of the size.
_INHERITED = re.compile(
    r" class='[^']*'|fill-rule:evenodd;|stroke-linecap:butt;|stroke-linejoin:miter;"
    r"|stroke-opacity:1;?|fill-opacity:1;?|<!--.*?-->"
)


def structure_svg(smiles: str, width: int = 240, height: int = 180) -> str:
    """An `<svg>` element with a transparent background, which can stand inside a page.

    Carbon skeletons take the colour of the surrounding text.
    """
    canvas = rdMolDraw2D.MolDraw2DSVG(width, height)
    options = canvas.drawOptions()
    options.clearBackground = False
    options.bondLineWidth = 1.5
    options.fixedBondLength = 28  # an upper bound, so that ethanol does not fill the frame
    options.updateAtomPalette({7: (0.2, 0.35, 0.9), 8: (0.85, 0.15, 0.15), 16: (0.7, 0.55, 0.0)})
    rdMolDraw2D.PrepareAndDrawMolecule(canvas, read_structure(smiles))
    canvas.FinishDrawing()
    drawn = canvas.GetDrawingText()
    shapes = drawn[drawn.index(">", drawn.index("<svg")) + 1 :]
    shapes = " ".join(_INHERITED.sub("", shapes).split()).replace("#000000", "currentColor")
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
        f"viewBox='0 0 {width} {height}' fill-rule='evenodd' role='img'>{shapes}"
    )
