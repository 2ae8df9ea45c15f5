"""`attar.read_recipe`, and a formula in any form that the library takes."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from attar.api.shelves import AnyShelf, as_shelf, is_saved
from attar.domain.material import Shelf
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark
from attar.formula.analysis import Analysis
from attar.formula.formula import Formula
from attar.formula.reading import (
    ReadFormula,
    formula_from_amounts,
    formulas_from_records,
    outermost,
    read_formulas,
)
from attar.notebook.book import Notebook
from attar.notebook.nesting import SavedLines
from attar.notebook.stored import with_stock_of
from attar.support.errors import AttarError
from attar.tables import Upload

Written = Path | str | Upload | Mapping[str, float] | Iterable[Mapping[str, object]]
AnyFormula = Written | Recipe | Formula | Analysis


class ReadRecipe(NamedTuple):
    """A recipe, and the guesses that were made in reading it."""

    recipe: Recipe
    remarks: tuple[Remark, ...]


def read_any(
    formula: AnyFormula,
    shelf: Shelf | None,
    *,
    neat: bool = False,
    notebook: Notebook | None = None,
) -> list[ReadFormula]:
    """The formulas in a file, a text, a saved name, a mapping, records or an earlier result.

    Only a file or a name turns to the user's notebook unasked: the other forms also come by HTTP.
    """
    if isinstance(formula, Formula | Analysis):
        formula = formula.recipe
    if isinstance(formula, Recipe):
        return [ReadFormula(formula.name, formula)]
    if isinstance(formula, str) and "\n" in formula:
        formula = Upload("pasted", formula.encode(errors="replace"))
    if isinstance(formula, Path | str):
        notebook = notebook or Notebook()
        if is_saved(formula, notebook.formulas.has):
            version = notebook.formulas.get(str(formula))
            return [ReadFormula(version.reference, with_stock_of(shelf, version.recipe))]
        formula = Path(formula)
    lines = SavedLines(notebook.formulas, shelf) if notebook and notebook.path.exists() else None
    stored = lines.recipe if lines else None
    if isinstance(formula, Path | Upload):
        formulas = read_formulas(formula, shelf, stored=stored, neat=neat)
    elif isinstance(formula, Mapping):
        formulas = [formula_from_amounts(formula, shelf, stored=stored, neat=neat)]
    else:
        formulas = formulas_from_records(formula, shelf, stored=stored, neat=neat)
    return [lines.with_remarks(read) for read in formulas] if lines else formulas


def read_one(
    formula: AnyFormula, shelf: AnyShelf, notebook: Notebook | None = None
) -> tuple[Recipe, ReadFormula]:
    """The recipe of a `formula` that is one formula beside its accords, and all that was read."""
    formulas = read_any(formula, None if shelf is None else as_shelf(shelf), notebook=notebook)
    first, *others = outermost(formulas)
    if others:
        is_file = isinstance(formula, Path | str) and "\n" not in str(formula)
        source = Path(str(formula)).name if is_file else "That"
        raise AttarError(
            f"{source} holds {len(others) + 1} formulas, where one is needed. "
            "`attar notebook save` keeps each under its own name."
        )
    if first.recipe is None:
        raise AttarError(first.error)
    return first.recipe, first


def read_recipe(
    formula: AnyFormula, shelf: AnyShelf = None, *, notebook: Notebook | None = None
) -> ReadRecipe:
    """One formula as a `Recipe`: `read_recipe("rose.csv").recipe`, or `read_recipe("Rose@2")`.

    `formula` is a file, a name in the notebook, or anything else that `blend` takes. Its lines may
    name bottles of `shelf`. A file's lines may name saved formulas; those of a mapping or of
    records may only if the `notebook` is given.
    """
    recipe, read = read_one(formula, shelf, notebook)
    return ReadRecipe(recipe, read.remarks)
