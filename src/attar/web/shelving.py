"""Routes for inventories."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, Response
from pydantic import Field, ValidationError, create_model

import attar
from attar.api.inventories import cleaned_bytes, cleaned_rows, shelf_from_bytes
from attar.web.guard import StrictRoute
from attar.web.requests import MAX_ROWS, CleanedRequest, OnShelf, ShelfRequest
from attar.web.responses import DOWNLOAD, answer, download, shape_of
from attar.web.shelves import prepared, shelf_of

router = APIRouter(route_class=StrictRoute, tags=["The shelf"])

_RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
_FILE_NAME = Query(
    pattern=r"^[^/\\]+$", max_length=255, description="The file's name, which tells its format."
)
_ROWS = Field(description="The cleaned rows, in order. Send them as `shelf` in other requests.")
_UPLOADED = create_model(
    "UploadedInventory",
    __base__=shape_of(attar.Inventory),
    shelf=(list[dict[str, str | float | None]], _ROWS),
)


def _uploaded(data: bytes, name: str) -> Response:
    shelf = shelf_from_bytes(data, name, MAX_ROWS)
    records = cleaned_rows(shelf)
    try:
        ShelfRequest.model_validate({"shelf": records})
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise attar.AttarError(f"{name} is too large for the page. {reason}.") from None
    return JSONResponse({**attar.inventory(shelf).to_dict(), "shelf": records})


@router.post("/inventory/upload", response_model=_UPLOADED, openapi_extra=_RAW_BODY)
async def upload(request: Request, name: Annotated[str, _FILE_NAME] = "inventory") -> Response:
    """Read an inventory file, sent as the raw body. Nothing is stored."""
    return await run_in_threadpool(_uploaded, await request.body(), name)


@router.post("/inventory", response_model=shape_of(attar.Inventory))
def inventory(request: ShelfRequest) -> Response:
    """What each row is read as. Rows count from 1: what `attar inventory --json` prints."""
    return answer(attar.inventory(shelf_of(request.shelf)))


@router.post("/inventory/file", **DOWNLOAD)
def inventory_file(request: CleanedRequest) -> Response:
    """The cleaned copy of an inventory."""
    name = f"shelf-cleaned.{request.format}"
    return download(name, cleaned_bytes(shelf_of(request.shelf), name))


@router.post("/materials", response_model=shape_of(list[attar.ShelfMaterial]))
def materials(request: OnShelf) -> Response:
    """The shelf's distinct materials, without its solvents."""
    return answer(prepared(request.shelf).listing())
