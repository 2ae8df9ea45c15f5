"""Fitting the composer's prior to whole formulas."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from attar.accords.library import Library
from attar.composer.ideas import Idea, ideas
from attar.composer.needs import Need, needs_of
from attar.composer.prior import PUBLISHED, Linear, Prior, Vocabulary
from attar.composer.sizing import implied_size
from attar.datasets.formulas import KnownFormula
from attar.language.parser import parse
from attar.materials.facts import facts
from attar.support.numeric import Floats, sigmoid

_LEAST_USES = 2  # of a word or a material; one formula's own would only be learned by heart


class Penalties(NamedTuple):
    """The ridge penalties on the words' weights, and on each material's own offset."""

    presence: float = 6.0
    presence_bias: float = 0.3
    dose: float = 15.0
    dose_bias: float = 1.5


class Example(NamedTuple):
    """A formula, and what the composer makes of its brief before it consults any prior."""

    idea: Idea
    needs: list[Need]
    shares: dict[str, float]
    weight: float
    is_published: bool


def examples(formulas: Sequence[KnownFormula], weight: float, library: Library) -> list[Example]:
    """One for each formula. Near twins share one formula's `weight` between them."""
    twins = Counter(formula.group for formula in formulas if formula.group)
    made = []
    for formula in formulas:
        target = parse(formula.brief).target
        idea = next(ideas(target, implied_size(target, library), library))
        shares = {name: share for name, share in formula.shares.items() if facts(name)}
        shares = {name: share / sum(shares.values()) for name, share in shares.items()}
        own_weight = weight / twins.get(formula.group, 1)
        made.append(
            Example(idea, needs_of(idea, target, library), shares, own_weight, bool(formula.group))
        )
    return made


def _fit(
    words: Floats,
    own: Floats,
    loss: Callable[[Floats], tuple[float, Floats]],
    penalty: float,
    bias_penalty: float,
) -> Linear:
    """Minimise `loss`, which also gives its slope, of the (examples, materials) predictions."""
    _, materials, signs = own.shape
    ends = np.cumsum([1, materials, signs])
    ridge = np.repeat(
        [0, bias_penalty, 0.1, penalty], [1, materials, signs, words.shape[1] * materials]
    )
    flat_own = own.reshape(-1, signs)

    def model(flat: Floats) -> Linear:
        offset, bias, shared, weights = np.split(flat, ends)
        return Linear(offset + bias, shared, weights.reshape(-1, materials))

    # Parameters that every cell of the table pulls on are scaled down, or they set the step size.
    scale = np.repeat([0.02, 0.3, 0.05, 1], [1, materials, signs, words.shape[1] * materials])

    def objective(scaled: Floats) -> tuple[float, Floats]:
        flat = scaled * scale
        bias, shared, weights = model(flat)
        value, slope = loss(bias + own @ shared + words @ weights)
        parts = [
            [slope.sum()],
            slope.sum(axis=0),
            slope.ravel() @ flat_own,
            (words.T @ slope).ravel(),
        ]
        return value + ridge @ flat**2 / 2, (np.concatenate(parts) + ridge * flat) * scale

    start = np.zeros(len(ridge))
    best = minimize(
        objective, start, jac=True, method="L-BFGS-B", options={"maxiter": 80, "maxcor": 6}
    )
    return model(best.x * scale)


def fit_prior(taught: Sequence[Example], penalties: Penalties | None = None) -> Prior:
    """A logistic regression for presence, and a robust one for the logarithm of the dose."""
    penalties = penalties or Penalties()
    uses = Counter(name for example in taught for name in example.shares)
    vocabulary = Vocabulary(tuple(sorted(name for name in uses if uses[name] >= _LEAST_USES)))
    evidence = [vocabulary.evidence(example.idea, example.needs) for example in taught]
    for example, seen in zip(taught, evidence, strict=True):
        seen.words[PUBLISHED] *= example.is_published
    heard = Counter(word for seen in evidence for word in seen.words)
    known = sorted(word for word in heard if heard[word] >= _LEAST_USES)
    words = np.array([[seen.words.get(word, 0) for word in known] for seen in evidence])
    own = np.array([seen.own for seen in evidence])
    shares = np.array([[e.shares.get(name, 0) for name in vocabulary.materials] for e in taught])
    present = shares > 0
    ratios = np.log(np.where(present, 100 * shares / vocabulary.usual_percents, 1))
    weights = np.array([example.weight for example in taught])[:, None]

    def presence_loss(logits: Floats) -> tuple[float, Floats]:
        losses = np.logaddexp(0, logits) - present * logits
        return float((weights * losses).sum()), weights * (sigmoid(logits) - present)

    def dose_loss(predicted: Floats) -> tuple[float, Floats]:
        errors = (predicted - ratios) * present
        soft = np.sqrt(1 + errors**2)  # squared for small errors, absolute for an overdose
        return float((weights * (soft - 1)).sum()), weights * errors / soft

    return Prior(
        vocabulary,
        {word: row for row, word in enumerate(known)},
        _fit(words, own, presence_loss, penalties.presence, penalties.presence_bias),
        _fit(words, own, dose_loss, penalties.dose, penalties.dose_bias),
        ((weights * present).sum(axis=0) + 5) / weights.sum(),
    )
