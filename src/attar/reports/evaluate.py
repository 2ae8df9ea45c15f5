"""`evaluate`: a model's figures, its confusions and its worst predictions."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from attar.chemistry.structure import read_structure
from attar.custom.held_out import outcome_of, saved_outcome
from attar.custom.intervals import Intervals, in_words, intervals
from attar.custom.members import NEIGHBOURS, nearest
from attar.custom.metrics import Figures, Outcome, confusion, label_figures, scores
from attar.custom.model import CustomModel, load
from attar.custom.reading import Columns, read_dataset
from attar.custom.splits import split_title
from attar.domain.remark import Remark, info
from attar.support.errors import AttarError
from attar.support.model_folder import read_description
from attar.support.schema import Key, Serializable

_MAX_LABELS_IN_TABLE = 12
_MAX_LABELS_IN_MAP = 40


class TrainingNeighbour(NamedTuple):
    """A training molecule, with its Dice similarity to a badly predicted one."""

    smiles: str
    labels: str
    similarity: float


class Miss(NamedTuple):
    """A badly predicted molecule."""

    smiles: str
    truth: str
    predicted: list[str]
    neighbours: list[TrainingNeighbour]


class Confusion(NamedTuple):
    """For each true label (a row of `counts`), how often each label was predicted."""

    labels: tuple[str, ...]
    counts: list[list[int]]


@dataclass(frozen=True)
class Evaluation(Serializable):
    """A model's `scores`, each label's figures, and its worst predictions.

    `source` says which molecules were scored.
    """

    model: str
    source: str
    outcome: Outcome = field(repr=False)
    scores: Figures
    labels: dict[str, Figures] = field(repr=False)
    worst: list[Miss] = field(repr=False)
    remarks: tuple[Remark, ...]

    json_keys = (
        *("model", "source", Key("task", "outcome.truth.task"), "molecules", "scores"),
        Key("intervals", about="95% intervals of the scores, where the molecules are few."),
        *("unscorable_labels", "labels", "confusion", "worst", "remarks"),
    )

    @property
    def molecules(self) -> int:
        """How many molecules were scored."""
        return len(self.outcome.truth)

    @cached_property
    def intervals(self) -> Intervals:
        """A 95% interval for each of the `scores`, if few molecules were scored."""
        return intervals(self.outcome)

    @property
    def summary(self) -> str:
        """The `scores` on one line, with their intervals."""
        return in_words(self.scores, self.intervals)

    def to_columns(self) -> dict[str, Any]:
        """A row for each molecule: its `smiles`, and each label's true and predicted value."""
        truth = self.outcome.truth
        columns: dict[str, Any] = {"smiles": list(truth.smiles)}
        for at, label in enumerate(truth.labels):
            columns[f"{label} (true)"] = truth.values[:, at]
            columns[f"{label} (predicted)"] = self.outcome.values[:, at]
        return columns

    @property
    def unscorable_labels(self) -> int:
        """How many labels have no AUROC, and so no part in its mean."""
        return sum(figures.get("auroc", 0) is None for figures in self.labels.values())

    @property
    def confusion(self) -> Confusion | None:
        """The confusion matrix, unless the labels are numbers."""
        if self.outcome.truth.task == "numbers":
            return None
        return Confusion(self.outcome.truth.labels, confusion(self.outcome).tolist())


def _predicted(outcome: Outcome, row: int) -> list[str]:
    truth, values = outcome.truth, outcome.values[row]
    if truth.task == "numbers":
        return [f"{label} {value:.4g}" for label, value in zip(truth.labels, values, strict=True)]
    if truth.task == "sentences":
        return [", ".join(guess) for guess in outcome.guesses[row]]
    return [f"{truth.labels[at]} {values[at]:.2f}" for at in nearest(values, 3)]


def _worst(
    model: CustomModel, outcome: Outcome, count: int, barred: set[str], folds: int | None
) -> list[Miss]:
    training, truth = model.training, outcome.truth
    misses = []
    for row in nearest(outcome.errors(), count):
        unseen = {*barred, truth.smiles[row]} if folds else barred
        learned = np.flatnonzero([smiles not in unseen for smiles in training.smiles])
        similarity = model.index([read_structure(truth.smiles[row])])[0]
        neighbours = [
            TrainingNeighbour(
                training.smiles[at], training.describe(at), round(float(similarity[at]), 3)
            )
            for at in learned[nearest(similarity[learned], NEIGHBOURS)]
        ]
        misses.append(
            Miss(truth.smiles[row], truth.describe(row), _predicted(outcome, row), neighbours)
        )
    return misses


