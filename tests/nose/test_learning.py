import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from attar.benchmarks.nose import errors_by_rater
from attar.nose import learning


def random_case(seed):
    random = np.random.default_rng(seed)
    expected = random.random((9, 3)) ** 3
    smells = learning.Smells(random.random((9, 5)) ** 3, np.arange(9))
    levels = np.where(random.random((6, 3)) < 0.6, random.random((6, 3)), np.nan)
    shares = random.dirichlet(np.ones(4), 6)
    return expected, smells, learning.Ratings(shares, levels, np.zeros(6, bool))


@given(st.integers(0, 10_000))
def test_it_is_the_posterior_mean_of_one_joint_process(seed):
    expected, smells, ratings = random_case(seed)
    prior, spread = learning.NOTES, np.sqrt(expected + learning._FAINTEST).T.ravel()
    centred = (expected - expected.mean(axis=0)).T.ravel()
    same_scale = np.kron(np.eye(3), np.ones((9, 9)))
    kernel = prior.all_scales + same_scale * (
        prior.scale + prior.slope * np.outer(centred, centred)
    )
    kernel += np.kron(np.eye(3), learning._kinship(smells, 9, prior))
    kernel *= np.outer(spread, spread)
    said = np.isfinite(ratings.levels.T.ravel())
    mixing = np.kron(np.eye(3), np.pad(ratings.shares, ((0, 0), (0, 5))))[said]
    level = mixing @ expected.T.ravel()
    covariance = mixing @ kernel @ mixing.T + np.diag(level + learning._FAINTEST)
    direct = kernel @ mixing.T @ np.linalg.solve(covariance, ratings.levels.T.ravel()[said] - level)
    learned = sum(learning.learn(expected, smells, ratings, prior))
    assert learned.T.ravel() == pytest.approx(direct, abs=1e-9)


@given(st.integers(0, 10_000))
def test_a_remark_says_nothing_of_the_persons_general_way(seed):
    expected, smells, ratings = random_case(seed)
    remarks = ratings._replace(is_remark=np.ones(6, bool))
    assert not learning.learn(expected, smells, remarks, learning.NOTES).general.any()


def test_the_benchmark_finds_personal_ways_and_only_those():
    random = np.random.default_rng(0)
    crowd, noise = random.uniform(0.2, 0.5, (40, 6)), random.normal(0, 0.05, (5, 40, 6))

    def left(levels):
        nose, others = errors_by_rater(levels, np.arange(40) // 2, 10).sum(axis=(0, 1))
        return nose / others

    assert left(crowd + noise + random.normal(0, 0.1, (5, 1, 6))) < 0.6
    assert left(crowd + noise) > 1
