"""Choosing materials and their shares of the smell.

Formulas grow one material at a time, in many runs. Most runs are denied part of the shelf, which is
how they come to different ideas. A formula is kept at each size that improves enough on the last.
"""

import numpy as np
from numpy.typing import NDArray

from attar.search.constraints import Constraints
from attar.search.moves import POLISH, Candidate, Mover, Runs, where
from attar.search.pairs import Ranking, best_pairs
from attar.search.score import Objective, Service
from attar.support.numeric import Indices

LEAST_IMPROVEMENT = 0.005  # a larger formula must better a smaller one's score by this part of it
_LEAST_GAIN = 0.001
_MILD = 5.0  # percent: the usual dose of a material that can fill a formula up
_DENIED = np.array([0.0] * 4 + [0.25] * 6 + [0.45] * 8 + [0.65] * 6)  # of the shelf, in each run


def _denied(materials: int) -> NDArray[np.bool_]:
    """(runs, materials): scattered, but the same every time."""
    phases = (
        np.sqrt(np.arange(2, len(_DENIED) + 2) + 0.37)[:, None] * np.arange(1, materials + 1) ** 2
    )
    return np.asarray(phases % 1 < _DENIED[:, None])


def _improves_enough(larger: Candidate, smaller: Candidate | None, floor: float) -> bool:
    """Whether more materials are worth it. They always are if they alone reach the `floor`."""
    if smaller is None or smaller.score < floor <= larger.score:
        return True
    return larger.score - smaller.score > max(LEAST_IMPROVEMENT * abs(larger.score), _LEAST_GAIN)


def _tuned_pairs(mover: Mover, seeds: Runs, floor: float) -> list[Candidate | None]:
    """The pairs that improve enough on both of their members."""
    alone = mover.candidates(mover.starting(seeds.which.reshape(-1, 1)))
    return [
        pair
        for pair, *own in zip(mover.candidates(seeds), alone[::2], alone[1::2], strict=True)
        if pair and all(_improves_enough(pair, single, floor) for single in own)
    ]


def _growing(
    mover: Mover, max_materials: int, seeds: Runs | None, floor: float
) -> list[Candidate | None]:
    """Each run's formula at every size that improves enough on the last."""
    denied = _denied(len(mover.objective))
    start = np.tile(np.array(mover.constraints.fixed, np.int64), (len(denied), 1))
    runs = mover.starting(start) if mover.fixed else Runs(start, start * 1.0, np.zeros(len(start)))
    kept: list[Candidate | None] = mover.candidates(runs) if mover.fixed else [None] * len(start)
    pool = list(kept)
    for size in range(mover.fixed + 1, min(max_materials, len(mover.objective)) + 1):
        runs = mover.grown(runs, denied)
        if size == 2 and seeds:
            # The runs with the whole shelf go on from the best pairs, each from another.
            whole = _DENIED == 0
            picks = np.resize(np.argsort(-seeds.scores)[: whole.sum()], len(denied))
            runs = where(
                whole, Runs(seeds.which[picks], seeds.shares[picks], seeds.scores[picks]), runs
            )
        runs = mover.tuned(mover.swapped(runs, denied), POLISH)
        for run, candidate in enumerate(mover.candidates(runs)):
            if candidate and _improves_enough(candidate, kept[run], floor):
                kept[run] = candidate
                pool.append(candidate)
    return pool


def as_candidates(ranking: Ranking) -> list[Candidate]:
    """Singles and pairs at equal shares."""
    distinct = (pair[: 1 + (pair[0] != pair[1])] for pair in ranking.members)
    return [
        Candidate(score, which, np.full(len(which), 1 / len(which)))
        for score, which in zip(ranking.scores.tolist(), distinct, strict=True)
    ]


def _formulas(
    objective: Objective, constraints: Constraints, max_materials: int, count: int
) -> list[Candidate]:
    mover = Mover(objective, constraints)
    exact = (
        []
        if mover.fixed
        else as_candidates(best_pairs(objective, 3 * count, constraints, max_materials == 1))
    )
    floor = exact[0].score if exact else -np.inf
    pairs = [candidate.which for candidate in exact if len(candidate.which) == 2]
    seeds = mover.starting(np.array(pairs)) if pairs else None
    pool = [candidate for candidate in exact if len(candidate.which) == 1]
    pool += filter(None, _tuned_pairs(mover, seeds, floor) if seeds else ())
    pool += filter(None, _growing(mover, max_materials, seeds, floor))
    if all(candidate.score < floor for candidate in pool):
        pool += exact[:1]  # equal shares, which the cap on background materials steps over
    return pool


def blendable(objective: Objective, constraints: Constraints) -> Indices:
    """The materials that may be blended: those that bring a wanted note.

    The score alone would add anything, garlic to a rose, just to thin out an excluded note. Pins
    and use limits do need something to fill up with, so they also admit the mildest materials.
    """
    allowed = objective.serving
    if constraints.binding:
        usual = constraints.doses.usual * (objective.service != Service.HAS_EXCLUDED_NOTE)
        usual[list(constraints.fixed)] = 0
        allowed |= usual >= min(_MILD, usual.max() / 3)
    allowed[list(constraints.fixed)] = True
    return np.flatnonzero(allowed)


def search(
    objective: Objective, constraints: Constraints, max_materials: int, count: int
) -> list[Candidate]:
    """Allowed formulas of up to `max_materials`, best first: enough to choose `count` from."""
    rows = blendable(objective, constraints)
    pool = [
        Candidate(score, rows[which], shares)
        for score, which, shares in _formulas(
            objective.take(rows), constraints.take(rows), max_materials, count
        )
    ]
    idle = np.flatnonzero(objective.service == Service.SERVES_NO_NOTE)
    if not constraints.fixed:  # these may still stand alone, at the end of a short list
        singles = best_pairs(objective.take(idle), count, constraints.take(idle), singles_only=True)
        pool += as_candidates(singles._replace(members=idle[singles.members]))
    return sorted(pool, key=lambda candidate: (-candidate.score, len(candidate.which)))
