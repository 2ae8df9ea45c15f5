"""CAS numbers, including those that a spreadsheet has padded or turned into dates."""

import datetime
import re
from dataclasses import dataclass

_DASHES = re.compile(r"\.?\s?[-\u2010-\u2015\u2212]\s?")
NUMBER = re.compile(r"(?<![\d-])0*([1-9]\d{1,6})-(\d\d)-0?(\d)(?![\d-])")
_DATE = re.compile(r"(\d{1,4})[-/. ](\d\d?|[a-z]{3})[-/. ](\d{1,4})(?:[ t]0?0:00\S*)?")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY_ZERO = datetime.date(1899, 12, 30)


@dataclass(frozen=True)
class CasCell:
    """`stated` numbers are in the cell, give or take zeros; `possible` ones it may have held."""

    stated: tuple[str, ...] = ()
    possible: tuple[str, ...] = ()


def is_valid(number: str) -> bool:
    """Whether this is a well-formed CAS number with the right check digit."""
    if not re.fullmatch(r"[1-9]\d{1,6}-\d\d-\d", number):
        return False
    *digits, check = map(int, number.replace("-", ""))
    return sum(place * digit for place, digit in enumerate(digits[::-1], 1)) % 10 == check


def says_mixture(cell: str) -> bool:
    """Whether a CAS cell says, in words, that there is no one number."""
    return bool(re.search(r"mix|blend|base|proprietary|compound", cell, re.IGNORECASE))


def _from_date(year: int, month: int, day: int) -> list[str]:
    # A spreadsheet reads 79-09-4 as a day in 1979, and 1979-09-4 as the same day.
    return [f"{first}-{month:02}-{day}" for first in (year % 100, year)]


def _possible(text: str) -> list[str]:
    if match := _DATE.fullmatch(text.lower()):
        first, last = int(match[1]), int(match[3])
        if match[2].isalpha() and match[2] not in _MONTHS:
            return []
        middle = int(match[2]) if match[2].isdigit() else _MONTHS.index(match[2]) + 1
        orders = ((first, middle, last), (last, middle, first), (last, first, middle))
        return [number for order in orders for number in _from_date(*order)]
    if re.fullmatch(r"\d{5,10}", text):
        numbers = [f"{text[:-3].lstrip('0')}-{text[-3:-1]}-{text[-1]}"]
        if int(text) <= (datetime.date.max - _DAY_ZERO).days:
            day = _DAY_ZERO + datetime.timedelta(int(text))
            numbers += _from_date(day.year, day.month, day.day)
        return numbers
    return []


def read_cas(cell: str) -> CasCell:
    """The numbers in a cell whose check digits hold."""
    text = _DASHES.sub("-", cell.strip())
    stated = dict.fromkeys(filter(is_valid, map("-".join, NUMBER.findall(text))))
    possible = dict.fromkeys(n for n in _possible(text) if is_valid(n) and n not in stated)
    return CasCell(tuple(stated), tuple(possible))
