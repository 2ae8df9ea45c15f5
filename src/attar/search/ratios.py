"""Choosing materials and their shares of the smell.

Formulas grow one material at a time, as in Frank-Wolfe: the score's gradient proposes newcomers,
and the true score, with the pair correction and the constraints, picks among them, swaps members
and tunes the shares. Many runs go side by side as rows of the same arrays. Most are denied part of
the shelf, which is how they come to different ideas.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attar.core.numeric import Floats, Indices
from attar.search.constraints import Constraints
from attar.search.pairs import Ranking, best_pairs
from attar.search.score import Objective, Part

LEAST_SHARE = 0.04  # less than this, and a material is not worth weighing
BACKGROUND_SHARE = 0.8  # of the weakest other material's, at most
EARNING = 0.005  # a larger formula must better a smaller one's score by this part of it

_LEAST_GAIN = 0.001
_MILD = 5.0  # percent: the usual dose of a material that can fill a formula up
_DENIED = np.array([0.0] * 4 + [0.25] * 6 + [0.45] * 8 + [0.65] * 6)  # of the shelf, in each run
_NEWCOMERS = 10
_ENTRY_SHARES = (0.1, 0.3)
_STEPS = (0.7, 0.5, 0.3, 0.15)  # of a share's logarithm
_POLISH = (0.2, 0.1, 0.05, 0.02)
_LIMITED_STEPS = (3.0, 2.0, 1.2, 0.7, 0.5, 0.3, 0.15, 0.07)  # use limits can call for long moves
_PENALTY = 50.0  # for each log unit over a use limit


class Candidate(NamedTuple):
    """A formula as indices of materials and their shares of the smell."""

    score: float
    which: Indices
    shares: Floats


class _Runs(NamedTuple):
    which: Indices  # (runs, materials)
    shares: Floats  # (runs, materials)
    scores: Floats  # (runs,), with the penalty for exceeding a use limit


class _Search:
    def __init__(self, objective: Objective, constraints: Constraints) -> None:
        self.objective, self.constraints = objective, constraints
        self.fixed = len(constraints.fixed)
        self.background = objective.background.copy()
        self.background[list(constraints.fixed)] = False
        self.has_background = self.background.any()
        self.steps = _LIMITED_STEPS if constraints.binding else _STEPS

    def tidy(self, which: Indices, shares: Floats) -> Floats:
        """Shares that sum to 1, none negligible, and no background material above another."""
        shares = np.maximum(shares, LEAST_SHARE * shares.sum(axis=-1, keepdims=True))
        if self.has_background:
            behind = self.background[which]
            others = np.where(behind, np.inf, shares)[..., self.fixed :]
            cap = BACKGROUND_SHARE * others.min(axis=-1, keepdims=True, initial=np.inf)
            shares = np.where(behind, np.minimum(shares, cap), shares)
        return shares / shares.sum(axis=-1, keepdims=True)

    def best_of(self, which: Indices, shares: Floats, cost: Floats | float = 0.0) -> _Runs:
        """Each run's best trial. Trials lie along axis 1; `which` may have just one there."""
        shares = self.tidy(which, shares)
        felt, excess = self.constraints.applied(which, shares)
        scores = self.objective.score(self.objective.columns(which, felt)) - _PENALTY * excess
        runs, chosen = np.arange(len(shares)), (scores - cost).argmax(axis=1)
        members = which[runs, chosen if which.shape[1] > 1 else 0]
        return _Runs(members, shares[runs, chosen], scores[runs, chosen])

    def tuned(self, runs: _Runs, steps: tuple[float, ...]) -> _Runs:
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

    def newcomers(self, runs: _Runs, denied: NDArray[np.bool_]) -> tuple[Indices, Floats]:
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
            point = objective.columns(runs.which, runs.shares)
            promise = objective.slopes(point) @ objective.paired.T
        promise = np.where(denied, promise - 1e6, promise)
        np.put_along_axis(promise, runs.which, -np.inf, axis=1)
        limited = self.constraints.loads is not None
        count = min(_NEWCOMERS * (3 if limited else 1), len(objective) - size)
        chosen = np.argpartition(-promise, count - 1, axis=1)[:, :count]
        return chosen, 1e3 * np.take_along_axis(denied, chosen, axis=1)

    def grown(self, runs: _Runs, denied: NDArray[np.bool_]) -> _Runs:
        """Each run with the one more material that helps it most."""
        chosen, cost = self.newcomers(runs, denied)
        chosen, cost = (np.repeat(part, len(_ENTRY_SHARES), axis=1) for part in (chosen, cost))
        entry = np.resize(_ENTRY_SHARES, chosen.shape)[..., None]
        kept = np.repeat(runs.which[:, None], chosen.shape[1], axis=1)
        which = np.concatenate([kept, chosen[..., None]], axis=2)
        shares = np.concatenate([runs.shares[:, None] * (1 - entry), entry], axis=2)
        return self.tuned(self.best_of(which, shares, cost), self.steps)

    def swapped(self, runs: _Runs, denied: NDArray[np.bool_]) -> _Runs:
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
        denials = (np.take_along_axis(denied, one.which, 1).sum(axis=1) for one in (other, runs))
        return _where((other.scores > runs.scores) & np.less_equal(*denials), other, runs)

    def candidates(self, runs: _Runs) -> list[Candidate | None]:
        """Each run's formula, or None where it exceeds a use limit or leaves the pins short."""
        felt, excess = self.constraints.applied(runs.which, runs.shares)
        allowed = np.zeros(len(felt)) + excess == 0
        if runs.which.shape[1] == len(self.constraints.pins):
            active = self.constraints.active(runs.which, runs.shares)
            allowed &= np.isclose((active / self.constraints.strength[runs.which]).sum(axis=1), 1)
        return [
            Candidate(*found) if fits else None
            for *found, fits in zip(runs.scores.tolist(), runs.which, felt, allowed, strict=True)
        ]

    def starting(self, which: Indices) -> _Runs:
        """Runs of these materials, with their shares tuned from equal."""
        runs = self.best_of(which[:, None], np.ones(which.shape)[:, None])
        return self.tuned(runs, self.steps + _POLISH)


