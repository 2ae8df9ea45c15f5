"""What a shelf has of a typed name, and the names that a user might type."""

from typing import NamedTuple

from attar.domain.material import Material, Shelf
from attar.materials.table import table_rows
from attar.shelf.named import covered_by, look_up_words
from attar.support.errors import AttarError


class Holding(NamedTuple):
    """The `material` that a name means, and the shelf's materials that leaving it out `covers`."""

    material: Material
    covers: tuple[str, ...]


def holding_of(shelf: Shelf, text: str) -> Holding:
    """What a name, a CAS number or a structure means on a shelf, however the shelf spells it."""
    if not (named := look_up_words(shelf, text)):
        raise AttarError("Name a material.")
    covered = (x for name, material in named for x in covered_by(name, material, shelf.materials))
    return Holding(named[0][1], tuple(dict.fromkeys(material.name for material in covered)))


def typable_names(shelf: Shelf) -> tuple[list[str], list[str]]:
    """The names of a shelf's bottles, and those of the table's other materials."""
    owned = {bottle.name for material in shelf.materials for bottle in material.bottles}
    entries = {material.entry for material in shelf.materials if not material.is_own}
    others = (name for name in table_rows() if name not in entries and name not in owned)
    return sorted(owned, key=str.casefold), sorted(others, key=str.casefold)
