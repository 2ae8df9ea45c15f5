"""The page's routes for a formula that is being worked on. Each takes and gives whole recipes."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from pydantic import Field

import attar
from attar.api import workbench
from attar.api.adjusting import remember_verdicts
from attar.api.serving import MAX_LINES
from attar.web.asked import brief_of, read_doses
from attar.web.guard import StrictRoute
from attar.web.requests import (
    Amount,
    Grams,
    LimitFields,
    MarkedDose,
    Name,
    OnShelf,
    ParseRequest,
    Percent,
    WholeRecipe,
)
from attar.web.responses import answer
from attar.web.shelves import own_notebook, prepared, users_shelf
from attar.web.shelving import FileName

router = APIRouter(route_class=StrictRoute, prefix="/recipe", include_in_schema=False)

_OF_ONE_LINE_ALONE = ("weaker_from_shelf", "bottle_assumed")


class ReadRequest(OnShelf):
    text: str = Field("", max_length=500_000)
    neat: bool = False
    lines: list[MarkedDose] = Field([], max_length=MAX_LINES)
    total: Grams | None = None


class RecipeRequest(LimitFields, OnShelf):
    recipe: WholeRecipe


class LineEditRequest(RecipeRequest, ParseRequest):
    edit: Literal["set", "pin", "unpin", "add", "swap", "dilute", "remove", "scale", "rebalance"]
    keep_total: bool = True
    line: int = -1
    material: Name = "?"
    amount: Amount | None = None
    as_far_as_it_fits: bool = False
    dilution: Percent = 100
    solvent: Name | None = None
    keep_dose: bool = True
    total: Amount = 100


class WishRequest(RecipeRequest):
    text: str
    keep_total: bool = True


class PourRequest(LimitFields, OnShelf):
    plan: WholeRecipe
    poured: list[Amount | None]
    resolution: Grams


class PairRequest(OnShelf):
    first: WholeRecipe
    second: WholeRecipe


class Opened(NamedTuple):
    """A formula that was read, or the `problem` with it."""

    name: str
    recipe: attar.Recipe | None
    remarks: tuple[attar.Remark, ...]
    problem: str = ""


def _opened(source: attar.Upload, shelf: attar.Shelf | None, neat: bool) -> Response:
    formulas = workbench.read_any(source, shelf, neat=neat, notebook=own_notebook())
    if not any(read.recipe for read in formulas):
        raise attar.AttarError(formulas[0].error)
    return answer([Opened(read.id, read.recipe, read.remarks, read.error) for read in formulas])


@router.post("/read")
def read(request: ReadRequest) -> Response:
    """The formulas in a pasted `text`, or the one in some `lines`, scaled to any `total`."""
    shelf = users_shelf(request.shelf)
    if not request.lines:
        return _opened(attar.Upload("pasted", request.text.encode()), shelf, request.neat)
    recipe, remarks = read_doses(request.lines, shelf)
    return answer([Opened("", attar.scale(recipe, request.total or recipe.total), remarks)])


@router.post("/upload")
async def upload(request: Request, name: FileName, neat: bool = False) -> Response:
    """The formulas in a file, sent as the raw body."""
    source = attar.Upload(name, await request.body())
    return await run_in_threadpool(lambda: _opened(source, users_shelf(None), neat))


def _new_line(request: LineEditRequest) -> tuple[attar.Portion | attar.Premix, list[attar.Remark]]:
    written = {request.material: 1 if request.amount is None else request.amount}
    recipe, remarks = attar.read_recipe(
        written, users_shelf(request.shelf), notebook=own_notebook()
    )
    return recipe.lines[0], [remark for remark in remarks if remark.code not in _OF_ONE_LINE_ALONE]


@router.post("/edit")
def edit(request: LineEditRequest) -> Response:
    """The recipe after one edit, and any guesses that were made in reading a new line."""
    recipe, at, keep = request.recipe, request.line, request.keep_total
    remarks: list[attar.Remark] = []
    match request.edit:
        case "set":
            amount, clamp = request.amount or 0, request.as_far_as_it_fits
            recipe = workbench.set_amount(recipe, at, amount, keep_total=keep, clamp=clamp)
        case "pin" | "unpin":
            recipe = attar.pin(recipe, at, pinned=request.edit == "pin")
        case "add":
            (new, remarks), usual = _new_line(request), request.amount is None
            palette = prepared(request.shelf)
            recipe = workbench.add_line(recipe, new, palette, keep_total=keep, usual=usual)
        case "swap":
            new, remarks = _new_line(request)
            recipe = workbench.swap_line(recipe, at, new, prepared(request.shelf), keep_total=keep)
        case "dilute":
            bottle, dose = (request.dilution, request.solvent), request.keep_dose
            recipe = workbench.dilute_line(recipe, at, *bottle, keep_total=keep, keep_dose=dose)
        case "remove":
            recipe = workbench.remove_line(recipe, at, keep_total=keep)
        case "scale":
            recipe = attar.scale(recipe, request.total)
        case "rebalance":
            limits = request.model_dump(include={"use", "strength"})
            recipe = attar.rebalance(recipe, brief_of(request), prepared(request.shelf), **limits)
    return answer({"recipe": recipe, "remarks": remarks})


@router.post("/worksheet")
def worksheet(request: RecipeRequest) -> Response:
    """The recipe's analysis, with what is predicted and checked of each line."""
    if not any(x.amount and x.material.has_known_smell for x in request.recipe.portions()):
        return answer(workbench.Worksheet())
    product = workbench.asked_product(request.use, request.strength)
    return answer(workbench.worksheet_of(prepared(request.shelf).analyse(request.recipe, product)))


