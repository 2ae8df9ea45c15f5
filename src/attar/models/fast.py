"""The fast model: a small network on Morgan environments, distilled from the ensemble."""

from collections.abc import Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdFingerprintGenerator
from safetensors.numpy import load_file

from attar.chemistry.fingerprints import MORGAN_BITS
from attar.chemistry.structure import in_canonical_order
from attar.models.familiarity import OdorantClassifier, bulk
from attar.models.predictor import Outputs, Predictor
from attar.models.runtime import Network
from attar.support.numeric import Floats, Indices, sigmoid

_MORGAN = rdFingerprintGenerator.GetMorganGenerator(radius=2)
_LABELLED = Chem.MolFromSmarts("[!0,#1]")  # isotopes, which the teacher does not see either


class Environments(NamedTuple):
    """Unfolded Morgan counts, one molecule's after another's, and how many each molecule has."""

    keys: Indices
    counts: Indices
    sizes: Indices

    @classmethod
    def of(cls, molecules: Sequence[Chem.Mol]) -> "Environments":
        """The environments of some molecules, each one's in the order of their keys."""
        counts = [_MORGAN.GetSparseCountFingerprint(mol).GetNonzeroElements() for mol in molecules]
        return cls(
            np.fromiter(chain.from_iterable(counts), np.int64),
            np.fromiter(chain.from_iterable(map(dict.values, counts)), np.int64),
            np.fromiter(map(len, counts), np.int64),
        )

    @property
    def weights(self) -> Floats:
        """How much of its embedding each environment adds."""
        return np.sqrt(self.counts, dtype=np.float32)

    def tokens(self, vocabulary: Indices) -> Indices:
        """Each key's place in a sorted vocabulary; the place after its end if it is not there."""
        places = vocabulary.searchsorted(self.keys)
        return np.where(vocabulary.take(places, mode="clip") == self.keys, places, len(vocabulary))

    def folded_dot(self, weights: Floats) -> Floats:
        """The Morgan part of `fingerprints.counts`, times `weights`, without making that table."""
        owners = np.repeat(np.arange(len(self.sizes)), self.sizes)
        cells, which = np.unique(
            owners * MORGAN_BITS + self.keys % MORGAN_BITS, return_inverse=True
        )
        terms = np.log1p(np.bincount(which, self.counts)) * weights[cells % MORGAN_BITS]
        return np.bincount(cells // MORGAN_BITS, terms).astype(np.float64)


class FastModel(Predictor):
    """The fast model in a model folder. It doubts the same molecules as its teacher."""

    chunk_rows = 2048

    def __init__(self, folder: Path) -> None:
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

    def run(self, molecules: Sequence[Chem.Mol], with_sentences: bool = False) -> Outputs:
        if not molecules:
            return Outputs.empty(self)
        plain = [in_canonical_order(m) if m.HasSubstructMatch(_LABELLED) else m for m in molecules]
        environments, sizes = Environments.of(plain), bulk(plain)
        logits, hidden = self._network.run({"pooled": self._pooled(environments), "bulk": sizes})
        unlike = environments.folded_dot(self._familiarity.weights)
        doubts = self._familiarity.doubts_from_parts(molecules, unlike, sizes)
        return Outputs(sigmoid(logits), doubts, [None] * len(molecules), embeddings=hidden)


load = FastModel
