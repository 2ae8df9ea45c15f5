"""A supplier's own use limits for a bottle, from columns of the shelf such as "IFRA cat 4"."""

import re
from contextlib import suppress
from functools import lru_cache

from attar.domain.material import Material
from attar.domain.product import CATEGORIES
from attar.support.errors import AttarError

_FINE_FRAGRANCE = "4"
_WORDS = frozenset([
    "ifra", "supplier", "suppliers", "s", "limit", "limits", "max", "maximum", "use", "usage",
    "level", "percent", "pct", "in", "of", "for", "cat", "category", "class", "product", "finished",
    "49", "50", "51", "51st", "52", "52nd", "amendment",
])  # fmt: skip


@lru_cache(maxsize=1024)
def _category_of(header: str) -> str | None:
    """The category whose limit a column holds. One that names none holds fine fragrance's."""
    words = re.findall(r"\d+(?:st|nd|[a-d]\b)?|[a-z]+", header.casefold().replace("_", " "))
    named = [word.upper() for word in words if word not in _WORDS]
    is_theirs = not {"ifra", "supplier", "suppliers"}.isdisjoint(words)
    is_limit = "%" in header or not {"limit", "limits", "max", "maximum"}.isdisjoint(words)
    if not named:
        return _FINE_FRAGRANCE if is_theirs and is_limit else None
    is_category = is_theirs or not {"cat", "category"}.isdisjoint(words)
    return named[0] if is_category and len(named) == 1 and named[0] in CATEGORIES else None


def _percent(header: str, cell: str) -> float | None:
    from attar.tables.numbers import read_number

    text = cell.strip().casefold()
    if text in ("no restriction", "not restricted", "unrestricted", "no limit", "nr"):
        return 100.0
    if text in ("prohibited", "not permitted", "not allowed"):
        return 0.0
    with suppress(AttarError):
        number = text.lstrip("<≤= ").rstrip("% ")
        percent = read_number(number, "," if "," in number else ".")
        # ParfumVault fills its columns cat1 to cat12 with 100 until somebody enters a limit.
        is_default = percent == 100 and re.fullmatch(r"cat\d+[a-d]?", header.casefold())
        if 0 <= percent <= 100 and not is_default:
            return percent
    return None


def supplier_limits(material: Material) -> tuple[tuple[str, float], ...]:
    """(category, percent of the product) for each limit on the bottles, the lowest if several."""
    limits: dict[str, float] = {}
    for bottle in material.bottles:
        for header, cell in bottle.extra:
            category = _category_of(header)
            if category and (percent := _percent(header, cell)) is not None:
                limits[category] = min(percent, limits.get(category, 100.0))
    return tuple(sorted(limits.items()))
