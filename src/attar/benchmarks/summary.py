"""Summaries over folds and over briefs."""

from collections.abc import Mapping, Sequence

import numpy as np


def mean_and_sd(values: Sequence[float]) -> dict[str, object]:
    """The mean and standard deviation of some folds' scores, beside the scores."""
    return {
        "mean": round(float(np.mean(values)), 4),
        "sd": round(float(np.std(values)), 4),
        "folds": [round(float(value), 4) for value in values],
    }


def over_folds(folds: Sequence[Mapping[str, float]]) -> dict[str, dict[str, object]]:
    """`mean_and_sd` of each figure that the folds report."""
    return {name: mean_and_sd([fold[name] for fold in folds]) for name in folds[0]}


def mean_and_interval(values: Sequence[float]) -> dict[str, float]:
    """A mean with the half-width of its 95% confidence interval."""
    error = np.std(values, ddof=1) / np.sqrt(len(values))
    return {"mean": round(float(np.mean(values)), 4), "ci95": round(float(1.96 * error), 4)}
