import numpy as np
import pytest
from safetensors.numpy import load_file

import attar
from attar.chemistry.features import Features
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.domain.material import Material
from attar.materials.resolve import resolve
from attar.models.ensemble import shipped_ensemble
from attar.models.pairs import BOUND
from attar.smell import model as module
from attar.smell.profiles import profiles
from attar.support.model_folder import SHIPPED, read_description
from attar.support.numeric import logit

# Other sizes than the export saw, with and without bonds.
SMILES = ["S", "COc1cc(C=O)ccc1O", "N", "O=C1CCCCCCCCCCCCCCO1", "CC(C)=CCCC(C)=CCO"]


def load_exported(network, path):
    import onnx
    import torch

    stored = {
        weights.name.removeprefix("half:"): torch.tensor(onnx.numpy_helper.to_array(weights))
        for weights in onnx.load(path).graph.initializer
    }
    network.load_state_dict(stored)
    return network.eval()


@pytest.mark.parametrize("smiles", [SMILES, ["S"]])
def test_the_shipped_runtime_and_pytorch_agree(smiles):
    pytest.importorskip("torch", reason="needs the train extra")
    from attar.training.ensemble import MEMBERS
    from attar.training.fitting import device, outputs

    features = Features.of(smiles)
    for member, exported in zip(MEMBERS, shipped_ensemble().networks, strict=True):
        network = load_exported(
            member.network(len(DESCRIPTORS)), SHIPPED / f"ensemble/{member.name}.onnx"
        )
        expected = outputs(network.to(device()), features, np.arange(len(smiles)))
        for ours, theirs in zip(exported(features), expected, strict=True):
            np.testing.assert_allclose(ours, theirs, atol=1e-3)


def test_the_pair_correction_is_bounded_and_spares_unsupervised_notes():
    known = profiles(
        [resolve(name) for name in ("menthol", "carvone", "anethole", "vanillin")],
        attar.SmellModel(pair_correction=True),
    )
    taught = load_file(SHIPPED / "pairs/correction.safetensors")["taught"]
    assert len(taught) == 5
    assert not taught[:, [INDEX["mint"], INDEX["anisic"]]].any()
    for pair in ([0, 1], [0, 2], [1, 3]):
        mean = known.alone[pair].mean(axis=0)
        shift = logit(known.take(pair).blend(np.full(2, 0.5))) - logit(mean)
        assert 0.01 < np.abs(shift).max() <= BOUND
        assert np.abs(shift[~taught.any(axis=0)]).max() < 1e-4


def test_the_pair_correction_was_trained_on_the_shipped_prior():
    prior = read_description(SHIPPED / "pairs")["prior"]
    assert prior == read_description(SHIPPED / "ensemble")["version"]


def test_adding_one_bottle_computes_one_profile(monkeypatch):
    shelf = [resolve(smiles) for smiles in ("CCCCCC=O", "CCCCCCC=O")]
    profiles(shelf)
    asked, predict = [], module._default_rows
    monkeypatch.setattr(
        module, "_default_rows", lambda smiles: asked.extend(smiles) or predict(smiles)
    )
    profiles([*shelf, resolve("CCCC(C)C(C)CC(C)C=O")])
    assert asked == ["CCCC(C)C(C)CC(C)C=O"]


def test_a_users_notes_outrank_the_prediction():
    vanillin = resolve("vanillin")
    own = Material(vanillin.key, "mine", smiles=vanillin.smiles, notes=("smoky", "leathery"))
    profile = profiles([own]).alone[0]
    assert [DESCRIPTORS[at] for at in np.argsort(-profile)[:2]] == ["smoky", "leathery"]
    assert profile[INDEX["vanilla"]] < 0.3


def test_every_model_has_a_card_and_all_fit_the_budget():
    folders = [folder for folder in SHIPPED.iterdir() if folder.is_dir()]
    assert all((folder / "CARD.md").is_file() and read_description(folder) for folder in folders)
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*") if path.is_file()) < 35e6


def test_the_default_model_knows_the_smallest_odorants_as_the_ensemble_does():
    texts = ["S", "CCCCCC=O", "CS", "CN", "CC(=O)O"]
    default, ensemble = (attar.predict(texts, name).to_numpy() for name in ("default", "ensemble"))
    np.testing.assert_allclose(default[[0, 2, 3, 4]], ensemble[[0, 2, 3, 4]], atol=1e-5)
    np.testing.assert_array_equal(default[1], attar.predict(texts[1]).to_numpy()[0])
    assert default[0, INDEX["sulfurous"]] > 0.5
