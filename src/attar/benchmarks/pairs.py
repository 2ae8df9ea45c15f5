"""Pairs: macro AUROC on the official test pairs of each fold."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from attar.benchmarks.summary import over_folds
from attar.datasets import official
from attar.support.files import atomic_write
from attar.support.numeric import Floats
from attar.support.progress import log
from attar.training.folds import Setting, assert_unseen, fold_model, work_dir
from attar.training.pairs import PairRecipe, predict_pairs, train_pairs
from attar.training.scores import macro_auroc
from attar.training.shipped.pairs import RECIPE as SHIPPED

PUBLISHED = {
    "paper: Avg-mono (no correction)": 0.828,
    "paper: MixPOM": 0.867,
    "paper: no prior skip": 0.560,
    "paper: no pseudo labels": 0.844,
    "paper: no gate": 0.858,
    "paper: no consistency loss": 0.866,
    "AROMMA": 0.861,
}

# The paper's prior knows nothing of 14 descriptors, so its correction needs room to learn them.
_PAPER = PairRecipe(reach=1.0, epochs=10)
_BEST = PairRecipe(pseudo_labels=False)

# Each row's prior, and its correction; None is the plain average.
_ROWS: dict[str, tuple[Setting, PairRecipe | None]] = {
    "paper: Avg-mono (no correction)": ("official", None),
    "paper: MixPOM": ("official", _PAPER),
    "paper: no prior skip": ("official", replace(_PAPER, prior_skip=False)),
    "paper: no pseudo labels": ("official", replace(_PAPER, pseudo_labels=False)),
    "paper: no gate": ("official", replace(_PAPER, gate=False)),
    "paper: no consistency loss": ("official", replace(_PAPER, consistency=False)),
    "best": ("extra", _BEST),
    "best: plain average": ("extra", None),
    "best: with an interaction term": ("extra", replace(_BEST, rank=16)),
    "best: with pseudo labels, as shipped": ("extra", SHIPPED),
    "strict": ("strict", _BEST),
    "strict: plain average": ("strict", None),
}


def _predicted(name: str, fold: int, train: official.Pairs, test: official.Pairs) -> Floats:
    setting, recipe = _ROWS[name]
    model = fold_model(setting, fold)
    if setting == "strict":
        assert_unseen(model.trained_on, test.smiles)
    prior, hidden = model.predict(test.smiles)
    digest = hashlib.sha256(
        repr(recipe).encode() + prior.round(3).tobytes() + train.labels.tobytes()
    )
    saved = (
        work_dir("pairs", f"fold{fold}") / f"{name.replace(':', '')} {digest.hexdigest()[:8]}.npy"
    )
    if not saved.exists():
        log.info(f"pairs: fold {fold}, {name}")
        if recipe is None:
            predicted = prior[test.members].mean(axis=1)
        else:
            network = train_pairs(train, *model.predict(train.smiles), model.prevalence, recipe)
            predicted = predict_pairs(network, prior, hidden, test.members)
        with atomic_write(saved) as scratch:
            np.save(scratch, predicted[:, official.pair_descriptors()])
    return np.asarray(np.load(saved))


def run(folds: Sequence[int] = official.FOLDS) -> dict[str, Any]:
    """Train every row on each fold and score its test pairs."""
    scores, seen, sizes = [], [], []
    for fold in folds:
        train, test = official.pairs("train", fold), official.pairs("test", fold)
        assert_unseen(train.smiles, test.smiles)
        truth = test.labels[:, official.pair_descriptors()]
        scores.append(
            {name: macro_auroc(truth, _predicted(name, fold, train, test)) for name in _ROWS}
        )
        known = fold_model("extra", fold).trained_on
        seen.append(round(float(np.mean([one in known for one in test.smiles])), 3))
        sizes.append(len(train.labels))
    rows = over_folds(scores)
    return {
        "headline": rows["best"]["mean"],
        "folds": list(folds),
        "rows": rows,
        "training_pairs": sizes,
        "test_molecules_seen_as_singles": seen,
        "published": PUBLISHED,
    }
