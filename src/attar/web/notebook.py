"""The notebook's routes for formulas, notes, batches, the nose and the trash."""

from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from pydantic import Field

import attar
from attar.web import requests
from attar.web.bench import PourRequest, pouring_of
from attar.web.guard import StrictRoute
from attar.web.owner import OwnNotebook
from attar.web.requests import Name, WholeRecipe
from attar.web.responses import answer, download

router = APIRouter(route_class=StrictRoute)

Id = Annotated[int, Field(ge=0, lt=2**62)]


class ListRequest(requests.Request):
    limit: int | None = Field(None, ge=1, le=100_000)


class SearchRequest(ListRequest):
    text: Name


class VersionRequest(requests.Request):
    reference: Name


class SaveRequest(requests.Request):
    name: Name
    recipe: WholeRecipe
    comment: str = ""
    typed: bool = True


class NoteRequest(VersionRequest):
    text: str = ""
    stars: int | None = None
    materials: dict[Name, attar.Verdict] = Field({}, max_length=200)


class BatchRequest(PourRequest):
    name: Name
    recipe: WholeRecipe
    version: Id | None = None
    saved_shelf: Name | None = None


class RenameRequest(requests.Request):
    name: Name
    formula: Name | None = None
    shelf: Name = "?"


class DeleteRequest(requests.Request):
    formula: Name | None = None
    shelf: Name | None = None
    note: Id | None = None
    batch: Id | None = None
    nose: bool = False


class UndoRequest(requests.Request):
    deletion: Id


class NoseRequest(requests.Request):
    shelf: Name | None = None

    def saved_shelf(self, notebook: attar.Notebook) -> attar.Shelf | None:
        """The saved shelf that is named, if one is."""
        return notebook.shelves.get(self.shelf).shelf if self.shelf else None


class TellRequest(NoseRequest):
    material: Name
    verdict: attar.Verdict


@router.post("/formulas")
def formulas(request: ListRequest, notebook: OwnNotebook) -> Response:
    """The formulas, the last saved first."""
    return answer(notebook.formulas.list(request.limit))


@router.post("/search")
def search(request: SearchRequest, notebook: OwnNotebook) -> Response:
    """The versions with every word in their name, comment, materials or notes."""
    return answer(notebook.formulas.search(request.text, request.limit))


@router.post("/version")
def version(request: VersionRequest, notebook: OwnNotebook) -> Response:
    """One version, with its recipe."""
    return answer(notebook.formulas.get(request.reference))


@router.post("/history")
def history(request: VersionRequest, notebook: OwnNotebook) -> Response:
    """A formula's versions, notes and batches."""
    name = request.reference
    versions, notes = notebook.formulas.history(name), notebook.notes.list(name)
    return answer({"versions": versions, "notes": notes, "batches": notebook.batches.list(name)})


@router.post("/save")
def save(request: SaveRequest, notebook: OwnNotebook) -> Response:
    """Add a version. One that was `typed` teaches the composer the user's habits."""
    name, recipe, comment = request.name, request.recipe, request.comment
    return answer(notebook.formulas.save(name, recipe, comment, typed=request.typed))


@router.post("/note")
def note(request: NoteRequest, notebook: OwnNotebook) -> Response:
    """Add a smelling note to a version."""
    return answer(notebook.notes.add(**request.model_dump()))


@router.post("/batch")
def batch(request: BatchRequest, notebook: OwnNotebook) -> Response:
    """Record a batch of a recipe, saved first unless it is a `version`. Stock goes down."""
    pouring, shelf = pouring_of(request), request.saved_shelf
    with notebook.together():
        number = request.version or notebook.formulas.keep(request.name, request.recipe).number
        reference = f"{request.name}@{number}"
        return answer(notebook.batches.record(reference, pouring, shelf, stock=bool(shelf)))


@router.post("/rename")
def rename(request: RenameRequest, notebook: OwnNotebook) -> Response:
    """Give a formula or a shelf another name."""
    if request.formula:
        return answer(notebook.formulas.rename(request.formula, request.name))
    return answer(notebook.shelves.rename(request.shelf, request.name))


@router.post("/delete")
def delete(request: DeleteRequest, notebook: OwnNotebook) -> Response:
    """Move one thing to the trash."""
    if request.formula:
        return answer(notebook.formulas.delete(request.formula))
    if request.shelf:
        return answer(notebook.shelves.delete(request.shelf))
    if request.note is not None:
        return answer(notebook.notes.delete(request.note))
    if request.batch is not None:
        return answer(notebook.batches.delete(request.batch))
    if request.nose:
        return answer(notebook.nose.reset())
    raise attar.AttarError("Say what to delete.")


@router.post("/undo")
def undo(request: UndoRequest, notebook: OwnNotebook) -> Response:
    """Bring back what a deletion took."""
    return answer(notebook.trash.undo(request.deletion))


@router.post("/trash")
def trash(notebook: OwnNotebook) -> Response:
    """The deletions, newest first."""
    return answer(notebook.trash.list())


@router.post("/trash/empty")
def empty_trash(notebook: OwnNotebook) -> Response:
    """Remove all that was deleted, for good."""
    return answer(notebook.trash.empty())


@router.post("/nose")
def nose(request: NoseRequest, notebook: OwnNotebook) -> Response:
    """What has been learned of the user's nose."""
    return answer(notebook.nose.report(request.saved_shelf(notebook)))


@router.post("/nose/tell")
def tell(request: TellRequest, notebook: OwnNotebook) -> Response:
    """Say how strong a material is to the user."""
    shelf = request.saved_shelf(notebook)
    return answer(notebook.nose.tell(request.material, request.verdict, shelf))


@router.post("/export")
def export(notebook: OwnNotebook) -> Response:
    """Everything but the trash, as one file."""
    return download("notebook.json", notebook.export_json())


@router.post("/import")
async def import_export(request: Request, notebook: OwnNotebook) -> Response:
    """Add an export, sent as the raw body."""
    return answer(await run_in_threadpool(notebook.import_from, await request.body()))
