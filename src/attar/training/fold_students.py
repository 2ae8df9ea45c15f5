"""The students of the official folds' ensembles, which measure the default and the fast model."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np

from attar.datasets import official
from attar.models.ensemble import shipped_ensemble
from attar.models.student import Student
from attar.support.files import atomic_folder
from attar.support.progress import log
from attar.training.distil import ANALOGUES, Lessons, StudentDesign, distil, with_analogues
from attar.training.fitting import outputs
from attar.training.folds import assert_unseen, fold_model, fold_targets, work_dir


@cache
def _lessons() -> Lessons:
    """Fold 1's training molecules and their analogues. They carry no labels, so all folds share."""
    barred = {*official.gslf("valid", 1).smiles, *official.gslf("test").smiles}
    smiles = with_analogues(fold_targets("extra", 1).smiles, barred)
    assert_unseen(smiles, barred)
    return Lessons.of(smiles)


def fold_student_folder(design: StudentDesign, fold: int) -> Path:
    """Distil the ensemble of one fold, or take up the student of the same teacher and design."""
    teacher = fold_model("extra", fold)
    recipe = hashlib.sha256(repr((design, ANALOGUES)).encode())
    for network in teacher.networks:
        recipe.update(network.head.weight.detach().cpu().numpy().tobytes())
    version = recipe.hexdigest()[:12]
    folder = work_dir("students") / f"fold{fold}-{version}"
    if not folder.is_dir():
        log.info(f"Distilling fold {fold}")
        lessons, familiarity = _lessons(), shipped_ensemble().familiarity
        rows = np.arange(len(lessons))
        members = np.stack([outputs(network, lessons, rows)[0] for network in teacher.networks])
        with atomic_folder(folder) as scratch:
            described = {"teacher": version}
            distil(lessons, members, teacher.calibration, familiarity, design, scratch, described)
    return folder


def fold_student(design: StudentDesign, fold: int) -> Student:
    """The student of one fold, ready to run."""
    return Student(fold_student_folder(design, fold))
