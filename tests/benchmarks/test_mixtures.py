import numpy as np
import pytest

pytest.importorskip("torch")

from attar.api.blending import blend
from attar.benchmarks.blending import blend_evidence, mapped, searches_blend
from attar.benchmarks.mixtures import FOLDS, folds_of, with_interval
from attar.datasets.mixtures import leaderboard, singles, training_mixtures
from attar.formula.panel import TERMS, panel_ratings
from attar.training.panel import examples, train_panel


@pytest.fixture(scope="module")
def sets(public_data):
    return [examples(read()) for read in (singles, training_mixtures, leaderboard)]


def pearson(predict, rated):
    return np.mean([
        np.corrcoef(list(predict(formula).terms.values()), [ratings[term] for term in TERMS])[0, 1]
        for formula, ratings in rated
    ])  # fmt: skip


def test_equal_groups_share_a_fold():
    folds = folds_of([*range(20), *range(20)])
    assert folds[:20].tolist() == folds[20:].tolist()
    assert np.bincount(folds).tolist() == [40 // FOLDS] * FOLDS


def test_the_interval_is_students():
    interval = pytest.approx([-0.4841, 4.4841], abs=1e-4)
    assert with_interval(np.array([1.0, 2.0, 3.0])) == {"mean": 2, "interval": interval}


def test_a_map_sees_neither_its_own_fold_nor_the_test_rows():
    profiles = np.random.default_rng(0).random((12, 2))
    folds, rated = np.repeat([0, 1, 2, -1], 3), profiles * [2, -1] + [1, 3]
    assert mapped(profiles, rated, folds) == pytest.approx(rated)
    spoiled = rated + 9 * (folds <= 0)[:, None]
    assert mapped(profiles, spoiled, folds)[:3] == pytest.approx(rated[:3])


def test_no_leaderboard_stimulus_is_trained_on(public_data):
    learned, scored = [*singles(), *training_mixtures()], leaderboard()
    assert len({one.id for one in learned + scored}) == len(learned) + len(scored)
    assert (len(training_mixtures()), len(scored)) == (392, 130)
    assert {tuple(one.ratings) for one in scored} == {TERMS}


def test_the_benchmark_scores_what_blend_predicts(sets):
    found = blend([
        {"formula": one.id, "material": smiles, "amount": 1, "dilution": 100 * dilution}
        for one in leaderboard()
        for smiles, dilution in one.recipe
    ])  # fmt: skip
    for one, (formula, _) in zip(found, sets[2], strict=True):
        assert one.panel.terms == pytest.approx(panel_ratings(formula).terms, abs=1e-4)


def test_training_reaches_the_target_and_the_shipped_model_fits_its_inputs(sets):
    alone, train, test = sets
    unseen = pearson(train_panel(alone + train).predict, test)
    assert unseen > 0.8
    assert pearson(panel_ratings, test) > unseen


def test_the_shipped_blend_follows_the_panel_on_mixtures_that_it_never_saw(sets):
    figures = searches_blend(*sets)
    assert figures["training"]["mapped"]["mean"] > 0.67
    assert figures["leaderboard"]["mapped"]["mean"] > 0.68


def test_a_difference_is_between_the_scores_that_it_names(sets):
    for part in blend_evidence(*sets[1:]).values():
        for way in ("raw", "mapped"):
            mean = {name: figures[way]["mean"] for name, figures in part.items()}
            dosed = mean["dose_shares"] - mean["equal_shares"]
            corrected = mean["dose_shares_corrected"] - mean["dose_shares"]
            assert mean["shares_minus_equal"] == pytest.approx(dosed, abs=2e-4)
            assert mean["correction_at_dose_shares"] == pytest.approx(corrected, abs=2e-4)
