"""What `buy` answers."""

from dataclasses import dataclass
from typing import NamedTuple

from attar.domain.remark import Remark
from attar.support.schema import Key, Serializable


@dataclass(frozen=True)
class Buy(Serializable):
    """A bottle to buy, and what it adds to the shelf and to the bottles listed before it."""

    name: str
    material: str | None
    dilution: float
    grams: float | None
    price: float | None
    gain: float
    reason: str
    notes: tuple[str, ...]
    columns: dict[str, str]

    json_keys = (
        Key("name", about="As the supplier writes it."),
        Key("material", about="Its name in the materials table."),
        "dilution",
        Key("grams", about="The pack's size, or enough for the trials."),
        Key("price", about="Of so many grams."),
        Key("gain", about="What it adds to the coverage.", decimals=4),
        "reason",
        Key("notes", about="The notes that it helps most."),
        Key("columns", about="The supplier's other cells, such as its product number."),
    )


class Covered(NamedTuple):
    """How well a brief or a note can be made, from 0 to 1, `before` and `after` buying."""

    name: str
    before: float
    after: float


@dataclass(frozen=True)
class ShoppingList(Serializable):
    """The `bottles` to buy, the most useful first."""

    bottles: tuple[Buy, ...]
    coverage_before: float
    coverage_after: float
    goals: tuple[Covered, ...]
    remarks: tuple[Remark, ...] = ()

    json_keys = (
        "bottles",
        Key("total_price", about="Null unless every bottle has a price."),
        Key("coverage_before", about="The part of the jobs that the shelf does.", decimals=4),
        Key("coverage_after", decimals=4),
        Key("goals", about="Each brief, or else the notes that gain most.", decimals=4),
        "remarks",
    )

    def __repr__(self) -> str:
        return f"ShoppingList({', '.join(bottle.name for bottle in self.bottles)})"

    @property
    def total_price(self) -> float | None:
        """What all the bottles cost, if each has a price."""
        prices = [bottle.price for bottle in self.bottles if bottle.price is not None]
        return round(sum(prices), 2) if prices and len(prices) == len(self.bottles) else None