@router.post("/adjust")
def adjust(request: WishRequest) -> Response:
    """The next trials, each with its recipe. A product that the text names outranks `use`."""
    recipe, named = request.recipe, attar.parse(request.text, strict=False).target.product
    limits: Any = {} if named else {"use": request.use or "none", "strength": request.strength}
    found = attar.adjust(recipe, request.text, prepared(request.shelf), **limits)
    notebook = own_notebook()
    learned = remember_verdicts(recipe, request.text, notebook) if notebook else ()
    # The standing product is no wish of the user's, so it is not news that it is still met.
    standing = f"fit for {workbench.asked_product(request.use, request.strength)}"
    said = (x for x in found.remarks if (x.code, x.fields.get("wish")) != ("already_met", standing))
    trials = [
        {
            **{key: getattr(trial, key) for key in ("idea", "changes", "verdict")},
            "wishes": [x for x in trial.wishes if x.wish != standing or not x.met],
            "remarks": [remark for remark in trial.remarks if remark.severity != "info"],
            "recipe": attar.scale(trial.recipe, recipe.total)
            if request.keep_total
            else trial.recipe,
        }
        for trial in found.results
    ]
    return answer({"trials": trials, "product": named, "remarks": [*said, *learned]})


def pouring_of(request: PourRequest) -> attar.Pouring:
    """The plan beside what was poured. A line that is still to come counts as planned."""
    plan = request.plan
    if len(request.poured) != len(plan.lines):
        raise attar.AttarError("poured: give a weight, or null, for each line of the plan.")
    pairs = zip(plan.lines, request.poured, strict=True)
    lines = (line if grams is None else replace(line, amount=grams) for line, grams in pairs)
    return attar.Pouring(
        replace(plan, lines=tuple(lines)),
        tuple(line.amount for line in plan.lines),
        request.resolution,
        workbench.asked_product(request.use, request.strength),
    )


@router.post("/pour")
def pour(request: PourRequest) -> Response:
    """The slips so far, the limits as poured, and the plan that would restore the proportions."""
    pouring, standards = pouring_of(request), prepared(request.shelf).standards
    if not pouring.poured.total:
        raise attar.AttarError("Nothing has been poured.")
    alerts = workbench.alerts_by_line(pouring.poured, pouring.product, standards)
    return answer({"pouring": pouring, "rescaled": pouring.rescaled().poured, "alerts": alerts})


@router.post("/differences")
def differences(request: PairRequest) -> Response:
    """Two recipes line by line, and each one's predictions on the same rows."""
    palette, recipes = prepared(request.shelf), (request.first, request.second)
    analyses = [palette.analyse(recipe) for recipe in recipes]
    timelines = workbench.matched_timelines(*(analysis.timeline for analysis in analyses))
    sides = [
        {"profile": analysis.profile, "limits": analysis.limits, "timeline": timeline}
        for analysis, timeline in zip(analyses, timelines, strict=True)
    ]
    changes, likeness = attar.differences(*recipes, palette), attar.compare(*recipes).verdict
    return answer({"differences": changes, "likeness": likeness, "sides": sides})


@router.post("/remedy")
def remedy(request: RecipeRequest) -> Response:
    """The recipe with the smallest cuts that bring a product within its limits."""
    shelf = users_shelf(request.shelf)
    made = attar.product(request.recipe, request.use or "", request.strength, shelf=shelf)
    return answer(
        attar.scale(made.remedy.recipe, made.recipe.total) if made.remedy else made.recipe
    )
