"""The exact best singles and equal-share pairs, without a table of pairs.

A pair's columns are the mean of its members', and the score is concave in them. So the tangent at
any point bounds every pair by a sum of two numbers, one for each member. With the materials sorted
by that number, the pairs that can still beat the best found so far lie in one small corner.
"""

from typing import NamedTuple

import numpy as np

from attar.search.constraints import Constraints
from attar.search.score import Objective
from attar.support.numeric import Floats, Indices

_SLACK = 1e-9  # rounding must never prune a pair that ties
_BLOCK = 4096  # pairs scored at a time, between updates of the bar
_TANGENT_STEPS = 12


class Ranking(NamedTuple):
    """Best first. A single material stands in `members` as a pair with itself."""

    members: Indices  # (count, 2), the lower index first
    scores: Floats


class _Best:
    """The best `count` allowed candidates so far."""

    def __init__(self, count: int, constraints: Constraints | None) -> None:
        self.count, self.constraints = count, constraints
        self.ranking = Ranking(np.empty((0, 2), np.int64), np.empty(0))
        self.bar = -np.inf

    def offer(self, first: Indices, second: Indices, scores: Floats) -> None:
        kept = scores >= self.bar
        members, scores = np.sort(np.column_stack([first[kept], second[kept]])), scores[kept]
        if self.constraints and (self.constraints.fixed or self.constraints.loads is not None):
            shares = np.where((members[:, 0] == members[:, 1])[:, None], (1.0, 0.0), 0.5)
            allowed = np.zeros(len(members)) + self.constraints.applied(members, shares)[1] == 0
            for needed in self.constraints.fixed:
                allowed &= (members == needed).any(axis=1)
            members, scores = members[allowed], scores[allowed]
        if len(scores) > self.count:
            kept = scores >= np.partition(scores, -self.count)[-self.count]
            members, scores = members[kept], scores[kept]
        members = np.vstack([self.ranking.members, members])
        scores = np.append(self.ranking.scores, scores)
        order = np.lexsort((members[:, 1], members[:, 0], -scores))[: self.count]
        self.ranking = Ranking(members[order], scores[order])
        if len(order) == self.count:
            self.bar = self.ranking.scores[-1]


def _offer_block(best: _Best, objective: Objective, rows: Indices, partners: Indices) -> None:
    """Score each of `rows` with every later one of `partners`, which starts with `rows`."""
    halves = objective.paired[partners] / 2
    scores = objective.score(halves[: len(rows), None] + halves)
    first, second = np.nonzero(scores >= best.bar)
    later = second > first
    first, second = first[later], second[later]
    best.offer(rows[first], partners[second], scores[first, second])


def _best_blend(objective: Objective) -> Floats:
    """Roughly, the columns of the best blend of any size: its tangent is the lowest overall."""
    table = objective.paired
    point = table[objective.score(table).argmax()]
    steps = np.array([0, 0.03, 0.08, 0.18, 0.33, 0.5])[:, None]
    for _ in range(_TANGENT_STEPS):
        trials = point + steps * (table[(table @ objective.slopes(point)).argmax()] - point)
        if not (chosen := objective.score(trials).argmax()):
            break
        point = trials[chosen]
    return point


def best_pairs(
    objective: Objective,
    count: int,
    constraints: Constraints | None = None,
    singles_only: bool = False,
) -> Ranking:
    """The `count` best singles and equal-share pairs that obey the constraints."""
    table, everyone = objective.paired, np.arange(len(objective))
    best = _Best(count, constraints)
    best.offer(everyone, everyone, objective.score(objective.alone))
    if singles_only:
        return best.ranking
    if constraints and constraints.fixed:
        order = np.append(anchor := constraints.fixed[0], np.delete(everyone, anchor))
        _offer_block(best, objective, order[:1], order)
        return best.ranking

    point = _best_blend(objective)
    halves = ((table - point) @ objective.slopes(point) + objective.score(point)) / 2
    # A second bound: a material beside a partner that had the best of every column.
    ideal = np.append(table[:, :-1].max(axis=0), table[:, -1].min())
    hopes = objective.score((table + ideal) / 2)
    order = np.argsort(-halves)
    while True:
        bar = best.bar - _SLACK
        order = order[(halves[order] + halves[order[:1]] >= bar) & (hopes[order] >= bar)]
        if len(order) < 2:
            return best.ranking
        rows = max(1, _BLOCK // len(order))
        _offer_block(best, objective, order[:rows], order)
        order = order[rows:]
