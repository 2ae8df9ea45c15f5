import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from attar.chemistry.features import Features  # noqa: E402
from attar.datasets.official import Pairs, Singles  # noqa: E402
from attar.domain.descriptors import DESCRIPTORS, INDEX  # noqa: E402
from attar.models.runtime import Network  # noqa: E402
from attar.support.numeric import logit, sigmoid  # noqa: E402
from attar.training import ensemble, pairs  # noqa: E402
from attar.training.export import export  # noqa: E402
from attar.training.fitting import Schedule, fit  # noqa: E402
from attar.training.folds import assert_unseen  # noqa: E402
from attar.training.networks import HIDDEN_WIDTH, FingerprintNetwork, GraphNetwork  # noqa: E402
from attar.training.targets import targets  # noqa: E402

ENDS = {"fruity": "OC(C)=O", "sulfurous": "S", "aldehydic": "C=O"}


def singles():
    smiles = ["C" * length + end for end in ENDS.values() for length in range(2, 8)]
    labels = np.zeros((len(smiles), len(DESCRIPTORS)), np.float32)
    labels[np.arange(len(smiles)), np.repeat([INDEX[note] for note in ENDS], 6)] = 1
    return Singles(smiles, labels)


@pytest.mark.parametrize("kind", [GraphNetwork, FingerprintNetwork])
def test_a_branch_learns_a_small_set_and_exports(kind, tmp_path):
    data = singles()
    member = ensemble.Member("one", kind, Schedule(40, rate=5e-3))
    (network,) = ensemble.train_ensemble(targets(data, {}), members=(member,))
    logits = ensemble.run_ensemble([network], data.smiles)[0][0]
    assert (logits.argmax(axis=1) == data.labels.argmax(axis=1)).all()
    export(network, tmp_path / "one.onnx")
    exported = Network(tmp_path / "one.onnx")(Features.of(data.smiles))[0]
    np.testing.assert_allclose(sigmoid(exported), sigmoid(logits), atol=5e-3)


def test_held_out_molecules_leave_every_label_set():
    data = singles()
    other = {smiles: {"fruity"} for smiles in [*data.smiles, "CCO", "CCCO"]}
    table = targets(data, {"other": other}, held_out={data.smiles[0], "CCO"})
    assert table.smiles == [*data.smiles[1:], "CCCO"]
    assert table.output[-1] == INDEX["fruity"]
    assert np.isnan(table.values[-1, : len(DESCRIPTORS)]).all()
    with pytest.raises(AssertionError, match="CCCO"):
        assert_unseen(table.smiles, ["CCCO"])


def test_an_interrupted_fit_resumes_to_the_same_weights(tmp_path):
    inputs = torch.arange(40.0).reshape(20, 2) / 40

    def run(checkpoint, stop_at=None):
        torch.manual_seed(0)
        model, calls = torch.nn.Sequential(torch.nn.Dropout(0.2), torch.nn.Linear(2, 1)), []

        def loss(rows):
            calls.append(rows)
            if len(calls) == stop_at:
                raise KeyboardInterrupt
            return (model(inputs[rows].to(model[1].weight.device)) - 1).square().mean()

        fit(model, loss, np.arange(20), Schedule(6, batch=5), checkpoint=checkpoint)
        return model[1].weight.tolist(), len(calls)

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "fit.pt", stop_at=10)
    assert run(tmp_path / "fit.pt") == (run(None)[0], 16)


def test_calibration_undoes_overconfidence():
    generator = np.random.default_rng(0)
    truth = generator.normal(-2, 1, (4000, 3))
    labels = (generator.random(truth.shape) < sigmoid(truth)).astype(np.float32)
    members = np.stack([2 * truth + 1] * 2)
    found = ensemble.calibrate(members, labels).probabilities(members)
    assert np.abs(found - sigmoid(truth)).mean() < 0.015


def pair_data():
    generator = np.random.default_rng(0)
    prior = generator.uniform(0.01, 0.6, (30, len(DESCRIPTORS))).astype(np.float32)
    hidden = generator.random((30, HIDDEN_WIDTH), np.float32)
    members = generator.integers(30, size=(400, 2))
    labels = np.zeros((400, len(DESCRIPTORS)), np.float32)
    labels[:, INDEX["floral"]] = prior[members, INDEX["rose"]].max(axis=1) > 0.5
    return Pairs([""] * 30, members, labels), prior, hidden


def test_the_correction_starts_at_zero():
    data, prior, hidden = pair_data()
    network = pairs.PairNetwork(pairs.PairRecipe(rank=4)).to(pairs.tensor(prior).device)
    found = pairs.predict_pairs(network, prior, hidden, data.members)
    np.testing.assert_allclose(found, prior[data.members].mean(axis=1), atol=1e-5)


def test_the_correction_runs_as_it_was_trained_and_leaves_empty_columns_alone():
    data, prior, hidden = pair_data()
    recipe = pairs.PairRecipe(epochs=10)
    network = pairs.train_pairs(data, prior, hidden, np.zeros(len(DESCRIPTORS)), recipe)
    trained = pairs.predict_pairs(network, prior, hidden, data.members)
    assert np.allclose(
        trained, pairs.predict_pairs(network, prior, hidden, data.members[:, ::-1].copy())
    )
    adjusted = pairs.as_correction([network], pairs.supervised(data)[None]).adjusted(prior, hidden)
    floral, mint = INDEX["floral"], INDEX["mint"]
    assert np.abs(logit(adjusted) - logit(prior))[:, floral].max() > 0.01
    np.testing.assert_allclose(
        adjusted[data.members].mean(axis=1)[:, floral], trained[:, floral], atol=0.01
    )
    assert (adjusted[:, mint] == prior[:, mint]).all()


def test_pseudo_labels_follow_the_prevalence():
    teacher = np.linspace(0, 1, 200).reshape(100, 2)
    found = pairs.with_pseudo_labels(np.zeros((100, 2)), teacher, np.array([0.1, 0.0]))
    assert found.sum(axis=0).tolist() == [10, 0]
    assert found[-10:, 0].all()
