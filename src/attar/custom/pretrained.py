"""A new last layer on a copy of the shipped model: kernel ridge regression on what that sees."""

from typing import NamedTuple

import numpy as np

from attar.custom.examples import Examples
from attar.domain.descriptors import INDEX
from attar.models.predictor import Outputs
from attar.support.numeric import Floats, logit, sigmoid

BASE_FOLDER = "shipped"


def view(outputs: Outputs) -> Floats:
    """Each molecule's embedding at unit length, beside the square root of its profile, likewise."""
    assert outputs.embeddings is not None
    parts = outputs.embeddings, np.sqrt(outputs.values)
    return np.hstack([part / np.linalg.norm(part, axis=1, keepdims=True) for part in parts])


def kernel(views: Floats, known: Floats, width: float, structure: Floats, part: float) -> Floats:
    """The likeness of molecules to `known` ones: a `part` by `structure`, the rest by `view`."""
    views, known = views.astype(float), known.astype(float)
    squares = np.square(views).sum(axis=1)[:, None] + np.square(known).sum(axis=1)
    by_smell = np.exp(-(squares - 2 * views @ known.T).clip(0) / width)
    return np.asarray((1 - part) * by_smell + part * structure)


def starting_values(training: Examples, profiles: Floats, shifts: Floats) -> Floats:
    """For a label that is a descriptor, the shipped prediction, shifted; for others, the mean."""
    start = np.tile(training.mean, (len(profiles), 1))
    for column, label in enumerate(training.labels):
        if training.task != "numbers" and label.lower() in INDEX:
            start[:, column] = sigmoid(logit(profiles[:, INDEX[label.lower()]]) + shifts[column])
    return start


class PretrainedLayer(NamedTuple):
    """The training molecules' `views` and weights. `settings` are the `kernel`'s width and part."""

    views: Floats
    coefficients: Floats
    shifts: Floats
    settings: Floats

    def __call__(self, training: Examples, outputs: Outputs, structure: Floats) -> Floats:
        """The values (molecules, labels), from the shipped model's outputs."""
        width, part = self.settings
        learned = kernel(view(outputs), self.views, width, structure, part) @ self.coefficients
        return starting_values(training, outputs.values, self.shifts) + training.scale * learned
