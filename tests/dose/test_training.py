import numpy as np
import pytest

pytest.importorskip("scipy", reason="needs the train extra")

from attar.chemistry.features import Features
from attar.dose.structure import StructureModel
from attar.training.dose import Evidence

ALCOHOLS = ["C" * length + "O" for length in range(2, 14)]
LEFT_OUT = 5


@pytest.fixture
def evidence():
    lengths = np.arange(2.0, 14)
    hint = 20 * lengths + np.cos(lengths)
    figures = [np.stack([2 - lengths / 2, hint]), lengths[None] / 10, 0.5 - lengths[None] / 200]
    return Evidence(ALCOHOLS, figures, Features.of(ALCOHOLS))


def test_a_left_out_molecule_is_predicted_from_the_others_alone(evidence, tmp_path):
    unseen = Features.of([ALCOHOLS[LEFT_OUT]])
    evidence.fit(without={ALCOHOLS[LEFT_OUT]}).save(tmp_path)
    found = StructureModel.load(tmp_path).predict(unseen)
    assert found[0] == pytest.approx([-1.5, 0.7, 0.465], abs=0.1)
    for figures in evidence.figures:
        figures[:, LEFT_OUT] = 99
    assert evidence.fit(without={ALCOHOLS[LEFT_OUT]}).predict(unseen) == pytest.approx(found)


def test_a_hint_stands_in_for_a_missing_label(evidence):
    evidence.figures[0][:, LEFT_OUT] = np.nan, 40
    found = evidence.fit().predict(Features.of([ALCOHOLS[LEFT_OUT]]))
    assert 0 < found[0, 0] < 1  # the hint says 1, the neighbours -1.5
