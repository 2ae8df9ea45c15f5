"""How much of a concentrate a finished product may hold."""

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context

from attar.limits.categories import AMENDMENT


@dataclass(frozen=True)
class UseLevel:
    """The highest percent of concentrate in one category, and the standard that sets it.

    `standard` is None where no known limit binds below 100%. `percent` is None where no
    material has IFRA data, so that nothing was checked.
    """

    percent: float | None
    standard: str | None


@dataclass(frozen=True)
class UseLimits:
    """`levels` by category; `prohibited` as (material, reason). No level covers `not_checked`."""

    levels: dict[str, UseLevel]
    prohibited: tuple[tuple[str, str], ...]
    not_checked: tuple[str, ...]

    def to_dict(self) -> dict[str, object]:
        """The JSON form."""
        return {
            "amendment": AMENDMENT,
            "categories": {
                name: {"max_percent": level.percent, "standard": level.standard}
                for name, level in self.levels.items()
            },
            "prohibited": [{"name": name, "reason": reason} for name, reason in self.prohibited],
            "not_checked": list(self.not_checked),
        }


def rounded_down(percent: float) -> float:
    """Four significant digits, never upwards, once floating-point noise is removed."""
    return float(Context(prec=4, rounding=ROUND_FLOOR).create_decimal(f"{percent:.12g}"))
