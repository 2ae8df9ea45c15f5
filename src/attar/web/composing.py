"""Routes for briefs and formulas."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response

import attar
from attar.domain.brief import MAX_LEADS
from attar.formula.sheet import CAUTION
from attar.search.request import MAX_MATERIALS
from attar.web import answers
from attar.web.downloads import DOWNLOAD, download
from attar.web.guard import StrictRoute
from attar.web.questions import (
    BlendRequest,
    FindRequest,
    ParseRequest,
    SheetFileRequest,
    SheetRequest,
)
from attar.web.shelves import prepared
from attar.web.vocabulary import COLOUR_FAMILIES, TYPICAL_PRODUCTS

router = APIRouter(route_class=StrictRoute, tags=["Composing"])


def _brief(asked: ParseRequest) -> attar.Brief:
    return attar.parse(asked.text, lead=asked.lead, ambient=asked.ambient, absent=asked.absent)


def _blend(asked: BlendRequest) -> attar.Blend:
    lines = [line.model_dump() for line in asked.lines]
    return attar.blend(lines, prepared(asked.shelf).shelf if asked.shelf else None)[0]


@router.post("/find", response_model=answers.Findings)
def find(asked: FindRequest) -> Response:
    """Formulas for a smell, best first: what `attar find --json` prints."""
    options = asked.model_dump(exclude={"shelf", *ParseRequest.model_fields})
    findings = attar.find(_brief(asked), prepared(asked.shelf).palette, **options)
    return JSONResponse(findings.to_dict())


@router.post("/parse", response_model=answers.Brief)
def parse(asked: ParseRequest) -> Response:
    """How a text is read: what `attar parse --json` prints."""
    return JSONResponse(_brief(asked).to_dict())


@router.post("/blend", response_model=answers.Blend)
def blend(asked: BlendRequest) -> Response:
    """Your own formula's predicted smell, its change over time and its use limits."""
    return JSONResponse(_blend(asked).to_dict())


@router.post("/sheet", response_model=answers.Weighing)
def sheet(asked: SheetRequest) -> Response:
    """A formula as grams of real bottles, with any dilution that must be made first."""
    made = _blend(asked).sheet(asked.batch, asked.resolution)
    return JSONResponse(
        {"sheet": made.to_dict(), "decimals": made.decimals, "limits": made.limits.to_dict()}
    )


@router.post("/sheet/file", **DOWNLOAD)
def sheet_file(asked: SheetFileRequest) -> Response:
    """The weighing sheet as a file."""
    name = f"weighing-sheet.{asked.format}"
    made = _blend(asked).sheet(asked.batch, asked.resolution)
    return download(name, made.as_bytes(name, asked.title))


@router.get("/vocabulary")
def vocabulary() -> answers.Vocabulary:
    """The descriptors and IFRA's categories."""
    return answers.Vocabulary(
        families=COLOUR_FAMILIES,
        categories=TYPICAL_PRODUCTS,
        max_leads=MAX_LEADS,
        max_materials=MAX_MATERIALS,
        caution=CAUTION,
    )
