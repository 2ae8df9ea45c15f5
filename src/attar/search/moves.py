"""The moves of the formula search: add a material, swap one, tune the shares.

The score's gradient proposes newcomers, as in Frank-Wolfe, and the true score, with the pair
correction and the constraints, picks among them. Many runs move at once, as rows of arrays.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attar.search.constraints import Constraints
from attar.search.score import Objective
from attar.smell.blending import mixedness
from attar.support.numeric import Floats, Indices, weighted_rows

LEAST_SHARE = 0.04  # less than this, and a material is not worth weighing
BACKGROUND_SHARE = 0.8  # of the weakest other material's, at most
_NEWCOMERS = 10
_ENTRY_SHARES = (0.1, 0.3)
_STEPS = (0.7, 0.5, 0.3, 0.15)  # of a share's logarithm
POLISH = (0.2, 0.1, 0.05, 0.02)
_LIMITED_STEPS = (3.0, 2.0, 1.2, 0.7, 0.5, 0.3, 0.15, 0.07)  # use limits can call for long moves
_PENALTY = 50.0  # for each log unit over a use limit
_PULLS = np.array([0.5, 1.0, 2.5])  # lengths of a step along the gradient
_sum = np.add.reduce  # over the first axis, without the overhead of `sum`


class Candidate(NamedTuple):
    """A formula as indices of materials and their shares of the smell."""

    score: float
    which: Indices
    shares: Floats


class Runs(NamedTuple):
    """Formulas of one size."""

    which: Indices  # (runs, materials)
    shares: Floats  # (runs, materials)
    scores: Floats  # (runs,), with the penalty for exceeding a use limit


@cache
def _nudges(size: int, step: float) -> Floats:
    """(materials, 1, trials): the factors that move no share, then each up, then each down."""
    return np.exp(step * np.hstack([np.zeros((size, 1)), np.eye(size), -np.eye(size)]))[:, None]


class Mover:
    """Improves runs under one objective and its constraints."""

    def __init__(self, objective: Objective, constraints: Constraints) -> None:
        self.objective, self.constraints = objective, constraints
        self.fixed = len(constraints.fixed)
        self.background = objective.background.copy()
        self.background[list(constraints.fixed)] = False
        self.table = np.vstack([objective.alone, objective.paired - objective.alone])
        self.steps = _LIMITED_STEPS if constraints.binding else _STEPS

    def _valid(self, shares: Floats, behind: NDArray[np.bool_] | None) -> Floats:
        """Shares that sum to 1, none negligible, and no material `behind` above another."""
        shares = np.maximum(shares, LEAST_SHARE * _sum(shares), order="C")
        if behind is not None:
            others = np.where(behind, np.inf, shares)[self.fixed :]
            cap = BACKGROUND_SHARE * np.minimum.reduce(others, initial=np.inf)
            np.minimum(shares, cap, out=shares, where=behind)
        shares /= _sum(shares)
        return shares

    def _scorer(self, which: Indices) -> Callable[[Floats], tuple[Floats, Floats]]:
        """What makes trial shares of these materials valid, and scores them.

        `which` is (runs, trials or 1, materials). Shares are (materials, runs, trials): NumPy sums
        a short first axis several times faster than a short last one.
        """
        objective, constraints = self.objective, self.constraints
        behind = self.background[which].transpose(2, 0, 1)
        background = behind if behind.any() else None
        # A blend is linear in its shares and in those shares times its mixedness.
        table = self.table.take(np.concatenate([which, which + len(objective)], axis=2), axis=0)

        def scored(trials: Floats) -> tuple[Floats, Floats]:
            perceived = shares = self._valid(trials, background)
            penalty: Floats | float = 0.0
            if constraints.binding:
                perceived, excess = constraints.applied(which, shares.transpose(1, 2, 0))
                perceived, penalty = perceived.transpose(2, 0, 1), _PENALTY * excess
            mixed = perceived * mixedness(perceived, axis=0)
            parts = np.concatenate([perceived, mixed]).transpose(1, 2, 0)
            return shares, objective.score(weighted_rows(parts, table)) - penalty

        return scored

    def best_of(self, which: Indices, shares: Floats, cost: Floats | float = 0.0) -> Runs:
        """Each run's best trial. Trials lie along axis 1; `which` may have just one there."""
        shares, scores = self._scorer(which)(shares.transpose(2, 0, 1))
        runs, chosen = np.arange(len(which)), (scores - cost).argmax(axis=1)
        members = which[runs, chosen if which.shape[1] > 1 else 0]
        return Runs(members, shares[:, runs, chosen].T, scores[runs, chosen])

    def tuned(self, runs: Runs, steps: tuple[float, ...]) -> Runs:
        """Try each share up and down, and all of them along the gradient."""
        count, size = runs.which.shape
        if size == 1:
            return runs
        scored, table = self._scorer(runs.which[:, None]), self.objective.paired[runs.which]
        every, best = np.arange(count), runs.shares.T
        factors = np.empty((size, count, 2 * size + 1 + len(_PULLS)))
        for step in steps:
            point = best.T[:, None] @ table
            pull = np.vecdot(table - point, self.objective.slopes(point)).T[..., None] * _PULLS
            factors[..., : -len(_PULLS)] = _nudges(size, step)
            factors[..., -len(_PULLS) :] = np.exp(np.minimum(np.maximum(pull, -2), 2))
            shares, scores = scored(best[..., None] * factors)
            chosen = scores.argmax(axis=1)
            best = shares[:, every, chosen]
        return Runs(runs.which, best.T, scores[every, chosen])

    def newcomers(self, runs: Runs, denied: NDArray[np.bool_]) -> tuple[Indices, Floats]:
        """Each run's most promising other materials, and a cost that bars the denied ones."""
        objective, size = self.objective, runs.which.shape[1]
        if size == 0:
            promise = objective.score(objective.alone)
        elif size == 1:
            # One material may lack a note altogether, and the gradient would see nothing else.
            distinct = sorted(set(runs.which[:, 0].tolist()))
            row = np.searchsorted(distinct, runs.which[:, 0])
            table = objective.paired
            promise = objective.score(0.6 * table[distinct, None] + 0.4 * table)[row]
        else:
            point = objective.blend(runs.shares, runs.which)
            promise = objective.slopes(point) @ objective.paired.T
        promise = np.where(denied, promise - 1e6, promise)
        every = np.arange(len(promise))[:, None]
        promise[every, runs.which] = -np.inf
        limited = self.constraints.loads is not None
        count = min(_NEWCOMERS * (3 if limited else 1), len(objective) - size)
        chosen = np.argpartition(-promise, count - 1, axis=1)[:, :count]
        return chosen, 1e3 * denied[every, chosen]

    def grown(self, runs: Runs, denied: NDArray[np.bool_]) -> Runs:
        """Each run with the one more material that helps it most."""
        chosen, cost = self.newcomers(runs, denied)
        chosen, cost = chosen.repeat(len(_ENTRY_SHARES), 1), cost.repeat(len(_ENTRY_SHARES), 1)
        entry = np.tile(_ENTRY_SHARES, (len(chosen), chosen.shape[1] // 2))[..., None]
        kept = np.repeat(runs.which[:, None], chosen.shape[1], axis=1)
        which = np.concatenate([kept, chosen[..., None]], axis=2)
        shares = np.concatenate([runs.shares[:, None] * (1 - entry), entry], axis=2)
        return self.tuned(self.best_of(which, shares, cost), self.steps)

    def swapped(self, runs: Runs, denied: NDArray[np.bool_]) -> Runs:
        """Each run after its best exchange of one material, if any helps."""
        size = runs.which.shape[1]
        if size == len(self.objective) or size == 1:
            return runs
        chosen, cost = self.newcomers(runs, denied)
        slots = np.repeat(np.arange(self.fixed, size), chosen.shape[1])
        which = np.repeat(runs.which[:, None], len(slots), axis=1)
        which[:, np.arange(len(slots)), slots] = np.tile(chosen, size - self.fixed)
        shares = np.broadcast_to(runs.shares[:, None], which.shape)
        cost = np.tile(cost, size - self.fixed)
        other = self.tuned(self.best_of(which, shares, cost), self.steps)
        every = np.arange(len(denied))[:, None]
        denials = (denied[every, each.which].sum(axis=1) for each in (other, runs))
        return where((other.scores > runs.scores) & np.less_equal(*denials), other, runs)

    def candidates(self, runs: Runs) -> list[Candidate | None]:
        """Each run's formula, or None where it exceeds a use limit or leaves the pins short."""
        perceived, excess = self.constraints.applied(runs.which, runs.shares)
        allowed = np.zeros(len(perceived)) + excess == 0
        if runs.which.shape[1] == len(self.constraints.pins):
            active = self.constraints.active(runs.which, runs.shares)
            allowed &= np.isclose(
                (active / self.constraints.concentration[runs.which]).sum(axis=1), 1
            )
        each = map(Candidate, runs.scores.tolist(), runs.which, perceived)
        return [own if fits else None for own, fits in zip(each, allowed.tolist(), strict=True)]

    def starting(self, which: Indices) -> Runs:
        """Runs of these materials, with their shares tuned from equal."""
        runs = self.best_of(which[:, None], np.ones(which.shape)[:, None])
        return self.tuned(runs, self.steps + POLISH)


def where(condition: NDArray[np.bool_], chosen: Runs, other: Runs) -> Runs:
    """Each run from `chosen` where the condition holds, else from `other`."""
    return Runs(
        np.where(condition[:, None], chosen.which, other.which),
        np.where(condition[:, None], chosen.shares, other.shares),
        np.where(condition, chosen.scores, other.scores),
    )
