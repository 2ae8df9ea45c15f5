"""How alike two mixtures smell: a forest, fitted to panels, on what the two have in common."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from attar.domain.material import Material
from attar.support.model_folder import SHIPPED
from attar.support.numeric import Floats

SAME_MIXTURE_RATING = 0.12  # what panels give a mixture and itself; it is 0 on attar's scale
GAP_COLUMNS = 9  # the first columns of `pair_features`, which are 0 for a mixture and itself

_SHARPNESSES = (3, 10, 30)  # how alike two materials must be to count as one, loosely to strictly
_SMALLEST_RATED_GAP = 0.15  # one material in thirty; below it the distance falls in a line to 0
_TRACE = 0.25  # a material with less than this part of a typical share stands in for others less
_VERDICTS = ((0.2, "very alike"), (0.33, "alike"), (0.45, "somewhat alike"), (np.inf, "different"))


class Mixture(NamedTuple):
    """The materials that can be smelled in a blend: keys, shares of the smell, and profiles."""

    keys: tuple[str, ...]
    shares: Floats
    profiles: Floats  # (materials, descriptors)

    @classmethod
    def of(cls, materials: Sequence[Material], shares: Floats, profiles: Floats) -> "Mixture":
        """The mixture of those `materials` that have a share."""
        rows = np.flatnonzero(shares > 0).tolist()
        keys = tuple(materials[row].key for row in rows)
        return cls(keys, shares[rows] / shares[rows].sum(), profiles[rows].astype(np.float64))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _angle(first: Floats, second: Floats) -> float:
    return float(np.arccos(min(float(_unit(first) @ _unit(second)), 1.0)))


def _unmatched(shares: Floats, others: Floats, cosines: Floats) -> float:
    """How far, on average, each material is from the nearest one in the other mixture."""
    presence = np.minimum(others / (_TRACE * others @ others), 1)
    return float(shares @ (1 - (cosines * presence).max(axis=1)))


def pair_features(first: Mixture, second: Mixture) -> Floats:
    """What the forest reads of two mixtures. Their order does not matter."""
    ours, theirs = first.shares, second.shares
    blends = np.stack([ours @ first.profiles, theirs @ second.profiles])
    directions = _unit(np.vstack([first.profiles, second.profiles]))
    cosines, split = directions @ directions.T, len(ours)
    gaps = []
    for sharpness in _SHARPNESSES:
        likeness = np.exp(sharpness * (cosines - 1))
        within = ours @ likeness[:split, :split] @ ours * theirs @ likeness[split:, split:] @ theirs
        between = ours @ likeness[:split, split:] @ theirs
        gaps.append(np.sqrt(max(float(1 - between / np.sqrt(within)), 0.0)))
    share_of = dict(zip(second.keys, theirs, strict=True))
    shared = sum(min(x, share_of.get(key, 0)) for key, x in zip(first.keys, ours, strict=True))
    across, difference = cosines[:split, split:], np.abs(blends[0] - blends[1])
    smaller, larger = sorted(-np.log(shares @ shares) for shares in (ours, theirs))
    summary = [
        *gaps[::-1],
        _angle(*blends),
        _angle(ours @ np.sqrt(first.profiles), theirs @ np.sqrt(second.profiles)),
        difference.sum(),
        difference.max(),
        1 - shared,
        larger - smaller,
        *sorted([_unmatched(ours, theirs, across), _unmatched(theirs, ours, across.T)]),
        smaller,
        larger,
    ]
    return np.concatenate([summary, blends.min(axis=0), blends.max(axis=0)]).astype(np.float32)


class DistanceModel(NamedTuple):
    """A line through the gaps, plus trees on what it leaves. A leaf's `feature` is negative."""

    slopes: Floats
    roots: NDArray[np.int32]
    feature: NDArray[np.int16]
    right: NDArray[np.int16]  # how many nodes on the right child is; the left is the next node
    number: Floats  # a branch's threshold, or a leaf's value

    def __call__(self, features: Floats) -> Floats:
        """The distance, from 0 to 1, for each row of `pair_features`."""
        owners = np.repeat(np.arange(len(features)), len(self.roots))
        nodes = np.tile(self.roots, len(features))
        moving = np.arange(len(nodes))
        while len(moving := moving[self.feature[nodes[moving]] >= 0]):
            at = nodes[moving]
            is_above = features[owners[moving], self.feature[at]] > self.number[at]
            nodes[moving] += np.where(is_above, self.right[at], 1)
        rating = self.number[nodes].reshape(len(features), len(self.roots)).mean(axis=1)
        rating += (features[:, :GAP_COLUMNS] * self.slopes).sum(axis=1)
        distance = (rating - SAME_MIXTURE_RATING) / (1 - SAME_MIXTURE_RATING)
        nearness = np.minimum(features[:, 0] / _SMALLEST_RATED_GAP, 1)
        return np.asarray(distance.clip(0.05, 1) * nearness, np.float64).round(6)


@cache
def _shipped_model() -> DistanceModel:
    return DistanceModel(**load_file(SHIPPED / "similarity" / "model.safetensors"))


def distances(original: Mixture, others: Sequence[Mixture]) -> list[float]:
    """The predicted distance of each of `others`: 0 smells the same, and 1 nothing alike."""
    if not others:
        return []
    return _shipped_model()(np.stack([pair_features(original, x) for x in others])).tolist()


def verdict(distance: float) -> str:
    """A distance in words, from "very alike" to "different"."""
    return next(words for below, words in _VERDICTS if distance < below)
