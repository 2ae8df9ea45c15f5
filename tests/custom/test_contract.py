"""What every `Predictor` must do: the default, the fast one, and each kind on each target."""

import json
from functools import cache
from typing import get_args

import numpy as np
import pytest

from attar import ImageSettings, Settings, evaluate, load_model, read_structure, train
from attar.custom.model import Kind

TARGETS = {
    "sentences": ["SENTENCE"],
    "classes": ["act"],
    "labels": ["ester", "sulfur"],
    "numbers": ["value"],
}
CASES = [(kind, task) for kind in get_args(Kind) for task in TARGETS]


@pytest.fixture(scope="module")
def trained_as(write, tmp_path_factory):
    @cache
    def trained(kind, task):
        if kind != "knn":
            pytest.importorskip("torch")
        folder = tmp_path_factory.mktemp(kind)
        file = write(folder / "data.csv", "SMILES", *TARGETS[task], "is_valid")
        image = ImageSettings(8, 1, pretrained=False) if kind == "image" else ImageSettings()
        settings = Settings(kind, epochs=3 if kind == "image" else 8, image=image)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("attar.training.custom.classical.TREES", 20)
            patch.setattr("attar.training.custom.building.VIEWS", 2)
            return train(file, folder / "model", settings)

    return trained


@pytest.fixture(params=CASES, ids="-".join)
def case(request, trained_as):
    trained = trained_as(*request.param)
    return *request.param, trained, load_model(trained.folder)


@pytest.fixture(params=[("default",), ("fast",), *CASES], ids="-".join)
def model(request, trained_as):
    is_shipped = len(request.param) == 1
    return load_model(request.param[0] if is_shipped else trained_as(*request.param).folder)


def run(model, *smiles, **options):
    return model.run([read_structure(text) for text in smiles], **options)


def test_every_field_has_a_row_for_each_molecule(model):
    for smiles in (["CCCCCC=O", "S", "CCCC(=O)OCC"], []):
        outputs = run(model, *smiles)
        assert outputs.values.shape == (len(smiles), len(model.labels))
        assert all(field is None or len(field) == len(smiles) for field in outputs)
        assert (outputs.uncertainty is not None) == model.has_uncertainty
        assert np.isfinite(outputs.values).all() and not any(outputs.refusals)


def test_a_molecule_has_one_result_however_it_is_asked(model):
    together = run(model, "CCCCCC=O", "CCCC(=O)OCC", "S", "O=C(OCC)CCC")
    assert together.statuses[:2] == ["ok", "ok"]
    alone = [run(model, smiles).values[0] for smiles in ("O=CCCCCC", "O=C(OCC)CCC", "S")]
    np.testing.assert_allclose(together.values, [*alone, alone[1]], rtol=1e-4, atol=1e-6)
    if model.task != "numbers":
        assert together.values.min() >= 0 and together.values.max() <= 1
    if model.task == "classes":
        np.testing.assert_allclose(together.values.sum(axis=1), 1, atol=1e-5)


def test_strange_molecules_are_never_ok(model):
    outputs = run(model, "CC(=O)[O-].[Na+]", "*OCOC", "CCC[Si](C)(C)C", "C" * 30 + "C(=O)OCC")
    assert outputs.statuses[:3] == ["unfamiliar"] * 3 and not any(outputs.trusted)
    assert np.isnan(outputs.values).all(axis=1).tolist() == [*map(bool, outputs.refusals)]


def test_sentences_come_when_asked_of_a_model_that_has_them(model):
    assert run(model, "CCCCCCC(=O)OC").sentences is None
    sentences = run(model, "CCCCCCC(=O)OC", with_sentences=True).sentences
    if model.task != "sentences":
        assert sentences is None
        return
    guesses = [frozenset(guess) for guess in sentences[0]]
    assert len(set(guesses)) == 5 and "fruity" in guesses[0] | guesses[1]
    assert all(1 <= len(guess) <= 3 and guess <= set(model.labels) for guess in guesses)


def test_it_learns(case):
    _, task, trained, _ = case
    assert (trained.molecules, trained.held_out) == (48, 12)
    assert trained.scores["r2" if task == "numbers" else "auroc"] > (
        0.2 if task == "numbers" else 0.8
    )


def test_the_folder_is_described_and_holds_no_pickle(case):
    kind, task, trained, model = case
    described = json.loads((trained.folder / "model.json").read_text())
    assert (described["format"], described["kind"], described["task"]) == (1, kind, task)
    assert tuple(described["labels"]) == model.labels
    assert described["files"] == sorted(path.name for path in trained.folder.iterdir())
    assert {path.suffix[1:] for path in trained.folder.rglob("*") if path.is_file()} <= {
        "json", "md", "onnx", "safetensors",
    }  # fmt: skip


def test_only_an_image_model_refuses_a_large_molecule(case):
    kind, _, _, model = case
    values, (status,) = model.predict([read_structure("C" * 30 + "C(=O)OCC")])
    assert status.startswith("does not fit" if kind == "image" else "unfamiliar")
    assert np.isnan(values).all() == (kind == "image")


def test_evaluating_the_saved_model_gives_the_figures_of_training(case):
    _, _, trained, _ = case
    again = evaluate(trained.folder, trained.folder.parent / "data.csv", worst=1)
    assert again.source.startswith("new") and again.scores == pytest.approx(trained.scores)
