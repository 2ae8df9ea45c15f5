"""The default and the fast model: small networks on cheap features, distilled from the ensemble."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from rdkit import Chem
from safetensors.numpy import load_file

from attar.chemistry.environments import Environments
from attar.chemistry.features import Feed
from attar.chemistry.fingerprints import pair_counts
from attar.chemistry.structure import in_canonical_order
from attar.models.ensemble import shipped_ensemble
from attar.models.familiarity import OdorantClassifier, bulk
from attar.models.predictor import Outputs, Predictor
from attar.models.runtime import Network
from attar.models.stereo import StereoShift
from attar.support.model_folder import SHIPPED, read_description
from attar.support.numeric import Floats, logit, sigmoid

STEREO_FILE = "stereo.safetensors"

# The ensemble's networks seldom differ by more logits than this; the student overshoots near 1.
_MOST_SPREAD = 0.6
_SMALL_ATOMS = 4
_LABELLED = Chem.MolFromSmarts("[!0,#1]")  # isotopes, which the teacher does not see either


class Student(Predictor):
    """A distilled model in a model folder. It doubts the same molecules as its teacher."""

    chunk_rows = 2048

    def __init__(self, folder: Path) -> None:
        description = read_description(folder)
        self.has_uncertainty = description.get("has_uncertainty", False)
        self.stereo_accuracy = description.get("stereo_accuracy")
        self._stereo = None
        if self.stereo_accuracy:
            self._stereo = StereoShift(**load_file(folder / STEREO_FILE))
        self._network = Network(folder / "network.onnx")
        tables = load_file(folder / "tables.safetensors")
        self._vocabulary = tables["vocabulary"].astype(np.int64)
        self._embeddings = tables["embeddings"] * tables["scales"]
        self._familiarity = OdorantClassifier(tables["unlike_weights"], tables["unlike_intercept"])

    def _pooled(self, environments: Environments) -> Floats:
        tokens, weights = environments.tokens(self._vocabulary), environments.weights
        pooled = np.empty((len(environments.sizes), self._embeddings.shape[1]), np.float32)
        spans = pairwise([0, *environments.sizes.cumsum().tolist()])
        for row, (start, end) in zip(pooled, spans, strict=True):
            # Unlike BLAS, einsum always adds in the same order.
            np.einsum("t,tw->w", weights[start:end], self._embeddings[tokens[start:end]], out=row)
        return pooled

    def forward(
        self, environments: Environments, pairs: Floats | None, sizes: Floats
    ) -> list[Floats]:
        """[outputs, hidden states]. The outputs are logits, then any uncertainties' logarithms."""
        feed: Feed = {"pooled": self._pooled(environments), "bulk": sizes}
        return self._network.run(feed if pairs is None else {**feed, "pairs": pairs})

    def run(self, molecules: Sequence[Chem.Mol], with_sentences: bool = False) -> Outputs:
        if not molecules:
            return Outputs.empty(self)
        plain, isomers = list(molecules), list(molecules)
        for row, molecule in enumerate(molecules):
            if molecule.HasSubstructMatch(_LABELLED):
                plain[row] = in_canonical_order(molecule)
                isomers[row] = in_canonical_order(molecule, stereo=True)
        environments, sizes = Environments.of(plain), bulk(plain)
        pairs = pair_counts(plain) if "pairs" in self._network.inputs else None
        outputs, hidden = self.forward(environments, pairs, sizes)
        logits, log_spread = np.hsplit(outputs, [len(self.labels)])
        unlike = environments.folded_dot(self._familiarity.weights)
        values = sigmoid(logits + self._stereo(isomers) if self._stereo else logits)
        spread = None
        if self.has_uncertainty:
            spread = np.minimum(np.exp(log_spread), _MOST_SPREAD * values * (1 - values))
        return Outputs(
            values,
            self._familiarity.doubts_from_parts(molecules, unlike, sizes),
            [None] * len(molecules),
            spread,
            hidden,
        )


class StudentWithTeacher(Student):
    """The default model. It leaves the smallest molecules' probabilities to the shipped ensemble.

    Their environments are in few other molecules, so a student hardly learns them.
    """

    def run(self, molecules: Sequence[Chem.Mol], with_sentences: bool = False) -> Outputs:
        outputs = super().run(molecules)
        rows = [row for row, mol in enumerate(molecules) if mol.GetNumHeavyAtoms() <= _SMALL_ATOMS]
        if rows:
            small = [molecules[row] for row in rows]
            taught = shipped_ensemble().run(small)
            shift = self._stereo(small) if self._stereo else 0
            outputs.values[rows] = sigmoid(logit(taught.values) + shift)
            if outputs.uncertainty is not None:
                outputs.uncertainty[rows] = taught.uncertainty
        return outputs


def load(folder: Path) -> Student:
    """The student in a folder; with its teacher, if it is a default model of the shipped one."""
    description = read_description(folder)
    is_shipped = description["teacher"] == read_description(SHIPPED / "ensemble")["version"]
    is_default = is_shipped and description.get("has_uncertainty")
    return StudentWithTeacher(folder) if is_default else Student(folder)
