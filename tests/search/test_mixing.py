"""What the mixing model may and may not change."""

import numpy as np
import pytest

import attar
from attar.domain.descriptors import INDEX
from attar.smell.mixing import MixingModel, shipped_mixing


def test_a_material_alone_keeps_its_own_profile():
    palette = attar.prepare(["guaiacol"])
    assert attar.blend({"guaiacol": 1})[0].profile.array == pytest.approx(palette.profiles.alone[0])


def test_a_blend_moves_only_the_notes_that_the_panel_rated():
    formula = attar.blend({"citral": 1, "eucalyptol": 1})[0].formula
    moved = np.abs(formula.profile.array - formula.shares @ formula.profiles.alone) > 1e-5
    assert moved.any()
    assert set(np.flatnonzero(moved)) <= set(shipped_mixing().columns)


def test_a_leading_note_stays_one():
    known = attar.prepare().profiles
    assert known.paired[known.alone > 0.85].min() > 0.7


def test_your_own_notes_are_not_overruled():
    known = attar.prepare([{"name": "citral", "smell": "rose, honey"}]).profiles
    assert np.array_equal(known.paired, known.alone)


def test_a_search_scores_the_leads_that_it_reports():
    best = attar.find(lead="vanilla,smoky").results[0]
    leads = best.profile.array[[INDEX["vanilla"], INDEX["smoky"]]]
    assert len(best.lines) > 1
    assert best.terms["lead"] == pytest.approx(np.log(leads).mean(), abs=1e-4)


def test_a_saved_model_gives_the_same_profiles(tmp_path):
    shipped_mixing().save(tmp_path)
    alone, smiles = attar.prepare(["citral"]).profiles.alone, [None]
    again = MixingModel.load(tmp_path).in_a_blend(alone, smiles)
    assert np.array_equal(again, shipped_mixing().in_a_blend(alone, smiles))
