"""Numbers as people type them: decimal commas, grouped thousands, spaces."""

import math
import re
from collections.abc import Iterable

from attar.support.errors import AttarError

_GROUPING = re.compile(r"(?<=\d)[ \u00a0\u202f\u2009'’](?=\d{3}(?!\d))")
_PLAIN = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?"),
}
_WIDE = str.maketrans("０１２３４５６７８９．，－\u2212", "0123456789.,--")
_DIGITS = re.compile(r"\d[\d.,]*\d")


def _bare(text: str) -> str:
    return _GROUPING.sub("", text.strip().translate(_WIDE))


def is_number(text: str) -> bool:
    """Whether the text is a number in some convention."""
    bare = _bare(text)
    return any(pattern.fullmatch(bare) for pattern in (_PLAIN, *_GROUPED.values()))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that these cells prove ("0,5 g" does, "1,500" does not), if only one."""
    marks: set[str] = set()
    for digits in {digits for cell in cells for digits in _DIGITS.findall(cell)}:
        if _EITHER.fullmatch(digits):
            continue
        if _PLAIN.fullmatch(digits):
            marks.update(mark for mark in ".," if mark in digits)
        else:
            marks.update(mark for mark, pattern in _GROUPED.items() if pattern.fullmatch(digits))
    return marks.pop() if len(marks) == 1 else None


def read_number(text: str, mark: str | None = None) -> float:
    """A finite number. `mark` is the decimal mark of its neighbours, where that is known."""
    bare = _bare(text)
    if _EITHER.fullmatch(bare) and (mark or ".") not in bare:
        whole, rest = re.split("[.,]", bare)
        raise AttarError(
            f"{text!r} could be {whole}{rest} or {whole}.{rest}; "
            f"write {whole}{rest} or {whole}{bare[len(whole)]}{rest}0"
        )
    if _PLAIN.fullmatch(bare):
        value = float(bare.replace(",", "."))
    elif _GROUPED["."].fullmatch(bare):
        value = float(bare.replace(",", ""))
    elif _GROUPED[","].fullmatch(bare):
        value = float(bare.replace(".", "").replace(",", "."))
    else:
        value = math.nan
    if not math.isfinite(value):
        raise AttarError(f"{text[:60]!r} is not a number")
    return value