def _where(condition: NDArray[np.bool_], one: _Runs, other: _Runs) -> _Runs:
    return _Runs(
        np.where(condition[:, None], one.which, other.which),
        np.where(condition[:, None], one.shares, other.shares),
        np.where(condition, one.scores, other.scores),
    )


def _denied(materials: int) -> NDArray[np.bool_]:
    """(runs, materials): scattered, but the same every time."""
    phases = (
        np.sqrt(np.arange(2, len(_DENIED) + 2) + 0.37)[:, None] * np.arange(1, materials + 1) ** 2
    )
    return np.asarray(phases % 1 < _DENIED[:, None])


def _earns(larger: Candidate, smaller: Candidate | None, floor: float) -> bool:
    """Whether more materials are worth it. They always are if they alone reach the `floor`."""
    if smaller is None or smaller.score < floor <= larger.score:
        return True
    return larger.score - smaller.score > max(EARNING * abs(larger.score), _LEAST_GAIN)


def _tuned_pairs(state: _Search, seeds: _Runs, floor: float) -> list[Candidate | None]:
    """The pairs that earn their place over both of their members."""
    alone = state.candidates(state.starting(seeds.which.reshape(-1, 1)))
    return [
        pair
        for pair, *own in zip(state.candidates(seeds), alone[::2], alone[1::2], strict=True)
        if pair and all(_earns(pair, one, floor) for one in own)
    ]


def _growing(
    state: _Search, most: int, seeds: _Runs | None, floor: float
) -> list[Candidate | None]:
    """Each run's formula at every size that earns its place."""
    denied = _denied(len(state.objective))
    start = np.tile(np.array(state.constraints.fixed, np.int64), (len(denied), 1))
    runs = state.starting(start) if state.fixed else _Runs(start, start * 1.0, np.zeros(len(start)))
    earned = state.candidates(runs) if state.fixed else [None] * len(start)
    pool = list(earned)
    for size in range(state.fixed + 1, min(most, len(state.objective)) + 1):
        runs = state.grown(runs, denied)
        if size == 2 and seeds:
            # The runs with the whole shelf go on from the best pairs, each from another.
            whole = _DENIED == 0
            picks = np.resize(np.argsort(-seeds.scores)[: whole.sum()], len(denied))
            runs = _where(whole, _Runs(*(part[picks] for part in seeds)), runs)
        runs = state.tuned(state.swapped(runs, denied), _POLISH)
        for run, found in enumerate(state.candidates(runs)):
            if found and _earns(found, earned[run], floor):
                earned[run] = found
                pool.append(found)
    return pool


def as_candidates(ranking: Ranking) -> list[Candidate]:
    """Singles and pairs at equal shares."""
    distinct = (pair[: 1 + (pair[0] != pair[1])] for pair in ranking.members)
    return [
        Candidate(score, which, np.full(len(which), 1 / len(which)))
        for score, which in zip(ranking.scores.tolist(), distinct, strict=True)
    ]


def _formulas(
    objective: Objective, constraints: Constraints, most: int, count: int
) -> list[Candidate]:
    state = _Search(objective, constraints)
    exact = (
        []
        if state.fixed
        else as_candidates(best_pairs(objective, 3 * count, constraints, most == 1))
    )
    floor = exact[0].score if exact else -np.inf
    pairs = [found.which for found in exact if len(found.which) == 2]
    seeds = state.starting(np.array(pairs)) if pairs else None
    pool = [found for found in exact if len(found.which) == 1]
    pool += filter(None, _tuned_pairs(state, seeds, floor) if seeds else ())
    pool += filter(None, _growing(state, most, seeds, floor))
    if all(found.score < floor for found in pool):
        pool += exact[:1]  # equal shares, which the cap on background materials steps over
    return pool


def blendable(objective: Objective, constraints: Constraints) -> Indices:
    """The materials that may be blended: those that bring a wanted note.

    The score alone would add anything, garlic to a rose, just to thin out an excluded note. Pins
    and use limits do need something to fill up with, so they also admit the mildest materials.
    """
    allowed = objective.serving
    if constraints.binding:
        usual = constraints.doses.usual * (objective.parts != Part.OFFENDS)
        usual[list(constraints.fixed)] = 0
        allowed |= usual >= min(_MILD, usual.max() / 3)
    allowed[list(constraints.fixed)] = True
    return np.flatnonzero(allowed)


def search(
    objective: Objective, constraints: Constraints, most: int, count: int
) -> list[Candidate]:
    """Allowed formulas of up to `most` materials, best first: enough to choose `count` from."""
    rows = blendable(objective, constraints)
    pool = [
        found._replace(which=rows[found.which])
        for found in _formulas(objective.take(rows), constraints.take(rows), most, count)
    ]
    idle = np.flatnonzero(objective.parts == Part.NOTHING)
    if not constraints.fixed:  # these may still stand alone, at the end of a short list
        singles = best_pairs(objective.take(idle), count, constraints.take(idle), singles_only=True)
        pool += as_candidates(singles._replace(members=idle[singles.members]))
    return sorted(pool, key=lambda found: (-found.score, len(found.which)))
