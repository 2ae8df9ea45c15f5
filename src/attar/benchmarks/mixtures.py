"""Predicted smells of mixtures, against the ratings of DREAM 2025's panel."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.stats import pearsonr, sem, t
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import RidgeCV

from attar.datasets.mixtures import Stimulus, leaderboard, singles, training_mixtures
from attar.datasets.official import molecule_key
from attar.datasets.panels import DREAM_TERMS
from attar.domain.descriptors import INDEX
from attar.dose.curves import shares_of
from attar.formula.formula import Formula
from attar.formula.panel import TERMS, PanelModel, levels_of, overall
from attar.smell.blending import Blender
from attar.smell.profiles import profiles
from attar.support.numeric import Floats, Indices
from attar.training.folds import fold_model
from attar.training.panel import Example, examples, train_panel

FOLDS = 5

Weighting = Callable[[Formula], Floats]

_WEIGHTINGS: dict[str, Weighting] = {
    "equal": lambda formula: np.ones(len(formula.materials)),
    "mass": lambda formula: formula.active_fractions,
    "shares": lambda formula: formula.shares,
    "root_of_shares": lambda formula: np.sqrt(formula.shares),
    "intensity": levels_of,
}


def _rounded(value: Any) -> float:
    return round(float(value), 4)


def _rated(rated: Sequence[Example], names: Sequence[str] = TERMS) -> Floats:
    return np.array([[one.ratings[name] for name in names] for one in rated])


def _pearsons(predicted: Floats, rated: Floats) -> Floats:
    """One for each row."""
    return np.asarray(pearsonr(predicted, rated, axis=1).statistic)


def _score(predicted: Floats, rated: Floats) -> float:
    return _rounded(_pearsons(np.broadcast_to(predicted, rated.shape), rated).mean())


def with_interval(values: Floats) -> dict[str, Any]:
    """The mean, and its 95% interval by Student's t."""
    half = t.ppf(0.975, len(values) - 1) * sem(values)
    ends = [_rounded(values.mean() - half), _rounded(values.mean() + half)]
    return {"mean": _rounded(values.mean()), "interval": ends}


def folds_of(groups: Sequence[Hashable]) -> Indices:
    """A fold for each item; equal items share one."""
    distinct = list(dict.fromkeys(groups))
    fold = dict(zip(distinct, np.random.default_rng(0).permutation(len(distinct)), strict=True))
    return np.array([fold[group] % FOLDS for group in groups])


def _molecules(one: Example) -> frozenset[str]:
    return frozenset(molecule_key(material.key) for material in one.formula.materials)


def _predicted(model: PanelModel, rated: Sequence[Example]) -> Floats:
    """The terms, then intensity and pleasantness."""
    found = (model.predict(one.formula) for one in rated)
    return np.array([[*one.terms.values(), one.intensity, one.pleasantness] for one in found])


def _baselines(alone: list[Example], train: list[Example], test: list[Example]) -> dict[str, float]:
    def keys(one: Example) -> list[str]:
        return [material.key for material in one.formula.materials]

    # Every molecule of the mixtures was rated alone in the set that also has intensities.
    own = defaultdict(list)
    for one in alone:
        if "Intensity" in one.ratings:
            own[keys(one)[0]].append(_rated([one])[0])
    components = [np.mean([np.mean(own[key], 0) for key in keys(one)], 0) for one in test]
    parts = [dict.fromkeys(keys(one), 1 / len(keys(one))) for one in train + test]
    identity = DictVectorizer(sparse=False).fit_transform(parts)
    ridge = RidgeCV(np.logspace(-2, 2, 17)).fit(identity[: len(train)], _rated(train))
    return {
        "training_mean": _score(_rated(train).mean(axis=0), _rated(test)),
        "mean_of_rated_components": _score(np.array(components), _rated(test)),
        "ridge_on_identity": _score(ridge.predict(identity[len(train) :]), _rated(test)),
    }


def _cross_validated(alone: list[Example], train: list[Example]) -> dict[str, Any]:
    """Mixtures of the same molecules share a fold, whatever their dilutions."""
    folds = folds_of([_molecules(one) for one in train])
    rated = _rated(train, [*TERMS, "Intensity", "Pleasantness"])
    found, guess = np.zeros((2, *rated.shape))
    for fold in range(FOLDS):
        out = folds == fold
        model = train_panel(alone + [train[row] for row in np.flatnonzero(~out)])
        found[out] = _predicted(model, [train[row] for row in np.flatnonzero(out)])
        guess[out] = rated[~out].mean(axis=0)
    errors, guessed = (np.sqrt(np.square(one - rated).mean(axis=0)) for one in (found, guess))
    dose_model = [overall(levels_of(one.formula)) for one in train]
    return {
        "pearson": _score(found[:, :-2], rated[:, :-2]),
        **{
            name: {
                "pearson": _rounded(pearsonr(found[:, at], rated[:, at]).statistic),
                "rmse": _rounded(errors[at]),
                "rmse_of_training_mean": _rounded(guessed[at]),
            }
            for name, at in (("intensity", -2), ("pleasantness", -1))
        },
        "intensity_pearson_of_dose_model": _rounded(pearsonr(dose_model, rated[:, -2]).statistic),
    }


