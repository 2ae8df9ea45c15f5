"""Pack sizes as sellers write them: 25 g, ½ oz, 2 x 10 ml, 1 dram."""

import re
import unicodedata

_GRAMS = {
    unit + plural: grams
    for grams, units in {
        0.001: "mg milligram",
        1.0: "g gr gm grm gram gramm gramme",
        28.3495: "oz ounce",
        453.592: "lb pound",
        1000.0: "kg kilo kilogram",
    }.items()
    for unit in units.split()
    for plural in ("", "s")
}
_VOLUMES = (
    r"[mcdµu]ls?|cc|(?:milli)?lit(?:re|er)s?|ltr|(?<=\d)l(?!-)|(?:fl\.?|fluid) ?(?:oz|ounces?)"
    r"|dra(?:ch)?ms?|dr|drops?|gal(?:lon)?s?|pints?"
)
UNIT = rf"(?P<unit>{_VOLUMES}|{'|'.join(_GRAMS)})\b"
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
    unit, number = _GRAMS.get(size["unit"].lower()), size["number"]
    if not unit or (number and _THOUSAND_OR_ONE.fullmatch(number)):
        return None
    if number:
        amount = float(number.replace(",", ".").replace(" ", ""))
    else:
        amount = int(size["whole"] or 0) + _fraction(size["part"])
    return amount * unit * float(size["packs"] or size["times"] or 1) or None


def is_weight(unit: str) -> bool:
    """Whether a unit is one of weight."""
    return unit.lower() in _GRAMS
