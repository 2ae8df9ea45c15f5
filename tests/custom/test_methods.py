"""The arithmetic: similarity, scores, decoding and pictures."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import DataStructs
from rdkit.Chem import rdFingerprintGenerator

from attar.chemistry.picture import Grid, draw, lay_flat
from attar.chemistry.structure import read_structure
from attar.custom import metrics
from attar.custom.decoding import Decoder, best_guesses
from attar.custom.examples import Examples
from attar.custom.sentences import first_distinct, tss
from attar.custom.similarity import SimilarityIndex
from attar.support.errors import AttarError


def test_similarity_is_rdkits_dice(molecules):
    smiles = [row["SMILES"] for row in molecules] + ["CC[C@H](C)O", "CC[C@@H](C)O", "S"]
    known = [read_structure(one) for one in smiles]
    morgan = rdFingerprintGenerator.GetMorganGenerator(radius=2, includeChirality=True)
    prints = [morgan.GetSparseCountFingerprint(one) for one in known]
    wanted = [DataStructs.BulkDiceSimilarity(one, prints[:-1]) for one in prints]
    np.testing.assert_array_equal(SimilarityIndex(known[:-1])(known), wanted)


def test_tss_reads_three_words_and_takes_the_best_guess():
    assert tss(("a", "b", "c", "d"), [("d",), ("c", "b", "x", "a")]) == 0.5


def test_neighbours_sentences_keep_their_order_and_never_repeat():
    sentences = [("a", "b"), ("b", "a"), ("c", "d", "e", "f"), ("c", "d", "e"), ("g",)]
    assert first_distinct(sentences) == [("a", "b"), ("c", "d", "e"), ("g",)]


def test_guesses_chosen_together_come_near_the_best_five():
    generator = np.random.default_rng(0)
    overlap, chances = generator.random((12, 30)) ** 4, generator.dirichlet(np.ones(30))
    best = max(overlap[list(five)].max(axis=0) @ chances for five in combinations(range(12), 5))
    assert overlap[best_guesses(overlap, chances)].max(axis=0) @ chances > 0.98 * best


def test_the_decoder_covers_two_readings_without_mixing_them():
    sentences = [("apple", "pear"), ("onion", "garlic"), ("rose",)] * 20
    training = Examples.of_words("sentences", ["C"] * 60, sentences)
    probabilities = np.array([0.01 if word == "rose" else 0.5 for word in training.labels])
    first_two = Decoder(training)(probabilities, np.full(60, 0.5))[:2]
    assert set(map(frozenset, first_two)) == set(map(frozenset, sentences[:2]))


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), max_size=30))
def test_figures_agree_with_scikit_learn(pairs):
    reference = pytest.importorskip("sklearn.metrics")
    true, called = np.array([*pairs, (0, 0), (1, 1), (2, 2)]).T
    truth = Examples("classes", ("a", "b", "c"), ["C"] * len(true), np.eye(3)[true])
    outcome = metrics.Outcome(truth, np.eye(3)[called], [])
    assert metrics.confusion(outcome).tolist() == reference.confusion_matrix(true, called).tolist()
    assert metrics.scores(outcome) == pytest.approx(
        {
            "mcc": reference.matthews_corrcoef(true, called),
            "auroc": reference.roc_auc_score(truth.values, outcome.values),
            "accuracy": np.mean(true == called),
        }
    )
    precision, recall, _, _ = reference.precision_recall_fscore_support(true, called)
    figures = [(one["precision"], one["recall"]) for one in metrics.label_figures(outcome).values()]
    np.testing.assert_allclose(figures, np.c_[precision, recall])


def test_unknown_values_are_not_scored():
    truth = Examples("numbers", ("y",), ["C"] * 3, np.array([[1.0], [np.nan], [3.0]]))
    figures = metrics.scores(metrics.Outcome(truth, np.array([[2.0], [99.0], [3.0]]), []))
    assert figures == pytest.approx({"rmse": 0.5**0.5, "mae": 0.5, "r2": 0.5})


@given(st.floats(0, 7), st.booleans(), st.sampled_from([0.25, 0.5, 1.0]))
def test_every_atom_keeps_its_exact_values_at_any_angle(angle, mirrored, resolution):
    layout = lay_flat(read_structure("N#Cc1ccc(Cl)cc1C(=O)OCCCCC"))
    picture = draw(layout, Grid(layout.radius + 1e-6 + 8 * resolution, resolution), angle, mirrored)
    atoms = picture[1] > 0
    assert sorted(picture[1][atoms]) == sorted(layout.atoms[:, 0])
    assert set(picture[2][atoms]) == {1, 2, 3} and set(picture[0].flat) <= {0, 1, 1.5, 2, 3}
    assert picture[3].sum() == pytest.approx(layout.atoms[:, 2].sum(), abs=1e-5)


def test_a_molecule_is_drawn_whole_or_not_at_all():
    layout = lay_flat(read_structure("C" * 20))
    for angle in np.linspace(0, 2 * np.pi, 50):
        assert (draw(layout, Grid(layout.radius + 1e-6), angle)[1] > 0).sum() == 20
    with pytest.raises(AttarError, match="does not fit"):
        draw(layout, Grid(layout.radius - 0.01))


@pytest.mark.parametrize("smiles", ["C[Se]C", "*OCOC", "C[Sn](C)(C)C", "CC(=O)[O-].[Na+]", "S"])
def test_a_failed_charge_is_never_nan(smiles):
    assert np.isfinite(draw(lay_flat(read_structure(smiles)), Grid(8))).all()
