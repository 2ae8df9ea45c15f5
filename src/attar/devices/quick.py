"""The one best blend for a brief, quickly.

`find` looks for many different formulas. A display needs only the best, at once, and choosing a
rack needs it thousands of times. So every subset of a few promising materials is tuned side by
side, under the same score and the same rules as `find`'s.
"""

from functools import cache

import numpy as np

from attar.devices.headspace import Reach
from attar.search.moves import BACKGROUND_SHARE, LEAST_SHARE, Candidate
from attar.search.ratios import LEAST_IMPROVEMENT
from attar.search.score import Objective
from attar.support.numeric import Floats, Indices

_SHORTLIST = 6
_SHORTLIST_STEPS = 8
_TUNING_STEPS = 4


@cache
def _subsets(count: int, most: int) -> Floats:
    """(subsets, count) of 0 and 1: every way to pick 1 to `most` of `count`."""
    picks = np.arange(1, 2**count)[:, None] >> np.arange(count) & 1
    return np.asarray(picks[picks.sum(axis=1) <= most], float)


def _stepped(objective: Objective, table: Floats, shares: Floats) -> Floats:
    """One step of expectation-maximisation: each share grows by how much its material helps."""
    pull = objective.slopes(shares @ table) @ table.T
    grown = shares * np.maximum(1 + pull - np.vecdot(pull, shares)[..., None], 0.2)
    return np.asarray(grown / grown.sum(axis=-1, keepdims=True))


def _shortlist(objective: Objective, rows: Indices, count: int) -> Indices:
    """The rows with the largest shares in the best blend of them all, and the best one alone."""
    if len(rows) <= count:
        return rows
    table, shares = objective.paired[rows], np.full(len(rows), 1 / len(rows))
    for _ in range(_SHORTLIST_STEPS):
        shares = _stepped(objective, table, shares)
    # Near twins split their share, so each column's best carrier has a place too.
    wanted = np.flatnonzero(np.array(objective.roles) == "lead")
    shares[(shares[:, None] * table[:, wanted]).argmax(axis=0)] += 1
    shares[objective.score(objective.alone[rows]).argmax()] += 1
    return rows[np.argsort(-shares)[:count]]


def best_blend(
    objective: Objective, rows: Indices, max_materials: int, reach: Reach | None = None
) -> Candidate:
    """The best blend of up to `max_materials` of these rows, which valves of this `reach` give."""
    if not len(rows):  # nothing brings a wanted note, so the least bad stands alone
        rows = np.array([objective.score(objective.alone).argmax()])
    rows = _shortlist(objective, rows, max(_SHORTLIST, max_materials))
    table, behind = objective.paired[rows], objective.background[rows]
    members = _subsets(len(rows), max_materials)
    sizes = members.sum(axis=1)
    shares = members / sizes[:, None]
    if len(rows) > 1 and max_materials > 1:
        uncapped = np.where(members * ~behind, 0, np.inf) if behind.any() else None
        tried = []
        for _ in range(_TUNING_STEPS):
            shares = np.maximum(_stepped(objective, table, shares), LEAST_SHARE * members)
            if uncapped is not None:
                cap = BACKGROUND_SHARE * (shares + uncapped).min(axis=1, keepdims=True)
                shares = np.where(behind, np.minimum(shares, cap), shares)
            shares /= shares.sum(axis=1, keepdims=True)
            tried.append(shares)
        # The steps ignore that a more even blend is more mixed, so the first is worth scoring too.
        shares, sizes = np.vstack([tried[0], tried[-1]]), np.tile(sizes, 2)
        shares = reach.attainable(rows, shares) if reach else shares
    scores = objective.score(objective.blend(shares, rows))
    best = (scores - LEAST_IMPROVEMENT * sizes * np.abs(scores)).argmax()
    picked = shares[best] > 0
    return Candidate(float(scores[best]), rows[picked], shares[best, picked])
