"""Small array functions that several layers use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.int64]


def sigmoid(logits: Floats) -> Floats:
    """Probabilities from logits."""
    return 1 / (1 + np.exp(-logits.clip(-60, 60)))


def logit(probabilities: Floats) -> Floats:
    """Logits from probabilities, finite at 0 and 1."""
    inside = probabilities.clip(1e-7, 1 - 1e-7)
    return np.log(inside) - np.log1p(-inside)


def weighted_rows(weights: Floats, tables: Floats) -> Floats:
    """The sums (..., columns) of `tables` (..., rows, columns) by `weights` (..., rows)."""
    if tables.ndim > 2 and tables.shape[-3] == 1 and weights.ndim > 1:
        return weights @ tables[..., 0, :, :]  # one product, where many weights share a table
    return np.asarray(np.einsum("...r,...rc->...c", weights, tables))
