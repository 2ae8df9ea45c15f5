"""Scoring a small table by cross-validation: each molecule by a model that did not learn it."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from attar.chemistry.structure import read_structure
from attar.custom.examples import Examples
from attar.custom.held_out import outcome_of
from attar.custom.metrics import Outcome
from attar.custom.model import CustomModel
from attar.domain.remark import Remark
from attar.support.numeric import Indices
from attar.support.progress import log
from attar.training.custom.building import Mix, Run, build, even_mix, mixing_weights, weighed_mix


def _joined(outcomes: list[Outcome]) -> Outcome:
    truths = [outcome.truth for outcome in outcomes]
    truth = replace(
        truths[0],
        smiles=[smiles for part in truths for smiles in part.smiles],
        values=np.vstack([part.values for part in truths]),
        sentences=[sentence for part in truths for sentence in part.sentences],
    )
    guesses = [ranked for outcome in outcomes for ranked in outcome.guesses]
    return Outcome(truth, np.vstack([outcome.values for outcome in outcomes]), guesses)


def _reweigh(models: list[CustomModel], examples: Examples, folds: Indices, run: Run) -> Mix:
    """Give each fold's model the mix that the other folds favour; return the mix that all do."""
    methods = [member.method for member in models[0].design.members]
    errors = np.zeros((len(methods), *examples.values.shape))
    for fold, model in enumerate(models):
        left_out = examples.take(np.flatnonzero(folds == fold))
        values = model.by_member([read_structure(smiles) for smiles in left_out.smiles])
        errors[:, folds == fold] = np.nan_to_num((values - left_out.values) / examples.scale)
    for fold, model in enumerate(models):
        weights = mixing_weights(errors[:, folds != fold], run.settings.seed).tolist()
        pairs = zip(model.design.members, weights, strict=True)
        model.design = replace(model.design, members=[replace(x, weight=y) for x, y in pairs])
    return weighed_mix(methods, errors, run.settings.seed)


def cross_validate(examples: Examples, folds: Indices, run: Run) -> tuple[Outcome, Mix]:
    """The outcome for every molecule, given each one's fold, and the mix to train on them all."""
    mix, count = even_mix(run.settings.kind, len(examples)), int(folds.max()) + 1
    quiet = replace(run, remarks=[])  # the final training makes the same remarks
    misfits: list[Remark] = []
    with TemporaryDirectory() as scratch:
        models = []
        for fold in range(count):
            log.info(f"Cross-validating: fold {fold + 1} of {count}.")
            (folder := Path(scratch, str(fold))).mkdir()
            training = examples.take(np.flatnonzero(folds != fold))
            models.append(build(training, mix, quiet, folder, trial=True))
        if len(mix) > 1:
            mix = _reweigh(models, examples, folds, run)
        parts = (examples.take(np.flatnonzero(folds == fold)) for fold in range(count))
        outcomes = [outcome_of(x, y, misfits.append) for x, y in zip(models, parts, strict=True)]
    for remark in misfits:
        run.report(remark)
    return _joined(outcomes), mix
