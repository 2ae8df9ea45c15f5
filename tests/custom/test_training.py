import json
import subprocess
import sys

import numpy as np
import pytest

from attar.chemistry.features import Features
from attar.chemistry.picture import Grid, Pictures
from attar.custom.examples import Examples
from attar.custom.members import Member, Query, forest_input, load_member
from attar.custom.model import load
from attar.custom.similarity import SimilarityIndex
from attar.support.errors import AttarError
from attar.training.custom import classical, workflow
from attar.training.custom.building import mixing_weights
from attar.training.custom.settings import Settings


@pytest.fixture
def smells(write, tmp_path):
    return write(tmp_path / "smells.csv", "SMILES", "SENTENCE")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_saved_model_learns_from_every_row_unless_told_not_to(attar, smells, tmp_path):
    command = ("train", smells, "--model", "knn", "-o", tmp_path / "m", "--json")
    everything, part = (json.loads(attar(*command, *more)[1]) for more in ((), ("--no-refit",)))
    assert (everything["molecules"], part["molecules"]) == (60, 48)
    assert (everything["held_out"], part["held_out"], part["folds"]) == (60, 12, None)
    assert json.loads(attar(*command, "--seed", 1)[1])["scores"] != everything["scores"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("smiles,class\n" + "".join(f"{'C' * n}O,a\n" for n in range(1, 20)), "only one class"),
        (
            "smiles,toxic\n" + "".join(f"{'C' * n}O,{'1' * (n % 2)}\n" for n in range(1, 30)),
            "write 0",
        ),
        ("smiles,SENTENCE\n" + "".join(f"{'C' * n}O,\n" for n in range(1, 20)), "label is missing"),
        ("smiles,class\nCCO,\nCCC,\n", "labels are missing"),
        ("smiles,class\nCCO,a\nCCC,b\n", "too few rows"),
        ("smiles,class\n", "too few rows"),
        ("smiles\nCCO\nCCC\n", "no column of labels"),
    ],
)
def test_data_that_cannot_teach_gets_its_reason(attar, tmp_path, text, message):
    (tmp_path / "data.csv").write_text(text)
    status, out, err = attar("train", tmp_path / "data.csv", "--model", "knn", "-o", tmp_path / "m")
    assert (status, out) == (2, "") and message in err
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--held-out", "0.9"), "at most 0.5"),
        (("--extent", "9"), "for --model image"),
        (("--resolution", "0"), "resolution must be"),
        (("--split", "column"), "no split column"),
        (("--target", "smell"), "no column 'smell'"),
    ],
)
def test_bad_options(attar, smells, tmp_path, options, message):
    status, _, err = attar("train", smells, "--model", "knn", "-o", tmp_path / "m", *options)
    assert status == 2 and message in err


