"""What naturals and Schiff bases typically hold, and how folding a citrus oil changes that."""

import csv
import re
from functools import cache
from typing import NamedTuple

from attar.domain.material import Material
from attar.limits.rules import data_lines, items

ASSUMED_FOLD = 10.0  # of a folded or terpeneless oil whose name gives no number
_LISTED_FOLD = 5.0  # of the table's rows for folded oils
_MOST_FOLD = 100.0

# Folding takes these out, and concentrates the rest.
_TERPENES = frozenset([
    "138-86-3", "80-56-8", "127-91-3", "99-85-4", "99-86-5", "586-62-9", "123-35-3", "3387-41-5",
    "555-10-2",
])  # fmt: skip
_CITRUS = re.compile(
    r"(?:(?:Sweet|Blood|Bitter|Green|Persian) )?(bergamot|lemon|lime|orange|grapefruit|pomelo"
    r"|mandarin|tangerine|clementine|yuzu|citron|kumquat|combava peel) oil\b",
    re.IGNORECASE,
)
_NUMBER_WORDS = {
    "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30,
}  # fmt: skip
_FOLD = (
    rf"(?<![\d.,])(\d+(?:[.,]\d+)?|{'|'.join(_NUMBER_WORDS)})[\s-]*"
    r"(?:fold|fach|fois|[x×](?![a-z]|\s*\d))"
    r"|(?<![a-z\d])(?<!\d )[x×]\s?(\d+)\b(?!\s*(?:ml|[mk]?g|oz|l)\b)"
)
_TERPENELESS = r"terpene?[\s-]*(?:less|free|frei)|d[eé]terp[eé]n"
_FOLDED = r"\bfold(?:ed)?\b|\bconcentrated?\b"
# Folding is itself a distillation, which leaves the furocoumarins in the oil that is sold.
_FREE = (
    r"(?<!non-)(?<!non )(?<!not )\b(?:fcf|bf)\b|(?:bergapt|furo|furano)\w*[\s-]*(?:free|less)"
    r"|steam|lime.*distilled|distilled.*lime"
)


class Fold(NamedTuple):
    """How many `times` a citrus oil is concentrated, and whether its name gave the number."""

    times: float = 1.0
    is_stated: bool = True
    is_terpeneless: bool = False
    has_furocoumarins: bool = True


@cache
def _cells() -> dict[str, str]:
    return {row[0]: row[1] for row in csv.reader(data_lines("constituents.csv")[1:])}


def has_constituents(entry: str | None) -> bool:
    """Whether a table entry's typical composition is known, even if nothing in it is limited."""
    return entry in _cells()


def constituents(entry: str | None) -> dict[str, float]:
    """The typical percent of each constituent of a table entry, by CAS number."""
    pairs = (item.split(":") for item in items(_cells().get(entry or "")))
    return {number: float(percent) for number, percent in pairs}


def _read_fold(name: str) -> Fold | None:
    name = name.casefold()
    terpeneless, has_furocoumarins = bool(re.search(_TERPENELESS, name)), not re.search(_FREE, name)
    if match := re.search(_FOLD, name):
        number = match[1] or match[2]
        times = _NUMBER_WORDS.get(number) or float(number.replace(",", "."))
        return Fold(min(max(times, 1.0), _MOST_FOLD), True, terpeneless, has_furocoumarins)
    if terpeneless or re.search(_FOLDED, name):
        return Fold(ASSUMED_FOLD, False, terpeneless, has_furocoumarins)
    return None


def fold_of(material: Material) -> Fold:
    """A citrus oil's fold, from its name and its bottles' names: the worst, where they differ."""
    if material.kind != "natural" or not _CITRUS.match(material.entry or ""):
        return Fold()
    names = {material.name, *(bottle.name for bottle in material.bottles)}
    folds = (_read_fold(name) or _read_fold(f"{name} {material.entry}") or Fold() for name in names)
    return max(folds, key=lambda fold: (fold.times > 1 and fold.has_furocoumarins, fold))


def composition(entry: str | None, fold: Fold) -> dict[str, float]:
    """`constituents`, for an oil of this fold."""
    typical = constituents(entry)
    if not (entry and fold.times > 1 and (citrus := _CITRUS.match(entry))):
        return typical
    terpeneless = f"{citrus[1].capitalize()} oil terpeneless"
    if fold.is_terpeneless and has_constituents(terpeneless):
        return constituents(terpeneless)
    kept = sum(percent for number, percent in typical.items() if number not in _TERPENES)
    times = fold.times / (_LISTED_FOLD if entry.endswith("folded") else 1)
    times = min(times, 100 / kept) if kept else times
    thinned = min(1.0, (100 - kept * times) / (100 - kept))
    return {
        number: percent * (thinned if number in _TERPENES else times)
        for number, percent in typical.items()
    }
