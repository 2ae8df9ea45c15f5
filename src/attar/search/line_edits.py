"""Edits with any line, whether or not the shelf has its bottle.

With `keep_total`, they follow the rules of `attar.domain.edits`, as suits percents. Without, no
other line moves and the total changes, as suits grams and parts.
"""

from dataclasses import replace

from attar.domain import edits
from attar.domain.recipe import Portion, Premix, Recipe
from attar.materials.label import read_label
from attar.search.palette import Palette
from attar.support.errors import AttarError

_USUAL_PERCENT = 10.0  # of a solvent, a premix or a material of which nothing is known
_FITTING = 0.999  # of the room, so that the other lines keep their proportions


def _with_line(recipe: Recipe, at: int, *new: Portion | Premix) -> Recipe:
    return replace(recipe, lines=(*recipe.lines[:at], *new, *recipe.lines[at + 1 :]))


def _usual_percent(line: Portion | Premix, palette: Palette) -> float | None:
    """The percent by weight of a line's bottle that makes one clear note, if that is known."""
    if isinstance(line, Premix) or not line.material.has_known_smell:
        return None
    return float(palette.perceive([line.material])[1].usual[0]) * 100 / line.bottle.dilution


def _refuse_twice(recipe: Recipe, new: Portion | Premix) -> None:
    def identity(line: Portion | Premix) -> object:
        return line.name if isinstance(line, Premix) else (line.material.key, line.bottle.dilution)

    if same := next((line for line in recipe.lines if identity(line) == identity(new)), None):
        raise AttarError(f"{same.name} is in the formula already.")


def set_amount(
    recipe: Recipe, line: int | str, amount: float, *, keep_total: bool, clamp: bool = False
) -> Recipe:
    """Give a line this `amount`; with `clamp`, as much of it as the pins leave room for."""
    old = recipe.lines[at := edits.position_of(recipe, line)]
    if old.pinned:
        raise AttarError(f"{old.name} is pinned; unpin it first.")
    if not keep_total:
        return _with_line(recipe, at, replace(old, amount=amount))
    if clamp:
        amount = min(amount, _FITTING * sum(x.amount for x in recipe.lines if not x.pinned))
    return edits.set_percent(recipe, at, 100 * amount / recipe.total if recipe.total else 0)


def remove_line(recipe: Recipe, line: int | str, *, keep_total: bool) -> Recipe:
    """Take a line out."""
    at = edits.position_of(recipe, line)
    return edits.remove(recipe, at) if keep_total else _with_line(recipe, at)


def add_line(
    recipe: Recipe, new: Portion | Premix, palette: Palette, *, keep_total: bool, usual: bool
) -> Recipe:
    """Add a line at its own amount, or at its `usual` dose."""
    _refuse_twice(recipe, new)
    if usual:
        if not recipe.total:
            raise AttarError(f"Say how much {new.name} to begin with.")
        percent = _usual_percent(new, palette) or _USUAL_PERCENT
        amount = recipe.total * percent / 100
        new = replace(
            new, amount=amount if keep_total else float(f"{min(amount, recipe.total):.2g}")
        )
    if keep_total:
        return edits.add_line(recipe, new, capped=usual)
    return _with_line(recipe, len(recipe.lines), new)


def swap_line(
    recipe: Recipe, line: int | str, new: Portion | Premix, palette: Palette, *, keep_total: bool
) -> Recipe:
    """Put `new` in a line's place, dosed to be as strong."""
    old = recipe.lines[at := edits.position_of(recipe, line)]
    _refuse_twice(recipe, new)
    before, after = _usual_percent(old, palette), _usual_percent(new, palette)
    amount = old.amount * after / before if before and after else old.amount
    new = replace(new, amount=amount, stage=old.stage, role=old.role)
    if keep_total:
        return edits.swap_line(recipe, at, new)
    most = old.amount + recipe.total  # which leaves the others about half their doses
    return _with_line(recipe, at, replace(new, amount=float(f"{min(amount, most):.3g}")))


def dilute_line(
    recipe: Recipe,
    line: int | str,
    dilution: float,
    solvent: str | None,
    *,
    keep_total: bool,
    keep_dose: bool,
) -> Recipe:
    """Take a line from a bottle of another `dilution`; with `keep_dose`, at the same strength."""
    old = recipe.lines[at := edits.position_of(recipe, line)]
    if isinstance(old, Premix):
        raise AttarError(f"{old.name} is a formula of its own; change it there.")
    solvent, part = solvent if dilution < 100 else None, dilution / old.bottle.dilution
    owned = (x for x in old.material.bottles if x.dilution == dilution)
    if not (bottle := next((x for x in owned if solvent in (None, x.solvent)), None)):
        label, price = read_label(old.name), old.bottle.price
        bottle = replace(
            old.bottle,
            name=label.name if label.dilution is not None and label.name else old.name,
            dilution=dilution,
            solvent=solvent,
            price=None if price is None else price * part,
            extra=(),
            stock_grams=None,
        )
    rebottled = _with_line(recipe, at, replace(old, bottle=bottle, diluted_from=None, pinned=False))
    if keep_dose and part != 1:
        rebottled = set_amount(rebottled, at, old.amount / part, keep_total=keep_total)
    return edits.pin(rebottled, at, old.pinned)
