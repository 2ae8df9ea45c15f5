"""Numbers as people type them: decimal commas, grouped thousands, spaces."""

import math
import re
from collections.abc import Iterable

from attar.support.errors import AttarError

_GROUPING = re.compile(r"(?<=\d)[ \u00a0\u202f\u2009'’](?=\d{3}(?!\d))")
_PLAIN = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?")
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?"),
}
_WIDE = str.maketrans("０１２３４５６７８９．，－\u2212", "0123456789.,--")
_DIGITS = re.compile(r"\d[\d.,]*\d")


class TypedNumber(str):
    """A cell that held a number rather than text. It is never parsed, so never misread."""

    value: float

    @classmethod
    def of(cls, value: float) -> "TypedNumber":
        """The cell for a number: it shows as a spreadsheet would show it."""
        cell = cls(f"{value:.15g}")
        cell.value = value
        return cell


def _plain_digits(text: str) -> str:
    return _GROUPING.sub("", text.strip().translate(_WIDE))


def is_number(text: str) -> bool:
    """Whether the text is a number in some convention."""
    bare = _plain_digits(text)
    return any(pattern.fullmatch(bare) for pattern in (_PLAIN, *_GROUPED.values()))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that these cells prove ("0,5 g" does, "1,500" does not), if only one."""
    marks: set[str] = set()
    for digits in {digits for cell in cells for digits in _DIGITS.findall(cell)}:
        if _AMBIGUOUS.fullmatch(digits):
            continue
        if _PLAIN.fullmatch(digits):
            marks.update(mark for mark in ".," if mark in digits)
        else:
            marks.update(mark for mark, pattern in _GROUPED.items() if pattern.fullmatch(digits))
    return marks.pop() if len(marks) == 1 else None


def read_number(text: str, mark: str | None = None) -> float:
    """A finite number. `mark` is the decimal mark of its neighbours, where that is known."""
    if isinstance(text, TypedNumber) and math.isfinite(text.value):
        return text.value
    bare = _plain_digits(text)
    if _AMBIGUOUS.fullmatch(bare) and (mark or ".") not in bare:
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
