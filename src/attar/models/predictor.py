"""The contract of every model of single molecules: the shipped ones and users' own."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

import numpy as np

from attar.domain.descriptors import DESCRIPTORS
from attar.support.numeric import Floats

if TYPE_CHECKING:
    from rdkit import Chem

# sentences: odour words, several a molecule. labels: yes-or-no columns. classes: one of several.
Task = Literal["sentences", "labels", "classes", "numbers"]
Sentence = tuple[str, ...]


class Outputs(NamedTuple):
    """What a model says of some molecules. Every field has a row for each molecule."""

    values: Floats  # (molecules, labels); NaN where the molecule is refused
    doubts: Sequence[str | None]  # why the molecule is unlike those that the model learned from
    refusals: Sequence[str | None]  # why it has no values
    uncertainty: Floats | None = None  # the standard deviation of each value
    embeddings: Floats | None = None  # the network's last hidden layer
    sentences: Sequence[Sequence[Sentence]] | None = None  # five guesses, the best first

    def __repr__(self) -> str:
        return f"Outputs({len(self.values):,} molecules, {self.values.shape[1]:,} labels)"

    @classmethod
    def empty(cls, model: "Predictor") -> "Outputs":
        """A model's outputs for no molecules."""
        table = np.empty((0, len(model.labels)), np.float32)
        return cls(table, [], [], table if model.has_uncertainty else None)

    @property
    def trusted(self) -> list[bool]:
        """Whether each molecule has values and is familiar."""
        return [not any(reasons) for reasons in zip(self.doubts, self.refusals, strict=True)]

    @property
    def statuses(self) -> list[str]:
        """What users are shown for each molecule: "ok", "unfamiliar", or why it was refused."""
        return [
            refusal or ("unfamiliar" if doubt else "ok")
            for doubt, refusal in zip(self.doubts, self.refusals, strict=True)
        ]


class Predictor(Protocol):
    """A model that `attar.models.loading.load_model` can load."""

    labels: tuple[str, ...] = DESCRIPTORS
    task: Task = "labels"  # all but "numbers" give probabilities
    has_uncertainty: bool = False
    stereo_accuracy: Mapping[str, Any] | None = None  # on left-out isomers, where that is measured
    chunk_rows: int = 512  # about half a second's work

    @property
    def predicts_profiles(self) -> bool:
        """Whether a row of values is a profile: a probability for each of the descriptors."""
        return self.labels == DESCRIPTORS and self.task != "numbers"

    def learned_from(self, molecules: Sequence["Chem.Mol"]) -> list[bool]:
        """Whether each molecule, or a stereoisomer of it, was in the training data."""
        from attar.models.seen import seen_by_shipped_models

        return seen_by_shipped_models(molecules)

    def stereo_caveat(self, molecule: "Chem.Mol") -> str | None:
        """Why the prediction may not tell a molecule from its stereoisomers, if it may not."""
        from attar.models.stereo import stereo_caveat

        return stereo_caveat(molecule, self.stereo_accuracy)

    def run(self, molecules: Sequence["Chem.Mol"], with_sentences: bool = False) -> Outputs:
        """Predict any number of molecules. A row depends on neither spelling nor other rows.

        Only a model whose task is "sentences" gives sentences, and only when asked.
        """
