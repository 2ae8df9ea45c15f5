"""What a request may hold. No field is a path or an address, and unknown fields are refused."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, create_model

from attar import (
    DESCRIPTORS,
    AttarError,
    ComposeOptions,
    FindOptions,
    Recipe,
    SearchOptions,
    Valves,
)
from attar.api.serving import MAX_LINES, MAX_RESULTS
from attar.api.workbench import Place, received_recipe

MAX_ROWS = 5_000
MAX_COLUMNS = 100


def _narrow(records: list[dict[str, object]]) -> list[dict[str, object]]:
    if len({key for record in records for key in record}) > MAX_COLUMNS:
        raise ValueError(f"A shelf has {MAX_COLUMNS} columns at most")
    return records


def _recipe(stored: object) -> Recipe:
    recipe = received_recipe(stored)
    if len(recipe.lines) > MAX_LINES:
        raise AttarError(f"A formula has {MAX_LINES} lines at most.")
    return recipe


Name = Annotated[str, Field(min_length=1, max_length=2_000)]
Percent = Annotated[float, Field(gt=0, le=100)]
Grams = Annotated[float, Field(gt=0, le=1e6)]
Amount = Annotated[float, Field(ge=0, le=1e9)]
Names = Annotated[list[Name], Field(max_length=200)]
Descriptors = Annotated[
    list[Annotated[str, Field(max_length=60)]], Field(max_length=len(DESCRIPTORS))
]
Record = dict[Name, Annotated[str, Field(max_length=20_000)] | float | bool | None]
Records = Annotated[list[Record], Field(min_length=1, max_length=MAX_ROWS), AfterValidator(_narrow)]
WholeRecipe = Annotated[Recipe, PlainValidator(_recipe, dict[str, Any])]


class Request(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class OnShelf(Request):
    shelf: Records | None = None
    """Your inventory: an object a row, keyed by column headers. Null is the starter shelf."""


class Correction(Request):
    note: Annotated[str, Field(min_length=1, max_length=200)]
    """One of the brief's notes by its name, or any words for a smell."""
    place: Place | Literal["none"]
    """Where it belongs; `none` takes it out."""


class ParseRequest(Request):
    text: str = ""
    """A smell in words."""
    lead: Descriptors = []
    """Up to three descriptors that should lead, in place of `text` or on top of it."""
    ambient: Descriptors = []
    """Descriptors for the background."""
    absent: Descriptors = []
    """Descriptors to avoid."""
    corrections: list[Correction] = Field([], max_length=200)
    """Changes to how the brief was read, made in order."""


# For each of the library's types, the bounded one that a request may hold.
_BOUNDED: dict[object, Any] = {
    Sequence[str]: Names,
    Mapping[str, float]: Annotated[dict[Name, Percent], Field(max_length=200)],
    str | None: Name | None,
    float | None: Percent | None,
    float | str: Grams,
    float | str | None: Grams | None,
}


def option_fields(options: type[SearchOptions | Valves], *names: str) -> Any:
    """A base class for requests, with a field for each of a search's options, or those named."""
    members: dict[str, Any] = {}
    for option in fields(options):
        if option.name in names or not names:
            default, maximum = option.metadata["default"], option.metadata["maximum"]
            bounds: dict[str, Any] = {"ge": 1, "le": maximum} if maximum else {}
            default = [] if default == () else default
            described = Field(default, description=option.metadata["about"], **bounds)
            members[option.name] = (_BOUNDED.get(option.type, option.type), described)
    return create_model(options.__name__, __base__=Request, **members)


SearchFields: Any = option_fields(FindOptions)
ComposeFields: Any = option_fields(ComposeOptions)
LimitFields: Any = option_fields(SearchOptions, "use", "strength")


class FindRequest(SearchFields, OnShelf, ParseRequest):
    pass


class ComposeRequest(ComposeFields, OnShelf, ParseRequest):
    pass


class Dose(Request):
    material: Name
    """A bottle on the shelf, or any name, CAS number or SMILES."""
    amount: float = Field(ge=0, le=1e9)
    """By weight, in any one unit."""
    dilution: Percent | None = None
    """Percent of active material in the bottle."""
    pinned: bool = False
    """Whether edits must leave this dose as it is."""


class MarkedDose(Dose):
    stage: Literal["top", "heart", "base"] | None = None
    role: Name | None = None
    reason: Name | None = None


class BlendRequest(OnShelf):
    lines: list[Dose] = Field([], max_length=MAX_LINES)
    recipe: WholeRecipe | None = None
    """In place of `lines`: what `Recipe.to_dict()` gives, with each material's whole identity."""


class EditRequest(LimitFields, ParseRequest, BlendRequest):
    edit: Literal["set", "pin", "unpin", "add", "swap", "remove", "scale", "rebalance"]
    """What to do. Only `rebalance` reads the brief, `use` and `strength`."""
    line: int | None = Field(None, ge=0, lt=MAX_LINES)
    """The line to set, pin, unpin, swap or remove, counted from 0."""
    material: Name | None = None
    """The shelf's material to add or to swap in."""
    percent: Percent | None = None
    """By weight: the dose to set, or to add in place of the usual one."""
    total: Grams | None = None
    """What the amounts are to add up to, for `scale`."""

    def required(self, name: str) -> Any:
        """A field that this edit cannot do without."""
        if (value := getattr(self, name)) is None:
            raise AttarError(f"{name}: the edit {self.edit!r} needs this field.")
        return value


class SheetRequest(LimitFields, BlendRequest):
    batch: Grams = 10
    """Grams to make."""
    resolution: Grams = 0.001
    """The scale's smallest step, in grams."""


class SheetFileRequest(SheetRequest):
    format: Literal["csv", "tsv", "xlsx", "json", "html"] = "csv"
    title: str = Field("", max_length=2_000)
    """The heading of an HTML sheet."""


class ShelfRequest(Request):
    shelf: Records
    """Your inventory: an object a row, keyed by column headers."""


class CleanedRequest(ShelfRequest):
    format: Literal["csv", "tsv", "xlsx", "json"] = "csv"


class PredictRequest(Request):
    molecules: Names
    """Names, CAS numbers, SMILES or InChIs."""


class SimilarRequest(OnShelf):
    material: Name
    """A bottle on the shelf, or any name, CAS number or SMILES."""
    top: int = Field(8, ge=1, le=MAX_RESULTS)
    """How many substitutes to list."""


class MapRequest(OnShelf):
    material: Name | None = None
    """A material to place on the map; it need not be on the shelf."""
