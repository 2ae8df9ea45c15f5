import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the train extra")

from attar.chemistry.features import Features
from attar.chemistry.structure import without_stereo
from attar.materials.table import starters
from attar.models.ensemble import shipped_ensemble
from attar.models.fast import FastModel
from attar.training import distil
from attar.training.analogues import analogues
from attar.training.fitting import Schedule

PARENTS = sorted({without_stereo(entry.smiles) for entry in starters() if entry.smiles})


def test_analogues_are_new_distinct_repeatable_and_never_barred():
    free = analogues(PARENTS, 200)
    assert len(set(free) - set(PARENTS)) == 200
    assert free == analogues(PARENTS, 200) == [without_stereo(one) for one in free]
    assert set(analogues(PARENTS, 200, barred=free[:100])).isdisjoint(free[:100])


def test_an_exported_student_follows_its_teacher_on_new_molecules(tmp_path, monkeypatch):
    def teacher(smiles):
        return shipped_ensemble().run(Features.of(smiles).molecules).values

    monkeypatch.setattr(distil, "SCHEDULE", Schedule(15, rate=6e-3, batch=64))
    smiles, probabilities = distil.lessons(teacher, PARENTS, count=300)
    distil.distil(smiles[:-40], probabilities[:-40], shipped_ensemble().familiarity, tmp_path)
    guessed = FastModel(tmp_path).run(Features.of(smiles[-40:]).molecules).values
    truth = probabilities[-40:]
    assert np.square(guessed - truth).mean() < 0.5 * truth.var(axis=0).mean()
