"""IFRA's prohibitions and use limits, applied to materials and to formulas."""

from attar.limits.categories import AMENDMENT, CATEGORIES, category
from attar.limits.levels import UseLevel, UseLimits
from attar.limits.standards import Standards, load_standards

__all__ = [
    "AMENDMENT", "CATEGORIES", "Standards", "UseLevel", "UseLimits", "category", "load_standards",
]  # fmt: skip