def _by_molecule(stimuli: list[Stimulus]) -> dict[str, Any]:
    """Leave out every stimulus with one of a fifth of the molecules, matched without stereo.

    The profiles come from an odour model that has seen no panel's ratings.
    """
    rated = examples(stimuli, lambda smiles: fold_model("extra", 1).predict(smiles)[0])
    every = sorted({key for one in rated for key in _molecules(one)})
    folds = folds_of(every)
    scores = defaultdict(list)
    for fold in range(FOLDS):
        new = {every[at] for at in np.flatnonzero(folds == fold)}
        train = [one for one in rated if not _molecules(one) & new]
        test = [one for one in rated if _molecules(one) & new]
        found = _pearsons(_predicted(train_panel(train), test)[:, :-2], _rated(test))
        mean = np.tile(_rated(train).mean(axis=0), (len(test), 1))
        for one, *both in zip(test, found, _pearsons(mean, _rated(test)), strict=True):
            kind = "all_new" if _molecules(one) <= new else "some_new"
            scores[kind if len(one.formula.materials) > 1 else "new_single"].append(both)
    return {
        kind: {
            "predictions": len(pairs),
            "pearson": _rounded(np.mean(pairs, axis=0)[0]),
            "training_mean": _rounded(np.mean(pairs, axis=0)[1]),
        }
        for kind, pairs in sorted(scores.items())
    }


def mapped(predicted: Floats, rated: Floats, folds: Indices) -> Floats:
    """Each column through a straight line fitted on the other folds. Fold -1 is never fitted on."""
    found = np.zeros_like(rated)
    for fold in np.unique(folds):
        fit = (folds != fold) & (folds >= 0)
        centred = predicted - predicted[fit].mean(axis=0)
        slope = (centred * rated)[fit].sum(axis=0) / np.square(centred[fit]).sum(axis=0)
        found[folds == fold] = (rated[fit].mean(axis=0) + slope * centred)[folds == fold]
    return found


def _predicted_only(formula: Formula) -> Formula:
    unlisted = [replace(material, entry=None) for material in formula.materials]
    return replace(formula, profiles=profiles(unlisted))


def blend_evidence(train: list[Example], test: list[Example]) -> dict[str, Any]:
    """What dose weighting and the pair correction each do for the blend function of `find`."""
    both = train + test
    rated, columns = _rated(both, list(DREAM_TERMS)), [INDEX[one] for one in DREAM_TERMS.values()]
    folds = np.append(folds_of([_molecules(one) for one in train]), np.full(len(test), -1))

    def scores(weighting: str, correction: bool = False, table_notes: bool = True) -> Floats:
        """(raw and mapped, mixtures)."""
        formulas = [formula if table_notes else _predicted_only(formula) for formula, _ in both]
        found = np.array([
            Blender(
                formula.profiles.alone,
                formula.profiles.paired if correction else formula.profiles.alone,
            ).blend(shares_of(_WEIGHTINGS[weighting](formula)))[columns]
            for formula in formulas
        ])  # fmt: skip
        return np.array([_pearsons(one, rated) for one in (found, mapped(found, rated, folds))])

    equal, dosed, corrected = scores("equal"), scores("shares"), scores("shares", True)
    equal_corrected = scores("equal", True)
    figures = {
        "equal_shares": equal,
        "dose_shares": dosed,
        "dose_shares_corrected": corrected,
        "correction_at_dose_shares": corrected - dosed,
        "correction_at_equal_shares": equal_corrected - equal,
        **{f"{name}_minus_equal": scores(name) - equal for name in list(_WEIGHTINGS)[1:]},
        "shares_minus_equal_corrected": corrected - equal_corrected,
        "table_notes_at_dose_shares": dosed - scores("shares", table_notes=False),
        "shares_minus_mass": dosed - scores("mass"),
    }
    return {
        part: {
            name: {"raw": with_interval(raw[rows]), "mapped": with_interval(lined[rows])}
            for name, (raw, lined) in figures.items()
        }
        for part, rows in (("training", folds >= 0), ("leaderboard", folds < 0))
    }


def run() -> dict[str, Any]:
    """Train on the singles and the training mixtures, and score the leaderboard."""
    learned, scored = [*singles(), *training_mixtures()], leaderboard()
    if leaked := {one.id for one in learned} & {one.id for one in scored}:
        raise AssertionError(f"{len(leaked)} leaderboard stimuli reached training")
    recipes = {one.recipe for one in learned}
    new = np.array([one.recipe not in recipes for one in scored])
    alone, train, test = examples(singles()), examples(training_mixtures()), examples(scored)
    found, rated = _predicted(train_panel(alone + train), test)[:, :-2], _rated(test)
    each = _pearsons(found, rated)
    return {
        "headline": _rounded(each.mean()),
        "stimuli": {"singles": len(alone), "training": len(train), "leaderboard": len(test)},
        "leaderboard": {
            "pearson": with_interval(each),
            "rmse": _rounded(np.sqrt(np.square(found - rated).mean())),
            "recipes_also_in_training": int((~new).sum()),
            "pearson_without_those": _rounded(each[new].mean()),
            "baselines": _baselines(alone, train, test),
        },
        "cross_validation": _cross_validated(alone, train),
        "by_molecule": _by_molecule(learned),
        "blend_function": blend_evidence(train, test),
    }
