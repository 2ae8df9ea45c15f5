"""The moves of the formula search: add a material, swap one, tune the shares.

The score's gradient proposes newcomers, as in Frank-Wolfe, and the true score, with the pair
correction and the constraints, picks among them. Many runs move at once, as rows of arrays.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attar.search.constraints import Constraints
from attar.search.score import Objective
from attar.support.numeric import Floats, Indices

LEAST_SHARE = 0.04  # less than this, and a material is not worth weighing
BACKGROUND_SHARE = 0.8  # of the weakest other material's, at most
_NEWCOMERS = 10
_ENTRY_SHARES = (0.1, 0.3)
_STEPS = (0.7, 0.5, 0.3, 0.15)  # of a share's logarithm
POLISH = (0.2, 0.1, 0.05, 0.02)
_LIMITED_STEPS = (3.0, 2.0, 1.2, 0.7, 0.5, 0.3, 0.15, 0.07)  # use limits can call for long moves
_PENALTY = 50.0  # for each log unit over a use limit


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


class Mover:
    """Improves runs under one objective and its constraints."""

    def __init__(self, objective: Objective, constraints: Constraints) -> None:
        self.objective, self.constraints = objective, constraints
        self.fixed = len(constraints.fixed)
        self.background = objective.background.copy()
        self.background[list(constraints.fixed)] = False
        self.has_background = self.background.any()
        self.steps = _LIMITED_STEPS if constraints.binding else _STEPS

    def valid_shares(self, which: Indices, shares: Floats) -> Floats:
        """Shares that sum to 1, none negligible, and no background material above another."""
        shares = np.maximum(shares, LEAST_SHARE * shares.sum(axis=-1, keepdims=True))
        if self.has_background:
            behind = self.background[which]
            others = np.where(behind, np.inf, shares)[..., self.fixed :]
            cap = BACKGROUND_SHARE * others.min(axis=-1, keepdims=True, initial=np.inf)
            shares = np.where(behind, np.minimum(shares, cap), shares)
        return shares / shares.sum(axis=-1, keepdims=True)

    def best_of(self, which: Indices, shares: Floats, cost: Floats | float = 0.0) -> Runs:
        """Each run's best trial. Trials lie along axis 1; `which` may have just one there."""
        shares = self.valid_shares(which, shares)
        perceived, excess = self.constraints.applied(which, shares)
        scores = self.objective.score(self.objective.blend(perceived, which)) - _PENALTY * excess
        runs, chosen = np.arange(len(shares)), (scores - cost).argmax(axis=1)
        members = which[runs, chosen if which.shape[1] > 1 else 0]
        return Runs(members, shares[runs, chosen], scores[runs, chosen])

    def tuned(self, runs: Runs, steps: tuple[float, ...]) -> Runs:
        """Try each share up and down, and all of them along the gradient."""
        size = runs.which.shape[1]
        if size == 1:
            return runs
        moves = np.vstack([np.zeros(size), np.eye(size), -np.eye(size)])
        table = self.objective.paired[runs.which]
        for step in steps:
            point = (runs.shares[:, None] @ table)[:, 0]
            pull = np.vecdot(table - point[:, None], self.objective.slopes(point)[:, None])
            along = (pull[:, None] * [[0.5], [1.0], [2.5]]).clip(-2, 2)
            factors = np.hstack([np.broadcast_to(step * moves, (len(table), *moves.shape)), along])
            runs = self.best_of(runs.which[:, None], runs.shares[:, None] * np.exp(factors))
        return runs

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
        np.put_along_axis(promise, runs.which, -np.inf, axis=1)
        limited = self.constraints.loads is not None
        count = min(_NEWCOMERS * (3 if limited else 1), len(objective) - size)
        chosen = np.argpartition(-promise, count - 1, axis=1)[:, :count]
        return chosen, 1e3 * np.take_along_axis(denied, chosen, axis=1)

    def grown(self, runs: Runs, denied: NDArray[np.bool_]) -> Runs:
        """Each run with the one more material that helps it most."""
        chosen, cost = self.newcomers(runs, denied)
        chosen, cost = chosen.repeat(len(_ENTRY_SHARES), 1), cost.repeat(len(_ENTRY_SHARES), 1)
        entry = np.resize(_ENTRY_SHARES, chosen.shape)[..., None]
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
        denials = (np.take_along_axis(denied, each.which, 1).sum(axis=1) for each in (other, runs))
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
        return [
            Candidate(*fields) if fits else None
            for *fields, fits in zip(
                runs.scores.tolist(), runs.which, perceived, allowed, strict=True
            )
        ]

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
