"""Scores over many labels at once."""

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import average_precision_score, roc_auc_score

from attar.support.numeric import Floats


def scorable(labels: Floats) -> NDArray[np.bool_]:
    """The labels with both a positive and a negative example; macro averages are over these."""
    return np.asarray(labels.max(axis=0) > labels.min(axis=0))


def macro_auroc(labels: Floats, predicted: Floats) -> float:
    """The mean area under the ROC curve."""
    kept = scorable(labels)
    return float(roc_auc_score(labels[:, kept], predicted[:, kept]))


def macro_auprc(labels: Floats, predicted: Floats) -> float:
    """The mean average precision."""
    kept = scorable(labels)
    return float(average_precision_score(labels[:, kept], predicted[:, kept]))


def calibration_error(labels: Floats, predicted: Floats, bins: int = 15) -> float:
    """The expected calibration error of all predictions together, in bins of equal width."""
    which = np.minimum((predicted.ravel() * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(which, (predicted - labels).ravel())).sum() / labels.size)
