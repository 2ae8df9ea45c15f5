"""What a request may hold. No field is a path or an address, and unknown fields are refused."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from attar.domain.descriptors import DESCRIPTORS
from attar.formula.reading import MAX_LINES
from attar.search.request import MAX_MATERIALS, MAX_RESULTS

MAX_ROWS = 5_000
MAX_COLUMNS = 100


def _narrow(records: list[dict[str, object]]) -> list[dict[str, object]]:
    if len({key for record in records for key in record}) > MAX_COLUMNS:
        raise ValueError(f"A shelf has {MAX_COLUMNS} columns at most")
    return records


Name = Annotated[str, Field(min_length=1, max_length=2_000)]
Percent = Annotated[float, Field(gt=0, le=100)]
Grams = Annotated[float, Field(gt=0, le=1e6)]
Names = Annotated[list[Name], Field(max_length=200)]
Descriptors = Annotated[
    list[Annotated[str, Field(max_length=60)]], Field(max_length=len(DESCRIPTORS))
]
Record = dict[Name, Annotated[str, Field(max_length=20_000)] | float | bool | None]
Records = Annotated[list[Record], Field(min_length=1, max_length=MAX_ROWS), AfterValidator(_narrow)]


class Question(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class OnShelf(Question):
    shelf: Records | None = None
    """Your inventory: an object a row, keyed by column headers. Null is the starter shelf."""


class ParseRequest(Question):
    text: str = ""
    """A smell in words."""
    lead: Descriptors = []
    """Up to three descriptors that should lead, in place of `text` or on top of it."""
    ambient: Descriptors = []
    """Descriptors for the background."""
    absent: Descriptors = []
    """Descriptors to avoid."""


class FindRequest(OnShelf, ParseRequest):
    top: int = Field(10, ge=1, le=MAX_RESULTS)
    """How many formulas to list."""
    max_materials: int = Field(5, ge=1, le=MAX_MATERIALS)
    """The most materials in a formula."""
    include: Names = []
    """Materials to use."""
    exclude: Names = []
    """Materials to leave out."""
    pins: dict[Name, Percent] = Field({}, max_length=MAX_MATERIALS)
    """The active percent of some materials, by name."""
    use: Name | None = None
    """An IFRA category whose limits results must keep, at `strength`."""
    strength: Percent | None = None
    """Percent of concentrate in the product."""
    batch: Grams | None = None
    """Grams to make. With it, each result has a weighing sheet."""
    resolution: Grams = 0.001
    """The scale's smallest step, in grams."""
    raw: bool = False
    """The exact ranking of singles and equal-share pairs, without variety."""
    allow_unfamiliar: bool = False
    """Also suggest molecules unlike the training set."""


class Dose(Question):
    material: Name
    """A bottle on the shelf, or any name, CAS number or SMILES."""
    amount: float = Field(ge=0, le=1e9)
    """By weight, in any one unit."""
    dilution: Percent | None = None
    """Percent of active material in the bottle."""


class BlendRequest(OnShelf):
    lines: list[Dose] = Field(min_length=1, max_length=MAX_LINES)


class SheetRequest(BlendRequest):
    batch: Grams = 10
    """Grams to make."""
    resolution: Grams = 0.001
    """The scale's smallest step, in grams."""


class SheetFileRequest(SheetRequest):
    format: Literal["csv", "tsv", "xlsx", "json", "html"] = "csv"
    title: str = Field("", max_length=2_000)
    """The heading of an HTML sheet."""


class ShelfRequest(Question):
    shelf: Records
    """Your inventory: an object a row, keyed by column headers."""


class CleanedRequest(ShelfRequest):
    format: Literal["csv", "tsv", "xlsx", "json"] = "csv"


class PredictRequest(Question):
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
