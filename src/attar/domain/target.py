"""What is wanted of a formula."""

from dataclasses import dataclass
from typing import Literal

from attar.domain.material import Kind
from attar.domain.product import Product

Stage = Literal["top", "heart", "base"]
Size = Literal["accord", "perfume"]

STAGES: tuple[Stage, ...] = ("top", "heart", "base")


@dataclass(frozen=True)
class Note:
    """One wanted smell, such as "fig", "chypre" or "smoky".

    `descriptors` are strongest first. `weight` is its share of the smell beside the other notes: 1
    if plainly named, about 0.3 for a hint and 2 if stressed. `accord` is the accord library's name
    for it, and `material` the table's name for the raw material that the words name, if any.
    """

    name: str
    descriptors: tuple[str, ...]
    weight: float = 1.0
    stage: Stage | None = None
    accord: str | None = None
    material: str | None = None


@dataclass(frozen=True)
class Target:
    """Any number of wanted notes, with what to keep out and how the whole should behave.

    Materials go by the table's names. `kinds` is empty if any kind of material will do.
    `loudness`, `tenacity` and `lift` run from -1 to 1, and are 0 where nothing is asked.
    """

    notes: tuple[Note, ...] = ()
    absent: tuple[str, ...] = ()  # descriptors
    refused_accords: tuple[str, ...] = ()
    wanted_materials: tuple[str, ...] = ()
    refused_materials: tuple[str, ...] = ()
    kinds: tuple[Kind, ...] = ()
    loudness: float = 0.0
    tenacity: float = 0.0
    lift: float = 0.0
    size: Size | None = None
    product: Product | None = None
