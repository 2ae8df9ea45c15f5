import numpy as np
import pytest

import attar
from attar.smell.distance import Mixture, distances, pair_features, verdict

ROSE = {"phenethyl alcohol": 50, "citronellol": 30, "geraniol": 20}


def mixture(amounts):
    formula = attar.blend(amounts)[0].formula
    return Mixture.of(formula.materials, formula.shares, formula.profiles.alone)


def random_mixture(generator):
    size = generator.integers(1, 12)
    keys = tuple(map(str, generator.choice(20, size, replace=False)))
    table = np.random.default_rng(0).beta(0.2, 5, (20, len(attar.DESCRIPTORS))) + 1e-4
    return Mixture(keys, generator.dirichlet(np.ones(size)), table[[*map(int, keys)]])


def test_a_distance_is_symmetric_bounded_and_zero_for_a_mixture_and_itself():
    generator = np.random.default_rng(1)
    for _ in range(20):
        first, second = random_mixture(generator), random_mixture(generator)
        same, there = distances(first, [first, second])
        assert same == 0
        assert 0 < there <= 1
        assert distances(second, [first]) == pytest.approx([there], abs=1e-3)


def test_the_distance_grows_from_a_trace_to_a_variation_to_another_smell():
    others = [
        {**ROSE, "linalool": 0.01},
        {**ROSE, "geraniol": 10, "nerol": 10},
        {"vanillin": 5, "guaiacol": 1, "eugenol": 2},
    ]
    trace, variation, other = distances(mixture(ROSE), [*map(mixture, others)])
    assert trace < 0.05 and trace < variation < 0.3 and other > 0.45
    assert (verdict(trace), verdict(other)) == ("very alike", "different")


def test_the_stored_trees_give_what_scikit_learn_gives(monkeypatch):
    pytest.importorskip("sklearn", reason="needs the train extra")
    from attar.smell.distance import GAP_COLUMNS, SAME_MIXTURE_RATING
    from attar.training import similarity

    generator = np.random.default_rng(2)
    pairs = [(random_mixture(generator), random_mixture(generator)) for _ in range(60)]
    features = np.stack([pair_features(*pair) for pair in pairs])
    forest = similarity.ExtraTreesRegressor(5, min_samples_leaf=2, random_state=0)
    monkeypatch.setattr(similarity, "ExtraTreesRegressor", lambda *_, **__: forest)
    model = similarity.fit_distance(features[:40], generator.uniform(0.4, 0.8, 40))
    rating = forest.predict(features[40:]) + features[40:, :GAP_COLUMNS] @ model.slopes
    expected = (rating - SAME_MIXTURE_RATING) / (1 - SAME_MIXTURE_RATING)
    np.testing.assert_allclose(model(features[40:]), expected, atol=1e-4)
