import numpy as np
import pytest

import attar
from attar.datasets.isomers import IsomerPair
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.training.stereo import fit_stereo


def caveats(prediction):
    return [remark.message for remark in prediction.remarks if remark.code == "stereochemistry"]


@pytest.mark.parametrize("names", [("l-carvone", "d-carvone"), ("geraniol", "nerol")])
def test_isomers_get_their_own_numbers_a_caveat_and_the_tables_notes(names):
    first, second = attar.predict(names)
    assert np.abs(first.profile.array - second.profile.array).max() > 0.005
    assert first.notes != second.notes
    for prediction in (first, second):
        (caveat,) = caveats(prediction)
        assert "chance" in caveat and ", ".join(prediction.notes) in caveat


def test_a_caveat_needs_stated_stereochemistry_and_a_blind_model_says_that_it_is_blind():
    assert not any(map(caveats, attar.predict(["vanillin", "CC(C)=CCCC(C)=CCO", "CCC(C)O"])))
    first, second = attar.predict(["geraniol", "nerol"], "fast")
    assert first.profile == second.profile
    assert "does not see" in caveats(first)[0]


def test_a_prediction_says_whether_the_molecule_was_learned():
    texts = ["vanillin", "nerol", "CCCCC(C)(CC)CC(C)CC(C)=O", "C1CC("]
    assert [item.in_training for item in attar.predict(texts)] == [True, True, False, None]


def test_a_rule_among_isomers_is_learned_and_noise_is_not():
    generator, pairs = np.random.default_rng(0), []
    green = np.eye(len(DESCRIPTORS))[INDEX["green"]]
    for size in range(1, 6):
        for end in ("O", "S", "N", "C=O"):
            tail, noise = "C" * size + end, generator.choice([-1.0, 1.0], len(DESCRIPTORS))
            noise[10:] = 0
            pairs.append(IsomerPair(f"CC/C=C\\{tail}", f"CC/C=C/{tail}", "double bond", green))
            pairs.append(IsomerPair(f"C[C@H](F){tail}", f"C[C@@H](F){tail}", "centre", noise))
    shift, measured = fit_stereo(pairs)
    assert measured["double bond"]["accuracy"] > 0.9
    assert measured["centre"]["interval"][0] < 0.5
    cis, trans, flat = shift(
        [*map(attar.read_structure, ["CC/C=C\\CCCl", "CC/C=C/CCCl", "CCC=CCO"])]
    )
    assert cis[INDEX["green"]] > 0 > trans[INDEX["green"]] and not flat.any()
