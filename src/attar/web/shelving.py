"""Routes for inventories."""

from collections.abc import Sequence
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
_NAME_ABOUT = "The file's name, which tells its format."
FileName = Annotated[str, Query(pattern=r"^[^/\\]+$", max_length=255, description=_NAME_ABOUT)]
Tab = Annotated[str, Query(max_length=255, description="Of a workbook, the sheet to read.")]
_ROWS = Field(description="The cleaned rows, in order. Send them as `shelf` in other requests.")
_UPLOADED = create_model(
    "UploadedInventory",
    __base__=shape_of(attar.Inventory),
    shelf=(list[dict[str, str | float | None]], _ROWS),
)


def read_upload(data: bytes, name: str, tab: str) -> tuple[attar.Shelf, Sequence[object]]:
    """The shelf in a file, and its cleaned rows, if a request could hold those."""
    shelf = shelf_from_bytes(data, name, MAX_ROWS, tab)
    records = cleaned_rows(shelf)
    try:
        ShelfRequest.model_validate({"shelf": records})
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise attar.AttarError(f"{name} is too large for the page. {reason}.") from None
    return shelf, records


def _uploaded(data: bytes, name: str, tab: str) -> Response:
    shelf, records = read_upload(data, name, tab)
    return JSONResponse({**attar.inventory(shelf).to_dict(), "shelf": records})


@router.post("/inventory/upload", response_model=_UPLOADED, openapi_extra=_RAW_BODY)
async def upload(request: Request, name: FileName = "inventory", tab: Tab = "") -> Response:
    """Read an inventory file, sent as the raw body. Nothing is stored."""
    return await run_in_threadpool(_uploaded, await request.body(), name, tab)


@router.post("/inventory", response_model=shape_of(attar.Inventory))
def inventory(request: ShelfRequest) -> Response:
    """What each row is read as, and the odour families that are lacking. Rows count from 1."""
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
