"""What every kind of model must do, on every kind of target."""

import json
from typing import get_args

import numpy as np
import pytest

from attar.chemistry.structure import read_structure
from attar.custom.model import Kind, load
from attar.reports.evaluate import evaluate
from attar.training.custom.settings import ImageSettings, Settings
from attar.training.custom.workflow import train

TARGETS = {
    "sentences": ["SENTENCE"],
    "classes": ["act"],
    "labels": ["ester", "sulfur"],
    "numbers": ["value"],
}
CASES = [(kind, task) for kind in get_args(Kind) for task in TARGETS]


@pytest.fixture(scope="module", params=CASES, ids="-".join)
def case(request, write, tmp_path_factory):
    kind, task = request.param
    if kind != "knn":
        pytest.importorskip("torch")
    folder = tmp_path_factory.mktemp(kind)
    file = write(folder / "data.csv", "SMILES", *TARGETS[task], "is_valid")
    image = ImageSettings(8, 1, pretrained=False) if kind == "image" else ImageSettings()
    settings = Settings(kind, epochs=3 if kind == "image" else 8, image=image)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("attar.training.custom.classical.TREES", 20)
        patch.setattr("attar.training.custom.building.VIEWS", 2)
        trained = train(file, folder / "model", settings)
    return kind, task, trained, load(trained.folder)


def predicted(model, *smiles):
    return model.predict([read_structure(one) for one in smiles])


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
    assert {name.split(".")[1] for name in described["files"]} <= {
        "json", "md", "onnx", "safetensors",
    }  # fmt: skip


def test_a_molecule_has_one_result_however_it_is_asked(case):
    _, task, _, model = case
    together, statuses = predicted(model, "CCCCCC=O", "CCCC(=O)OCC", "S", "O=C(OCC)CCC")
    assert together.shape == (4, len(model.labels)) and np.isfinite(together).all()
    assert statuses[:2] == ["ok", "ok"]
    np.testing.assert_allclose(together[1], together[3], rtol=1e-4, atol=1e-6)
    np.testing.assert_allclose(together[:1], predicted(model, "O=CCCCCC")[0], rtol=1e-4, atol=1e-6)
    np.testing.assert_allclose(together[2:3], predicted(model, "S")[0], rtol=1e-4, atol=1e-6)
    assert predicted(model)[0].shape == (0, len(model.labels))
    if task != "numbers":
        assert together.min() >= 0 and together.max() <= 1
    if task == "classes":
        np.testing.assert_allclose(together.sum(axis=1), 1, atol=1e-5)


def test_strange_molecules_are_never_ok(case):
    kind, _, _, model = case
    long_ester = "C" * 30 + "C(=O)OCC"
    values, statuses = predicted(model, "CC(=O)[O-].[Na+]", "*OCOC", "CCCCCl", long_ester)
    assert statuses[:3] == ["unfamiliar"] * 3 and np.isfinite(values[:3]).all()
    assert statuses[3].startswith("does not fit" if kind == "image" else "unfamiliar")
    assert np.isnan(values[3]).all() == (kind == "image")


def test_sentences(case):
    _, task, _, model = case
    asked = [read_structure("CCCCCCC(=O)OC")]
    assert model.run(asked).sentences is None
    sentences = model.run(asked, with_sentences=True).sentences
    if task != "sentences":
        assert sentences is None
        return
    guesses = [frozenset(guess) for guess in sentences[0]]
    assert len(set(guesses)) == 5 and "fruity" in guesses[0] | guesses[1]
    assert all(1 <= len(guess) <= 3 and guess <= set(model.labels) for guess in guesses)


def test_evaluating_the_saved_model_gives_the_figures_of_training(case):
    _, _, trained, _ = case
    again = evaluate(trained.folder, trained.folder.parent / "data.csv", worst=1)
    assert again.source.startswith("new") and again.scores == pytest.approx(trained.scores)
