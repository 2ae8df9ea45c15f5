"""The library's values for the brief and the formula that a request holds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import attar
from attar.api.workbench import Correction, corrected, with_stock_of
from attar.web.requests import BlendRequest, Dose, ParseRequest
from attar.web.shelves import own_notebook, prepared, users_shelf

_WRITTEN = {"material", "amount", "dilution"}
_MARKS = {"pinned", "stage", "role", "reason"}


def uncorrected_brief(request: ParseRequest, strict: bool) -> attar.Brief:
    """How a request's text and descriptors are read."""
    fields = request.model_dump(include={*ParseRequest.model_fields} - {"corrections"})
    return attar.parse(**fields, strict=strict)


def corrections_of(request: ParseRequest) -> list[Correction]:
    """A request's corrections of its brief."""
    return [Correction(each.note, each.place) for each in request.corrections]


def brief_of(request: ParseRequest) -> attar.Brief:
    """The brief that a request holds."""
    brief = uncorrected_brief(request, strict=not request.corrections)
    return corrected(brief, corrections_of(request)) if request.corrections else brief


def written_formula(
    request: BlendRequest, name: str = ""
) -> attar.Recipe | list[Mapping[str, object]]:
    """A request's formula, as the library reads one."""
    if bool(request.lines) == bool(request.recipe):
        raise attar.AttarError("lines: give one line at least, or else a whole recipe.")
    if request.recipe:
        return with_stock_of(users_shelf(request.shelf), replace(request.recipe, name=name))
    named = {"formula": name} if name else {}
    return [line.model_dump(include=_WRITTEN) | named for line in request.lines]


def analysis_of(request: BlendRequest, **product: Any) -> attar.Blend:
    """The analysis of a request's formula, for any `use` and `strength`."""
    shelf = users_shelf(request.shelf)
    personal = shelf and own_notebook() and prepared(request.shelf)
    return attar.blend(written_formula(request), personal or shelf, **product)[0]


def read_doses(
    doses: Sequence[Dose], shelf: attar.Shelf | None
) -> tuple[attar.Recipe, tuple[attar.Remark, ...]]:
    """The recipe of some lines, with their pins and other marks, and the guesses made."""
    records = [dose.model_dump(include=_WRITTEN) for dose in doses]
    recipe, remarks = attar.read_recipe(records, shelf, notebook=own_notebook())
    if len(recipe.lines) != len(doses):
        raise attar.AttarError("Every line must be a material: leave out totals and headings.")
    marks = (dose.model_dump(include=_MARKS, exclude_none=True) for dose in doses)
    lines = (replace(line, **marked) for line, marked in zip(recipe.lines, marks, strict=True))
    return replace(recipe, lines=tuple(lines)), remarks


def recipe_of(request: BlendRequest) -> attar.Recipe:
    """The recipe that a request holds, with its pins."""
    if isinstance(written := written_formula(request), attar.Recipe):
        return written
    return read_doses(request.lines, users_shelf(request.shelf))[0]
