"""Learning one person's nose: each of Keller 2016's raters against the mean of the other 48."""

from typing import Any

import numpy as np

from attar.datasets.raters import keller_raters
from attar.nose import learning
from attar.support.numeric import Floats, Indices

_DRAWS = 20  # of the rated molecules, for each rater
_COUNTS = (10, 30)
_NOTES = slice(2, None)
_SCALES = {
    "strength": (slice(0, 1), learning.STRENGTH),
    "liking": (slice(1, 2), learning.LIKING),
    "notes": (_NOTES, learning.NOTES),
}


def squared_errors(own: Floats, crowd: Floats, molecules: Indices, rated: Indices) -> Floats:
    """The nose's and the crowd's errors (kinds of scale, 2) on the molecules that were not rated.

    `own` and `crowd` are (bottles, scales), and the nose learns from the bottles `rated`. The
    crowd's ratings stand where the product has its predictions.
    """
    unseen = np.flatnonzero(~np.isin(molecules, molecules[rated]))
    order, count = np.concatenate([rated, unseen]), len(rated)
    smells = learning.Smells(crowd[order, _NOTES], molecules[order])
    errors = []
    for scales, prior in _SCALES.values():
        expected, truth = crowd[order, scales], own[order, scales]
        ratings = learning.Ratings(np.eye(count), truth[:count], np.zeros(count, bool))
        learned = (expected + sum(learning.learn(expected, smells, ratings, prior))).clip(0, 1)
        errors.append([np.nansum((guess - truth)[count:] ** 2) for guess in (learned, expected)])
    return np.array(errors)


def errors_by_rater(levels: Floats, molecules: Indices, count: int, both: bool = False) -> Floats:
    """Errors (raters, kinds of scale, 2) after `count` molecules, at `both` dilutions or at one."""
    random = np.random.default_rng(count)
    errors = np.zeros((len(levels), len(_SCALES), 2))
    for rater, own in enumerate(levels):
        crowd = np.nanmean(np.delete(levels, rater, axis=0), axis=0)
        for _ in range(_DRAWS):
            chosen = random.choice(np.unique(molecules), count, replace=False)
            bottles = (np.flatnonzero(molecules == molecule) for molecule in chosen)
            rated = np.concatenate([pair if both else random.choice(pair, 1) for pair in bottles])
            errors[rater] += squared_errors(own, crowd, molecules, rated)
    return errors


def _ratio(errors: Floats) -> float:
    return round(float(errors[..., 0].sum() / errors[..., 1].sum()), 3)


def run() -> dict[str, Any]:
    """The headline is the part of the crowd's squared error that is left after ten ratings.

    A rating is one bottle on every scale. Every other molecule was used to choose the priors, and
    is left out.
    """
    panel = keller_raters()
    held_out = np.isin(panel.molecules, np.unique(panel.molecules)[1::2])
    levels, molecules = panel.levels[:, held_out], panel.molecules[held_out]
    figures: dict[str, Any] = {"raters": len(levels), "molecules": len(np.unique(molecules))}
    for count in _COUNTS:
        errors = errors_by_rater(levels, molecules, count)
        nose, crowd = errors.sum(axis=1).T
        figures[f"after_{count}"] = {
            "error_left": _ratio(errors),
            **{name: _ratio(errors[:, at]) for at, name in enumerate(_SCALES)},
            "raters_improved": int((nose < crowd).sum()),
            "both_dilutions": _ratio(errors_by_rater(levels, molecules, count, both=True)),
        }
    return {"headline": figures["after_10"]["error_left"], **figures}
