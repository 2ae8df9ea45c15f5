"""The members of `best` that are not networks, stored as plain arrays."""

from pathlib import Path

import numpy as np
from safetensors.numpy import save

from attar.chemistry.features import Features
from attar.custom.examples import Examples
from attar.custom.members import forest_input, tanimoto
from attar.support.numeric import Floats

# A kernel's cost grows with the cube of the rows, and a forest's file with the rows.
MAX_ROWS = {"kernel": 6_000, "forest": 20_000}
TREES = 200
_RIDGES = (0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
_DIRECTIONS = 24


def kernel_ridge(kernel: Floats, targets: Floats, known: Floats) -> tuple[float, Floats]:
    """The least leave-one-out error that any ridge gives, and the coefficients of that ridge."""
    strengths, axes = np.linalg.eigh(kernel.astype(np.float32))
    projected, squares = axes.T @ targets.astype(np.float32), axes**2

    def solved(ridge: float) -> tuple[float, Floats]:
        inverse = 1 / (strengths + ridge)
        coefficients = axes @ (inverse[:, None] * projected)
        residuals = coefficients / (squares @ inverse)[:, None]
        return float((known * residuals**2).sum()), coefficients

    return min(map(solved, _RIDGES), key=lambda pair: pair[0])


def write_kernel(examples: Examples, similarity: Floats, path: Path) -> None:
    """Kernel ridge regression on the min-max similarity of the molecules."""
    _, coefficients = kernel_ridge(tanimoto(similarity), examples.centred, examples.known)
    path.write_bytes(save({"coefficients": coefficients}))


def write_forest(examples: Examples, features: Features, seed: int, path: Path) -> None:
    """A random forest whose leaves list the training rows that reached them."""
    from sklearn.ensemble import RandomForestRegressor

    table, targets = forest_input(features), examples.centred
    if targets.shape[1] > _DIRECTIONS:  # splitting costs as much again for each further column
        targets = targets @ np.linalg.svd(targets, full_matrices=False)[2][:_DIRECTIONS].T
    varying = np.flatnonzero(table.min(axis=0) < table.max(axis=0))
    forest = RandomForestRegressor(TREES, max_features="sqrt", random_state=seed)
    forest.fit(table[:, varying], targets.squeeze())
    trees = [estimator.tree_ for estimator in forest.estimators_]
    counts = np.array([tree.node_count for tree in trees])
    roots = counts.cumsum() - counts
    reached = forest.apply(table[:, varying]) + roots
    drawn = forest.estimators_samples_
    leaves = np.concatenate([reached[rows, tree] for tree, rows in enumerate(drawn)])
    feature = np.concatenate([tree.feature for tree in trees])
    children = np.vstack([np.c_[tree.children_left, tree.children_right] for tree in trees])
    indices = {
        "roots": roots,
        "children": children + np.repeat(roots, counts)[:, None],
        "feature": np.where(feature < 0, -1, varying[feature.clip(0)]),
        "starts": np.r_[0, np.bincount(leaves, minlength=counts.sum()).cumsum()],
        "rows": np.concatenate(drawn)[np.argsort(leaves, kind="stable")],
    }
    arrays = {name: array.astype(np.int32) for name, array in indices.items()}
    path.write_bytes(save({**arrays, "threshold": np.concatenate([t.threshold for t in trees])}))
