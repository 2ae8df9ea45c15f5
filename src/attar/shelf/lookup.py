"""Finding what a user names among the bottles of a shelf."""

import re
from contextlib import suppress
from dataclasses import replace

from attar.domain.material import Material, Shelf
from attar.materials.label import read_label
from attar.materials.resolve import is_structure, resolve
from attar.support.errors import StructureError


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def by_bottle_name(shelf: Shelf, name: str) -> Material | None:
    """The material of the bottle with exactly this name, holding that bottle and weaker ones."""
    wanted = _folded(name)
    for material in shelf.materials:
        for at, bottle in enumerate(material.bottles):
            if _folded(bottle.name) == wanted:
                return replace(material, bottles=material.bottles[at:])
    return None


def by_key(shelf: Shelf, key: str) -> Material | None:
    """The shelf's own copy of a material, with its bottles."""
    return next((material for material in shelf.materials if material.key == key), None)


def empty_bottles(shelf: Shelf) -> Shelf:
    """The bottles that a shelf lists as empty, as a shelf of their own."""
    rows = (row.material for row in shelf.rows if row.material and row.material.bottles)
    return Shelf(tuple(material for material in rows if material.bottles[0].stock_grams == 0))


def look_up(shelf: Shelf, name: str) -> Material:
    """The material that a name, CAS number or structure means. Off the shelf, it has no bottles."""
    if found := by_bottle_name(shelf, name):
        return found
    material = resolve(name)
    owned = replace(by_key(shelf, material.key) or material, remarks=material.remarks)
    dilutions = [bottle.dilution for bottle in owned.bottles]
    if not is_structure(name) and (named := read_label(name).dilution) in dilutions:
        return replace(owned, bottles=owned.bottles[dilutions.index(named) :])
    return owned


def look_up_list(shelf: Shelf, text: str) -> list[Material]:
    """The materials in a text that may list several. Chemical names hold commas too."""
    parts = [part for part in re.split(r"(?<!\d),|,(?!\d)", text) if part.strip()]
    if len(parts) < 2 or by_bottle_name(shelf, text):
        return [look_up(shelf, text)]
    try:
        return [look_up(shelf, part) for part in parts]
    except StructureError as error:
        with suppress(StructureError):
            return [look_up(shelf, text)]  # one name, such as "Ionone, beta"
        raise error from None