def test_only_attars_own_models_are_replaced(smells, tmp_path):
    for precious in (tmp_path, smells):
        with pytest.raises(AttarError, match="not replaced"):
            workflow.train(smells, precious, Settings("knn"))
    folder = workflow.train(smells, tmp_path / "m", Settings("knn")).folder
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(AttarError, match=r"notes\.txt"):
        workflow.train(smells, folder, Settings("knn"))
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_failed_run_leaves_the_old_model(smells, tmp_path, monkeypatch):
    before = contents(workflow.train(smells, tmp_path / "m", Settings("knn")).folder)
    monkeypatch.setattr(workflow, "card", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        workflow.train(smells, tmp_path / "m", Settings("knn", seed=1))
    assert contents(tmp_path / "m") == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["m", "smells.csv"]


def test_a_damaged_folder_is_named(smells, tmp_path):
    folder = workflow.train(smells, tmp_path / "m", Settings("knn")).folder
    (folder / "training.safetensors").write_bytes(b"cut short")
    with pytest.raises(AttarError, match="damaged"):
        load(folder)


def test_a_resumed_run_reaches_the_same_weights(smells, tmp_path, monkeypatch):
    fitting = pytest.importorskip("attar.training.fitting")
    settings = Settings("graph", "none", epochs=4)
    whole = contents(workflow.train(smells, tmp_path / "whole", settings).folder)
    epochs = []

    def interrupted(items, _):
        for epoch in items:
            epochs.append(epoch)
            if epochs == [0, 1, 2]:
                raise KeyboardInterrupt
            yield epoch

    monkeypatch.setattr(fitting, "progress", interrupted)
    with pytest.raises(KeyboardInterrupt):
        workflow.train(smells, tmp_path / "m", settings)
    assert not (tmp_path / "m").exists()
    assert contents(workflow.train(smells, tmp_path / "m", settings).folder) == whole
    assert epochs == [0, 1, 2, 2, 3]


_PLAIN_INSTALL = """
import sys
sys.modules.update(dict.fromkeys(["torch", "sklearn", "scipy", "pandas", "onnx"]))
from attar.cli.main import main
for command in sys.argv[1:]:
    try:
        main(command.split())
    except SystemExit as stopped:
        print("status", stopped.code or 0)
"""


def test_a_plain_install_trains_knn_and_runs_any_model(smells, tmp_path):
    pytest.importorskip("torch")
    workflow.train(smells, tmp_path / "best", Settings("best", refit=False, epochs=1))
    commands = (
        "train smells.csv --model knn -o knn",
        "evaluate best smells.csv",
        "explore smells.csv --per-label 1",
        "train smells.csv --model graph -o graph",
    )
    ran = subprocess.run(
        [sys.executable, "-c", _PLAIN_INSTALL, *commands],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    statuses = [line[-1] for line in ran.stdout.splitlines() if line.startswith("status")]
    assert statuses == ["0", "0", "0", "2"], ran.stderr
    assert 'pip install ".[train]"' in ran.stderr


def test_the_stored_forest_predicts_as_scikit_learn_does(molecules, tmp_path, monkeypatch):
    ensemble = pytest.importorskip("sklearn.ensemble")
    monkeypatch.setattr(classical, "TREES", 10)
    values = np.random.default_rng(0).normal(size=(len(molecules), 1))
    examples = Examples("numbers", ("y",), [row["SMILES"] for row in molecules], values)
    features, asked = Features.of(examples.smiles), Features.of(["CCCCCCS", "c1ccncc1", "S"])
    classical.write_forest(examples, features, 3, tmp_path / "forest")
    ours = load_member(Member("forest", "forest"), examples, tmp_path)
    table = forest_input(features)
    varying = np.ptp(table, axis=0) > 0
    theirs = ensemble.RandomForestRegressor(10, max_features="sqrt", random_state=3)
    theirs.fit(table[:, varying], examples.centred[:, 0])
    wanted = theirs.predict(forest_input(asked)[:, varying]) * examples.scale + examples.mean
    np.testing.assert_allclose(ours(Query([asked], SimilarityIndex([])))[:, 0], wanted, atol=1e-6)


def test_the_mix_joins_equals_and_drops_the_useless():
    errors = np.random.default_rng(0).normal(size=(3, 500, 2)) * [[[1]], [[1]], [[8]]]
    np.testing.assert_allclose(mixing_weights(errors), [0.5, 0.5, 0], atol=0.05)


def test_the_exported_image_network_matches_pytorch_and_takes_timm_weights(tmp_path):
    torch = pytest.importorskip("torch")
    from safetensors.torch import save_file

    from attar.models.runtime import Network
    from attar.training.export import export
    from attar.training.fitting import outputs
    from attar.training.resnet import ImageNetwork

    torch.manual_seed(0)
    network = ImageNetwork(3)
    timm = {"conv1.weight": torch.randn(64, 3, 7, 7), "bn1.bias": torch.rand(64)}
    save_file({**timm, "fc.bias": torch.zeros(1000)}, tmp_path / "timm")
    network.start_from(tmp_path / "timm")
    assert torch.equal(network.bn1.bias, timm["bn1.bias"])
    grid = Grid(8.7)  # a side that the strides do not divide
    export(network, tmp_path / "n.onnx", Pictures(Features.of(["CCO", "CCS"]).molecules, grid))
    asked = Pictures(Features.of(["S", "*", "Clc1ccccc1C#N", "[Na+].[Cl-]", "CCO"]).molecules, grid)
    wanted = outputs(network, asked, np.arange(len(asked)))[0]
    np.testing.assert_allclose(Network(tmp_path / "n.onnx")(asked)[0], wanted, atol=2e-3)


def test_a_failed_download_is_announced_and_names_the_way_round(
    attar, smells, tmp_path, monkeypatch
):
    pytest.importorskip("torch")

    def offline(*_):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    status, _, err = attar("train", smells, "--model", "image", "-o", tmp_path / "m")
    assert status == 2 and "Downloading" in err and "--from-scratch" in err
