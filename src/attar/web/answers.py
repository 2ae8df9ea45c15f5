"""The shapes of answers, for OpenAPI. Routes send the library's JSON; tests hold it to these."""

from pydantic import BaseModel, ConfigDict

from attar.domain.brief import Role
from attar.domain.material import Status

Cells = dict[str, str | float | None]


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Problem(Answer):
    detail: str
    """What is wrong, in words for the user."""


class Reading(Answer):
    phrase: str
    role: Role
    descriptors: list[str]
    source: str


class Brief(Answer):
    lead: list[str]
    ambient: list[str]
    absent: list[str]
    ignored: list[str]
    """The words that were not understood."""
    readings: list[Reading]


class Line(Answer):
    name: str
    """As the user wrote it."""
    smiles: str | None
    percent: float
    """Of the bottle's contents, by weight; the lines sum to 100."""
    dilution: float
    active_percent: float
    share: float
    """Its predicted part of the smell, 0 to 1."""
    trial_range: list[float]
    """The percents between which the right dose should lie."""
    profile_source: str
    dose_source: str


class Excluded(Answer):
    name: str
    reason: str


class UseLevel(Answer):
    max_percent: float | None
    """The most concentrate that a product may hold; null where nothing could be checked."""
    standard: str | None
    """The standard that binds; null where no known limit does."""


class Limits(Answer):
    amendment: str
    categories: dict[str, UseLevel]
    prohibited: list[Excluded]
    not_checked: list[str]
    """Materials without IFRA data. The levels do not vouch for these."""


class Sheet(Answer):
    batch_grams: float
    resolution_grams: float
    cost: float | None
    lines: list[Cells]
    """The rows of the sheet's CSV file, keyed by its headers."""


class Terms(Answer):
    lead: float
    ambient: float
    absent: float
    off_notes: float


class Result(Answer):
    score: float
    """The sum of the terms. Higher is better; 0 would be a perfect match."""
    terms: Terms
    materials: list[Line]
    profile: dict[str, float]
    """Each descriptor's predicted probability."""
    limits: Limits
    sheet: Sheet | None = None
    """Only if a batch was given."""


class Findings(Answer):
    brief: Brief
    results: list[Result]
    left_out: list[Excluded]
    """Materials on the shelf that are not suggested."""
    lacking: list[str]
    """Leads that nothing on the shelf has much of."""
    unused_rows: int


class Driver(Answer):
    name: str
    part: float


class Fading(Answer):
    name: str
    share: list[float]


class Timeline(Answer):
    hours: list[float]
    strength: list[float]
    """Relative: 1 at half an hour."""
    materials: list[Fading]
    notes: dict[str, list[float]]


class Blend(Answer):
    formula: str
    status: str
    """`ok`, or `unfamiliar` if the models know nothing like one of the materials."""
    materials: list[Line]
    profile: dict[str, float]
    drivers: dict[str, Driver]
    """For each leading note, the material that gives most of it."""
    panel: dict[str, float]
    """Predicted ratings on DREAM's terms, 0 to 5."""
    intensity: float
    pleasantness: float
    timeline: Timeline
    limits: Limits


class Weighing(Answer):
    sheet: Sheet
    decimals: int
    """How many decimals of a gram the scale shows."""
    limits: Limits
    """Of the formula as it is weighed."""


class Row(Answer):
    row: int
    name: str
    status: Status
    smiles: str | None
    dilution: float
    problems: list[str]
    suggestions: list[str]
    material: str | None
    cas: list[str]
    notes: list[str]
    notes_source: str | None


class Inventory(Answer):
    rows: list[Row]
    missing_families: dict[str, list[str]]
    """Each odour family that the shelf lacks, with materials that would fill it."""


class UploadedInventory(Inventory):
    shelf: list[Cells]
    """The cleaned rows, in the order of `rows`. Send them as `shelf` in other requests."""


class Material(Answer):
    name: str
    smiles: str | None
    dilution: float
    """Of its strongest bottle."""
    usual_percent: float
    """The active percent at which it is predicted to read as one clear note."""
    notes: list[str]
    profile_source: str
    left_out: str | None
    """Why searches do not suggest it, if they do not."""


class Prediction(Answer):
    input: str
    name: str | None
    smiles: str | None
    status: str
    """`ok`, `unfamiliar`, or the reason that there is no profile."""
    doubt: str | None
    source: str | None
    notes: list[str]
    """The table's notes, for an oil or a base."""
    remarks: list[str]
    profile: dict[str, float] | None
    uncertainty: dict[str, float] | None
    """The standard deviation over the model's networks."""


class Substitute(Answer):
    name: str
    smiles: str | None
    similarity: float
    more: list[str]
    less: list[str]
    dose_ratio: float
    """Parts of active material that stand in for one part."""
    lasting_ratio: float
    profile_source: str


class Substitutes(Answer):
    material: str
    substitutes: list[Substitute]


class Point(Answer):
    name: str
    x: float
    y: float


class OdourMap(Answer):
    materials: list[Point]
    """In the order of `/api/materials`. Coordinates run from 0 to 1; only nearness has meaning."""
    regions: list[Point]
    """The middle of the materials that a descriptor leads."""
    placed: Point | None


class Vocabulary(Answer):
    families: dict[str, list[str]]
    """Every descriptor, under the family whose colour the page gives it."""
    categories: dict[str, str]
    """IFRA's categories, each with typical products."""
    max_leads: int
    max_materials: int
    caution: str
