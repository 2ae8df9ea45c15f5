"""The options of `compose`: those of a search, and a few more."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, get_args

from attar.domain.options import FORMULA, SHELF, WEIGHING, SearchOptions, option
from attar.domain.product import Product, product_for
from attar.domain.target import Size
from attar.support.errors import AttarError

MAX_LINES = 60
WEARABLE = Product("4", 15)  # what a formula is fit for where no product is named

_KINDS = {"natural": "natural", "chemical": "chemical", "synthetic": "chemical", "base": "base"}


@dataclass(frozen=True, kw_only=True)
class ComposeOptions(SearchOptions):
    """What the composer is asked for, beside the smell and the shelf."""

    top: int = option(3, "How many different ideas to compose.", maximum=100)
    size: Size | None = option(
        None, "An accord or a whole perfume; else as the brief implies.", FORMULA
    )
    max_materials: int | None = option(  # type: ignore[assignment]
        None,
        "The most materials; else 14 in an accord, 35 in a perfume.",
        FORMULA,
        maximum=MAX_LINES,
    )
    raw: bool = option(
        False, "Follow the accord library alone, without the learned prior.", FORMULA
    )
    only: Sequence[str] = option((), "Kinds to use: naturals, chemicals, bases.", SHELF)
    where: Sequence[str] = option((), "Use only bottles with, say, shelf=A or price<2.", SHELF)
    max_cost: Annotated[float | None, "a price"] = option(
        None, "The most that a gram may cost.", FORMULA
    )
    use: str | None = option(
        None,
        "The product or IFRA category to stay within, or none; else a perfume at 15%.",
        WEIGHING,
    )

    @property
    def product(self) -> Product | None:
        """The product that `use` names, at its usual strength unless one is given."""
        if self.use is None and self.strength is not None:
            replace(WEARABLE, strength_percent=self.strength)  # only to check the strength
        if self.use is None or str(self.use).strip().lower() == "none":
            return None
        product = product_for(self.use, self.strength)
        is_plain = self.strength is None and (product.category, product.name) == (
            WEARABLE.category,
            None,
        )
        return WEARABLE if is_plain else product

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.size not in (None, *get_args(Size)):
            raise AttarError(f"The size is accord or perfume, not {self.size!r}.")
        if self.max_cost is not None and not 0 < self.max_cost < float("inf"):
            raise AttarError(
                f"The most that a gram may cost must be above 0, not {self.max_cost:g}."
            )
        texts = [self.only] if isinstance(self.only, str) else self.only
        words = [word.strip().lower() for text in texts for word in text.split(",")]
        if unknown := [word for word in words if word.removesuffix("s") not in _KINDS]:
            raise AttarError(f"{unknown[0]!r} is not a kind. Choose naturals, chemicals or bases.")
        object.__setattr__(self, "only", tuple(_KINDS[word.removesuffix("s")] for word in words))
        where = (self.where,) if isinstance(self.where, str) else tuple(self.where)
        object.__setattr__(self, "where", where)
