"""Single-molecule models for the official folds, shared by the benchmarks and by calibration."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from attar.datasets import official
from attar.datasets.catalogues import catalogues
from attar.domain.descriptors import DESCRIPTORS
from attar.models.calibration import Calibration
from attar.support.files import cache_dir
from attar.support.numeric import Floats
from attar.training.ensemble import calibrate, run_ensemble, train_ensemble
from attar.training.networks import Branch
from attar.training.targets import Targets, targets

# official: the fold's own 138 labels. extra: all 152, and the other public label sets.
# strict: extra, without the molecules of the same fold's test pairs.
Setting = Literal["official", "extra", "strict"]


def work_dir(*parts: str) -> Path:
    """A folder for checkpoints and per-fold predictions."""
    folder = cache_dir().joinpath("benchmarks", *parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def assert_unseen(trained_on: Collection[str], tested_on: Collection[str]) -> None:
    """Stop if any test molecule is among the training molecules."""
    if leaked := set(trained_on) & set(tested_on):
        raise AssertionError(f"{len(leaked)} test molecules reached training, as {min(leaked)}")


@dataclass(frozen=True)
class FoldModel:
    """An ensemble trained on one fold and calibrated on that fold's validation molecules."""

    networks: list[Branch]
    calibration: Calibration
    trained_on: frozenset[str]
    prevalence: Floats  # of each descriptor in the fold's training molecules

    def predict(self, smiles: list[str]) -> tuple[Floats, Floats]:
        """Calibrated probabilities and hidden states."""
        members, hidden = run_ensemble(self.networks, smiles)
        return self.calibration.probabilities(members), hidden


def _barred(setting: Setting, fold: int) -> set[str]:
    return set(official.pairs("test", fold).smiles) if setting == "strict" else set()


def fold_targets(setting: Setting, fold: int) -> Targets:
    """What the model of one fold learns from."""
    train, valid = official.gslf("train", fold), official.gslf("valid", fold)
    held_out = {*valid.smiles, *official.gslf("test").smiles, *_barred(setting, fold)}
    if setting != "official":
        return targets(train, catalogues(), held_out)
    known = official.gslf_descriptors()
    table = targets(train._replace(labels=train.labels * known), {}, held_out)
    return replace(table, weight=table.weight * known)


@cache
def fold_model(setting: Setting, fold: int) -> FoldModel:
    """Train the model of one fold, or take it up from its checkpoints."""
    train, valid = official.gslf("train", fold), official.gslf("valid", fold)
    table, barred = fold_targets(setting, fold), _barred(setting, fold)
    known = official.gslf_descriptors() | (setting != "official")
    networks = train_ensemble(table, work_dir("singles", setting, f"fold{fold}"))
    rows = [row for row, smiles in enumerate(valid.smiles) if smiles not in barred]
    members, _ = run_ensemble(networks, [valid.smiles[row] for row in rows])
    fitted = calibrate(members[..., known], valid.labels[rows][:, known])
    # A descriptor that was not trained gets a slope and offset of 0: a constant 0.5.
    slope, offset = np.zeros((2, len(DESCRIPTORS)), np.float32)
    slope[known], offset[known] = fitted
    prevalence = np.asarray(train.labels.mean(axis=0) * known)
    return FoldModel(networks, Calibration(slope, offset), frozenset(table.smiles), prevalence)
