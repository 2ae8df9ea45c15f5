"""Learning how one person's ratings depart from the expected ones, by a Gaussian process.

On each scale, a material's departure is the sum of independent parts: the person's general way with
that scale and with all the scales, one shared with materials that smell alike, and its own. A
mixture departs by the share-weighted sum of its materials' departures.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attar.support.numeric import Floats

_KINSHIP = 0.3  # the fall in the cosine of two smells over which carry-over falls by a factor of e
_REMARK_NOISE = 0.05  # beside a routine rating's 1
_FAINTEST = 0.05  # keeps some room to learn a note that is not expected at all


class Prior(NamedTuple):
    """The variance of each part of a departure, beside a variance of 1 for a rating's noise.

    `slope` is of the person's tendency to stretch the expected differences. Where a scale
    `grows`, departures and noise are larger for a material that is expected high on it.
    """

    scale: float
    similar: float
    own: float
    slope: float
    all_scales: float = 0.0
    grows: bool = False


# Chosen on half of Keller 2016's molecules; `attar bench nose` reports on the other half.
STRENGTH = Prior(scale=0.2, similar=0.09, own=0.13, slope=0.7)
LIKING = Prior(scale=0.07, similar=0.2, own=0.2, slope=1.2)
NOTES = Prior(scale=0.07, similar=0.14, own=0.15, slope=0.12, all_scales=0.13, grows=True)


class Smells(NamedTuple):
    """Materials' predicted `profiles`, and `identities` that are equal for the same material."""

    profiles: Floats
    identities: NDArray[np.int64]


class Ratings(NamedTuple):
    """What a person said of some mixtures.

    `shares` (ratings, rated materials) are of the smell; the rated materials come first in `learn`.
    `levels` (ratings, scales) are NaN where a scale was not rated. A rating that `is_remark` was
    singled out as a surprise: it is trusted more, and says nothing of the person's general way.
    """

    shares: Floats
    levels: Floats
    is_remark: NDArray[np.bool_]


class Departures(NamedTuple):
    """Two tables (materials, scales) that add up to the person's departure from what is expected.

    `general` comes from their way with the scales; `particular`, from the material and its like.
    """

    general: Floats
    particular: Floats


def _kinship(smells: Smells, rated: int, prior: Prior) -> Floats:
    """The covariance of the particular parts: (materials, rated materials)."""
    units = smells.profiles / np.linalg.norm(smells.profiles, axis=1, keepdims=True).clip(1e-9)
    alike = np.exp((units @ units[:rated].T - 1) / _KINSHIP)
    same = smells.identities[:, None] == smells.identities[:rated]
    return np.where(same, prior.similar + prior.own, prior.similar * alike)


def learn(expected: Floats, smells: Smells, ratings: Ratings, prior: Prior) -> Departures:
    """The person's likeliest departures from `expected` (materials, scales), given `ratings`."""

    def spread(levels: Floats) -> Floats:
        return np.sqrt(levels + _FAINTEST) if prior.grows else np.ones_like(levels)

    rated = ratings.shares.shape[1]
    kinship, spreads = _kinship(smells, rated, prior), spread(expected)
    centred = expected - expected.mean(axis=0)
    solved, pull, precision = [], 0.0, 0.0
    for scale in np.flatnonzero(np.isfinite(ratings.levels).any(axis=0)):
        said = np.isfinite(ratings.levels[:, scale])
        shares, routine = ratings.shares[said], ~ratings.is_remark[said]
        level = shares @ expected[:rated, scale]
        loads = shares * spreads[:rated, scale] / spread(level)[:, None]
        flat, sloped = routine * loads.sum(axis=1), routine * (loads @ centred[:rated, scale])
        covariance = (
            loads @ kinship[:rated] @ loads.T
            + prior.scale * np.outer(flat, flat)
            + prior.slope * np.outer(sloped, sloped)
            + np.diag(np.where(routine, 1.0, _REMARK_NOISE * (loads**2).sum(axis=1)))
        )
        surprise = (ratings.levels[said, scale] - level) / spread(level)
        weights = np.linalg.solve(covariance, np.column_stack([surprise, flat]))
        pull, precision = pull + flat @ weights[:, 0], precision + flat @ weights[:, 1]
        solved.append((scale, loads, flat, sloped, weights))

    # The part common to all scales is one number, so it is solved for apart and then taken out.
    common = prior.all_scales * pull / (1 + prior.all_scales * precision)
    general, particular = np.full(expected.shape, common), np.zeros(expected.shape)
    for scale, loads, flat, sloped, weights in solved:
        rest = weights[:, 0] - common * weights[:, 1]
        general[:, scale] += prior.scale * (flat @ rest)
        general[:, scale] += prior.slope * (sloped @ rest) * centred[:, scale]
        particular[:, scale] = kinship @ (loads.T @ rest)
    return Departures(general * spreads, particular * spreads)
