"""Fitting the distance between mixtures to panels' judgements."""

from collections.abc import Sequence

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.linear_model import Ridge

from attar.datasets.similarity import RatedPair
from attar.materials.resolve import resolve
from attar.smell.distance import GAP_COLUMNS, DistanceModel, Mixture, pair_features
from attar.smell.profiles import profiles
from attar.support.numeric import Floats

TREES = 200


def features_of(pairs: Sequence[RatedPair]) -> Floats:
    """The `pair_features` of each pair, from the profiles that a formula would get."""
    smiles = sorted({text for pair in pairs for text in (*pair.first, *pair.second)})
    materials = [resolve(text) for text in smiles]
    table = profiles(materials).alone

    def mixture(members: Sequence[str]) -> Mixture:
        return Mixture.of(materials, np.isin(smiles, members).astype(float), table)

    return np.stack([pair_features(mixture(pair.first), mixture(pair.second)) for pair in pairs])


def fit_distance(features: Floats, ratings: Floats, trees: int = TREES) -> DistanceModel:
    """Fit the model to panels' distances, as they gave them."""
    gaps = features[:, :GAP_COLUMNS]
    # Trees alone would be flat among mixtures that are more alike than any that were rated.
    slopes = Ridge(1.0, positive=True).fit(gaps, ratings).coef_
    forest = ExtraTreesRegressor(trees, min_samples_leaf=2, max_features=0.25, random_state=0)
    grown = [member.tree_ for member in forest.fit(features, ratings - gaps @ slopes).estimators_]
    sizes = np.array([tree.node_count for tree in grown])
    numbers = (np.where(tree.feature < 0, tree.value.ravel(), tree.threshold) for tree in grown)
    steps = (tree.children_right - np.arange(tree.node_count) for tree in grown)
    return DistanceModel(
        slopes.astype(np.float32),
        (sizes.cumsum() - sizes).astype(np.int32),
        np.concatenate([tree.feature for tree in grown]).astype(np.int16),
        np.concatenate(list(steps)).astype(np.int16),
        np.concatenate(list(numbers)).astype(np.float32),
    )
