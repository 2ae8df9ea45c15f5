"""`attar.compare`."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attar.api.blending import blend
from attar.api.formulas import AnyFormula, read_recipe
from attar.api.shelves import AnyShelf, as_shelf
from attar.domain.remark import info
from attar.formula.analysis import Analysis
from attar.formula.comparison import Comparison, compare_formulas
from attar.notebook.book import Notebook
from attar.support.errors import AttarError

if TYPE_CHECKING:
    from rdkit import Chem

_FILE_OR_VERSION = re.compile(r"\n|\.[a-z]{2,7}$|@\d+$", re.IGNORECASE)


def _names_a_formula(text: str) -> bool:
    # Unlike `Path.is_file`, this takes a SMILES that is too long for a file's name.
    is_file = os.path.isfile(text)  # noqa: PTH113
    return is_file or bool(_FILE_OR_VERSION.search(text)) or Notebook().formulas.has(text)


def _analysis(given: Any, shelf: AnyShelf, model: Path | str | None) -> Analysis:
    if hasattr(given, "GetAtoms"):
        from attar.screening.inputs import as_text

        given = as_text(given)
    is_material = isinstance(given, str) and not _names_a_formula(given)
    try:
        recipe, remarks = read_recipe({given: 1} if is_material else given, shelf)
        (analysis,) = blend(recipe, shelf, model=model)
    except AttarError as error:
        if not is_material:
            raise
        problem = f"{given[:80]!r} is no file, no name in the notebook and no usable material."
        raise AttarError(f"{problem} {error}") from None
    assert isinstance(analysis, Analysis)
    if is_material and (material := analysis.formula.materials[0]).kind == "base":
        message = f"No formula is saved as {given!r}, so it was read as a bought base."
        remarks = (*remarks, info("read_as_material", message, name=material.name))
    name = recipe.name or (Path(given).name if isinstance(given, Path) else "")
    named = replace(recipe, name=given if isinstance(given, str) and "\n" not in given else name)
    formula = replace(analysis.formula, recipe=named)
    return replace(analysis, formula=formula, input_remarks=(*remarks, *analysis.input_remarks))


def compare(
    first: "AnyFormula | Chem.Mol",
    second: "AnyFormula | Chem.Mol",
    shelf: AnyShelf = None,
    *,
    model: Path | str | None = None,
) -> Comparison:
    """How different two smells are predicted to be: a `distance` from 0 (the same) to 1.

    Each is a formula in any form that `blend` takes, or one material: a name, a CAS number, a
    SMILES or an RDKit molecule. `shelf` and `model` are as for `blend`.

    >>> compare("geraniol", "citronellol").distance < compare("geraniol", "guaiacol").distance
    True
    """
    shelf = as_shelf(shelf) if isinstance(shelf, Path | str) else shelf
    analyses = [_analysis(given, shelf, model) for given in (first, second)]
    remarks = [
        remark
        for analysis in analyses
        for remark in analysis.remarks
        if remark in analysis.input_remarks
        or remark.code == "unfamiliar"
        or remark.severity == "danger"
    ]
    return compare_formulas(analyses[0].formula, analyses[1].formula, (*dict.fromkeys(remarks),))
