"""The columns of a formula file: which names the material, and which hold amounts."""

import re
from dataclasses import replace
from itertools import pairwise

from attar.chemistry.notation import is_molecular_formula
from attar.formula.reading.amounts import is_amount
from attar.formula.reading.row_kinds import stage_named
from attar.shelf.columns import DILUTION, NOTES, SMELL, SOLVENT
from attar.shelf.dilution import is_blank
from attar.shelf.dilution_column import ABOUT_DILUTION
from attar.tables import CAS, NAME, STRUCTURE, Column, Table
from attar.tables.columns import by_header, header_words

_FORMULA = Column(
    "formula",
    ("formula", "formula id", "formula name", "formula no", "formulation", "mixture", "mixture id",
     "blend", "blend id", "recipe", "recipe name", "stimulus", "trial", "accord", "accord name",
     "perfume", "version", "mod"),
)  # fmt: skip
PERCENTS = ("percent", "percentage", "pct", "%")
AMOUNT = Column(
    "amount",
    ("amount", "grams", "quantity", "qty", "weight", "mass", "parts", "amount *", "weight *",
     "quantity *", "grams *", "g", "gr", "mg", "ppt", "parts *", "per mille", "per thousand",
     "menge", "gewicht", "teile", "quantite", "poids", "cantidad", "dose", "dosage", "target",
     "planned", "drops", "ml", "volume", *PERCENTS),
    is_amount,
)  # fmt: skip
_POURED = Column(
    "poured",
    ("poured", "actual", "weighed", "poured *", "actual *", "weighed *", "* poured", "* actual",
     "* weighed"),
)  # fmt: skip
_MATERIAL = Column("name", tuple(w for w in NAME.wordings if re.search("ingredi|materi", w)))
# In a formula, these headers may mean a line's part of the whole or its bottle's dilution.
SHARE_OR_DILUTION = Column(
    "percent",
    (*(w for w in DILUTION.wordings if "active" in w or w in (*PERCENTS, "fraction")), "strength"),
)

COLUMNS = (
    _FORMULA,
    STRUCTURE,
    CAS,
    Column("dilution", tuple(w for w in DILUTION.wordings if w not in SHARE_OR_DILUTION.wordings)),
    AMOUNT,
    Column("unit", ("unit", "units", "uom", "einheit", "unite", "unidad")),
    NAME,
    SOLVENT,
    SMELL,
    replace(NOTES, fits=None),
    Column("excluded", ("exclude from calculation",)),
    Column("pinned", ("pinned",)),
    SHARE_OR_DILUTION,
)

_TRIAL = re.compile(
    r"(?:^| )(?:trial|mod|modification|version|ver|v|rev|test|try|take|essai|versuch|formula|blend"
    r"|variant|sample|batch|t|m|f|no) ?(?:\d{1,3}[a-z]?| [a-z])(?: |$)|^(?:\d{1,3}|[a-f])$"
)
_NOT_AN_AMOUNT = re.compile(
    r"price|cost|\b(?:ifra|limit|max|min|cat|stock|mw|molecular|id|sku|code|lot|fema|density|year"
    r"|date|hours?|life|impact|rating|strength|no|nr|line|order|position|total|cumulative|running"
    r"|diff\w*|change|solvent|exclude|page|drawer|shelf|level)\b"
)
NEAT_HEADER = re.compile(r"\b(?:neat|pure|active|undiluted|absolute)\b", re.IGNORECASE)


def is_formula_header(header: str) -> bool:
    """Whether a column with this header would be read as part of a formula."""
    return bool(by_header([header], (*COLUMNS, _POURED)))


def is_weighing_sheet(table: Table) -> bool:
    """Whether attar wrote the table, so that its other columns need no judging."""
    return {"bottle", "dilution", "grams", "solvent grams"} <= {*table.header}


def filled_cells(table: Table, position: int) -> list[str]:
    """The cells of a column that hold something."""
    return [row.cells[position] for row in table.sample if not is_blank(row.cells[position])]


def numeric_columns(table: Table) -> list[int]:
    """The positions of the columns that are not yet used and that mostly hold amounts."""
    free = (at for at in range(len(table.header)) if at not in table.found.values())
    filled = {at: filled_cells(table, at) for at in free}
    return [at for at, cells in filled.items() if 2 * sum(map(is_amount, cells)) > len(cells)]


def _changes(table: Table, position: int) -> int:
    return sum(above != below for above, below in pairwise(filled_cells(table, position)))


def with_roles(table: Table) -> Table:
    """The table with the columns found that only their cells can show."""
    found = dict(table.found)
    ids = filled_cells(table, found["formula"]) if "formula" in found else []
    if any(map(is_molecular_formula, ids)):
        del found["formula"]
    # Beside "Ingredient", a "Name" that stays the same from line to line is the formula's.
    material = by_header(table.header, [_MATERIAL]).get("name")
    others = [header * (at != material) for at, header in enumerate(table.header)]
    if material is not None and (other := by_header(others, [NAME]).get("name")) is not None:
        is_id = _changes(table, other) < max(1, _changes(table, material) / 1.5)
        if is_id and filled_cells(table, material):
            found["name"] = material
            found.setdefault("formula", other)
    for at in range(len(table.header)):
        cells = filled_cells(table, at) if at != found.get("name") else []
        if cells and all(map(stage_named, cells)):
            found = {role: place for role, place in found.items() if place != at} | {"stage": at}
    return replace(table, found=found)


def with_poured(table: Table) -> Table:
    """The table with a column of what was really poured, if it has one beside the planned."""
    at = by_header(table.header, [_POURED]).get("poured")
    if at is None:
        return table
    others = [header * (place != at) for place, header in enumerate(table.header)]
    planned = by_header(others, [AMOUNT]).get("amount")
    if planned is None or header_words(others[planned]) in PERCENTS:
        return replace(table, found={**table.found, "amount": at})
    return replace(table, found={**table.found, "amount": planned, "poured": at})


def is_trial_header(header: str) -> bool:
    """Whether a header names one version of a formula, as "Mod 2" does."""
    words = header_words(header)
    return bool(_TRIAL.search(words)) and not re.search(r"price|cost|\d ?(?:g|ml)\b", words)


def may_hold_amounts(header: str) -> bool:
    """Whether a header that attar does not know could be a formula's name."""
    is_dilution = ABOUT_DILUTION.search(header) or by_header([header], [DILUTION])
    return not (is_dilution or _NOT_AN_AMOUNT.search(header_words(header)) or header == "#")
