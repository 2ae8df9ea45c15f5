"""Telling a column that restates the amounts from one that holds something else."""

import re
from collections.abc import Sequence
from statistics import median

from attar.support.errors import AttarError
from attar.tables import read_number


def number_in(cell: str) -> float | None:
    """The number in a cell such as "12,5 %" or "3 g", for comparing columns; or None."""
    digits = re.sub(r"(?<=\d) ?[^\d\s.,]+\.?$", "", cell)
    try:
        return read_number(digits, "," if digits.rfind(",") > digits.rfind(".") else ".")
    except AttarError:
        return None


def proportional_part(amounts: Sequence[float | None], cells: Sequence[str]) -> float:
    """The part of the lines whose cell is one fixed multiple of the amount, but for rounding."""
    lines = [
        (amount, value, 0.5 * 10.0 ** -len(re.sub(r"^[^.,]*[.,]?|\D", "", cell)))
        for amount, cell in zip(amounts, cells, strict=True)
        if amount and (value := number_in(cell)) is not None
    ]
    if not any(value for _, value, _ in lines):
        return 0.0
    largest = max(lines)
    ratios = (largest[1] / largest[0], median(value / amount for amount, value, _ in lines))
    return max(
        sum(abs(amount * ratio - value) <= step + 0.03 * value for amount, value, step in lines)
        for ratio in ratios
    ) / len(lines)


def are_proportional(amounts: Sequence[float | None], cells: Sequence[str]) -> bool:
    """Whether the cells only restate the amounts, as percents or for another batch size."""
    return proportional_part(amounts, cells) == 1
