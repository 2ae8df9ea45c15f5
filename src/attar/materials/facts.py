"""What a perfumer knows of each material at the bench. The figures are model-labelled."""

import csv
from functools import cache
from typing import NamedTuple

from attar.materials.table import DATA


class Facts(NamedTuple):
    """Doses are percents of a formula's aromatic material, which leaves out its solvents."""

    low_percent: float  # the least that does anything
    high_percent: float  # the most that a sane formula holds
    hours: float  # how long it is smelled on a blotter
    state: str  # liquid, viscous, resin, solid or gas
    solvent: str  # for a solid or a resin: the ordinary carrier that dissolves it best
    solubility_percent: float  # in that carrier; 100 for a liquid
    role: str  # its usual job: character, modifier, body or fixative
    group: str  # the materials that can stand in for one another, such as "clean musk"


@cache
def _rows() -> dict[str, list[str]]:
    with (DATA / "facts.csv").open(encoding="utf-8", newline="") as stream:
        _, *rows = csv.reader(stream)
    return {row[0]: row[1:] for row in rows}


@cache
def facts(entry_name: str | None) -> Facts | None:
    """The facts of a table entry. Solvents, and materials outside the table, have none."""
    if not (row := _rows().get(entry_name or "")):
        return None
    low, high, hours, state, solvent, solubility, role, group = row
    return Facts(
        float(low), float(high), float(hours), state, solvent, float(solubility or 100), role, group
    )
