"""What starting from the shipped model gains on small tables, against `best` from scratch."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from attar.custom.examples import Examples
from attar.custom.held_out import outcome_of
from attar.custom.metrics import scores
from attar.custom.model import Kind
from attar.datasets import official
from attar.datasets.physical import smelling_concentrations
from attar.domain.descriptors import DESCRIPTORS
from attar.support.progress import log
from attar.training.custom.building import Run, build, choose_mix
from attar.training.custom.settings import Settings
from attar.training.distil import DEFAULT
from attar.training.fold_students import fold_student_folder
from attar.training.folds import work_dir

SIZES = (80, 200, 500)
_NOTES = 30
_MOST_TESTED = 500


def _tables() -> Iterator[tuple[str, str, Examples]]:
    """Each table's name, its figure and its rows. The starting model saw none of their labels."""
    unseen = official.gslf("valid", 1)
    commonest = np.argsort(-unseen.labels.sum(axis=0), kind="stable")[:_NOTES]
    names = tuple(DESCRIPTORS[at] for at in commonest)
    notes = Examples("labels", names, unseen.smiles, unseen.labels[:, commonest].astype(float))
    yield "notes", "auroc", notes
    advised = smelling_concentrations()
    smiles = sorted(advised)
    values = np.array([[advised[key]] for key in smiles])
    yield "smelling concentration", "r2", Examples("numbers", ("log percent",), smiles, values)


def _score(kind: Kind, training: Examples, tested: Examples, figure: str) -> float:
    with TemporaryDirectory() as folder:
        run = Run(Settings(kind), work_dir("transfer"), base=fold_student_folder(DEFAULT, 1))
        model = build(training, choose_mix(training, run, False, len(training)), run, Path(folder))
        return float(scores(outcome_of(model, tested, run.report))[figure])


def run() -> dict[str, Any]:
    """Train each kind on the same few rows of two tables, and score it on the same other rows."""
    rows: dict[str, dict[int, dict[str, float]]] = {}
    for name, figure, table in _tables():
        order = np.random.default_rng(0).permutation(len(table))
        tested = table.take(order[max(SIZES) :][:_MOST_TESTED])
        by_size = rows[f"{name}: {figure} on {len(tested)} molecules"] = {}
        for size in SIZES:
            log.info(f"transfer: {name}, {size} rows")
            training = table.take(order[:size])
            kinds: tuple[Kind, ...] = ("best", "pretrained")
            by_size[size] = {kind: _score(kind, training, tested, figure) for kind in kinds}
            if table.task == "labels":
                own = tuple(f"own {label}" for label in table.labels)
                renamed = replace(training, labels=own), replace(tested, labels=own)
                by_size[size]["pretrained, own words"] = _score("pretrained", *renamed, figure)
    smallest = next(iter(rows.values()))[min(SIZES)]
    return {"headline": smallest["pretrained"] - smallest["best"], "rows": rows}
