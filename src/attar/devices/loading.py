"""Loading a channel: the dilution to make, and its row in the rack's inventory."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from attar.devices.columns import CHANNEL, NORMAL_LEVEL, column_of
from attar.devices.headspace import DESIGN_LEVEL, normal_percent
from attar.domain.material import Material, Shelf
from attar.dose.curves import Doses
from attar.materials.facts import facts
from attar.materials.label import read_label
from attar.shelf.read_row import ReadRow
from attar.support.numeric import Floats
from attar.tables import Cell

_ROUND_PERCENTS = np.array([float(f"{n}e{power}") for power in range(-6, 3) for n in (1, 2, 5)])


class Loading(NamedTuple):
    """What goes on a channel: a `dilution`, in percent, made from one of the shelf's bottles."""

    channel: int
    name: str
    dilution: float
    solvent: str | None
    made_from: str
    scenes: int  # how many of them open it


def _strongest_percent(material: Material) -> float:
    """That of its best bottle; for a solid or a resin, what dissolves."""
    known, owned = facts(material.entry), material.bottles[0].dilution
    return known.solubility_percent if known and owned == 100 else owned


def dilutions(materials: Sequence[Material], doses: Doses) -> Floats:
    """The round percent nearest to each material's design strength, as far as can be made."""
    ideal = normal_percent(doses) / DESIGN_LEVEL
    nearest = _ROUND_PERCENTS[np.abs(np.log(ideal[:, None] / _ROUND_PERCENTS)).argmin(axis=1)]
    return np.minimum(nearest, [*map(_strongest_percent, materials)])


def loading_of(channel: int, material: Material, dilution: float, scenes: int) -> Loading:
    """A material on a channel, named without the dilution of the bottle that it comes from."""
    bottle, known = material.bottles[0], facts(material.entry)
    label = read_label(bottle.name)
    name = label.name if label.dilution is not None and label.name else bottle.name
    to_dilute = dilution < bottle.dilution
    solvent = bottle.solvent or ((known and known.solvent) or "DPG" if to_dilute else None)
    return Loading(channel, name, dilution, solvent, bottle.name, scenes)


def _identity(material: Material, shelf: Shelf) -> dict[str, Cell]:
    """The cells beside its name that told which material it is, and how it smells."""
    cells = [
        row.cells for row in shelf.rows if isinstance(row, ReadRow) and row.material == material
    ]
    cas = next((one.cas for one in cells if one.cas), None)
    return {
        # A dilution's cell may hold its solvent's number. A base's cell is kept as it was read.
        "cas": material.cas[0] if cas and material.cas and not material.is_own else cas,
        "smiles": material.smiles if any(one.smiles for one in cells) else None,
        "smell": ", ".join(material.notes) if material.notes_source == "user" else None,
    }


def _still_holds(header: str) -> bool:
    """Whether a column of the shelf is also true of a channel that is loaded from that bottle."""
    return not column_of(header) and not re.search("dilut|conc|purity|%", header, re.IGNORECASE)


def inventory_rows(
    loadings: Sequence[Loading], materials: Sequence[Material], shelf: Shelf
) -> list[dict[str, Cell]]:
    """The rack as an inventory that reads back as these materials, with their own columns."""
    rows: list[dict[str, Cell]] = [
        {key: cell for key, cell in material.bottles[0].extra if _still_holds(key)}
        | _identity(material, shelf)
        | {CHANNEL: channel, "name": name, "dilution": dilution, "solvent": solvent}
        for (channel, name, dilution, solvent, *_), material in zip(
            loadings, materials, strict=True
        )
    ]
    used = (key for row in rows for key, cell in row.items() if cell)
    headers = dict.fromkeys([CHANNEL, "name", "dilution", "solvent", NORMAL_LEVEL, *used])
    return [{header: row.get(header) for header in headers} for row in rows]
