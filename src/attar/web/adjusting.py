"""Routes for the next trial of a formula, and for the next bottles."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import Field

import attar
from attar.web.asked import recipe_of
from attar.web.guard import StrictRoute
from attar.web.requests import BlendRequest, Names, Records, option_fields
from attar.web.responses import answer, shape_of
from attar.web.shelves import prepared, shelf_of, users_shelf

router = APIRouter(route_class=StrictRoute, tags=["Adjusting"])

AdjustFields: Any = option_fields(attar.AdjustOptions)
BuyFields: Any = option_fields(attar.BuyOptions)  # type: ignore[arg-type]


class AdjustRequest(AdjustFields, BlendRequest):
    text: str = ""
    """The changes in words, such as "less sweet, more lift"."""


class ScoreRequest(BlendRequest):
    text: str
    """The brief to score the formula against."""


class BuyRequest(BuyFields):
    briefs: Names = Field([])
    """Smells to make. With none, the shelf's range is widened."""
    shelf: Records | None = None
    """Your inventory: an object a row, keyed by column headers. Null is no bottles at all."""
    supplier: Records | None = None
    """A list to buy from, in the same form. Null is the materials table."""


@router.post("/adjust", response_model=shape_of(attar.Adjustments))
def adjust(request: AdjustRequest) -> Response:
    """The next trials of a formula: what `attar adjust --json` prints."""
    options = request.model_dump(exclude={"shelf", "lines", "recipe", "text"})
    return answer(
        attar.adjust(recipe_of(request), request.text, prepared(request.shelf), **options)
    )


@router.post("/score", response_model=shape_of(attar.Analysis))
def score(request: ScoreRequest) -> Response:
    """Your own formula, scored against a brief and with a remark on each of its notes."""
    return answer(attar.blend(recipe_of(request), brief=request.text)[0])


@router.post("/buy", response_model=shape_of(attar.ShoppingList))
def buy(request: BuyRequest) -> Response:
    """The few bottles that would add most: what `attar buy --json` prints."""
    options = request.model_dump(exclude={"briefs", "shelf", "supplier"})
    owned = prepared(request.shelf) if users_shelf(request.shelf) else None
    supplier = shelf_of(request.supplier) if request.supplier else None
    return answer(attar.buy(request.briefs, owned, supplier, **options))
