"""The shelf that attar searches when the user gives none."""

from dataclasses import replace
from functools import cache

from attar.domain.material import Bottle, Shelf
from attar.materials.table import material_of, starters


@cache
def starter_shelf() -> Shelf:
    """The table's easily bought materials, one neat bottle of each."""
    materials = (replace(material_of(entry), bottles=(Bottle(entry.name),)) for entry in starters())
    return Shelf(tuple(sorted(materials, key=lambda material: material.key)))
