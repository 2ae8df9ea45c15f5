"""`attar.save`, `attar.differences` and `attar.pour`: the notebook's work on any formula."""

import statistics
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from attar.api.formulas import AnyFormula, read_any, read_one
from attar.api.shelves import AnyShelf, as_shelf, standards_and_model
from attar.domain.edits import scale
from attar.domain.options import Weight
from attar.domain.product import asked_product
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark
from attar.formula.analysis import Analysis
from attar.formula.formula import predict_formula
from attar.formula.reading import ReadFormula
from attar.formula.weighing import for_batch, read_grams, scale_for
from attar.notebook import comparison
from attar.notebook.book import Notebook
from attar.notebook.comparison import Differences, line_changes
from attar.notebook.formulas import Version
from attar.notebook.names import split_version
from attar.notebook.pouring import Pouring, pouring_of
from attar.support.errors import AttarError

_SAME_PLAN = 0.1  # a sheet's rounding moves a dose by up to a twentieth


class Saved(NamedTuple):
    """The `versions` that were added, with the guesses made in reading them and any dangers."""

    versions: tuple[Version, ...]
    remarks: tuple[Remark, ...]


def save(
    formula: AnyFormula,
    name: str | None = None,
    shelf: AnyShelf = None,
    *,
    comment: str = "",
    typed: bool = True,
    notebook: Notebook | None = None,
) -> Saved:
    """Keep a `formula` as a new version of `name`: `save("rose.csv", "Rose").versions[0]`.

    `formula` and `shelf` are as for `blend`. Without a `name`, each formula of a file is kept under
    its own; with one, they become its versions in order. If any cannot be read, none is saved. What
    was `typed` counts among the user's habits; a search's result and a copy never do.
    """
    notebook = notebook or Notebook()
    formulas = read_any(formula, None if shelf is None else as_shelf(shelf), notebook=notebook)
    is_found = isinstance(formula, Analysis) and (formula.score is not None or not typed)
    is_in_grams = isinstance(formula, Analysis) and formula.weighed_for is not None
    is_copy = "@" in formulas[0].id and notebook.formulas.has(formulas[0].id)
    recipes = []
    for read in formulas:
        if read.recipe is None:
            raise AttarError(read.error)
        recipes.append(scale(read.recipe, 100) if is_found and not is_in_grams else read.recipe)
    with notebook.together():
        versions = tuple(
            notebook.formulas.save(
                (split_version(read.id)[0] if is_copy else read.id) if name is None else name,
                recipe,
                comment or (read.id if is_copy or (name and len(formulas) > 1) else ""),
                typed=typed and not (is_found or is_copy),
            )
            for read, recipe in zip(formulas, recipes, strict=True)
        )
    sources: tuple[ReadFormula | Version, ...] = (*formulas, *versions)
    return Saved(versions, tuple(dict.fromkeys(x for each in sources for x in each.remarks)))


def differences(
    first: AnyFormula,
    second: AnyFormula,
    shelf: AnyShelf = None,
    *,
    notebook: Notebook | None = None,
) -> Differences:
    """What changed, line by line and by predicted smell: `differences("Rose@1", "Rose@2")`.

    The formulas, `shelf` and `notebook` are as for `read_recipe`.
    """
    standards, model = standards_and_model(shelf, None, None, None)
    both = (read_one(formula, shelf, notebook) for formula in (first, second))
    return comparison.differences(
        *(
            Analysis(predict_formula(recipe, model), standards, input_remarks=read.remarks)
            for recipe, read in both
        )
    )


def _batch_grams(recipe: Recipe, poured: Recipe | Mapping[str | int, float]) -> float:
    """The batch that was being made, judged by the middling line, if every line was weighed."""
    changes = line_changes(recipe, poured) if isinstance(poured, Recipe) else ()
    if isinstance(poured, Recipe) and all(line.after for line in changes if line.before):
        return poured.total * statistics.median_low(x.after / x.before for x in changes if x.before)
    raise AttarError("Say how much you set out to make, as in --batch 10g.")


def _check_plan(recipe: Recipe, plan: Recipe) -> None:
    """Refuse the record of another formula. Dilutions made for the scale weaken all lines alike."""
    solvents = {
        line.name
        for x in (recipe, plan)
        for line in x.portions()
        if line.material.kind == "solvent"
    }
    lines = [
        x for x in line_changes(recipe, plan) if x.name not in solvents and (x.before or x.after)
    ]
    ratios = [line.after / line.before if line.before else 0.0 for line in lines]
    if ratios and min(ratios) < (1 - _SAME_PLAN) ** 2 * max(ratios):
        raise AttarError(
            f"The planned amounts are not those of {recipe.name}. Save them as a version first."
        )


def pour(
    formula: AnyFormula,
    poured: AnyFormula | Mapping[str | int, Weight] | None = None,
    shelf: AnyShelf = None,
    *,
    batch: Weight | None = None,
    resolution: Weight = 0.001,
    use: str | None = None,
    strength: float | None = None,
    notebook: Notebook | None = None,
) -> Pouring:
    """Check what was poured against the plan: `pour("Rose", {"eugenol": 0.13}, batch="10g")`.

    The plan is the weighing sheet of `formula` for this `batch` and `resolution`. `poured` gives
    the weights of the lines that went otherwise, by name or position; or it is a file of grams.
    Where that file, or `formula` itself, has a `poured` column, its other amounts are the plan.
    Limits are checked for the product `use` at this `strength`, if given. Nothing is stored.
    """
    product = asked_product(use, strength)
    recipe, read = read_one(formula, shelf, notebook)
    remarks = read.remarks
    plan, weighed = read.planned, recipe if read.planned else dict[str | int, float]()
    if isinstance(poured, Mapping):
        weighed = {line: read_grams(weight) for line, weight in poured.items()}
    elif poured is not None:
        weighed, record = read_one(poured, shelf, notebook)
        remarks += record.remarks
        if record.planned:
            _check_plan(plan or recipe, plan := record.planned)
    if plan is None:
        step = read_grams(resolution)
        grams = (
            round(_batch_grams(recipe, weighed) / step) * step if batch is None and step else batch
        )
        plan = for_batch(recipe, scale_for(grams or 0, resolution))
    pouring = pouring_of(plan, weighed, read_grams(resolution), product)
    # The pouring names its own slips, by the steps of the scale.
    guesses = dict.fromkeys(x for x in remarks if x.code not in ("overpoured", "unplanned"))
    return replace(pouring, formula=read.planned or recipe, input_remarks=tuple(guesses))
