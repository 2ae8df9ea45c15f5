"""The distance between mixtures, against three studies' panels on POMMix's five folds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from attar.benchmarks.summary import over_folds
from attar.datasets import similarity
from attar.support.numeric import Floats
from attar.training.similarity import features_of, fit_distance

PUBLISHED = {"POMMix": 0.779}
_ANGLE_COLUMN = 3


def _pearson(first: Floats, second: Floats) -> float:
    return float(np.corrcoef(first, second)[0, 1])


def run(folds: Sequence[int] = similarity.FOLDS) -> dict[str, Any]:
    """Fit to each fold's training and validation pairs, and score its test pairs.

    Then leave out each study in turn, which shows what to expect of new kinds of mixture.
    """
    pairs = similarity.rated_pairs()
    features, rated = features_of(pairs), np.array([pair.distance for pair in pairs])
    study = np.array([pair.study for pair in pairs])
    studies = {name: study == name for name in sorted({pair.study for pair in pairs})}
    scores = []
    for fold in map(similarity.fold, folds):
        known, tested = np.r_[fold.training, fold.validation], fold.testing
        predicted, truth = (
            fit_distance(features[known], rated[known])(features[tested]),
            rated[tested],
        )
        scores.append(
            {
                "all": _pearson(predicted, truth),
                **{
                    name: _pearson(predicted[own[tested]], truth[own[tested]])
                    for name, own in studies.items()
                },
                "angle alone": _pearson(features[tested, _ANGLE_COLUMN], truth),
            }
        )
    pearson = over_folds(scores)
    return {
        "headline": pearson["all"]["mean"],
        "folds": list(folds),
        "pearson": pearson,
        "pairs": {name: int(own.sum()) for name, own in studies.items()},
        "pearson_with_the_study_left_out": {
            name: _pearson(fit_distance(features[~own], rated[~own])(features[own]), rated[own])
            for name, own in studies.items()
        },
        "published": PUBLISHED,
    }
