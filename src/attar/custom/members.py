"""The predictors that a model is made of. Each maps a `Query` to (molecules, labels)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np
from rdkit import Chem
from safetensors.numpy import load_file

from attar.chemistry.features import Features
from attar.custom.examples import Examples
from attar.custom.pretrained import BASE_FOLDER, PretrainedLayer
from attar.custom.similarity import SimilarityIndex
from attar.support.numeric import Floats, Indices, sigmoid

Method = Literal["knn", "kernel", "forest", "fingerprint", "graph", "image", "pretrained"]

NEIGHBOURS = 5


@dataclass(frozen=True)
class Member:
    """One predictor of a model. Its weights are in the file `name`; `knn` has none."""

    method: Method
    name: str = ""
    weight: float = 1.0


@dataclass(frozen=True)
class Query:
    """Some molecules to predict. `views` is one set of features, or several turned pictures."""

    views: Sequence[Features]
    index: SimilarityIndex

    @property
    def molecules(self) -> Sequence[Chem.Mol]:
        """The molecules to predict."""
        return self.views[0].molecules

    @cached_property
    def similarity(self) -> Floats:
        """Dice similarity to each training molecule."""
        return self.index(self.molecules)


MemberFunction = Callable[[Query], Floats]


def nearest(similarity: Floats, count: int) -> Indices:
    """For each row, the columns of the `count` largest values, largest first."""
    return np.argsort(-similarity, axis=-1, kind="stable")[..., :count]


def _knn(training: Examples) -> MemberFunction:
    # Labels that the same molecules have share their neighbours.
    patterns, which = np.unique(training.known, axis=1, return_inverse=True)

    def predict(query: Query) -> Floats:
        values = np.tile(training.mean, (len(query.molecules), 1))
        for number, pattern in enumerate(patterns.T):
            rows, columns = np.flatnonzero(pattern), np.flatnonzero(which.ravel() == number)
            if len(rows):
                close = rows[nearest(query.similarity[:, rows], NEIGHBOURS)]
                weights = np.take_along_axis(query.similarity, close, axis=1)[..., None] + 1e-9
                theirs = training.values[close][..., columns]
                values[:, columns] = (weights * theirs).sum(axis=1) / weights.sum(axis=1)
        return values

    return predict


def tanimoto(dice: Floats) -> Floats:
    """The min-max kernel, from Dice similarities."""
    return dice / (2 - dice)


def _in_range(training: Examples, values: Floats) -> Floats:
    """A regression's values as probabilities, unless the labels are numbers."""
    if training.task == "numbers":
        return values
    values = values.clip(1e-6, 1)
    return values / values.sum(axis=1, keepdims=True) if training.task == "classes" else values


def _kernel(training: Examples, path: Path) -> MemberFunction:
    coefficients = load_file(path)["coefficients"].astype(float)

    def predict(query: Query) -> Floats:
        learned = tanimoto(query.similarity) @ coefficients
        return _in_range(training, training.mean + training.scale * learned)

    return predict


def _pretrained(training: Examples, path: Path) -> MemberFunction:
    from attar.models.student import Student

    base, layer = Student(path.parent / BASE_FOLDER), PretrainedLayer(**load_file(path))
    return lambda query: _in_range(
        training, layer(training, base.run(query.molecules), tanimoto(query.similarity))
    )


def forest_input(features: Features) -> Floats:
    """The table that a forest's trees split on: fingerprint counts, then descriptors."""
    return np.hstack([features.counts, features.properties])


def _forest(training: Examples, path: Path) -> MemberFunction:
    """A leaf lists its training rows, which is far smaller than a value for each label."""
    stored = load_file(path)
    roots, children, feature, threshold, starts, rows = (
        stored[name] for name in ("roots", "children", "feature", "threshold", "starts", "rows")
    )

    def predict(query: Query) -> Floats:
        table = forest_input(query.views[0])
        owners = np.repeat(np.arange(len(table)), len(roots))
        nodes = np.tile(roots, len(table))
        moving = np.arange(len(nodes))
        while len(moving := moving[feature[nodes[moving]] >= 0]):
            at = nodes[moving]
            nodes[moving] = children[at, (table[owners[moving], feature[at]] > threshold[at]) * 1]
        sizes = starts[nodes + 1] - starts[nodes]
        held = rows[
            np.repeat(starts[nodes] - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())
        ]
        cells = np.repeat(owners, sizes) * len(training) + held
        weights = np.bincount(cells, np.repeat(1 / sizes, sizes), len(table) * len(training))
        weights = weights.reshape(len(table), -1)
        shift = (weights @ training.centred) / (weights @ training.known + 1e-9)
        return np.asarray(training.mean + training.scale * shift)

    return predict


def _network(training: Examples, path: Path) -> MemberFunction:
    from attar.models.runtime import Network

    network = Network(path)

    def values(features: Features) -> Floats:
        logits = network(features)[0].astype(float)
        if training.task == "numbers":
            return training.mean + training.scale * logits
        if training.task == "classes":
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            return np.asarray(odds / odds.sum(axis=1, keepdims=True))
        return sigmoid(logits)

    return lambda query: np.mean([values(view) for view in query.views], axis=0)


def load_member(member: Member, training: Examples, folder: Path) -> MemberFunction:
    """Load one member of the model in `folder`."""
    if member.method == "knn":
        return _knn(training)
    loaders = {"kernel": _kernel, "forest": _forest, "pretrained": _pretrained}
    return loaders.get(member.method, _network)(training, folder / member.name)
