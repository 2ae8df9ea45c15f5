"""What each shipped model gives for fixed inputs. Rebuilding a model means recording these again.

The molecules are not in the materials table, so no note or dose of the table reaches a number.
"""

import numpy as np
import pytest

import attar
from attar.language.scene_model import impression_of
from attar.materials.resolve import resolve
from attar.smell.profiles import profiles

SMILES = ["CCCCC(C)C(=O)OCCC", "COc1cc(C(C)C)ccc1CC=O", "CCC(C)CC(C)CS"]

# For each molecule: its two leading descriptors, and the sum of its whole profile.
PROFILES = {
    "default": [
        ({"fruity": 0.9018, "green": 0.4127}, 5.1340),
        ({"green": 0.5805, "floral": 0.3997}, 3.8341),
        ({"sulfurous": 0.8909, "meaty": 0.6385}, 5.0235),
    ],
    "ensemble": [
        ({"fruity": 0.8957, "green": 0.4212}, 5.2129),
        ({"green": 0.5970, "floral": 0.3567}, 3.7919),
        ({"sulfurous": 0.8654, "meaty": 0.6037}, 4.7898),
    ],
    "fast": [
        ({"fruity": 0.9059, "green": 0.4105}, 5.1321),
        ({"green": 0.6199, "floral": 0.3785}, 3.8188),
        ({"sulfurous": 0.8975, "meaty": 0.6396}, 5.0707),
    ],
    "pairs": [
        ({"fruity": 0.9663, "green": 0.4472}, 4.1100),
        ({"green": 0.6681, "spicy": 0.3603}, 3.0943),
        ({"sulfurous": 0.9692, "meaty": 0.8451}, 5.0970),
    ],
}


@pytest.fixture
def materials():
    materials = [resolve(smiles) for smiles in SMILES]
    assert not any(material.entry for material in materials)
    return materials


@pytest.mark.parametrize("model", PROFILES)
def test_profiles(model, materials):
    if model == "pairs":
        table = profiles(materials, attar.SmellModel(pair_correction=True)).paired
    else:
        table = attar.load_model(model).run([*map(attar.read_structure, SMILES)]).values
    for row, (leading, total) in zip(table, PROFILES[model], strict=True):
        profile = attar.Profile(row)
        assert {name: profile[name] for name in profile.leading(2)} == pytest.approx(
            leading, abs=1e-3
        )
        assert row.sum() == pytest.approx(total, abs=5e-3)


def test_doses(materials):
    doses = attar.doses(materials)
    np.testing.assert_allclose(doses.log_pressure, [-0.6126, -2.7375, -0.1033], atol=2e-3)
    np.testing.assert_allclose(doses.usual, [0.9971, 0.8282, 0.0026], rtol=0.02)
    np.testing.assert_allclose(doses.gain, [0.4645, 0.4273, 0.4637], atol=1e-3)


def test_panel():
    (blend,) = attar.blend([{"name": smiles, "amount": 1, "dilution": 1} for smiles in SMILES[:2]])
    panel = blend.panel
    ratings = panel.intensity, panel.pleasantness, panel.terms["Sweet"], panel.terms["Fruity"]
    assert ratings == pytest.approx((4.756, 5.486, 0.976, 0.918), abs=5e-3)


def test_distance():
    assert attar.compare(*SMILES[:2]).distance == pytest.approx(0.4985, abs=0.01)


def test_stereo_shift():
    (cis,) = attar.predict("CCCCC/C=C\\CCCC(C)=O")
    assert (cis.profile["green"], cis.profile["fatty"]) == pytest.approx((0.3936, 0.4273), abs=1e-3)


def test_language():
    scene, errand = map(impression_of, ("a bonfire in the orchard", "the invoice for the meeting"))
    assert scene.log_probabilities["smoky"] == pytest.approx(-1.306, abs=5e-3)
    assert scene.accords[0] == ("orchard", pytest.approx(0.621, abs=5e-3))
    assert (scene.off_topic, errand.off_topic) == pytest.approx((0.000, 0.984), abs=5e-3)
