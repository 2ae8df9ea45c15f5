"""Edits of a recipe. Each gives a new one, and all but `scale` keep the total.

A pinned line's dose never moves. The other lines make room, and keep their proportions. A line is
given by its position or by its name.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from attar.domain.recipe import Portion, Premix, Recipe
from attar.support.errors import AttarError

_LEAST_KEPT = 0.5  # of each other line's dose, when attar chooses a new line's


def position_of(recipe: Recipe, line: int | str) -> int:
    """The position of a line that is given by position or by name."""
    names = [each.name for each in recipe.lines]
    if isinstance(line, int):
        if not 0 <= line < len(names):
            raise AttarError(f"There is no line {line}: they run from 0 to {len(names) - 1}.")
        return line
    matches = [at for at, name in enumerate(names) if name.casefold() == line.strip().casefold()]
    if len(matches) > 1:
        raise AttarError(f"Several lines are named {line!r}; give the position of one.")
    if not matches:
        raise AttarError(f"No line is named {line!r}. The lines are: {', '.join(names)}.")
    return matches[0]


def _free_amount(lines: Sequence[Portion | Premix]) -> float:
    return sum(line.amount for line in lines if not line.pinned)


def _put(recipe: Recipe, at: int, new: Portion | Premix | None) -> Recipe:
    """The recipe with `new`, or nothing, at a position, and the free lines filling the rest."""
    others = [line for position, line in enumerate(recipe.lines) if position != at]
    free = _free_amount(others)
    room = free + sum(line.amount for line in recipe.lines[at : at + 1])
    left = room - (new.amount if new else 0)
    if not free and not math.isclose(left, 0, abs_tol=1e-9 * recipe.total):
        raise AttarError("No other line is free to make up the difference; add or unpin one.")
    if new and free and left <= 0:
        raise AttarError(
            f"{new.name} must stay under {100 * room / recipe.total:.4g}%, to leave the other "
            "lines room."
        )
    factor = left / free if free else 1.0
    lines = [line if line.pinned else replace(line, amount=line.amount * factor) for line in others]
    return replace(recipe, lines=(*lines[:at], *([new] if new else []), *lines[at:]))


def set_percent(recipe: Recipe, line: int | str, percent: float) -> Recipe:
    """Give a `line` this `percent` by weight: `set_percent(recipe, "hedione", 30)`."""
    at = position_of(recipe, line)
    if recipe.lines[at].pinned:
        raise AttarError(f"{recipe.lines[at].name} is pinned; unpin it first.")
    return _put(recipe, at, replace(recipe.lines[at], amount=recipe.total * percent / 100))


def pin(recipe: Recipe, line: int | str, pinned: bool = True) -> Recipe:
    """Hold a `line` at its dose, or let it go: `pin(recipe, "hedione", pinned=False)`."""
    at, lines = position_of(recipe, line), list(recipe.lines)
    lines[at] = replace(lines[at], pinned=pinned)
    return replace(recipe, lines=tuple(lines))


def remove(recipe: Recipe, line: int | str) -> Recipe:
    """Take a `line` out: `remove(recipe, "hedione")`."""
    return _put(recipe, position_of(recipe, line), None)


def scale(recipe: Recipe, total: float) -> Recipe:
    """The same proportions, adding up to `total`: `scale(recipe, 1000)`."""
    if not (0 < total < math.inf and recipe.total):
        raise AttarError(f"A recipe of {recipe.total:g} cannot be scaled to {total:g}.")
    factor = total / recipe.total
    lines = (replace(line, amount=line.amount * factor) for line in recipe.lines)
    return replace(recipe, lines=tuple(lines))


def add_line(recipe: Recipe, new: Portion | Premix, capped: bool = False) -> Recipe:
    """Add a line at its amount; if `capped`, at no more than leaves the others half their doses."""
    if capped and (free := _free_amount(recipe.lines)):
        new = replace(new, amount=min(new.amount, (1 - _LEAST_KEPT) * free))
    return _put(recipe, len(recipe.lines), new)


def swap_line(recipe: Recipe, at: int, new: Portion | Premix) -> Recipe:
    """Put `new` at a position, in its proportion to the other free lines if they keep half."""
    free = _free_amount([line for position, line in enumerate(recipe.lines) if position != at])
    room = free + recipe.lines[at].amount
    amount = room * new.amount / (new.amount + free) if free else room
    return _put(recipe, at, replace(new, amount=min(amount, room - _LEAST_KEPT * free)))
