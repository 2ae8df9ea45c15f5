from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the train extra")

from attar.chemistry.features import Features
from attar.chemistry.structure import without_stereo
from attar.materials.table import starters
from attar.models.ensemble import shipped_ensemble
from attar.models.student import Student
from attar.training import distil
from attar.training.analogues import analogues
from attar.training.fitting import Schedule

PARENTS = sorted({without_stereo(entry.smiles) for entry in starters() if entry.smiles})


def test_analogues_are_new_distinct_repeatable_and_never_barred():
    free = analogues(PARENTS, 200)
    assert len(set(free) - set(PARENTS)) == 200
    assert free == analogues(PARENTS, 200) == [without_stereo(one) for one in free]
    assert set(analogues(PARENTS, 200, barred=free[:100])).isdisjoint(free[:100])


@pytest.mark.parametrize("design", [distil.FAST, distil.DEFAULT])
def test_an_exported_student_follows_its_teacher_on_new_molecules(design, tmp_path):
    teacher, smiles = shipped_ensemble(), distil.with_analogues(PARENTS, count=300)
    lessons, new = distil.Lessons.of(smiles[:-40]), Features.of(smiles[-40:]).molecules
    members = np.stack([network(lessons)[0] for network in teacher.networks])
    design = replace(design, schedule=Schedule(15, rate=6e-3, batch=64))
    distil.distil(lessons, members, teacher.calibration, teacher.familiarity, design, tmp_path, {})
    guessed, truth = Student(tmp_path).run(new), teacher.run(new)
    assert np.square(guessed.values - truth.values).mean() < 0.5 * truth.values.var(axis=0).mean()
    assert (guessed.uncertainty is not None) == design.has_uncertainty
