"""The page's routes for what a user types: a brief as chips, and the names of materials."""

from fastapi import APIRouter
from fastapi.responses import Response

from attar.api import workbench
from attar.web.asked import corrections_of, uncorrected_brief
from attar.web.guard import StrictRoute
from attar.web.requests import Name, OnShelf, ParseRequest
from attar.web.responses import answer
from attar.web.shelves import own_notebook, prepared, shelf_of

router = APIRouter(route_class=StrictRoute, include_in_schema=False)

_FORMULAS_OFFERED = 200


class LookupRequest(OnShelf):
    material: Name


@router.post("/chips")
def chips(request: ParseRequest) -> Response:
    """Everything that a brief asks for, with the words that were guessed or not understood."""
    brief = uncorrected_brief(request, strict=False)
    return answer(
        {
            "chips": workbench.chips_of(brief, corrections_of(request)),
            "ignored": brief.ignored,
            "guessed": [x for x in brief.readings if x.source == "model"],
            "remarks": brief.remarks,
        }
    )


@router.post("/lookup")
def lookup(request: LookupRequest) -> Response:
    """What a name means, and what the shelf has of it."""
    palette = prepared(request.shelf)
    material, covers = workbench.holding_of(palette.shelf, request.material)
    row = palette.row_of.get(material.key)
    owned = next((x for x in palette.shelf.materials if x.key == material.key), None)
    return answer(
        {
            "name": (not material.is_own and material.entry) or material.name,
            "smiles": material.smiles,
            "notes": material.notes,
            "notes_source": material.notes_source,
            "remarks": material.remarks,
            "bottles": [bottle.name for bottle in owned.bottles] if owned else [],
            "covers": covers,
            "owned": None if row is None else palette.listing()[row],
        }
    )


@router.post("/names")
def names(request: OnShelf) -> Response:
    """The names to suggest: the shelf's bottles, and then saved formulas and other materials."""
    owned, others = workbench.typable_names(shelf_of(request.shelf))
    notebook = own_notebook()
    formulas = notebook.formulas.list(_FORMULAS_OFFERED) if notebook else ()
    return answer({"owned": owned, "others": [*(x.name for x in formulas), *others]})
