"""Choosing the materials of a rack: those with the best mean score over some scenes.

The rack is filled greedily, improved by swaps, then shaken and improved again while effort lasts.
A cheap estimate of what each material would add proposes the moves, and true scores decide.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attar.devices.headspace import Reach
from attar.devices.quick import best_blend
from attar.search.moves import Candidate
from attar.search.score import Objective, among
from attar.support.numeric import Floats

_ENTRY_SHARES = np.array([0.1, 0.3, 0.55, 1.0])[:, None, None]
_TRIED = 3  # of the most promising newcomers, for each move
_SHAKES = 30
_EFFORT = 15_000  # scenes scored, after which no further swap is tried
_SLIGHT = 1e-6
_UNSERVED = -50.0  # the score of a scene for which the rack has nothing at all


class Scene(NamedTuple):
    """A scene's objective over all materials, those that it `allows`, and how much it counts."""

    objective: Objective
    allows: NDArray[np.bool_]
    weight: float = 1.0


class Choice(NamedTuple):
    """Some materials, each scene's best blend of them, and the weighted mean of their scores."""

    members: frozenset[int]
    blends: tuple[Candidate, ...]
    mean_score: float


_NO_BLEND = Candidate(_UNSERVED, np.empty(0, np.int64), np.empty(0))


class Chooser:
    """Scores and improves choices of materials for one list of scenes."""

    def __init__(self, scenes: Sequence[Scene], reach: Reach, max_open: int) -> None:
        self.scenes, self.reach, self.max_open = scenes, reach, max_open
        self.weights = np.array([scene.weight for scene in scenes])
        self.weights /= self.weights.sum()
        self.effort = 0
        self._blends: dict[tuple[int, bytes, bytes], Candidate] = {}
        self._promises: dict[tuple[int, float], Floats] = {}

    def _blend(self, at: int, members: NDArray[np.int64]) -> Candidate:
        self.effort += 1
        objective, allows, _ = self.scenes[at]
        if not len(members := members[allows[members]]):
            return _NO_BLEND
        objective = among(objective, members)
        serving = np.flatnonzero(objective.serving)
        key = at, members[serving].tobytes(), objective.service[serving].tobytes()
        if key not in self._blends or not len(serving):
            best = best_blend(objective, serving, self.max_open, self.reach.take(members))
            self._blends[key] = best._replace(which=members[best.which])
        return self._blends[key]

    def scored(
        self, members: Collection[int], before: Choice | None = None, again: Collection[int] = ()
    ) -> Choice:
        """A choice with its blends: those of `before`, if given, but for the scenes in `again`."""
        rows = np.array(sorted(members), np.int64)
        blends = tuple(
            before.blends[at] if before and at not in again else self._blend(at, rows)
            for at in range(len(self.scenes))
        )
        mean = float(self.weights @ [blend.score for blend in blends])
        return Choice(frozenset(members), blends, mean)

    def _promise(self, at: int, blend: Candidate) -> Floats:
        """Roughly what each material would add to a scene's score, if stirred into its blend."""
        if (key := (at, blend.score)) not in self._promises:
            objective, allows, _ = self.scenes[at]
            scores = objective.score(objective.alone)
            if len(blend.which):
                point = objective.blend(blend.shares, blend.which)
                stirred = point + _ENTRY_SHARES * (objective.paired - point)
                scores = np.maximum(scores, objective.score(stirred).max(axis=0))
            self._promises[key] = (scores - blend.score).clip(0).astype(np.float32) * allows
        return self._promises[key]

    def grown(self, choice: Choice, barred: Collection[int] = ()) -> Choice | None:
        """A choice with the one more material that helps most; None if none is promising."""
        promises = np.array([self._promise(at, blend) for at, blend in enumerate(choice.blends)])
        totals = self.weights @ promises
        totals[[*choice.members, *barred]] = 0
        trials = [
            self.scored(choice.members | {row}, choice, set(np.flatnonzero(promises[:, row])))
            for row in np.argsort(-totals)[:_TRIED].tolist()
            if totals[row] > _SLIGHT
        ]
        best = max(trials, key=lambda trial: trial.mean_score, default=None)
        return best if best and best.mean_score > choice.mean_score + _SLIGHT else None

    def _without(self, choice: Choice, rows: set[int]) -> Choice:
        users = {at for at, blend in enumerate(choice.blends) if rows & set(blend.which.tolist())}
        return self.scored(choice.members - rows, choice, users)

    def filled(self, choice: Choice, count: int, barred: Collection[int] = ()) -> Choice:
        """A choice grown to `count` materials, or until nothing helps."""
        while len(choice.members) < count and (larger := self.grown(choice, barred)):
            choice = larger
        return choice

    def _swapped(self, choice: Choice, count: int) -> Choice:
        """A choice that no exchange of one material improves, as far as effort allows."""
        untried = sorted(choice.members)
        while untried and self.effort < _EFFORT:
            row = untried.pop()
            trial = self.filled(self._without(choice, {row}), count, {row})
            if trial.mean_score > choice.mean_score + _SLIGHT:
                untried = [*sorted(trial.members - set(untried)), *untried]
                choice = trial
        # Scenes that a move seemed not to touch were not scored again.
        return self.scored(choice.members)

    def best(self, count: int) -> Choice:
        """The best choice found of up to `count` materials. It is the same every time."""
        best = self._swapped(self.filled(self.scored(()), count), count)
        generator = np.random.default_rng(0)
        for _ in range(_SHAKES):
            if self.effort >= _EFFORT or not best.members:
                break
            size = int(generator.integers(2, 5))
            dropped = set(generator.permutation(sorted(best.members))[:size].tolist())
            trial = self._swapped(self.filled(self._without(best, dropped), count, dropped), count)
            best = trial if trial.mean_score > best.mean_score + _SLIGHT else best
        return best
