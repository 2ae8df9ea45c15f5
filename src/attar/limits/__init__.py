"""IFRA's standards, the EU's cosmetics annexes and known hazards, applied to materials."""

from attar.domain.product import CATEGORIES
from attar.limits.levels import UseLevel, UseLimits
from attar.limits.rules import AMENDMENT
from attar.limits.standards import Standards, load_standards
from attar.limits.standing import Standing

__all__ = [
    "AMENDMENT", "CATEGORIES", "Standards", "Standing", "UseLevel", "UseLimits", "load_standards",
]  # fmt: skip
