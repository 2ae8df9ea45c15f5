"""Prices per gram, where a file says enough to know them."""

import re

from attar.core.errors import AttarError
from attar.materials.label import grams_in
from attar.tables import is_number, read_number

_AMOUNT = re.compile(r"[^\d-]*?([.,]?\d(?:[\d.,'’ \u00a0\u202f]*\d)?)(.*)", re.DOTALL)
_PER = re.compile(
    r"(?:/|\bper\b|\bfor\b|\bpro\b|\bpar\b) ?(\d+(?:\.\d+)?)? ?([a-z]+)", re.IGNORECASE
)
_UNIT = re.compile(r"(?<![a-z])(\d+ ?)?(kg|kilo|g|grams?|oz|lb)\b", re.IGNORECASE)


def _spaced(header: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", header)


def _grams_named(text: str) -> float | None:
    match = _PER.search(text) or _UNIT.search(text)
    if not match:
        return None
    unit = "kg" if match[2].lower().startswith("kilo") else match[2]
    return grams_in(f"{(match[1] or '1').strip()} {unit}")


def pack_grams(cell: str, header: str, mark: str | None) -> float | None:
    """The weight in a size cell, whose unit is in the cell or else in the header."""
    if not is_number(cell):
        return grams_in(cell)
    unit = _grams_named(_spaced(header))
    return read_number(cell, mark) * unit if unit else None


def price_per_gram(cell: str, header: str, pack: float | None, mark: str | None) -> float | None:
    """The price of a gram; None if the cell, its header and the pack size do not say of what."""
    if not (match := _AMOUNT.fullmatch(cell)):
        raise AttarError(f"{cell[:40]!r} is not a price")
    amount = read_number(match[1], mark)
    for text in (match[2], _spaced(header)):
        if _PER.search(text) or _UNIT.search(text):
            grams = _grams_named(text)
            by_pack = re.search(r"bottle|pack|jar", text, re.IGNORECASE)
            pack = grams or (pack if by_pack else None)
            break
    return float(f"{amount / pack:.12g}") if pack else None
