"""Routes for olfactory displays."""

import json
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from fastapi.responses import Response, StreamingResponse
from pydantic import Field

import attar
from attar.api.displays import MAX_CHANNELS, MAX_SCENES
from attar.web.asked import brief_of
from attar.web.guard import StrictRoute
from attar.web.requests import OnShelf, ParseRequest, ShelfRequest, option_fields
from attar.web.responses import DOWNLOAD, answer, download, shape_of
from attar.web.shelves import prepared

router = APIRouter(route_class=StrictRoute, tags=["Displays"])

_JSON_LINES = "application/x-ndjson"
_MAX_BRIEFS = 2_000
_MAX_CANDIDATES = 50_000  # the answer is held in memory

Text = Annotated[str, Field(max_length=20_000)]
ValveFields: Any = option_fields(attar.Valves)
PlanFields: Any = option_fields(attar.Valves, "min_duty", "max_open")


class RackRequest(PlanFields, OnShelf):
    channels: int = Field(ge=1, le=MAX_CHANNELS)
    """How many odorants the display holds."""
    scenes: Annotated[list[Text], Field(max_length=MAX_SCENES)] | None = None
    """The briefs to cover. Null is smells in general."""


class RackFileRequest(RackRequest):
    format: Literal["csv", "tsv", "xlsx", "json"] = "csv"


class LevelsRequest(ValveFields, ShelfRequest, ParseRequest):
    pass


class DriveRequest(ValveFields, ShelfRequest):
    briefs: Annotated[list[Text], Field(max_length=_MAX_BRIEFS)] | None = None
    """Smells in words, to answer in order."""
    script: Annotated[str, Field(max_length=200_000)] | None = None
    """In place of `briefs`: a time and a brief on each line. Your program keeps the time."""


class CandidatesRequest(OnShelf):
    format: Literal["csv", "tsv", "json"] = "csv"


def _plan(request: RackRequest) -> attar.RackPlan:
    options = request.model_dump(include={"channels", *PlanFields.model_fields})
    return attar.rack(request.scenes, prepared(request.shelf), **options)


def _valves(request: LevelsRequest | DriveRequest) -> dict[str, Any]:
    return dict(request.model_dump(include=set(ValveFields.model_fields)))


@router.post("/rack", response_model=shape_of(attar.RackPlan))
def rack(request: RackRequest) -> Response:
    """The best odorants and dilutions for some scenes: what `attar rack --json` prints."""
    return answer(_plan(request))


@router.post("/rack/file", **DOWNLOAD)
def rack_file(request: RackFileRequest) -> Response:
    """That rack as an inventory file."""
    name = f"rack.{request.format}"
    return download(name, _plan(request).as_bytes(name))


@router.post("/levels", response_model=shape_of(attar.Frame))
def levels(request: LevelsRequest) -> Response:
    """Each channel's level for one brief. `shelf` is the rack: its rows have a `channel`."""
    named = request.lead or request.ambient or request.absent
    wanted = brief_of(request) if named else request.text
    return answer(attar.levels(wanted, prepared(request.shelf), **_valves(request)))


@router.post(
    "/drive",
    response_class=StreamingResponse,
    responses={200: {"content": {_JSON_LINES: {}}, "description": "A line for each brief."}},
)
def drive(request: DriveRequest) -> Response:
    """What `/api/levels` answers, as one line of JSON for each brief, or each scene of a script."""
    if (request.briefs is None) == (request.script is None):
        raise attar.AttarError("Give briefs or a script, but not both.")
    loaded, valves = prepared(request.shelf), _valves(request)
    if request.script is None:
        frames = attar.drive(request.briefs or (), loaded, **valves)
    else:
        frames = attar.play(request.script, loaded, wait=False, **valves)
    lines = (json.dumps(frame.to_dict()) + "\n" for frame in frames)
    return StreamingResponse(lines, media_type=_JSON_LINES)


@router.post("/candidates", **DOWNLOAD)
def candidates(request: CandidatesRequest) -> Response:
    """The profile of every molecule and pair that `/api/find` ranks with `olblend`."""
    if len(table := attar.candidates(prepared(request.shelf))) > _MAX_CANDIDATES:
        raise attar.AttarError(
            f"{len(table):,} candidates are more than the {_MAX_CANDIDATES:,} that the API sends. "
            "`attar candidates` writes them to a file."
        )
    name = f"candidates.{request.format}"
    return download(name, table.as_bytes(name))
