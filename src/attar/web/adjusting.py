"""Routes for the next trial of a formula."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

import attar
from attar.web.composing import recipe_of
from attar.web.guard import StrictRoute
from attar.web.requests import BlendRequest, option_fields
from attar.web.responses import answer, shape_of
from attar.web.shelves import prepared

router = APIRouter(route_class=StrictRoute, tags=["Adjusting"])

AdjustFields: Any = option_fields(attar.AdjustOptions)


class AdjustRequest(AdjustFields, BlendRequest):
    text: str = ""
    """The changes in words, such as "less sweet, more lift"."""


@router.post("/adjust", response_model=shape_of(attar.Adjustments))
def adjust(request: AdjustRequest) -> Response:
    """The next trials of a formula: what `attar adjust --json` prints."""
    options = request.model_dump(exclude={"shelf", "lines", "text"})
    return answer(
        attar.adjust(recipe_of(request), request.text, prepared(request.shelf), **options)
    )
