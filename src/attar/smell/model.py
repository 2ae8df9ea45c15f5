"""The choice of models behind every predicted smell, and their cached predictions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.domain.remark import Remark, info
from attar.models.loading import SHIPPED_MODELS, load_model, model_folder, model_version
from attar.models.predictor import Outputs
from attar.support.cache import Cache
from attar.support.errors import AttarError
from attar.support.model_folder import SHIPPED, read_description
from attar.support.numeric import Floats, logit, sigmoid
from attar.support.progress import progress

_BATCH = 512


@dataclass(frozen=True)
class SmellModel:
    """What predicts molecules' profiles, and how they change in a blend.

    `model` is a shipped model's name, or a folder that `attar train` wrote whose labels include
    descriptors. `pair_correction` blends with MixPOM's correction in place of the mixing model; it
    does not help with panel-rated mixtures.
    """

    model: str | Path = "default"
    pair_correction: bool = False

    def __post_init__(self) -> None:
        if self.model == "default":
            return
        if not self.descriptors:
            raise AttarError(
                f"The model {self.model} predicts no probability of a descriptor, so it cannot "
                "describe smells. `attar descriptors` lists the labels that it would need."
            )
        if self.pair_correction:
            raise AttarError("The pair correction goes with the default model only.")

    @cached_property
    def descriptors(self) -> tuple[str, ...]:
        """The descriptors that the model predicts, which for a user's may be only some."""
        description = read_description(model_folder(self.model))
        labels = () if description.get("task") == "numbers" else description.get("labels", ())
        return tuple(label.lower() for label in labels if label.lower() in INDEX)

    @property
    def is_own(self) -> bool:
        """Whether the model is a user's, whose predictions outrank the table's notes."""
        return self.model not in SHIPPED_MODELS

    @cached_property
    def versions(self) -> dict[str, str]:
        """The version of each model in use, to keep beside a prediction."""
        blending = "pairs" if self.pair_correction else "mixing"
        folders = {"odour": model_folder(self.model), blending: SHIPPED / blending}
        return {name: read_description(folder)["version"] for name, folder in folders.items()}

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """What to tell a user about where their own model is used."""
        if not self.is_own:
            return ()
        count = len(self.descriptors)
        message = (
            f"{self.model} predicts {count} of the {len(DESCRIPTORS)} descriptors, for the "
            "molecules that are like those it learned from. The rest is predicted as usual."
        )
        return (info("own_model", message, descriptors=count),)

    def default_rows(self, smiles: Sequence[str]) -> Floats:
        """The default model's profiles, then any pair-corrected ones, then 1 if unfamiliar."""
        kept = Cache(f"default-profiles-{DEFAULT_MODEL.versions['odour']}")
        rows = kept.rows(smiles, len(DESCRIPTORS) + 1, _default_rows)
        alone = paired = rows[:, :-1]
        if self.pair_correction:
            kept = Cache(f"pair-shifts-{self.versions['pairs']}")
            paired = sigmoid(logit(alone) + kept.rows(smiles, len(DESCRIPTORS), _pair_shifts))
        return np.hstack([alone, paired, rows[:, -1:]])

    def chosen_rows(self, smiles: Sequence[str]) -> Floats:
        """The chosen model's profiles: NaN for descriptors and molecules that it does not know."""
        kept = Cache(f"profiles-{model_version(self.model)}")
        return kept.rows(smiles, len(DESCRIPTORS), partial(_chosen_rows, self.model))


DEFAULT_MODEL = SmellModel()


def _run(model: str | Path, smiles: list[str]) -> Iterator[Outputs]:
    from attar.chemistry.structure import read_structure

    for start in progress(range(0, len(smiles), _BATCH), "Predicting"):
        yield load_model(model).run([*map(read_structure, smiles[start : start + _BATCH])])


def _default_rows(smiles: list[str]) -> Floats:
    batches = _run("default", smiles)
    return np.vstack([np.column_stack([x.values, [*map(bool, x.doubts)]]) for x in batches])


def _pair_shifts(smiles: list[str]) -> Floats:
    """The correction in logits. It reads the ensemble, on which it was trained."""
    from attar.models.pairs import shipped_correction

    rows = []
    for outputs in _run("ensemble", smiles):
        assert outputs.embeddings is not None
        paired = shipped_correction().adjusted(outputs.values, outputs.embeddings)
        rows.append(logit(paired) - logit(outputs.values))
    return np.vstack(rows)


def _chosen_rows(model: str | Path, smiles: list[str]) -> Floats:
    batches = list(_run(model, smiles))
    values = np.vstack([outputs.values for outputs in batches])
    values[~np.concatenate([outputs.trusted for outputs in batches])] = np.nan
    rows = np.full((len(smiles), len(DESCRIPTORS)), np.nan)
    for label, column in zip(load_model(model).labels, values.T, strict=True):
        if label.lower() in INDEX:
            rows[:, INDEX[label.lower()]] = column
    return rows
