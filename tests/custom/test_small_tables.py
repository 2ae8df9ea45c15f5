import json

import numpy as np
import pytest

import attar as library
from attar.custom.examples import Examples
from attar.custom.splits import deal_folds


def test_a_small_table_is_cross_validated_with_intervals(attar, write, tmp_path):
    data, model = write(tmp_path / "data.csv", "SMILES", "value"), tmp_path / "model"
    trained = json.loads(attar("train", data, "--model", "knn", "-o", model, "--json")[1])
    assert (trained["folds"], trained["held_out"], trained["molecules"]) == (5, 60, 60)
    low, high = trained["intervals"]["r2"]
    assert low < trained["scores"]["r2"] < high
    evaluation = library.evaluate(model)
    assert evaluation.to_dict()["intervals"] == trained["intervals"]
    assert "cross-validation" in evaluation.source and "95%" in (model / "CARD.md").read_text()
    for miss in evaluation.worst:
        assert miss.neighbours and miss.smiles not in [near.smiles for near in miss.neighbours]


def test_labels_that_are_noise_score_as_noise(write, molecules, tmp_path):
    noise = np.random.default_rng(0).normal(size=len(molecules))
    rows = [{**row, "value": value} for row, value in zip(molecules, noise, strict=True)]
    data = write(tmp_path / "data.csv", "SMILES", "value", rows=rows)
    trained = library.train(data, tmp_path / "model", library.Settings("pretrained"))
    assert trained.scores["r2"] < 0.1


@pytest.mark.parametrize("seed", range(3))
def test_folds_keep_isomers_together_and_spread_each_class(seed):
    smiles = [f"C[C{mark}H](O){'C' * size}" for size in range(2, 22) for mark in ("@", "@@")]
    examples = Examples.of_words("classes", smiles, [("ab"[row < 10],) for row in range(40)])
    folds = deal_folds(examples, False, 5, seed)
    assert (folds[::2] == folds[1::2]).all()
    assert np.bincount(folds).tolist() == [8] * 5 and np.bincount(folds[:10]).tolist() == [2] * 5


def test_a_pretrained_model_knows_what_its_table_never_showed(write, molecules, tmp_path):
    data = write(tmp_path / "data.csv", "SMILES", "SENTENCE")
    trained = library.train(data, tmp_path / "model", library.Settings("pretrained"))
    assert trained.scores["auroc"] > 0.9
    assert "seen_by_shipped_model" in [remark.code for remark in trained.remarks]
    library.train(data, tmp_path / "model", library.Settings("pretrained", "none"))
    lactone, known = library.predict(["CCCCCCC1CCC(=O)O1", "CCS"], tmp_path / "model")
    assert lactone.profile["fruity"] > 0.3 > lactone.profile["sulfurous"]
    assert (lactone.in_training, known.in_training) == (False, True)
