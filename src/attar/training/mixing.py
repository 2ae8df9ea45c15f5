"""Learning how notes change in a blend: the moves that make the blend function follow a panel.

The blend's notes are probabilities and the panel's are ratings, so each note is compared through
its own best straight line. Penalties keep the notes on the scale that they had.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from attar.datasets.panels import DREAM_TERMS
from attar.domain.descriptors import INDEX
from attar.smell.blending import mixedness
from attar.smell.mixing import MAX_SHIFT_LOGITS, MixingModel, likeness, shifted
from attar.support.numeric import Floats
from attar.training.panel import Example, rows_by_smiles

# Chosen by cross-validation on the training mixtures, among the settings that leave leads alone.
_SINGLE_WEIGHT = 0.3  # of a single molecule's squared error, beside a mixture's
_SMOOTHNESS = 0.02
# Without these two a blend would lose lead and gain off-notes, and searches would shun blending.
_LEAD_PENALTY = 8.0  # on the change of a note, times its strength
_TOTAL_PENALTY = 1.0  # on the change of the sum of a material's notes
_STEPS = 50


class _Stimuli(NamedTuple):
    """A stimulus's blended notes are `unmoved + moving @ paired`."""

    unmoved: Floats
    moving: Floats
    ratings: Floats
    weight: float

    def loss_and_slopes(self, paired: Floats) -> tuple[float, Floats]:
        """The squared error after each note's line, and its gradient by `paired`."""
        blended = self.unmoved + self.moving @ paired
        centred, rated = blended - blended.mean(axis=0), self.ratings - self.ratings.mean(axis=0)
        slope = ((centred * rated).sum(axis=0) / np.square(centred).sum(axis=0)).clip(0)
        errors = slope * centred - rated
        loss = self.weight * float(np.square(errors).sum())
        return loss, 2 * self.weight * self.moving.T @ (errors * slope)


def _stimuli(rated: Sequence[Example], keys: list[str], notes: Floats, single: bool) -> _Stimuli:
    shares = np.zeros((len(rated), len(keys)))
    for row, (formula, _) in zip(shares, rated, strict=True):
        row[[keys.index(material.key) for material in formula.materials]] = formula.shares
    # What the panel said of a molecule alone also tells of what it brings to a blend.
    mixed = np.ones((len(rated), 1)) if single else mixedness(shares)[:, None]
    ratings = np.array([[example.ratings[term] for term in DREAM_TERMS] for example in rated])
    weight = _SINGLE_WEIGHT if single else 1.0
    return _Stimuli((1 - mixed) * shares @ notes, mixed * shares, ratings, weight)


def train_mixing(singles: Sequence[Example], mixtures: Sequence[Example]) -> MixingModel:
    """The model that these rated single molecules and mixtures give."""
    profiles = {
        material.key: profile
        for formula, _ in (*singles, *mixtures)
        for material, profile in zip(formula.materials, formula.profiles.alone, strict=True)
    }
    keys, columns = sorted(profiles), [INDEX[name] for name in DREAM_TERMS.values()]
    alone = np.array([profiles[key] for key in keys], float)
    notes, centres = alone[:, columns], np.sqrt(alone)
    factor = np.linalg.cholesky(likeness(alone, centres) + np.eye(len(keys)))
    sets = [_stimuli(singles, keys, notes, True), _stimuli(mixtures, keys, notes, False)]

    def loss_and_slopes(flat: Floats) -> tuple[float, Floats]:
        pull = factor @ flat.reshape(notes.shape)
        paired = shifted(notes, pull)
        change = paired - notes
        penalties = _LEAD_PENALTY * notes**2 * change + _TOTAL_PENALTY * change.sum(axis=1)[:, None]
        losses, slopes = zip(*(stimuli.loss_and_slopes(paired) for stimuli in sets), strict=True)
        loss = sum(losses) + (penalties * change).sum() + _SMOOTHNESS * flat @ flat
        by_pull = paired * (1 - paired) * (1 - notes) * (1 - np.tanh(pull / MAX_SHIFT_LOGITS) ** 2)
        by_flat = factor.T @ ((sum(slopes) + 2 * penalties) * by_pull)
        return loss, by_flat.ravel() + 2 * _SMOOTHNESS * flat

    start, options = np.zeros(notes.size), {"maxiter": _STEPS}
    best = minimize(loss_and_slopes, start, jac=True, method="L-BFGS-B", options=options).x
    coefficients = np.linalg.solve(factor.T, best.reshape(notes.shape))
    return MixingModel(rows_by_smiles(keys), columns, centres, coefficients)
