"""Scoring predictions, in NumPy alone so that a plain install can evaluate a model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from attar.custom.examples import Examples
from attar.custom.sentences import GUESSES, tss
from attar.models.predictor import Sentence
from attar.support.numeric import Floats, Indices

TITLES = {
    **{f"top_{count}_tss": f"Top-{count} TSS" for count in range(GUESSES, 0, -1)},
    "mcc": "MCC",
    "auroc": "AUROC",
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "rmse": "RMSE",
    "mae": "MAE",
    "r2": "R²",
    "count": "Molecules",
}


def format_figure(value: float | None) -> str:
    """A figure as text; a dash if it is not defined."""
    if value is None:
        return "–"
    if isinstance(value, int) or abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:.3g}" if 0 < abs(value) < 1e-3 else f"{value:.3f}"


class Figures(dict[str, Any]):
    """Scores by the keys of `TITLES`, the chief one first. None: the figure is not defined."""

    def formatted(self) -> dict[str, str]:
        """Each figure's title and text: {"AUROC": "0.812"}."""
        return {TITLES[name]: format_figure(value) for name, value in self.items()}

    def __str__(self) -> str:
        return ", ".join(map(" ".join, self.formatted().items()))


@dataclass(frozen=True)
class Outcome:
    """The truth about some molecules, beside what a model predicted for them."""

    truth: Examples
    values: Floats
    guesses: Sequence[Sequence[Sentence]]

    def take(self, rows: Sequence[int]) -> "Outcome":
        """The outcome for some of the molecules."""
        return Outcome(self.truth.take(rows), self.values[rows], [self.guesses[r] for r in rows])

    def as_classes(self) -> "Outcome":
        """A single yes-or-no label as two classes; anything else as it is."""
        truth = self.truth
        if truth.task != "labels" or len(truth.labels) > 1:
            return self
        labels = (f"not {truth.labels[0]}", truth.labels[0])
        both = np.hstack([1 - truth.values, truth.values])
        truth = replace(truth, task="classes", labels=labels, values=both)
        return Outcome(truth, np.hstack([1 - self.values, self.values]), self.guesses)

    def called(self) -> Floats:
        """1 for the likeliest class, the words of the first sentence, or labels over one half."""
        labels = self.truth.labels
        if self.truth.task == "sentences":
            return np.array(
                [[label in ranked[0] for label in labels] for ranked in self.guesses], float
            )
        if self.truth.task == "classes":
            return np.eye(len(labels))[self.values.argmax(axis=1)]
        return (self.values > 0.5).astype(float)

    def errors(self) -> Floats:
        """How wrong each molecule's prediction is, for ranking them."""
        truth = self.truth
        squared = np.nanmean(((self.values - truth.values) / truth.scale) ** 2, axis=1)
        if truth.task != "sentences":
            return np.asarray(squared)
        return np.asarray(1e-3 * squared - list(map(tss, truth.sentences, self.guesses)))


def auroc(truth: Floats, predicted: Floats) -> float | None:
    """The chance that a positive outranks a negative; None without one of each."""
    positives, negatives = predicted[truth > 0], np.sort(predicted[truth == 0])
    if not len(positives) or not len(negatives):
        return None
    below = np.searchsorted(negatives, positives) + np.searchsorted(negatives, positives, "right")
    return float(below.mean() / 2 / len(negatives))


def mcc(matrix: Indices | Floats) -> float:
    """Matthews' correlation coefficient of a confusion matrix with any number of classes."""
    counts = matrix.astype(float)
    total, true, called = counts.sum(), counts.sum(axis=1), counts.sum(axis=0)
    spread = np.sqrt((total**2 - true @ true) * (total**2 - called @ called))
    return float((np.trace(counts) * total - true @ called) / spread) if spread else 0.0


def confusion(outcome: Outcome) -> Indices:
    """For each true label (a row), how often each label was predicted.

    A molecule with several labels counts once for each: on the diagonal where that label was
    predicted, else under the likeliest label that it does not have.
    """
    truth, called = np.nan_to_num(outcome.truth.values), outcome.called()
    wrong = np.where(outcome.truth.values == 0, outcome.values, -1)
    instead = np.eye(truth.shape[1])[wrong.argmax(axis=1)] * (wrong.max(axis=1, keepdims=True) >= 0)
    matrix = (truth * (1 - called)).T @ instead + np.diag((truth * called).sum(axis=0))
    return np.asarray(matrix.round(), np.int64)


def _ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def _yes_or_no_figures(truth: Floats, predicted: Floats, called: Floats) -> Figures:
    matrix = np.bincount((2 * truth + called).astype(int), minlength=4).reshape(2, 2)
    area = auroc(truth, predicted)
    return Figures(
        count=int(truth.sum()),
        precision=_ratio(matrix[1, 1], called.sum()),
        recall=_ratio(matrix[1, 1], truth.sum()),
        mcc=None if area is None else mcc(matrix),
        auroc=area,
    )


def _number_figures(truth: Floats, predicted: Floats) -> Figures:
    if not len(truth):
        return Figures(count=0, rmse=None, mae=None, r2=None)
    squared = np.mean((predicted - truth) ** 2)
    return Figures(
        count=len(truth),
        rmse=float(np.sqrt(squared)),
        mae=float(np.abs(predicted - truth).mean()),
        r2=_ratio(truth.var() - squared, truth.var()),
    )


def label_figures(outcome: Outcome) -> dict[str, Figures]:
    """Each label's figures, over the molecules whose value is known."""
    truth, called, figures = outcome.truth, outcome.called(), {}
    for column, label in enumerate(truth.labels):
        at = (truth.known[:, column] > 0, column)
        if truth.task == "numbers":
            figures[label] = _number_figures(truth.values[at], outcome.values[at])
        else:
            figures[label] = _yes_or_no_figures(truth.values[at], outcome.values[at], called[at])
    return figures


def scores(outcome: Outcome) -> Figures:
    """The figures of the whole task. Means are over the labels that define them."""
    outcome = outcome.as_classes()
    truth, labels = outcome.truth, label_figures(outcome).values()

    def mean(name: str) -> float | None:
        defined = [figures[name] for figures in labels if figures[name] is not None]
        return _ratio(sum(defined), len(defined))

    if truth.task == "numbers":
        return Figures({name: mean(name) for name in ("rmse", "mae", "r2")})
    if truth.task == "labels":
        return Figures({name: mean(name) for name in ("auroc", "mcc", "precision", "recall")})
    if truth.task == "classes":
        matrix = confusion(outcome)
        accuracy = float(matrix.trace() / len(truth))
        return Figures(mcc=mcc(matrix), auroc=mean("auroc"), accuracy=accuracy)
    pairs = list(zip(truth.sentences, outcome.guesses, strict=True))
    tops = {
        f"top_{count}_tss": float(np.mean([tss(true, guesses[:count]) for true, guesses in pairs]))
        for count in range(GUESSES, 0, -1)
    }
    return Figures(tops, auroc=mean("auroc"))