def _outcome_on_file(
    model: CustomModel,
    file: Path,
    columns: Columns,
    usual: Columns,
    keep_seen: bool,
    remarks: list[Remark],
) -> Outcome | None:
    """The outcome for a file's new molecules, if it has any."""
    training = model.training
    data = read_dataset(file, replace(columns, task=training.task), usual)
    truth = data.examples
    remarks += data.remarks
    if training.task in ("labels", "numbers"):
        if len(truth.labels) == len(training.labels) == 1:
            truth = replace(truth, labels=training.labels)
        elif strange := [label for label in truth.labels if label not in training.labels]:
            raise AttarError(f"The model does not predict {data.name}'s column {strange[0]!r}.")
    elif not set(truth.labels) & set(training.labels):
        raise AttarError(
            f"{data.name} shares no label with the model: it has {truth.labels[0]!r}, where the "
            f"model has {training.labels[0]!r}. Name the right column with --target."
        )
    seen = set() if keep_seen else set(training.smiles)
    new = [row for row, smiles in enumerate(truth.smiles) if smiles not in seen]
    if known := len(truth) - len(new):
        message = (
            f"Not scored: {known:,} of {len(truth):,} molecules, since the model learned from "
            "them. To score them all the same, add --keep-seen."
        )
        remarks.append(info("seen_in_training", message, molecules=known))
    return outcome_of(model, truth.take(new), remarks.append) if new else None


def evaluate(
    folder: Path | str,
    file: Path | str | None = None,
    columns: Columns | None = None,
    worst: int = 10,
    keep_seen: bool = False,
) -> Evaluation:
    """Score the model in `folder` on a `file`, else on the molecules held out of its training.

    `columns` say how to read the file, and `worst` how many misses to list. Molecules that the
    model learned from are scored only with `keep_seen`.

    Example: `evaluate("my-model", "new.csv").scores["auroc"]`
    """
    model, described = load(folder := Path(folder)), read_description(folder)
    remarks: list[Remark] = []
    outcome, barred, folds = None, set(), None
    if file is not None:
        usual = Columns(described["data"]["targets"], molecule=described["data"]["molecule"])
        outcome = _outcome_on_file(
            model, Path(file), columns or Columns(), usual, keep_seen, remarks
        )
        source = f"{'' if keep_seen else 'new '}molecules of {Path(file).name}"
    if outcome is None:
        if (outcome := saved_outcome(folder)) is None:
            raise AttarError(
                f"{folder} was trained with no molecule held out. "
                "Give a file of labelled molecules that it has not seen."
            )
        settings = described["settings"]
        split = split_title(settings["split"], folds := described["held_out"].get("folds"))
        source = f"held-out molecules of {described['data']['file']} ({split})"
        barred = set(outcome.truth.smiles) if settings["refit"] and not folds else set()
    outcome = outcome.as_classes()
    return Evaluation(
        f"the {model.design.kind} model “{folder.resolve().name}”",
        source,
        outcome,
        scores(outcome),
        label_figures(outcome),
        _worst(model, outcome, worst, barred, folds),
        tuple(remarks),
    )


def write_evaluation(evaluation: Evaluation, path: Path | str) -> None:
    """Write an evaluation as one HTML page: `write_evaluation(evaluate("model"), "model.html")`."""
    from attar.reports import plots
    from attar.reports.page import page_path, write_page

    path = page_path(path)
    truth, values = evaluation.outcome.truth, evaluation.outcome.values
    table, charts = [], []
    if truth.task == "numbers":
        for at, label in enumerate(truth.labels[:_MAX_LABELS_IN_TABLE]):
            if (known := truth.known[:, at] > 0).any():
                charts.append(plots.parity(truth.values[known, at], values[known, at], label))
    elif len(truth.labels) <= _MAX_LABELS_IN_TABLE:
        table = list(zip(truth.labels, confusion(evaluation.outcome).tolist(), strict=True))
    else:
        common = nearest(np.nansum(truth.values, axis=0), _MAX_LABELS_IN_MAP)
        matrix = confusion(evaluation.outcome)[np.ix_(common, common)]
        names = [truth.labels[at] for at in common]
        charts.append(plots.heat_map(matrix, names, "true", "predicted", "molecules"))
    write_page(
        "evaluation.html",
        path,
        evaluation=evaluation,
        truth=truth,
        table=table,
        charts=charts,
        mapped=min(len(truth.labels), _MAX_LABELS_IN_MAP),
    )
