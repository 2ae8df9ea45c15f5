"""How much of a concentrate a finished product may hold."""

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context
from typing import NamedTuple

from attar.limits.categories import AMENDMENT
from attar.support.schema import Key, Serializable


@dataclass(frozen=True)
class UseLevel(Serializable):
    """The highest percent of concentrate in one category, and the standard that sets it.

    `standard` is None where no known limit binds below 100%. `percent` is None where no
    material has IFRA data, so that nothing was checked.
    """

    percent: float | None
    standard: str | None

    json_keys = (Key("max_percent", "percent"), "standard")


class Prohibition(NamedTuple):
    """The name of a material that may not be used at all, and why."""

    name: str
    reason: str


@dataclass(frozen=True)
class UseLimits(Serializable):
    """A formula's highest use level in each category. No level vouches for `not_checked`."""

    levels: dict[str, UseLevel]
    prohibited: tuple[Prohibition, ...]
    not_checked: tuple[str, ...]
    amendment: str = AMENDMENT

    json_keys = ("amendment", Key("categories", "levels"), "prohibited", "not_checked")


def rounded_down(percent: float) -> float:
    """A percent rounded down to four significant digits, once floating-point noise is removed."""
    return float(Context(prec=4, rounding=ROUND_FLOOR).create_decimal(f"{percent:.12g}"))
