"""The odour map: profiles on a plane, with those that are alike close together.

The layout is exact t-SNE on the roots of the profiles. It starts from their principal components,
so nothing is random, and ends on a honeycomb, so no point hides another. Only nearness means
something: directions and long distances do not.
"""

from dataclasses import dataclass

import numpy as np

from attar.domain.descriptors import DESCRIPTORS
from attar.support.numeric import Floats

MAX_LAID_OUT = 1_000  # the layout is quadratic; on a larger shelf the rest are placed among these

_NEIGHBOURS = 20  # t-SNE's perplexity
_STEPS, _EARLY_STEPS = 300, 80
_ANCHORS = 4
_LEAST_IN_REGION = 2
_LEAST_ROWS = 25  # of the honeycomb, which is twice as wide as it is high


def _squared_distances(these: Floats, those: Floats) -> Floats:
    lengths = np.vecdot(these, these)[:, None] + np.vecdot(those, those)
    return np.asarray((lengths - 2 * these @ those.T).clip(0))


def _principal(roots: Floats) -> Floats:
    centred = roots - roots.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    # An eigenvector's sign is arbitrary, and would mirror the map.
    return np.asarray(centred @ (axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])))


def _affinities(roots: Floats) -> Floats:
    """How much each pair are neighbours, with every point given the same number of them."""
    apart = _squared_distances(roots, roots)
    np.fill_diagonal(apart, np.inf)
    apart -= apart.min(axis=1, keepdims=True)
    entropy = np.log(min(_NEIGHBOURS, len(roots) / 3))
    log_sharpness = np.zeros((len(roots), 1))
    for step in 6 / 2 ** np.arange(14):
        weights = np.exp(-np.exp(log_sharpness) * apart)
        weights /= weights.sum(axis=1, keepdims=True)
        reached = -np.vecdot(weights, np.log(weights + 1e-300))
        log_sharpness += np.where(reached > entropy, step, -step)[:, None]
    return np.asarray((weights + weights.T) / (2 * len(roots)))


def _tsne(roots: Floats) -> Floats:
    points = _principal(roots)
    if len(roots) <= _ANCHORS:
        return points
    points = (0.01 * points).astype(np.float32)
    wanted, velocity = _affinities(roots).astype(np.float32), np.zeros_like(points)
    for step in range(_STEPS):
        near = 1 / (1 + _squared_distances(points, points))
        np.fill_diagonal(near, 0)
        # Attraction is exaggerated at first, so that groups form before they settle.
        pull = ((4 if step < _EARLY_STEPS else 1) * wanted - near / near.sum()) * near
        gradient = pull.sum(axis=1, keepdims=True) * points - pull @ points
        velocity = 0.8 * velocity - len(roots) / 4 * gradient
        points += velocity
    return points.astype(float)


def _place_among(roots: Floats, anchors: Floats, points: Floats) -> Floats:
    apart = _squared_distances(roots, anchors)
    nearest = apart.argsort(axis=1, kind="stable")[:, :_ANCHORS]
    # Steep weights, since the mean of neighbours from two groups would lie in neither.
    weights = (np.take_along_axis(apart, nearest, axis=1) + 1e-6) ** -3
    weights /= weights.sum(axis=1, keepdims=True)
    return np.asarray((weights[:, :, None] * points[nearest]).sum(axis=1))


def _snap_to_honeycomb(points: Floats) -> Floats:
    """Each point in turn takes the nearest free cell."""
    rows = max(_LEAST_ROWS, round((2 * len(points)) ** 0.5))
    row, column = np.divmod(np.arange(2 * rows * rows), 2 * rows)
    cells = np.column_stack([(column + row % 2 / 2) / (2 * rows - 0.5), row / (rows - 1)])
    taken = np.zeros(len(cells), bool)
    chosen = []
    for point in points:
        chosen.append(np.where(taken, np.inf, (cells - point) ** 2 @ [4, 1]).argmin())
        taken[chosen[-1]] = True
    return cells[chosen]


@dataclass(frozen=True, eq=False)
class OdourMap:
    """A row for each profile; both coordinates of `points` run from 0 to 1."""

    roots: Floats
    points: Floats

    def place(self, profile: Floats) -> Floats:
        """Where another profile lies: among those most like it. The map itself does not move."""
        return np.asarray(
            _place_among(np.sqrt(profile, dtype=float)[None], self.roots, self.points)[0]
        )

    def regions(self) -> dict[str, Floats]:
        """The middle of the profiles that each descriptor leads, the commonest first."""
        leads = self.roots.argmax(axis=1)
        counts = np.bincount(leads)
        regions = {}
        for lead in np.argsort(-counts, kind="stable")[: (counts >= _LEAST_IN_REGION).sum()]:
            members = self.points[leads == lead]
            spread = np.sqrt(_squared_distances(members, members)).sum(axis=1)
            regions[DESCRIPTORS[lead]] = members[spread.argmin()]
        return regions


def odour_map(profiles: Floats) -> OdourMap:
    """The map of one or more profiles: (materials, descriptors)."""
    roots = np.sqrt(profiles, dtype=float)
    chosen = np.linspace(0, len(roots) - 1, min(len(roots), MAX_LAID_OUT)).round().astype(int)
    points = _place_among(roots, roots[chosen], _tsne(roots[chosen]))
    middle, extent = (points.max(axis=0) + points.min(axis=0)) / 2, np.ptp(points, axis=0)
    return OdourMap(roots, _snap_to_honeycomb(0.5 + (points - middle) / np.maximum(extent, 1e-6)))
