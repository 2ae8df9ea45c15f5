"""Predicted smells of mixtures, against the ratings of DREAM 2025's panel."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from scipy.stats import pearsonr, sem, t
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import RidgeCV

from attar.datasets.mixtures import Stimulus, leaderboard, singles, training_mixtures
from attar.datasets.official import molecule_key
from attar.formula.panel import TERMS, PanelModel, levels_of, overall
from attar.support.numeric import Floats, Indices
from attar.training.folds import fold_model
from attar.training.panel import Example, examples, train_panel

FOLDS = 5


def ratings_of(rated: Sequence[Example], names: Sequence[str] = TERMS) -> Floats:
    return np.array([[example.ratings[name] for name in names] for example in rated])


def pearsons(predicted: Floats, rated: Floats) -> Floats:
    """The Pearson correlation of each row of predictions with its row of ratings."""
    return np.asarray(pearsonr(predicted, rated, axis=1).statistic)


def _score(predicted: Floats, rated: Floats) -> float:
    return float(pearsons(np.broadcast_to(predicted, rated.shape), rated).mean())


def with_interval(values: Floats) -> dict[str, Any]:
    """The mean, and its 95% interval by Student's t."""
    half = t.ppf(0.975, len(values) - 1) * sem(values)
    return {"mean": values.mean(), "interval": [values.mean() - half, values.mean() + half]}


def folds_of(groups: Sequence[Hashable]) -> Indices:
    """A fold for each item; equal items share one."""
    distinct = list(dict.fromkeys(groups))
    fold = dict(zip(distinct, np.random.default_rng(0).permutation(len(distinct)), strict=True))
    return np.array([fold[group] % FOLDS for group in groups])


def molecules_of(example: Example) -> frozenset[str]:
    return frozenset(molecule_key(material.key) for material in example.formula.materials)


def _predicted(model: PanelModel, rated: Sequence[Example]) -> Floats:
    """The model's ratings of each stimulus: the terms, then intensity and pleasantness."""
    panels = (model.predict(example.formula) for example in rated)
    return np.array(
        [[*panel.terms.values(), panel.intensity, panel.pleasantness] for panel in panels]
    )


def _baselines(alone: list[Example], train: list[Example], test: list[Example]) -> dict[str, float]:
    def keys(example: Example) -> list[str]:
        return [material.key for material in example.formula.materials]

    # Every molecule of the mixtures was rated alone in the set that also has intensities.
    own = defaultdict(list)
    for example in alone:
        if "Intensity" in example.ratings:
            own[keys(example)[0]].append(ratings_of([example])[0])
    components = [np.mean([np.mean(own[key], 0) for key in keys(example)], 0) for example in test]
    parts = [dict.fromkeys(keys(example), 1 / len(keys(example))) for example in train + test]
    identity = DictVectorizer(sparse=False).fit_transform(parts)
    ridge = RidgeCV(np.logspace(-2, 2, 17)).fit(identity[: len(train)], ratings_of(train))
    return {
        "training_mean": _score(ratings_of(train).mean(axis=0), ratings_of(test)),
        "mean_of_rated_components": _score(np.array(components), ratings_of(test)),
        "ridge_on_identity": _score(ridge.predict(identity[len(train) :]), ratings_of(test)),
    }


def _cross_validated(alone: list[Example], train: list[Example]) -> dict[str, Any]:
    """Mixtures of the same molecules share a fold, whatever their dilutions."""
    folds = folds_of([molecules_of(example) for example in train])
    rated = ratings_of(train, [*TERMS, "Intensity", "Pleasantness"])
    predicted, guess = np.zeros((2, *rated.shape))
    for fold in range(FOLDS):
        out = folds == fold
        model = train_panel(alone + [train[row] for row in np.flatnonzero(~out)])
        predicted[out] = _predicted(model, [train[row] for row in np.flatnonzero(out)])
        guess[out] = rated[~out].mean(axis=0)
    errors, guessed = (
        np.sqrt(np.square(table - rated).mean(axis=0)) for table in (predicted, guess)
    )
    dose_model = [overall(levels_of(example.formula)) for example in train]
    return {
        "pearson": _score(predicted[:, :-2], rated[:, :-2]),
        **{
            name: {
                "pearson": pearsonr(predicted[:, at], rated[:, at]).statistic,
                "rmse": errors[at],
                "rmse_of_training_mean": guessed[at],
            }
            for name, at in (("intensity", -2), ("pleasantness", -1))
        },
        "intensity_pearson_of_dose_model": pearsonr(dose_model, rated[:, -2]).statistic,
    }


def _by_molecule(stimuli: list[Stimulus]) -> dict[str, Any]:
    """Leave out every stimulus with one of a fifth of the molecules, matched without stereo.

    The profiles come from an odour model that has seen no panel's ratings.
    """
    rated = examples(stimuli, lambda smiles: fold_model("extra", 1).predict(smiles)[0])
    every = sorted({key for example in rated for key in molecules_of(example)})
    folds = folds_of(every)
    scores = defaultdict(list)
    for fold in range(FOLDS):
        new = {every[at] for at in np.flatnonzero(folds == fold)}
        train = [example for example in rated if not molecules_of(example) & new]
        test = [example for example in rated if molecules_of(example) & new]
        predicted = pearsons(_predicted(train_panel(train), test)[:, :-2], ratings_of(test))
        mean = np.tile(ratings_of(train).mean(axis=0), (len(test), 1))
        for example, *both in zip(test, predicted, pearsons(mean, ratings_of(test)), strict=True):
            kind = "all_new" if molecules_of(example) <= new else "some_new"
            scores[kind if len(example.formula.materials) > 1 else "new_single"].append(both)
    return {
        kind: {
            "predictions": len(pairs),
            "pearson": np.mean(pairs, axis=0)[0],
            "training_mean": np.mean(pairs, axis=0)[1],
        }
        for kind, pairs in sorted(scores.items())
    }


def run() -> dict[str, Any]:
    """Train on the singles and the training mixtures, and score the leaderboard."""
    learned, scored = [*singles(), *training_mixtures()], leaderboard()
    if leaked := {stimulus.id for stimulus in learned} & {stimulus.id for stimulus in scored}:
        raise AssertionError(f"{len(leaked)} leaderboard stimuli reached training")
    recipes = {stimulus.recipe for stimulus in learned}
    new = np.array([stimulus.recipe not in recipes for stimulus in scored])
    alone, train, test = examples(singles()), examples(training_mixtures()), examples(scored)
    predicted, rated = _predicted(train_panel(alone + train), test)[:, :-2], ratings_of(test)
    each = pearsons(predicted, rated)
    return {
        "headline": each.mean(),
        "stimuli": {"singles": len(alone), "training": len(train), "leaderboard": len(test)},
        "leaderboard": {
            "pearson": with_interval(each),
            "rmse": np.sqrt(np.square(predicted - rated).mean()),
            "recipes_also_in_training": int((~new).sum()),
            "pearson_without_those": each[new].mean(),
            "baselines": _baselines(alone, train, test),
        },
        "cross_validation": _cross_validated(alone, train),
        "by_molecule": _by_molecule(learned),
    }
