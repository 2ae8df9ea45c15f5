"""Pairs: macro AUROC on the official test pairs. Recipes are compared on validation pairs only."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from attar.benchmarks.summary import over_folds
from attar.datasets import official
from attar.datasets.official import Pairs
from attar.support.numeric import Floats
from attar.support.progress import log
from attar.training.folds import FoldModel, assert_unseen, fold_model, work_dir
from attar.training.pairs import PairRecipe, as_correction, predict_pairs, supervised, train_pairs
from attar.training.scores import macro_auroc
from attar.training.shipped.pairs import RECIPE as SHIPPED

PairModel = Callable[[Pairs], Floats]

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

# A recipe of None is the plain average.
_PAPER_ROWS = {
    "paper: Avg-mono (no correction)": None,
    "paper: MixPOM": _PAPER,
    "paper: no prior skip": replace(_PAPER, prior_skip=False),
    "paper: no pseudo labels": replace(_PAPER, pseudo_labels=False),
    "paper: no gate": replace(_PAPER, gate=False),
    "paper: no consistency loss": replace(_PAPER, consistency=False),
}
_SHIPPED_ROWS = {"default": None, "--pair-correction": SHIPPED}
_CANDIDATES = {
    **_SHIPPED_ROWS,
    "no pseudo labels": PairRecipe(pseudo_labels=False),
    "no pseudo labels, with an interaction": PairRecipe(pseudo_labels=False, rank=16),
}


def _train(
    prior: FoldModel, train: Pairs, recipes: Mapping[str, PairRecipe | None]
) -> dict[str, PairModel]:
    """A model of pairs for each recipe. The shipped one is bounded and masked, as when it runs."""
    singles = cache(lambda *smiles: prior.predict(list(smiles)))

    def model(recipe: PairRecipe | None) -> PairModel:
        if recipe is None:
            return lambda pairs: singles(*pairs.smiles)[0][pairs.members].mean(axis=1)
        network = train_pairs(train, *singles(*train.smiles), prior.prevalence, recipe)
        if recipe != SHIPPED:
            return lambda pairs: predict_pairs(network, *singles(*pairs.smiles), pairs.members)
        adjusted = as_correction([network], supervised(train)[None]).adjusted
        return lambda pairs: adjusted(*singles(*pairs.smiles))[pairs.members].mean(axis=1)

    return {name: model(recipe) for name, recipe in recipes.items()}


def _auroc(pairs: Pairs, predicted: Floats) -> float:
    scored = official.pair_descriptors()
    return macro_auroc(pairs.labels[:, scored], predicted[:, scored])


def _run_fold(fold: int) -> dict[str, Any]:
    log.info(f"pairs: fold {fold}")
    train, valid, test = (official.pairs(part, fold) for part in ("train", "valid", "test"))
    assert_unseen(train.smiles, test.smiles)
    # The official validation pairs share some molecules with the test pairs; those pairs go.
    apart = ~np.isin(valid.smiles, test.smiles)[valid.members].any(axis=1)
    valid = Pairs(valid.smiles, valid.members[apart], valid.labels[apart])
    prior = fold_model("extra", fold)
    candidates = _train(prior, train, _CANDIDATES)
    # Each fold chooses for itself: one fold's validation pairs may be another's test pairs.
    validation = {name: _auroc(valid, model(valid)) for name, model in candidates.items()}
    chosen = max(validation, key=validation.__getitem__)

    models = {name: candidates[name] for name in _SHIPPED_ROWS}
    models["chosen on validation"] = candidates[chosen]
    models |= _train(fold_model("official", fold), train, _PAPER_ROWS)
    predicted: dict[str, Any] = {name: model(test) for name, model in models.items()}
    np.savez(work_dir("pairs") / f"fold{fold}.npz", **predicted)
    seen = np.mean([smiles in prior.trained_on for smiles in test.smiles])
    return {
        "rows": {name: _auroc(test, table) for name, table in predicted.items()},
        "validation": validation,
        "chosen": chosen,
        "training_pairs": len(train.labels),
        "test_molecules_seen_as_singles": seen,
    }


def _strict(fold: int) -> dict[str, float]:
    """What ships, on a prior that saw no test molecule even alone. It costs one more ensemble."""
    prior, test = fold_model("strict", fold), official.pairs("test", fold)
    assert_unseen(prior.trained_on, test.smiles)
    models = _train(prior, official.pairs("train", fold), _SHIPPED_ROWS)
    return {"fold": fold, **{name: _auroc(test, model(test)) for name, model in models.items()}}


def run(folds: Sequence[int] = official.FOLDS) -> dict[str, Any]:
    """The headline is the plain average of two predictions, which is what blends use by default."""
    results = [_run_fold(fold) for fold in folds]
    figures: dict[str, Any] = {key: [result[key] for result in results] for key in results[0]}
    figures |= {key: over_folds(figures[key]) for key in ("rows", "validation")}
    figures["strict"] = _strict(folds[0])
    headline = figures["rows"]["default"]["mean"]
    return {"headline": headline, "folds": list(folds), **figures, "published": PUBLISHED}
