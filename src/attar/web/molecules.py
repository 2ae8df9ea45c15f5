"""Routes for single materials, and for how alike smells are."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import Response
from pydantic import Field

import attar
from attar.api.serving import MAX_LINES, MAX_STRUCTURE_CHARACTERS, structure_svg
from attar.web.guard import StrictRoute
from attar.web.requests import Dose, MapRequest, OnShelf, PredictRequest, SimilarRequest
from attar.web.responses import answer, shape_of
from attar.web.shelves import prepared, shelf_of

router = APIRouter(route_class=StrictRoute, tags=["Molecules"])

Smiles = Annotated[str, Query(max_length=MAX_STRUCTURE_CHARACTERS)]
Pixels = Annotated[int, Query(ge=60, le=1200)]

_SVG = "image/svg+xml"
_DRAWING: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {_SVG: {}}, "description": "The drawing."}},
}
_DRAWING_HEADERS = {
    # RDKit colours its shapes with style attributes.
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'",
    "cache-control": "private, max-age=600",
}


class CompareRequest(OnShelf):
    first: list[Dose] = Field(min_length=1, max_length=MAX_LINES)
    """The lines of one formula."""
    second: list[Dose] = Field(min_length=1, max_length=MAX_LINES)
    """The lines of the other."""


@router.post("/predict", response_model=shape_of(list[attar.Prediction]))
def predict(request: PredictRequest) -> Response:
    """Each molecule's predicted notes with their uncertainty, in order."""
    return answer(attar.predict(request.molecules))


@router.post("/similar", response_model=shape_of(attar.Substitutes))
def similar(request: SimilarRequest) -> Response:
    """The closest substitutes on the shelf: what `attar similar --json` prints."""
    return answer(attar.similar(request.material, prepared(request.shelf), top=request.top))


@router.post("/compare", response_model=shape_of(attar.Comparison))
def compare(request: CompareRequest) -> Response:
    """How alike two formulas are predicted to smell: what `attar compare --json` prints."""
    first, second = (
        [line.model_dump(exclude={"pinned"}) for line in lines]
        for lines in (request.first, request.second)
    )
    return answer(attar.compare(first, second, shelf_of(request.shelf) if request.shelf else None))


@router.post("/map", response_model=shape_of(attar.ShelfMap))
def odour_map(request: MapRequest) -> Response:
    """The shelf on a plane, where materials with like profiles lie close together."""
    return answer(attar.shelf_map(prepared(request.shelf), request.material))


@router.get("/structure", **_DRAWING)
def structure(smiles: Smiles, width: Pixels = 240, height: Pixels = 180) -> Response:
    """A structure diagram."""
    return Response(structure_svg(smiles, width, height), 200, _DRAWING_HEADERS, _SVG)


@router.get("/atoms", **_DRAWING)
def atoms(smiles: Smiles, descriptor: Annotated[str, Query(max_length=60)]) -> Response:
    """The atoms behind a note: orange ones raise its prediction, and blue ones lower it."""
    return Response(
        attar.highlighted_svg(smiles, descriptor, 480, 320), 200, _DRAWING_HEADERS, _SVG
    )
