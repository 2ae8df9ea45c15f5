"""A model's predictions for molecules that it had not learned from, kept in its folder."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from attar.chemistry.structure import read_structure
from attar.custom.examples import Examples
from attar.custom.metrics import Outcome
from attar.custom.model import CustomModel
from attar.custom.sentences import as_cell
from attar.domain.remark import Remark, warning
from attar.support.errors import AttarError

_TRUTH, _PREDICTED = "held_out.safetensors", "held_out_predicted.safetensors"


def outcome_of(model: CustomModel, truth: Examples, report: Callable[[Remark], object]) -> Outcome:
    """Run a model on labelled molecules. A word or class that it never saw is predicted as 0.

    Molecules that the model refuses are left out, and `report` is told how many.
    """
    unseen = [label for label in truth.labels if label not in model.labels]
    outputs = model.run([read_structure(smiles) for smiles in truth.smiles], with_sentences=True)
    values, guesses = outputs.values, outputs.sentences or [[] for _ in truth.smiles]
    padded = np.pad(values, ((0, 0), (0, len(unseen))))
    outcome = Outcome(truth.with_labels([*model.labels, *unseen]), padded, guesses)
    scored = np.flatnonzero(np.isfinite(values[:, 0])).tolist()
    if not scored:
        raise AttarError("No molecule to score fits the picture. Train with a larger --extent.")
    if misfits := len(truth) - len(scored):
        message = f"Not scored: {misfits:,} of {len(truth):,} molecules do not fit the picture."
        report(warning("does_not_fit_picture", message, molecules=misfits))
    return outcome.take(scored)


def save_outcome(outcome: Outcome, folder: Path) -> None:
    """Keep an outcome for `attar evaluate`."""
    outcome.truth.save(folder / _TRUTH)
    guesses = [tuple(as_cell([guess]) for guess in ranked) for ranked in outcome.guesses]
    replace(outcome.truth, values=outcome.values, sentences=guesses).save(folder / _PREDICTED)


def saved_outcome(folder: Path) -> Outcome | None:
    """The outcome in a model's folder, if the model was trained with a split."""
    if not (folder / _TRUTH).exists():
        return None
    predicted = Examples.load(folder / _PREDICTED)
    guesses = [[tuple(guess.split(",")) for guess in ranked] for ranked in predicted.sentences]
    return Outcome(Examples.load(folder / _TRUTH), predicted.values, guesses)
