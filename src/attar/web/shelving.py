"""Routes for inventories."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, Response
from pydantic import ValidationError

from attar.domain.material import Shelf
from attar.shelf.cleaned import cleaned_bytes, cleaned_rows
from attar.shelf.read import shelf_from_bytes
from attar.shelf.report import missing_families, starters_for
from attar.support.errors import AttarError
from attar.web import answers
from attar.web.downloads import DOWNLOAD, download
from attar.web.guard import StrictRoute
from attar.web.questions import MAX_ROWS, CleanedRequest, OnShelf, ShelfRequest
from attar.web.shelves import prepared

router = APIRouter(route_class=StrictRoute, tags=["The shelf"])

_RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
_FILE_NAME = Query(
    pattern=r"^[^/\\]+$", max_length=255, description="The file's name, which tells its format."
)


def _report(shelf: Shelf) -> dict[str, object]:
    return {
        "rows": [row.to_dict() for row in shelf.rows],
        "missing_families": {family: starters_for(family) for family in missing_families(shelf)},
    }


def _uploaded(data: bytes, name: str) -> Response:
    shelf = shelf_from_bytes(data, name, MAX_ROWS)
    records = cleaned_rows(shelf)
    try:
        ShelfRequest.model_validate({"shelf": records})
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise AttarError(f"{name} is too large for the page. {reason}.") from None
    return JSONResponse({**_report(shelf), "shelf": records})


@router.post("/inventory/upload", response_model=answers.UploadedInventory, openapi_extra=_RAW_BODY)
async def upload(request: Request, name: Annotated[str, _FILE_NAME] = "inventory") -> Response:
    """Read an inventory file, sent as the raw body. Nothing is stored."""
    return await run_in_threadpool(_uploaded, await request.body(), name)


@router.post("/inventory", response_model=answers.Inventory)
def inventory(asked: ShelfRequest) -> Response:
    """What each row is read as. Rows count from 1."""
    return JSONResponse(_report(prepared(asked.shelf).shelf))


@router.post("/inventory/file", **DOWNLOAD)
def inventory_file(asked: CleanedRequest) -> Response:
    """The cleaned copy of an inventory."""
    name = f"shelf-cleaned.{asked.format}"
    return download(name, cleaned_bytes(prepared(asked.shelf).shelf, name))


@router.post("/materials", response_model=list[answers.Material])
def materials(asked: OnShelf) -> Response:
    """The shelf's distinct materials, without its solvents."""
    return JSONResponse(prepared(asked.shelf).palette.listing())
