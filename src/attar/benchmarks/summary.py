"""Summaries over folds and over briefs."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np


def over_folds(folds: Sequence[Mapping[str, float]]) -> dict[str, dict[str, Any]]:
    """The mean and standard deviation of each figure that the folds report, beside its values."""
    figures = {name: [fold[name] for fold in folds] for name in folds[0]}
    return {
        name: {"mean": np.mean(values), "sd": np.std(values), "folds": values}
        for name, values in figures.items()
    }


def mean_and_interval(values: Sequence[float]) -> dict[str, float]:
    """A mean with the half-width of its 95% confidence interval."""
    error = np.std(values, ddof=1) / np.sqrt(len(values))
    return {"mean": float(np.mean(values)), "ci95": float(1.96 * error)}
