"""Choosing bottles by any column of the inventory, as in `supplier=Acme` or `price<2`."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from attar.domain.material import Bottle, Material
from attar.support.errors import AttarError
from attar.tables.numbers import read_number

_CONDITION = re.compile(r"\s*(.+?)\s*(!=|<=|>=|==?|<|>|~)\s*(.*?)\s*", re.DOTALL)
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def _folded(text: object) -> str:
    return " ".join(str(text).casefold().split())


def _cells(bottle: Bottle) -> dict[str, str]:
    numbers = {"dilution": bottle.dilution, "price": bottle.price, "stock": bottle.stock_grams}
    own = {name: "" if number is None else f"{number:.10g}" for name, number in numbers.items()}
    own |= {"name": bottle.name, "solvent": bottle.solvent or ""}
    return {_folded(name): _folded(cell) for name, cell in [*bottle.extra, *own.items()]}


def _number(text: str) -> float | None:
    try:
        return read_number(text.removesuffix("%"), "." if "," not in text else None)
    except AttarError:
        return None


def _test(condition: str, columns: set[str]) -> Callable[[dict[str, str]], bool]:
    if not (match := _CONDITION.fullmatch(condition)):
        raise AttarError(f"Write {condition!r} as a column and a value, as in shelf=A or price<2.")
    column, sign, value = _folded(match[1]), match[2], _folded(match[3])
    if column not in columns:
        known = ", ".join(sorted(columns))
        raise AttarError(f"The shelf has no column {match[1]!r} to choose by. It has: {known}.")
    if sign in _ORDERS:
        if (bound := _number(value)) is None:
            raise AttarError(f"{condition!r} compares with {value!r}, which is not a number.")
        return lambda cells: (
            (number := _number(cells.get(column, ""))) is not None and _ORDERS[sign](number, bound)
        )
    values = [choice.strip() for choice in value.split("|")]
    if sign == "~":
        return lambda cells: any(choice in cells.get(column, "") for choice in values)
    return lambda cells: (cells.get(column, "") in values) != (sign == "!=")


def with_bottles_where(materials: Sequence[Material], conditions: Sequence[str]) -> list[Material]:
    """Each material with only those of its bottles that meet every condition, which may be none."""
    cells = {bottle: _cells(bottle) for material in materials for bottle in material.bottles}
    columns = {column for row in cells.values() for column in row}
    tests = [_test(condition, columns) for condition in conditions]
    kept = {bottle for bottle, row in cells.items() if all(test(row) for test in tests)}
    return [replace(m, bottles=tuple(b for b in m.bottles if b in kept)) for m in materials]
