"""A wide search of sets of moves, as if their effects simply added up."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from attar.composer.organ import Mask
from attar.support.numeric import Floats, Indices

_WIDTH, _KEPT = 60, 24  # of each size: the sets that are built on, and those that are returned


class Effects(NamedTuple):
    """What each move does alone."""

    progress: Floats  # (moves, aims)
    worth: Floats  # (moves,): its appeal, less its price in lines, weight and character
    lines: Indices  # (moves,): how many it changes
    serves: Mask  # (moves, aims): the aim that it is for
    clashes: Mask  # (moves, moves): they touch one material
    may_begin: Mask  # (moves,)


def likely_sets(
    effects: Effects, gain: Callable[[Floats, Floats], Floats], lines_an_aim: int, most: int
) -> list[tuple[int, ...]]:
    """The most promising sets of each size up to `most`, as positions of moves.

    `gain` gives the merit of each aim's progress in all, and of that from its own moves.
    """
    own = effects.progress * effects.serves
    sets: list[tuple[int, ...]] = []
    beam: list[tuple[int, ...]] = [()]
    for size in range(most):
        held = np.zeros((len(beam), len(own)))
        for row, moves in enumerate(beam):
            held[row, list(moves)] = 1
        is_full = (
            held * effects.lines @ effects.serves @ effects.serves.T + effects.lines > lines_an_aim
        )
        allowed = (held @ effects.clashes == 0) & ~is_full & (effects.may_begin | (size > 0))
        merits = gain(
            (held @ effects.progress)[:, None] + effects.progress, (held @ own)[:, None] + own
        )
        merits = merits + (held @ effects.worth)[:, None] + effects.worth
        ranked = np.argsort(np.where(allowed, -merits, np.inf), axis=None, kind="stable")
        rows, added = np.divmod(ranked[: min(allowed.sum(), _WIDTH * (size + 1))], len(own))
        grown = (
            tuple(sorted((*beam[row], x))) for row, x in zip(rows, added.tolist(), strict=True)
        )
        if not (beam := list(dict.fromkeys(grown))[:_WIDTH]):
            break
        sets += beam[:_KEPT]
    return sets
