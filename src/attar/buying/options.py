"""The options of `buy`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from attar.composer.options import ComposeOptions
from attar.domain.options import SHELF, WEIGHING, option
from attar.support.errors import AttarError

MAX_BOTTLES = 100

_BUYING = "What to buy"


@dataclass(frozen=True, kw_only=True)
class BuyOptions:
    """What to buy for, beside the briefs, the shelf and the supplier."""

    top: int | None = option(
        None, "The most bottles; else 5, or 30 within a budget.", _BUYING, maximum=MAX_BOTTLES
    )
    budget: Annotated[float | None, "a price"] = option(
        None, "The most to spend, in the supplier's currency.", _BUYING
    )
    enough_for: float | str = option(50, "Buy enough for this many grams of trials.", _BUYING)
    exclude: Sequence[str] = option((), "Materials not to buy.", _BUYING, "--without")
    only: Sequence[str] = option((), "Kinds to buy: naturals, chemicals, bases.", _BUYING)
    where: Sequence[str] = option((), "Buy only bottles with, say, origin!=animal.", SHELF)
    use: str | None = option(None, "The product or IFRA category; else a perfume.", WEIGHING)
    strength: float | None = option(None, "Percent of aromatic material in it.", WEIGHING)

    def __post_init__(self) -> None:
        if self.top is not None and not 1 <= self.top <= MAX_BOTTLES:
            raise AttarError(f"Ask for 1 to {MAX_BOTTLES} bottles, not {self.top}.")
        if self.budget is not None and not 0 < self.budget < math.inf:
            raise AttarError(f"A budget must be above 0, not {self.budget:g}.")
        _ = self.composing  # its faults are refused at once

    @property
    def composing(self) -> ComposeOptions:
        """The options by which the composer would choose among the supplier's bottles."""
        names = ("exclude", "only", "where", "use", "strength")
        return ComposeOptions(**{name: getattr(self, name) for name in names})
