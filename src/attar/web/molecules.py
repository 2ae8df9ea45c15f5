"""Routes for single materials."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse, Response

import attar
from attar.api.predicting import highlighted_svg
from attar.chemistry.drawing import structure_svg
from attar.chemistry.structure import MAX_STRUCTURE_CHARACTERS
from attar.shelf.lookup import look_up
from attar.smell.profiles import profiles
from attar.support.numeric import Floats
from attar.web import answers
from attar.web.guard import StrictRoute
from attar.web.questions import MapRequest, PredictRequest, SimilarRequest
from attar.web.shelves import prepared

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


def _point(name: str, at: Floats) -> answers.Point:
    x, y = at.round(4).tolist()
    return answers.Point(name=name, x=x, y=y)


@router.post("/predict", response_model=list[answers.Prediction])
def predict(asked: PredictRequest) -> Response:
    """Each molecule's predicted notes with their uncertainty, in order."""
    return JSONResponse([one.to_dict() for one in attar.predict(asked.molecules)])


@router.post("/similar", response_model=answers.Substitutes)
def similar(asked: SimilarRequest) -> Response:
    """The closest substitutes on the shelf: what `attar similar --json` prints."""
    found = attar.similar(asked.material, prepared(asked.shelf).palette, top=asked.top)
    return JSONResponse(
        {"material": asked.material, "substitutes": [one.to_dict() for one in found]}
    )


@router.post("/map")
def odour_map(asked: MapRequest) -> answers.OdourMap:
    """The shelf on a plane, where materials with like profiles lie close together."""
    own, placed = prepared(asked.shelf), None
    if asked.material is not None:
        material = look_up(own.shelf, asked.material)
        if material.kind != "solvent":
            placed = _point(material.name, own.map.place(profiles([material]).alone[0]))
    points = zip(own.palette.materials, own.map.points, strict=True)
    return answers.OdourMap(
        materials=[_point(material.name, at) for material, at in points],
        regions=[_point(note, at) for note, at in own.map.regions().items()],
        placed=placed,
    )


@router.get("/structure", **_DRAWING)
def structure(smiles: Smiles, width: Pixels = 240, height: Pixels = 180) -> Response:
    """A structure diagram."""
    return Response(structure_svg(smiles, width, height), 200, _DRAWING_HEADERS, _SVG)


@router.get("/atoms", **_DRAWING)
def atoms(smiles: Smiles, descriptor: Annotated[str, Query(max_length=60)]) -> Response:
    """The atoms behind a note: orange ones raise its prediction, and blue ones lower it."""
    return Response(highlighted_svg(smiles, descriptor, 480, 320), 200, _DRAWING_HEADERS, _SVG)
