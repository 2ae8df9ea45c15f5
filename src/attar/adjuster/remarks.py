"""What the adjuster has to say of the wishes."""

from collections.abc import Iterator

import numpy as np

from attar.adjuster.aim import Aim
from attar.adjuster.choosing import Chooser
from attar.adjuster.cost import GUESSED_COST
from attar.adjuster.keeping import LIMIT
from attar.adjuster.request import Request
from attar.adjuster.results import Adjustment
from attar.domain.brief import Brief
from attar.domain.remark import Remark, info, warning


def _unmet(aim: Aim, bound: str | None, is_alone: bool, has_moves: bool) -> Remark:
    why_not = f"{aim.why_not[0].upper()}{aim.why_not[1:]}."
    if aim.pinned:
        why_not = f"{aim.pinned}, which gives it, is pinned."
    elif has_moves and not is_alone:
        why_not = "The other wishes work against it; try it alone."
    elif bound:
        way_round = "--use none lifts limits" if bound.startswith(LIMIT) else "--pin sets any dose"
        why_not = f"It would pass {bound} ({way_round}).{aim.instead}"
    return warning("wish_unmet", f"Not met: {aim.wish}. {why_not}", wish=aim.wish)


def wish_remarks(
    brief: Brief, request: Request, chooser: Chooser, first: Adjustment
) -> Iterator[Remark]:
    """What was not understood, what cannot be met and why, and what was so already."""
    if words := ", ".join(brief.ignored):
        yield warning("not_understood", f"Not understood, so not acted on: {words}.", words=words)
    yield from request.remarks
    for remark in first.remarks:
        if remark.code in ("prohibited", "eu_banned") and (name := remark.fields.get("name")):
            message = f'{name} is still in it; the wish "without {name}" finds a stand-in.'
            yield warning("still_barred", message, name=name)
    changed = {edit.wish for edit in request.musts.given.values()}
    for aim, outcome in zip(request.aims, first.wishes, strict=True):
        was_met = aim.bound is not None and aim.is_met(outcome.before, np.array(outcome.before))
        if not outcome.met:
            yield _unmet(
                aim,
                chooser.held_by.get(aim.wish),
                len(request.aims) == 1,
                any(m.wish == aim.wish for m in chooser.moves),
            )
        elif was_met and aim.wish not in changed:
            yield info("already_met", f"Nothing had to change for this: {aim.wish}.", wish=aim.wish)
        elif aim.measure == GUESSED_COST:
            message = (
                "No line has a price, so absolutes and other costly naturals were taken to be the "
                "dearest. An inventory with prices does better."
            )
            yield warning("unpriced", message)
