"""The notebook's routes for shelves. Each change answers with the rows as they were `before` it."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from pydantic import Field

import attar
from attar.api import workbench
from attar.api.inventories import cleaned_bytes, inventory_tabs
from attar.api.shelves import as_shelf
from attar.web import requests
from attar.web.guard import StrictRoute
from attar.web.owner import OwnNotebook
from attar.web.requests import MAX_ROWS, Name, Record, Records
from attar.web.responses import answer, download
from attar.web.shelves import shelf_of
from attar.web.shelving import FileName, Tab, read_upload

router = APIRouter(route_class=StrictRoute)

_FIRST_NAME = "My shelf"

Rows = list[Any]


class NamedShelf(requests.Request):
    name: Name


class FileRequest(NamedShelf):
    format: Literal["csv", "xlsx"]


class KeepRequest(NamedShelf):
    how: Literal["new", "merge", "replace"]
    rows: Records


class RestoreRequest(NamedShelf):
    rows: Records
    revision: Name


class BottleRequest(requests.Request):
    name: Name | None = None
    cells: dict[workbench.Field, Annotated[str, Field(max_length=20_000)]] | None
    position: int = 0
    was: Record | None = None


class BrowserRow(requests.Request):
    record: Record
    repairs: list[str] = Field([])


class AdoptRequest(requests.Request):
    file: str
    rows: list[BrowserRow] = Field(min_length=1, max_length=MAX_ROWS)


def _store(
    notebook: attar.Notebook,
    name: str,
    rows: Rows,
    old: attar.SavedShelf | None = None,
    remarks: Sequence[attar.Remark] = (),
) -> Response:
    """Keep rows in place of an `old` shelf's, or as a new shelf. They must read as a shelf."""
    if not 0 < len(rows) <= MAX_ROWS:
        raise attar.AttarError(f"A shelf on the page holds 1 to {MAX_ROWS:,} bottles.")
    shelf_of(rows)
    with notebook.together():
        name = old.name if old else notebook.shelves.free_name(name, rows)
        saved = notebook.shelves.save_rows(name, rows, old.revision if old else None)
    changed = {"name": saved.name, "revision": saved.revision, "before": old and old.rows}
    return answer(changed | {"remarks": remarks})


@router.post("/shelves")
def shelves(notebook: OwnNotebook) -> Response:
    """The saved shelves."""
    return answer(notebook.shelves.list())


@router.post("/shelf")
def shelf(request: NamedShelf, notebook: OwnNotebook) -> Response:
    """A shelf's bottles as they are read, and the families that it lacks."""
    saved = notebook.shelves.get(request.name)
    bottles, starters = workbench.bottles_of(saved), attar.inventory(saved.shelf).missing_families
    return answer({"bottles": bottles, "starters": starters, "remarks": saved.shelf.remarks})


@router.post("/shelf/file")
def shelf_file(request: FileRequest, notebook: OwnNotebook) -> Response:
    """A shelf's cleaned copy."""
    name = f"shelf-cleaned.{request.format}"
    return download(name, cleaned_bytes(notebook.shelves.get(request.name).shelf, name))


def _preview(data: bytes, name: str, tab: str) -> Response:
    tabs = inventory_tabs(data, name)
    about = {"tabs": tabs, "tab": tab or next(iter(tabs), "")}
    try:
        read, rows = read_upload(data, name, tab)
    except attar.AttarError as error:  # another tab may hold the inventory
        return answer(about | {"problem": str(error)})
    usable = sum(row.material is not None for row in read.rows)
    return answer(about | {"rows": rows, "usable": usable, "remarks": read.remarks})


@router.post("/shelf/read")
async def read_shelf(request: Request, name: FileName, tab: Tab = "") -> Response:
    """The rows of a file, sent as the raw body. Nothing is stored."""
    return await run_in_threadpool(_preview, await request.body(), name, tab)


@router.post("/shelf/keep")
def keep(request: KeepRequest, notebook: OwnNotebook) -> Response:
    """Keep a file's rows: as a new shelf, merged into one, or in place of one."""
    rows: Rows = request.rows
    if request.how == "new":
        return _store(notebook, request.name, rows)
    with notebook.together():
        old = notebook.shelves.get(request.name)
        if request.how == "merge":
            merged, remark = workbench.merged_rows(old.rows, rows)
            return _store(notebook, old.name, merged, old, [remark])
        replaced = notebook.shelves.save_rows(old.name, rows)  # the old one goes to the trash
    return answer(
        {"name": old.name, "revision": replaced.revision, "before": old.rows, "remarks": []}
    )


@router.post("/shelf/edit")
def edit_bottle(request: BottleRequest, notebook: OwnNotebook) -> Response:
    """Add, change or remove one bottle. Changes made elsewhere to other bottles stay."""
    with notebook.together():
        old = notebook.shelves.get(request.name) if request.name else None
        was: Any = request.was
        rows = workbench.edited_rows(old, request.cells, request.position, was)
        return _store(notebook, _FIRST_NAME, rows, old)


@router.post("/shelf/restore")
def restore(request: RestoreRequest, notebook: OwnNotebook) -> Response:
    """Put earlier rows back, if the shelf is still at the `revision` that followed them."""
    with notebook.together():
        old = notebook.shelves.get(request.name)
        if old.revision != request.revision:
            raise attar.StaleError(f"{old.name} has changed since then, so that cannot be undone.")
        return _store(notebook, old.name, request.rows, old)


@router.post("/shelf/starter")
def copy_starter(notebook: OwnNotebook) -> Response:
    """Save a copy of the starter shelf."""
    with notebook.together():
        saved = notebook.shelves.save(notebook.shelves.free_name(_FIRST_NAME, []), as_shelf(None))
    return answer({"name": saved.name, "before": None, "remarks": []})


@router.post("/shelf/adopt")
def adopt(request: AdoptRequest, notebook: OwnNotebook) -> Response:
    """Keep the shelf that version 0.1 stored in a browser. Doing so twice keeps it once."""
    rows = [row.record | {workbench.REPAIRS: "; ".join(row.repairs)} for row in request.rows]
    return _store(notebook, request.file, rows)
