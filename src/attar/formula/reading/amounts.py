"""A formula's amounts: numbers in any units, "trace", and "q.s." for the rest."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from attar.domain.remark import Remark, info, warning
from attar.domain.units import GRAMS_PER_DROP, GRAMS_PER_UNIT
from attar.support.errors import AttarError
from attar.tables import is_number, read_number

TRACE_FRACTION = 0.001  # the most that perfumers mean by it, so that no limit is understated

# Each unit's kind, and its size: weights and volumes in grams, shares in parts of the whole.
_UNITS = {
    **{unit: ("weight", grams) for unit, grams in GRAMS_PER_UNIT.items()},
    **dict.fromkeys(("drop", "drops", "gtt", "gtts", "dr", "d"), ("drops", GRAMS_PER_DROP)),
    **dict.fromkeys(("ml", "mls", "cc"), ("volume", 1.0)),
    **dict.fromkeys(("ul", "µl", "μl"), ("volume", 0.001)),
    **dict.fromkeys(("%", "percent", "percentage", "pct"), ("share", 0.01)),
    **dict.fromkeys(("‰", "ppt", "/1000", "thousand", "mille"), ("share", 0.001)),
    "ppm": ("share", 1e-6),
    **dict.fromkeys(("", "part", "parts", "pts", "pt"), ("parts", 1.0)),
}
UNIT = "|".join(sorted(filter(None, _UNITS), key=len, reverse=True))
TRACE = r"traces?|tr\.?|a trace"
FILL = (
    r"(?:(?:q\.? ?s\.?(?:p\.?)?|balance|remainder|rest|fill|top up|make up)(?: (?:up )?to| ad)?"
    r"|(?:up )?to(?= \d)|ad(?= \d))"
)
_NUMBER_AND_UNIT = re.compile(r"[~≈<]? ?(.*?\d)\s*([^\d\s.,]*|/1000)\.?")
_TRACE = re.compile(TRACE, re.IGNORECASE)
_FILL = re.compile(rf"{FILL} ?(\d.*)?", re.IGNORECASE)


class Amount(NamedTuple):
    """What an amount cell says. A `fill` line makes the formula up to `number`, if given."""

    number: float | None
    unit: str = ""
    fill: bool = False
    trace: bool = False


class AmountError(AttarError):
    """A fault in the amount at this `position` among a formula's lines."""

    def __init__(self, position: int, message: str) -> None:
        super().__init__(message)
        self.position = position


def is_amount(cell: str) -> bool:
    """Whether a cell could be a line's amount."""
    match = _NUMBER_AND_UNIT.fullmatch(cell)
    return bool((match and is_number(match[1])) or _TRACE.fullmatch(cell) or _FILL.fullmatch(cell))


def unit_in_header(header: str) -> str:
    """The unit that a header such as "Weight (g)" or "Parts per thousand" names, if any."""
    text = re.sub(r"per 1[,. ]?000\b|/ ?1[,. ]?000\b", " ppt ", header.lower().replace("_", " "))
    units = [word for word in re.findall(r"[^\W\d]+|[%‰]", text) if word in _UNITS and word != "d"]
    return next((unit for unit in reversed(units) if _UNITS[unit][0] != "parts"), "")


def read_amount(cell: str, unit: str = "", mark: str | None = None) -> Amount:
    """A cell's amount, in its own unit or else in `unit`. `mark` is its column's decimal mark."""
    if _TRACE.fullmatch(cell):
        return Amount(None, trace=True)
    if fill := _FILL.fullmatch(cell):
        whole = read_amount(fill[1], unit, mark) if fill[1] else Amount(None, unit.lower())
        return whole._replace(fill=True)
    if not (match := _NUMBER_AND_UNIT.fullmatch(cell)):
        raise AttarError(f"the amount {cell!r} is not a number" if cell else "it has no amount")
    number = read_number(cell if match[1] == cell else match[1], mark)
    if number < 0:
        raise AttarError(f"the amount {cell} is negative")
    return Amount(number, (match[2] or unit).lower().removesuffix("."))


def _kind(unit: str) -> tuple[str, float]:
    return _UNITS.get(unit, (unit.removesuffix("s"), 1.0))


def _sizes(amounts: Sequence[Amount], remarks: list[Remark]) -> dict[str, float]:
    """How many of the formula's one unit each of its written units is."""
    stated = [(at, amount.unit) for at, amount in enumerate(amounts) if amount.number is not None]
    units = [unit for at, unit in stated if unit or not amounts[at].fill] or [""]
    kinds = {_kind(unit)[0] for unit in units}
    if len(kinds) > 1 and not kinds <= {"weight", "volume", "drops"}:
        usual = max(units, key=lambda unit: sum(_kind(u)[0] == _kind(unit)[0] for u in units))
        odd = next(at for at, unit in stated if unit in units and _kind(unit)[0] != _kind(usual)[0])
        raise AmountError(odd, "its amount is in another unit than the other lines'")
    if "drops" in kinds and len(kinds) > 1:
        message = f"A drop was taken to weigh {GRAMS_PER_DROP:g} g; droppers give 0.02 to 0.05."
        remarks.append(warning("drop_weight", message, grams=GRAMS_PER_DROP))
    if "volume" in kinds or kinds == {"drops"}:
        message = "Its volumes were taken as weights, as if all densities were equal."
        remarks.append(warning("volumes_as_weights", message))
    # Weights come out in grams; anything else keeps the first line's unit.
    in_grams = "weight" in kinds or len(kinds) > 1
    base = 1.0 if in_grams else _kind(units[0])[1]
    return {"": _kind(units[0])[1] / base} | {unit: _kind(unit)[1] / base for unit in units}


def in_one_unit(
    amounts: Sequence[Amount], total: float | None, remarks: list[Remark]
) -> list[float]:
    """The amounts as numbers in one unit. `total` is what the file's total row says."""
    sizes = _sizes(amounts, remarks)
    numbers = [0.0 if a.fill else (a.number or 0.0) * sizes.get(a.unit, 1.0) for a in amounts]
    shares = [sizes[unit] / _kind(unit)[1] for unit in sizes if _kind(unit)[0] == "share"]
    whole = shares[0] if shares else None
    if len(fills := [at for at, amount in enumerate(amounts) if amount.fill]) > 1:
        raise AmountError(fills[1], "only one line can make up the rest")
    for at in fills:
        target = (amounts[at].number or 0.0) * sizes.get(amounts[at].unit, 1.0) or whole or total
        if not target:
            raise AmountError(at, 'it makes up the rest, but to what? Write "q.s. to 100"')
        if sum(numbers) > target * (1 + 1e-9):
            raise AmountError(at, f"the other lines already come to more than {target:g}")
        numbers[at] = float(f"{max(0.0, target - sum(numbers)):.12g}")
    written = sum(numbers)
    if whole and abs(written / whole - 1) > 0.01:
        message = f"Its amounts come to {written / whole:.1%}, and were scaled to 100%."
        remarks.append(info("shares_rescaled", message, percent=100 * written / whole))
    if any(amount.trace for amount in amounts):
        message = f'"Trace" was taken as {TRACE_FRACTION:.1%} of the formula.'
        remarks.append(warning("trace_amount", message, percent=100 * TRACE_FRACTION))
    return [
        written * TRACE_FRACTION if a.trace else n for a, n in zip(amounts, numbers, strict=True)
    ]
