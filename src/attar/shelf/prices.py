"""Prices per gram, where a file says enough to know them, and their currency."""

import re
from collections import Counter
from collections.abc import Sequence

from attar.domain.units import grams_per
from attar.materials.sizes import SIZE, UNIT, grams_of
from attar.support.errors import AttarError
from attar.tables import is_number, read_number

_AMOUNT = re.compile(r"[^\d-]*?([.,]?\d(?:[\d.,]*\d)?(?:['’ \u00a0\u202f]\d{3}\b[\d.,]*)*)(.*)")
_CENTS = re.compile(r" ?(?:(c|¢|cts?|cents?)|p|pence)(?![a-z.]*[a-z])", re.IGNORECASE)
_BARE_UNIT = re.compile(rf"(?<![a-z]){UNIT}|(?:/|\bper) ?l\b", re.IGNORECASE)
_CURRENCY = re.compile(
    r"(?<![a-z])(?:usd|eur|gbp|aud|cad|nzd|sgd|hkd|chf|jpy|cny|inr|thb|sek|nok|dkk|pln|czk|brl|zar"
    r"|mxn|euros?|(?:us|au?|ca?|nz|r)\$)(?![a-z])|[€£¥₹฿]|\$(?!.*[a-z]{2}d\b)",
    re.IGNORECASE,
)
_CODES = {
    "€": "EUR", "EURO": "EUR", "EUROS": "EUR", "£": "GBP", "₹": "INR", "฿": "THB", "US$": "USD",
    "A$": "AUD", "AU$": "AUD", "C$": "CAD", "CA$": "CAD", "NZ$": "NZD", "R$": "BRL",
}  # fmt: skip
# Signs that several currencies share, narrowest last.
_SHARED = {
    "cents": r"...(?<!GBP)|\$",
    "$": r"..D|MXN",
    "¥": r"JPY|CNY",
}


def _header_with_spaces(header: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_|(?<=per)(?=\d)", " ", header)


def _grams_named(text: str) -> float | None:
    """The grams that a text names, as "25 g" or "per kg" do; None if it names no quantity."""
    sizes = list(SIZE.finditer(text))
    if not sizes and (bare := _BARE_UNIT.search(text)):
        sizes = list(SIZE.finditer(f"1 {bare['unit'] or 'litre'}"))
    if not sizes:
        return None
    shown = repr(text.strip()[:40])
    if not any(grams_per(size["unit"]) for size in sizes):
        raise AttarError(f"{shown} is a volume; give the weight")
    weights = [grams for size in sizes if (grams := grams_of(size))]
    # "1 oz (28 g)" is one size; "10 g, 50 g" and "10-20 g" are not.
    if not weights or max(weights) > 1.1 * min(weights) or re.search(r"\d", SIZE.sub("", text)):
        raise AttarError(f"{shown} is not one clear weight; write it like 1000 g")
    return weights[0]


def pack_grams(cell: str, header: str, name: str, mark: str | None) -> float | None:
    """The weight in a size cell, whose unit may be in the header; or else in the row's name."""
    if not cell:
        return _grams_named(size[0]) if (size := SIZE.search(name)) else None
    if not is_number(cell):
        return _grams_named(cell)
    unit = _grams_named(_header_with_spaces(header))
    return read_number(cell, mark) * unit if unit else None


def _is_size(cell: str) -> bool:
    return "/" not in cell and bool(SIZE.fullmatch(cell))


def _split_price(cell: str) -> tuple[str, str]:
    """A price's number, and the rest of its cell: what follows it, then any size before it."""
    cell, first = " ".join(cell.split()), ""
    if (size := SIZE.match(cell)) and re.search(r"\d", cell[size.end() :]):
        cell, first = re.sub(r"^ ?- ", "", cell[size.end() :]), size[0]
    match = _AMOUNT.fullmatch(cell)
    is_error = cell.startswith(("#", "Err:"))  # a spreadsheet's, such as #DIV/0!
    if is_error or not match or re.search(r"\d", SIZE.sub("", match[2])) or _is_size(cell):
        raise AttarError(f"{cell[:40]!r} is not one price")
    return match[1], f"{match[2]} {first}"


def read_price(cell: str, header: str, mark: str | None) -> tuple[float, float | None]:
    """The sum, and the grams that it buys if the cell or its header says."""
    number, rest = _split_price(cell)
    amount = read_number(number, mark) / (100 if _CENTS.match(rest) else 1)
    return amount, _grams_named(rest) or _grams_named(_header_with_spaces(header))


def currency_of(cell: str, *others: str) -> str:
    """The currency that a price cell names, or else the first of some other texts; or ""."""
    for text in (cell, *others):
        if sign := _CURRENCY.search(text):
            return _CODES.get(sign[0].upper(), sign[0].upper())
        if text is cell and (cents := _CENTS.match(_split_price(cell)[1])):
            return "cents" if cents[1] else "GBP"
    return ""


def foreign_currencies(currencies: Sequence[str]) -> tuple[str, set[str]]:
    """The commonest currency, and the others. "$" is taken for the file's commonest dollar."""
    counts = Counter(filter(None, currencies))
    meant = {name: name for name in counts}

    def commonest(names: Sequence[str]) -> str:
        return max(sorted(names), key=counts.__getitem__, default="")

    for sign, pattern in _SHARED.items():
        if sign in counts and (full := commonest([c for c in counts if re.fullmatch(pattern, c)])):
            counts[full] += counts.pop(sign)
            meant = {name: full if to == sign else to for name, to in meant.items()}
    main = commonest([*counts])
    return main, {name for name, to in meant.items() if to != main}
