"""`attar.buy`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from attar.api.parsing import parse
from attar.api.shelves import AnyShelf, as_shelf, prepare
from attar.buying.buying import shopping_list
from attar.buying.options import BuyOptions
from attar.buying.results import ShoppingList
from attar.domain.brief import Brief
from attar.domain.material import Shelf
from attar.domain.remark import info, warning
from attar.support.errors import AttarError

MAX_BRIEFS = 200


def buy(
    briefs: str | Brief | Sequence[str | Brief] = (),
    shelf: AnyShelf = None,
    supplier: AnyShelf = None,
    *,
    lexicon: Sequence[Path | str] = (),
    **options: Any,
) -> ShoppingList:
    """The few bottles that would add most to a shelf.

    Args:
        briefs: The smells to be made. Without any, the shelf's whole range is widened.
        shelf: What you own, in any form that `prepare` takes. None is no bottles at all.
        supplier: A list to buy from, in the same forms; None is the materials table.
        lexicon: Files of your own smell words.
        **options: The fields of `BuyOptions`, such as `budget`, `top`, `only` and `use`.

    Example:
        >>> bottles = buy(["fig", "a chypre"], ["hedione", "iso e super"], top=3).bottles
        >>> [(bottle.name, bottle.reason) for bottle in bottles]  # doctest: +SKIP
    """
    checked_options = BuyOptions(**options)
    given = [briefs] if isinstance(briefs, str | Brief) else list(briefs)
    if len(given) > MAX_BRIEFS:
        raise AttarError(f"Buy for at most {MAX_BRIEFS} briefs at once, not {len(given):,}.")
    read = {
        each if isinstance(each, str) else ", ".join(note.name for note in each.target.notes): (
            parse(each, lexicon=lexicon) if isinstance(each, str) else each
        )
        for each in given
    }
    remarks = [remark for brief in read.values() for remark in brief.remarks]
    if words := ", ".join(word for brief in read.values() for word in brief.ignored):
        remarks.append(warning("not_understood", f"Not understood: {words}.", words=words))
    owned = prepare(Shelf(()) if shelf is None else shelf)
    if not owned.shelf.materials:
        remarks.append(info("no_shelf", "No inventory was given, so this starts from no bottles."))
    targets = {name: brief.target for name, brief in read.items()}
    offer = None if supplier is None else as_shelf(supplier)
    answer = shopping_list(targets, owned, offer, checked_options)
    return replace(answer, remarks=tuple(dict.fromkeys((*remarks, *answer.remarks))))
