"""`attar.embed`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from attar.api.blending import blend
from attar.api.shelves import AnyShelf
from attar.domain.recipe import Recipe
from attar.formula.analysis import Analysis, Unreadable
from attar.formula.formula import Formula
from attar.models.loading import load_model
from attar.screening.embeddings import Embeddings, embed_formula, embed_molecules
from attar.screening.inputs import Inputs, read_inputs
from attar.screening.rows import embedding_width
from attar.support.errors import AttarError

_FORMULA = Recipe | Formula | Analysis | Unreadable | Mapping | Path


def _is_formulas(given: Any) -> bool:
    if not isinstance(given, list | tuple):
        return isinstance(given, _FORMULA)
    kinds = {isinstance(item, _FORMULA) for item in given}
    if len(kinds) > 1:
        raise AttarError('Give molecules or formulas, not both. {"vanillin": 1} is a formula.')
    return True in kinds


def _blends(formula: Any, shelf: AnyShelf) -> list[Analysis | Unreadable]:
    if isinstance(formula, Analysis | Unreadable):
        return [formula]
    try:
        return blend(formula, shelf)
    except AttarError as error:
        return [Unreadable(str(formula) if isinstance(formula, str | Path) else "", str(error))]


def embed_formulas(
    formulas: Iterable[Any], model: str | Path = "default", *, shelf: AnyShelf = None
) -> Embeddings:
    """`embed`, where a text is a file or a name in the notebook: `embed_formulas(["Rose@2"])`."""
    listed = [formulas] if isinstance(formulas, str | _FORMULA) else formulas
    blends = [read for formula in listed for read in _blends(formula, shelf)]
    values = np.full((len(blends), embedding_width(load_model(model))), np.nan, np.float32)
    remarks = [remark for read in blends for remark in read.remarks]
    for row, read in zip(values, blends, strict=True):
        if isinstance(read, Analysis):
            row[:], own = embed_formula(read.formula, model)
            remarks += own
    names = [read.id for read in blends]
    inputs = Inputs(names, {"formula": list(names)})
    return Embeddings(values, [read.status for read in blends], inputs, (*dict.fromkeys(remarks),))


def embed(
    given: Any, model: str | Path = "default", *, column: str | None = None, shelf: AnyShelf = None
) -> Embeddings:
    """A row of numbers for each molecule or formula, close together for those that smell alike.

    `given` is molecules, as for `predict`, or one or more formulas: a `Recipe`, an `Analysis`, a
    mapping of names to amounts, or the `Path` of a formula file. `model` is "default", "fast" or
    "ensemble". `column` names a frame's molecules, and `shelf` has bottles that formulas may name.

    >>> embed(["vanillin", "C1CC("])
    Embeddings(2 rows of 256 numbers, 1 refused)
    """
    if _is_formulas(given):
        return embed_formulas(given, model, shelf=shelf)
    return embed_molecules(read_inputs(given, column), model)
