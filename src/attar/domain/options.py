"""The options of a search. The library's keywords, the command's options and the API's fields are
all made from this one list; a subclass may add an option, or change a default or a maximum."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from attar.domain.product import Product, asked_product
from attar.support.errors import AttarError

Weight = float | str  # grams, or a text such as "10g", "0,5 kg" or "1 mg"

MAX_MATERIALS = 8
MAX_RESULTS = 100

SHELF, FORMULA, WEIGHING = "The shelf", "The formula", "Weighing and limits"


def option(
    default: object, about: str, group: str | None = None, flag: str = "", maximum: int = 0
) -> Any:
    """A field of `SearchOptions`.

    `group` is its heading in the command's help, and `flag` its name there if not the field's.
    A count with a `maximum` runs from 1 to that.
    """
    described = {"about": about, "group": group, "flag": flag, "maximum": maximum}
    return field(default_factory=lambda: default, metadata={"default": default, **described})


@dataclass(frozen=True, kw_only=True)
class SearchOptions:
    """What a search is asked for, beside the smell and the shelf."""

    top: int = option(10, "How many formulas to list.", maximum=MAX_RESULTS)
    allow_unfamiliar: bool = option(False, "Also suggest molecules unlike the training set.", SHELF)
    max_materials: int = option(5, "The most materials to use.", FORMULA, maximum=MAX_MATERIALS)
    include: Sequence[str] = option((), "Materials to use.", FORMULA, "--with")
    exclude: Sequence[str] = option((), "Materials to leave out.", FORMULA, "--without")
    pins: Mapping[str, float] = option({}, "Fix a material's active percent.", FORMULA, "--pin")
    raw: bool = option(False, "Rank singles and equal-share pairs exactly, unvaried.", FORMULA)
    batch: Weight | None = option(None, "Make a weighing sheet for this many grams.", WEIGHING)
    resolution: Weight = option(0.001, "The smallest step of your scale, in grams.", WEIGHING)
    use: str | None = option(None, "Keep to a product's or IFRA category's limits.", WEIGHING)
    strength: float | None = option(None, "Percent of concentrate in the product.", WEIGHING)

    def __post_init__(self) -> None:
        for name in ("include", "exclude"):
            names = getattr(self, name)
            object.__setattr__(self, name, (names,) if isinstance(names, str) else tuple(names))
        object.__setattr__(self, "pins", dict(self.pins or {}))
        for counted in fields(self):
            maximum, count = counted.metadata.get("maximum"), getattr(self, counted.name)
            if maximum and count is not None and not 1 <= count <= maximum:
                what = "results" if counted.name == "top" else counted.name.removeprefix("max_")
                raise AttarError(f"Ask for 1 to {maximum} {what}, not {count}.")
        _ = self.product  # a bad use or strength is refused at once
        for name, percent in self.pins.items():
            if not 0 < percent <= 100:
                raise AttarError(
                    f"The pin on {name} must be above 0 and at most 100 percent, not {percent:g}."
                )
        if self.raw and self.pins:
            raise AttarError("The raw ranking has equal shares, so it cannot hold a pinned dose.")

    @property
    def product(self) -> Product | None:
        """The product whose limits a search must keep, if any."""
        return asked_product(self.use, self.strength)
