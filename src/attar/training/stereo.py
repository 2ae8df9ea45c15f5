"""Learning what stereochemistry adds, from isomers that one catalogue describes apart.

The model is a logistic regression for each descriptor: given that just one isomer of a pair has the
descriptor, which? All that the two share cancels, so the weights add to any model's logits.
"""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from attar.chemistry.stereo import StereoKind, stereo_keys
from attar.chemistry.structure import read_structure
from attar.datasets.isomers import IsomerPair
from attar.datasets.official import molecule_key
from attar.models.stereo import StereoShift
from attar.support.numeric import Floats, Indices, sigmoid

_PENALTIES = (3.0, 10.0, 30.0)
_NEWTON_STEPS = 4
_FOLDS = 5
_RESAMPLINGS = 1000


def _contrasts(pairs: Sequence[IsomerPair]) -> tuple[Indices, Floats]:
    """The environments that differ within any pair, and for each pair 1, -1 or 0 for each."""
    held = [[stereo_keys(read_structure(text)) for text in pair[:2]] for pair in pairs]
    keys = np.array(sorted(set().union(*(first ^ second for first, second in held))))
    table = np.zeros((len(pairs), len(keys)))
    for row, (first, second) in zip(table, held, strict=True):
        row[keys.searchsorted(list(first - second))] = 1
        row[keys.searchsorted(list(second - first))] = -1
    return keys, table


def _coefficients(gram: Floats, differences: Floats, penalty: float) -> Floats:
    """The regression's weights as a sum of the pairs' contrasts: (pairs, descriptors)."""
    coefficients = np.zeros_like(differences)
    for column, signs in enumerate(differences.T):
        rows = np.flatnonzero(signs)
        kernel, truth, own = gram[np.ix_(rows, rows)], signs[rows] > 0, np.zeros(len(rows))
        for _ in range(_NEWTON_STEPS):
            chance = sigmoid(kernel @ own)
            curvature = (chance * (1 - chance))[:, None] * kernel + penalty * np.eye(len(rows))
            own += np.linalg.solve(curvature, truth - chance - penalty * own)
        coefficients[rows, column] = own
    return coefficients


def _folds(families: Indices) -> Iterator[NDArray[np.bool_]]:
    """The pairs to leave out in turn: all the isomers of a molecule go together."""
    shuffled = np.random.default_rng(0).permutation(np.unique(families))
    return (np.isin(families, part) for part in np.array_split(shuffled, _FOLDS))


def _best_penalty(gram: Floats, differences: Floats, families: Indices) -> float:
    def log_loss(penalty: float) -> float:
        total = 0.0
        for out in _folds(families):
            fitted = _coefficients(gram[np.ix_(~out, ~out)], differences[~out], penalty)
            total += np.logaddexp(0, -differences[out] * (gram[np.ix_(out, ~out)] @ fitted)).sum()
        return total

    return min(_PENALTIES, key=log_loss)


def _accuracy(right: Floats, asked: Floats, families: Indices) -> dict[str, Any]:
    """The share of right answers, with a 95% interval from resampling whole molecules."""
    molecules = np.unique(families)
    totals = np.array([np.bincount(families, counts)[molecules] for counts in (right, asked)])
    draws = np.random.default_rng(0).integers(len(molecules), size=(_RESAMPLINGS, len(molecules)))
    shares = np.divide(*totals[:, draws].sum(axis=-1))
    return {
        "molecules": len(molecules),
        "pairs": len(families),
        "accuracy": round(float(right.sum() / asked.sum()), 3),
        "interval": np.quantile(shares, [0.025, 0.975]).round(3).tolist(),
    }


def fit_stereo(pairs: Sequence[IsomerPair]) -> tuple[StereoShift, dict[str, Any]]:
    """The shift, and for each kind of isomer how often it picks rightly in left-out pairs.

    The question is which isomer has a descriptor that only one of them has; chance is a half.
    """
    keys, contrasts = _contrasts(pairs)
    gram, differences = contrasts @ contrasts.T, np.stack([pair.differences for pair in pairs])
    families = np.unique([molecule_key(pair.first) for pair in pairs], return_inverse=True)[1]

    def fitted(rows: NDArray[np.bool_]) -> Floats:
        known = gram[np.ix_(rows, rows)], differences[rows]
        return _coefficients(*known, _best_penalty(*known, families[rows]))

    agreement = np.zeros_like(differences)
    for out in _folds(families):
        predicted = gram[np.ix_(out, ~out)] @ fitted(~out)
        agreement[out] = np.sign(predicted.round(9)) * differences[out]
    asked = np.abs(differences).sum(axis=1)
    right = (agreement.sum(axis=1) + asked) / 2  # no answer counts as half right
    kinds = np.array([pair.kind for pair in pairs])
    measured = {
        kind: _accuracy(right[kinds == kind], asked[kinds == kind], families[kinds == kind])
        for kind in get_args(StereoKind)
    }
    logits = contrasts.T @ fitted(np.ones(len(pairs), bool))
    return StereoShift(keys, logits.astype(np.float16)), measured
