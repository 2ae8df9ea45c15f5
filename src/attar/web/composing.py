"""Routes for briefs and formulas."""

from typing import Any, NamedTuple

from fastapi import APIRouter
from fastapi.responses import Response

import attar
from attar.api.serving import MAX_BRIEF_CHARACTERS, MAX_LEADS, MAX_MATERIALS
from attar.api.workbench import alerts_by_line
from attar.web.asked import analysis_of, brief_of, recipe_of
from attar.web.guard import StrictRoute
from attar.web.requests import (
    BlendRequest,
    ComposeRequest,
    Dose,
    EditRequest,
    FindRequest,
    ParseRequest,
    SheetFileRequest,
    SheetRequest,
)
from attar.web.responses import DOWNLOAD, answer, download, shape_of
from attar.web.shelves import prepared
from attar.web.vocabulary import COLOUR_FAMILIES, TYPICAL_PRODUCTS

router = APIRouter(route_class=StrictRoute, tags=["Composing"])


class Weighing(NamedTuple):
    """A sheet, the decimals of a gram that its scale shows, and its limits as it is weighed.

    `alerts` are each line's bans and broken limits, and `plan` is the sheet as a recipe in grams.
    """

    sheet: attar.Sheet
    decimals: int
    limits: attar.UseLimits
    alerts: list[tuple[str, ...]]
    plan: dict[str, Any]


class Vocabulary(NamedTuple):
    """The descriptors under the families that colour them, and each category's typical products."""

    families: dict[str, list[str]] = COLOUR_FAMILIES
    categories: dict[str, str] = TYPICAL_PRODUCTS
    max_leads: int = MAX_LEADS
    max_materials: int = MAX_MATERIALS
    max_brief_characters: int = MAX_BRIEF_CHARACTERS
    caution: str = attar.CAUTION


@router.post("/compose", response_model=shape_of(attar.Compositions))
def compose(request: ComposeRequest) -> Response:
    """Accords or perfumes for a brief, each another idea: what `attar compose --json` prints."""
    options = request.model_dump(exclude={"shelf", *ParseRequest.model_fields})
    return answer(attar.compose(brief_of(request), prepared(request.shelf), **options))


@router.post("/find", response_model=shape_of(attar.Findings))
def find(request: FindRequest) -> Response:
    """Formulas for a smell, best first: what `attar find --json` prints."""
    options = request.model_dump(exclude={"shelf", *ParseRequest.model_fields})
    return answer(attar.find(brief_of(request), prepared(request.shelf), **options))


@router.post("/parse", response_model=shape_of(attar.Brief))
def parse(request: ParseRequest) -> Response:
    """How a text is read: what `attar parse --json` prints."""
    return answer(brief_of(request))


@router.post("/blend", response_model=shape_of(attar.Analysis))
def blend(request: BlendRequest) -> Response:
    """Your own formula's predicted smell, its change over time and its use limits."""
    return answer(analysis_of(request))


@router.post("/edit")
def edit(request: EditRequest) -> list[Dose]:
    """A formula's lines after one edit. Pinned doses never move."""
    recipe, palette, given = recipe_of(request), prepared(request.shelf), request.required
    match request.edit:
        case "set":
            recipe = attar.set_percent(recipe, given("line"), given("percent"))
        case "pin" | "unpin":
            recipe = attar.pin(recipe, given("line"), pinned=request.edit == "pin")
        case "add":
            recipe = attar.add(recipe, given("material"), palette, percent=request.percent)
        case "swap":
            recipe = attar.swap(recipe, given("line"), given("material"), palette)
        case "remove":
            recipe = attar.remove(recipe, given("line"))
        case "scale":
            recipe = attar.scale(recipe, given("total"))
        case "rebalance":
            limits = request.model_dump(include={"use", "strength"})
            recipe = attar.rebalance(recipe, brief_of(request), palette, **limits)
    return [
        Dose.model_construct(
            material=line.name,
            amount=line.amount,
            dilution=line.bottle.dilution,
            pinned=line.pinned,
        )
        for line in recipe.portions()
    ]


def _sheet(request: SheetRequest) -> attar.Sheet:
    analysis = analysis_of(request, use=request.use, strength=request.strength)
    return analysis.sheet(request.batch, request.resolution)


@router.post("/sheet", response_model=shape_of(Weighing))
def sheet(request: SheetRequest) -> Response:
    """A formula as grams of real bottles, with any dilution that must be made first."""
    weighed = _sheet(request)
    plan = weighed.formula.recipe
    alerts = alerts_by_line(plan, weighed.product, weighed.standards)
    return answer(Weighing(weighed, weighed.decimals, weighed.limits, alerts, plan.to_dict()))


@router.post("/sheet/file", **DOWNLOAD)
def sheet_file(request: SheetFileRequest) -> Response:
    """The weighing sheet as a file."""
    name = f"weighing-sheet.{request.format}"
    return download(name, _sheet(request).as_bytes(name, request.title))


@router.get("/vocabulary", response_model=shape_of(Vocabulary))
def vocabulary() -> Response:
    """The descriptors and IFRA's categories."""
    return answer(Vocabulary())
