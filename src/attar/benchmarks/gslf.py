"""Single molecules: the official GS-LF test set, scored on its 138 descriptors."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.stats import pearsonr

from attar.benchmarks.summary import over_folds
from attar.chemistry.features import Features
from attar.chemistry.fingerprints import MORGAN_BITS
from attar.datasets import official
from attar.datasets.isomers import isomer_pairs
from attar.datasets.panels import Ratings, as_labels, panels
from attar.domain.descriptors import INDEX
from attar.support.numeric import Floats, sigmoid
from attar.support.progress import log
from attar.training.distil import DEFAULT
from attar.training.ensemble import MEMBERS, run_ensemble
from attar.training.fold_students import fold_student
from attar.training.folds import Setting, assert_unseen, fold_model, work_dir
from attar.training.scores import calibration_error, macro_auprc, macro_auroc
from attar.training.stereo import fit_stereo

PUBLISHED = {"POM": 0.864, "POM+": 0.877, "OpenPOM, ten models, larger folds": 0.887}
_SHIPPED = "extra: student, the default model"
_SETTINGS: tuple[Setting, ...] = ("official", "extra")


def nearest_neighbours(train: official.Singles, smiles: list[str], count: int = 20) -> Floats:
    """The labels of the most similar training molecules, weighted by Tanimoto similarity."""
    known, asked = (
        np.sign(Features.of(texts).counts[:, :MORGAN_BITS]) for texts in (train.smiles, smiles)
    )
    shared = asked @ known.T
    similarity = shared / (asked.sum(axis=1)[:, None] + known.sum(axis=1) - shared)
    weights = similarity * (similarity >= np.sort(similarity, axis=1)[:, [-count]])
    return np.asarray(weights @ train.labels / weights.sum(axis=1, keepdims=True).clip(1e-9))


def _predictions(fold: int, smiles: list[str]) -> dict[str, Floats]:
    by_model = {"nearest neighbours": nearest_neighbours(official.gslf("train", fold), smiles)}
    for setting in _SETTINGS:
        log.info(f"gslf: fold {fold}, {setting} labels")
        model = fold_model(setting, fold)
        assert_unseen(model.trained_on, [*smiles, *official.gslf("valid", fold).smiles])
        members, _ = run_ensemble(model.networks, smiles)
        for branch in ("graph", "fingerprint"):
            own = [member.name.startswith(branch) for member in MEMBERS]
            by_model[f"{setting}: {branch} branch"] = sigmoid(members[own]).mean(axis=0)
        by_model[f"{setting}: ensemble"] = model.calibration.probabilities(members)
    by_model[_SHIPPED] = fold_student(DEFAULT, fold).run(Features.of(smiles).molecules).values
    return by_model


def _panel_transfer(fold: int, ratings: Ratings) -> dict[str, float]:
    """How a fold's model, which saw no panel, does on the rated molecules that it never saw."""
    model = fold_model("extra", fold)
    smiles = sorted(set(ratings) - model.trained_on)
    terms, marked = list(ratings[smiles[0]]), as_labels(ratings)
    outputs = fold_student(DEFAULT, fold).run(Features.of(smiles).molecules)
    predicted = outputs.values[:, [INDEX[term] for term in terms]]
    rated = np.array([list(ratings[key].values()) for key in smiles])
    labels = np.array([[term in marked[key] for term in terms] for key in smiles], np.float32)
    return {
        "molecules": len(smiles),
        "auroc": macro_auroc(labels, predicted),
        "pearson_by_term": float(pearsonr(rated, predicted, axis=0).statistic.mean()),
        "pearson_by_molecule": float(pearsonr(rated, predicted, axis=1).statistic.mean()),
    }


def run(folds: Sequence[int] = official.FOLDS) -> dict[str, Any]:
    """Train on each fold and score the test set."""
    test, scored = official.gslf("test"), official.gslf_descriptors()
    truth = test.labels[:, scored]
    results = defaultdict(list)
    for fold in folds:
        by_model: dict[str, Any] = _predictions(fold, test.smiles)
        np.savez_compressed(work_dir("gslf") / f"fold{fold}.npz", smiles=test.smiles, **by_model)
        for name, predicted in by_model.items():
            results[name].append(
                {
                    "auroc": macro_auroc(truth, predicted[:, scored]),
                    "auprc": macro_auprc(truth, predicted[:, scored]),
                    "calibration_error": calibration_error(truth, predicted[:, scored]),
                }
            )
    rows = {name: over_folds(scores) for name, scores in results.items()}
    return {
        "headline": rows[_SHIPPED]["auroc"]["mean"],
        "folds": list(folds),
        "rows": rows,
        "panels": {
            name: over_folds([_panel_transfer(fold, ratings) for fold in folds])
            for name, ratings in panels().items()
        },
        "stereoisomers": fit_stereo(isomer_pairs())[1],
        "published": PUBLISHED,
    }
