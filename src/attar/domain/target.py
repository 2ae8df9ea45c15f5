"""What is wanted of a formula."""

from dataclasses import dataclass
from typing import Literal

from attar.domain.material import Kind
from attar.domain.product import Product

Stage = Literal["top", "heart", "base"]
Size = Literal["accord", "perfume"]
Action = Literal["add", "more", "less", "remove"]

STAGES: tuple[Stage, ...] = ("top", "heart", "base")


@dataclass(frozen=True)
class Note:
    """One wanted smell, such as "fig", "chypre" or "smoky".

    `descriptors` are strongest first. `weight` is its share of the smell beside the other notes: 1
    if plainly named, 0.3 for a hint, 0.4 for an adjective and 2 if stressed. `accord` is the accord
    library's name for it, and `material` the table's name for the raw material that the words name,
    if any. `share` is the fraction of the smell that the text states, as in "60% rose"; the weights
    are then in the same proportions.
    """

    name: str
    descriptors: tuple[str, ...]
    weight: float = 1.0
    stage: Stage | None = None
    accord: str | None = None
    material: str | None = None
    share: float | None = None

    @property
    def is_descriptor(self) -> bool:
        """True if the name is only a form of its descriptor, as "jasmine" and "smoke" are."""
        return " " not in self.name and self.descriptors[0].startswith(self.name[:4].rstrip("s"))


@dataclass(frozen=True)
class Wish:
    """A change asked of an existing formula, such as "less sweet" or "add a touch of smoke".

    `degree` is 0.5 for "a little", 1 where nothing is said and 2 for "much".
    """

    action: Action
    note: Note
    degree: float = 1.0


@dataclass(frozen=True)
class Target:
    """Any number of wanted notes, with what to keep out and how the whole should behave.

    Materials go by the table's names. `wanted_materials` leaves out those named only by a
    descriptor: "patchouli" and "rose absolute" ask for a bottle, and "rose" for a smell. `kinds` is
    empty if any kind of material will do. `loudness`, `tenacity`, `lift` and `cost` run from -1 to
    1, and are 0 where nothing is asked.

    `wishes` are the same text read as changes to a formula that exists. They stand in for `notes`
    and `absent` there: "less sweet" keeps sweetness out of a new formula, but only lowers it in an
    old one.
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
    cost: float = 0.0
    size: Size | None = None
    product: Product | None = None
    wishes: tuple[Wish, ...] = ()
