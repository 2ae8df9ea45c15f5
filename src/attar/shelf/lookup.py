"""Finding what a user names among the bottles of a shelf."""

import re
from dataclasses import replace

from attar.core.errors import StructureError
from attar.core.material import Material, Shelf
from attar.materials.resolve import resolve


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


def look_up(shelf: Shelf, name: str) -> Material:
    """The material that a name, CAS number or structure means. Off the shelf, it has no bottles."""
    if found := by_bottle_name(shelf, name):
        return found
    material = resolve(name)
    return next((owned for owned in shelf.materials if owned.key == material.key), material)


def look_up_list(shelf: Shelf, text: str) -> list[Material]:
    """The materials in a text that may list several. Chemical names hold commas too."""
    parts = [part for part in re.split(r"(?<!\d),|,(?!\d)", text) if part.strip()]
    if len(parts) > 1 and not by_bottle_name(shelf, text):
        try:
            return [look_up(shelf, part) for part in parts]
        except StructureError:
            pass  # one name, such as "Ionone, beta"
    return [look_up(shelf, text)]
