"""Pack sizes as sellers write them: 25 g, ½ oz, 2 x 10 ml, 1 dram."""

import re
import unicodedata

from attar.domain.units import GRAMS_PER_UNIT, VOLUME_UNITS, grams_per

UNIT = rf"(?P<unit>{VOLUME_UNITS}|{'|'.join(GRAMS_PER_UNIT)})\b"
SIZE = re.compile(
    r"(?<![\w.])(?<!\d[,/])(?:(?P<packs>\d+) ?[x×] ?)?"
    r"(?:(?:(?<!-)(?P<whole>[1-4])[ -]?)??(?P<part>(?<!\d)\d[/⁄][1-9]\d?|[¼-¾⅐-⅞]|half(?: an?)?)"
    r"|(?P<number>[1-9]\d{0,2}(?: 000)+|\d+(?:[.,]\d+)?|[.,]\d+))"
    rf"[ -]?{UNIT}\.?(?: ?[x×] ?(?P<times>\d+)\b(?![.,]\d| ?%))?",
    re.IGNORECASE,
)
_THOUSAND_OR_ONE = re.compile(r"[1-9]\d{0,2}(?:,\d{3}|\.000)")


def _fraction(text: str) -> float:
    if len(text) == 1:
        return unicodedata.numeric(text)
    return 0.5 if text[0].isalpha() else int(text[0]) / int(text[2:])


def grams_of(size: re.Match[str]) -> float | None:
    """The weight in a match of `SIZE`. None for a volume, and for "1,000 g", which may be 1 g."""
    unit, number = grams_per(size["unit"]), size["number"]
    if not unit or (number and _THOUSAND_OR_ONE.fullmatch(number)):
        return None
    if number:
        amount = float(number.replace(",", ".").replace(" ", ""))
    else:
        amount = int(size["whole"] or 0) + _fraction(size["part"])
    return amount * unit * float(size["packs"] or size["times"] or 1) or None
