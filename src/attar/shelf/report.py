"""What there is to say about a shelf."""

from collections.abc import Sequence

from attar.domain.descriptors import families_of
from attar.domain.material import Shelf, ShelfRow
from attar.materials.table import known_notes, starters

# The families of a perfumer's organ, each with the descriptors that stand for it.
PALETTE: dict[str, tuple[str, ...]] = {
    "aldehydic": ("aldehydic",),
    "amber": ("amber",),
    "animalic": ("animal",),
    "balsamic": ("balsamic",),
    "citrus": ("citrus",),
    "earthy and mossy": ("earthy", "mossy"),
    "floral": ("floral",),
    "fruity": ("fruity",),
    "gourmand": ("vanilla", "caramellic", "coumarinic", "chocolate", "cocoa", "honey"),
    "green": ("green",),
    "herbal": ("herbal", "lavender"),
    "lactonic": ("lactonic", "creamy", "coconut"),
    "leather and smoke": ("leathery", "smoky"),
    "marine": ("marine", "ozone"),
    "minty": ("mint", "camphoreous", "cooling"),
    "musk": ("musk",),
    "powdery": ("powdery", "orris"),
    "spicy": ("spicy",),
    "woody": ("woody",),
}


def _families(notes: tuple[str, ...]) -> set[str]:
    leading = {name for note in notes[:2] for name in (note, *families_of(note))}
    return {family for family, members in PALETTE.items() if leading.intersection(members)}


def missing_families(shelf: Shelf) -> tuple[str, ...]:
    """The families in which no material has one of its two leading notes.

    Notes are the user's or the table's; a molecule that has neither counts for no family.
    """
    smelling = (material for material in shelf.materials if material.kind != "solvent")
    covered = set().union(*(_families(known_notes(material)) for material in smelling))
    return tuple(family for family in PALETTE if family not in covered)


def starters_for(family: str, limit: int = 3) -> tuple[str, ...]:
    """Starter materials that would fill a missing family, the most typical first."""
    fitting = [item for item in starters() if family in _families(item.notes)]
    fitting.sort(key=lambda item: (family not in _families(item.notes[:1]), -(item.dose or 0)))
    return tuple(item.name for item in fitting[:limit])


def unused_rows(shelf: Shelf) -> tuple[ShelfRow, ...]:
    """The rows that searches must leave out: the conflicts and the unresolved."""
    return tuple(row for row in shelf.rows if row.material is None)


def columns_line(columns: Sequence[tuple[str, str | None]]) -> str:
    """Which of a file's columns were used for what, and which were only carried along."""
    used = [
        header if header.lower() == use else f"{header} as {use}"
        for header, use in columns
        if use and not use.startswith("attar ")
    ]
    carried = ", ".join(header for header, use in columns if not use)
    line = f"Columns used: {', '.join(used)}."
    return f"{line} Only carried along: {carried}." if carried else line
