"""`attar.adjust`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from attar.adjuster.adjuster import adjust_formula
from attar.adjuster.options import AdjustOptions
from attar.adjuster.own_names import Wording, read_wording
from attar.adjuster.results import Adjustments
from attar.api.formulas import AnyFormula, read_recipe
from attar.api.parsing import parse
from attar.api.shelves import AnyShelf, prepare
from attar.domain.brief import Brief
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark, info, warning
from attar.notebook.book import Notebook
from attar.notebook.notes import verdicts_on
from attar.support.errors import NotUnderstoodError

_EXAMPLES = (
    '"less sweet", "add a touch of smoke", "the Calone is too loud", "more lift", '
    '"lasts longer", "cheaper", "without Lilial" or "fit for a candle"'
)


def _asks_anything(brief: Brief, options: AdjustOptions) -> bool:
    target = brief.target
    goals = target.lift, target.tenacity, target.loudness, target.cost < 0
    chosen = options.include, options.exclude, options.pins, options.only, options.max_materials
    limits = target.product, options.product, options.strength, options.max_cost
    return any((target.wishes, target.kinds, *goals, *chosen, *limits))


def adjust(
    formula: AnyFormula,
    wishes: str | Brief = "",
    shelf: AnyShelf = None,
    *,
    lexicon: Sequence[Path | str] = (),
    strict: bool = True,
    **options: Any,
) -> Adjustments:
    """Make the next trial of a formula: a few changes that meet some wishes.

    Args:
        formula: A file, a name in the notebook, a `Recipe`, or anything else that `blend` takes.
        wishes: The changes in words, or a `Brief` from `parse(text, strict=False)`.
        shelf: Whatever `prepare` takes; None is the starter shelf. Additions come from it.
        lexicon: Files of your own smell words.
        strict: Whether a text without any wish raises an `AttarError`; else it gets no results.
        **options: The fields of `AdjustOptions`, which are those of `compose` but for `size`.

    Example:
        >>> trial = adjust("gourmand.csv", "less sweet, more lift").results[0]  # doctest: +SKIP
        >>> [(x.name, x.before, x.after, x.reason) for x in trial.changes]  # doctest: +SKIP
    """
    checked_options = AdjustOptions(**options)
    palette = prepare(shelf)
    recipe, remarks = read_recipe(formula, palette if palette.shelf.rows else None)
    if isinstance(wishes, str):
        wording = read_wording(wishes, recipe, partial(parse, lexicon=lexicon, strict=False))
    else:
        wording = Wording(wishes, {})
    if not _asks_anything(wording.brief, checked_options):
        words = ", ".join(wording.brief.ignored)
        unknown = f" Not understood: {words}." if words else ""
        message = f"No wish was found.{unknown} Try one such as {_EXAMPLES}."
        if strict:
            raise NotUnderstoodError(message)
        return Adjustments(
            wording.brief, remarks=(warning("not_understood", message, words=words),)
        )
    answer = adjust_formula(recipe, wording, palette, checked_options)
    return replace(answer, remarks=tuple(dict.fromkeys((*remarks, *answer.remarks))))


def remember_verdicts(
    recipe: Recipe, wishes: str, notebook: Notebook | None = None
) -> tuple[Remark, ...]:
    """Teach the nose a clause such as "the Calone is too loud", unless it was told so before."""
    nose, remarks = (notebook or Notebook()).nose, []
    for material, verdict in verdicts_on(recipe, wishes):
        told = ((x.said, *(each.key for each in x.materials)) for x in nose.get().impressions)
        if (verdict, material.key) not in told:
            name = nose.tell(material, verdict).subject
            message = f"Learned of your nose: {name}, {verdict}. `attar nose reset` forgets it."
            remarks.append(info("nose_learned", message, name=name, verdict=verdict))
    return tuple(remarks)
