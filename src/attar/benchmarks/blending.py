"""The blend function that searches optimise, against the ratings of DREAM 2025's panel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from attar.benchmarks.mixtures import (
    FOLDS,
    folds_of,
    molecules_of,
    pearsons,
    ratings_of,
    with_interval,
)
from attar.datasets.mixtures import leaderboard, singles, training_mixtures
from attar.datasets.panels import DREAM_TERMS
from attar.domain.descriptors import INDEX
from attar.dose.curves import shares_of
from attar.formula.formula import Formula, predict_formula
from attar.formula.panel import levels_of
from attar.smell.blending import Blender
from attar.smell.mixing import MixingModel
from attar.smell.profiles import Profiles, profiles
from attar.support.numeric import Floats, Indices
from attar.training.mixing import train_mixing
from attar.training.panel import Example, examples

Weighting = Callable[[Formula], Floats]

_WEIGHTINGS: dict[str, Weighting] = {
    "equal": lambda formula: np.ones(len(formula.materials)),
    "mass": lambda formula: formula.active_fractions,
    "shares": lambda formula: formula.shares,
    "root_of_shares": lambda formula: np.sqrt(formula.shares),
    "intensity": levels_of,
}


def mapped(predicted: Floats, rated: Floats, folds: Indices) -> Floats:
    """Each column through a straight line fitted on the other folds. Fold -1 is never fitted on."""
    lined = np.zeros_like(rated)
    for fold in np.unique(folds):
        fit = (folds != fold) & (folds >= 0)
        centred = predicted - predicted[fit].mean(axis=0)
        slope = (centred * rated)[fit].sum(axis=0) / np.square(centred[fit]).sum(axis=0)
        lined[folds == fold] = (rated[fit].mean(axis=0) + slope * centred)[folds == fold]
    return lined


def _predicted_only(formula: Formula) -> Formula:
    unlisted = [replace(material, entry=None) for material in formula.materials]
    return replace(formula, profiles=profiles(unlisted))


def _mixed_by(model: MixingModel, formula: Formula) -> Floats:
    alone = formula.profiles.alone
    paired = model.in_a_blend(alone, [material.smiles for material in formula.materials])
    return Blender(alone, paired).blend(formula.shares)


def searches_blend(
    alone: list[Example], train: list[Example], test: list[Example]
) -> dict[str, Any]:
    """The blend that `find` optimises and reports, raw and mapped.

    The leaderboard is scored as shipped. Each training mixture is scored by a mixing model, and
    lines, that were fitted without its fold.
    """
    columns = [INDEX[name] for name in DREAM_TERMS.values()]

    def scores(blends: list[Floats], rated: list[Example], out: NDArray[np.bool_]) -> Floats:
        raw, ratings = np.array(blends)[:, columns], ratings_of(rated, list(DREAM_TERMS))
        lined = mapped(raw, ratings, np.where(out, -1, np.arange(len(out)) % FOLDS))
        return np.array([pearsons(table[out], ratings[out]) for table in (raw, lined)])

    folds, crossed = folds_of([molecules_of(example) for example in train]), []
    for fold in range(FOLDS):
        model = train_mixing(alone, [train[row] for row in np.flatnonzero(folds != fold)])
        crossed.append(scores([_mixed_by(model, x.formula) for x in train], train, folds == fold))
    both = train + test
    shipped = [predict_formula(formula.recipe).profile.array for formula, _ in both]
    parts = {
        "training": np.hstack(crossed),
        "leaderboard": scores(shipped, both, np.arange(len(both)) >= len(train)),
    }
    return {
        part: {"raw": with_interval(raw), "mapped": with_interval(lined)}
        for part, (raw, lined) in parts.items()
    }


def blend_evidence(train: list[Example], test: list[Example]) -> dict[str, Any]:
    """What dose weighting and the pair correction each do for a plain mean of profiles."""
    both = train + test
    rated, columns = (
        ratings_of(both, list(DREAM_TERMS)),
        [INDEX[name] for name in DREAM_TERMS.values()],
    )
    folds = np.append(
        folds_of([molecules_of(example) for example in train]), np.full(len(test), -1)
    )

    def scores(weighting: str, correction: bool = False, table_notes: bool = True) -> Floats:
        """Each mixture's Pearson correlation, raw and mapped: (2, mixtures)."""
        formulas = [formula if table_notes else _predicted_only(formula) for formula, _ in both]
        blends = []
        for formula in formulas:
            blender = formula.profiles if correction else Profiles.plain(formula.profiles.alone)
            blends.append(blender.blend(shares_of(_WEIGHTINGS[weighting](formula)))[columns])
        raw = np.array(blends)
        return np.array([pearsons(raw, rated), pearsons(mapped(raw, rated, folds), rated)])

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
    """Score the shipped blend, and the simpler ones that it was chosen over."""
    alone, train, test = (examples(read()) for read in (singles, training_mixtures, leaderboard))
    shipped = searches_blend(alone, train, test)
    return {
        "headline": shipped["leaderboard"]["mapped"]["mean"],
        "searches_blend": shipped,
        "without_the_mixing_model": blend_evidence(train, test),
    }
