"""A shelf's materials on the odour map."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from attar.search.palette import Palette
from attar.shelf.lookup import look_up
from attar.smell.map import OdourMap, odour_map
from attar.smell.profiles import profiles
from attar.support.errors import AttarError
from attar.support.schema import Key, Serializable


class Point(NamedTuple):
    """A place on the map. Coordinates run from 0 to 1; only nearness has meaning."""

    name: str
    x: float
    y: float


@dataclass(frozen=True)
class ShelfMap(Serializable):
    """A shelf on a plane, where materials with like profiles lie close together."""

    materials: list[Point]
    regions: list[Point]
    placed: Point | None

    json_keys = (
        Key("materials", about="In the order of `/api/materials`.", decimals=4),
        Key("regions", about="The middle of the materials that a descriptor leads.", decimals=4),
        Key("placed", decimals=4),
    )


@lru_cache(maxsize=8)
def _layout(palette: Palette) -> OdourMap:
    if not palette.materials:
        raise AttarError("The shelf has no material to draw a map of.")
    return odour_map(palette.profiles.alone)


def shelf_map(palette: Palette, name: str | None = None) -> ShelfMap:
    """The map of a prepared shelf, with the material of this `name`, on it or not, placed."""
    layout, placed = _layout(palette), None
    if name is not None and (material := look_up(palette.shelf, name)).kind != "solvent":
        profile = profiles([material], palette.model).alone[0]
        placed = Point(material.name, *layout.place(profile).tolist())
    points = zip(palette.materials, layout.points.tolist(), strict=True)
    return ShelfMap(
        [Point(material.name, *at) for material, at in points],
        [Point(note, *at.tolist()) for note, at in layout.regions().items()],
        placed,
    )
