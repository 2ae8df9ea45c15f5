"""Unfolded Morgan environments: the cheap view of a molecule that the distilled models read."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdFingerprintGenerator

from attar.chemistry.fingerprints import MORGAN_BITS
from attar.support.numeric import Floats, Indices

_MORGAN = rdFingerprintGenerator.GetMorganGenerator(radius=2)


class Environments(NamedTuple):
    """Unfolded Morgan counts, one molecule's after another's, and how many each molecule has."""

    keys: Indices
    counts: Indices
    sizes: Indices

    @classmethod
    def of(cls, molecules: Sequence[Chem.Mol]) -> "Environments":
        """The environments of some molecules, each one's in the order of their keys."""
        return cls._joined(
            [_MORGAN.GetSparseCountFingerprint(mol).GetNonzeroElements() for mol in molecules]
        )

    @classmethod
    def without_each_atom(cls, molecule: Chem.Mol) -> "Environments":
        """For each atom in turn, the molecule's environments less those that hold the atom."""
        origins = rdFingerprintGenerator.AdditionalOutput()
        origins.AllocateBitInfoMap()
        _MORGAN.GetSparseCountFingerprint(molecule, additionalOutput=origins)
        places = origins.GetBitInfoMap()
        return cls._joined(
            [
                {
                    key: sum(bonds_to[centre] > radius for centre, radius in circles)
                    for key, circles in places.items()
                }
                for bonds_to in Chem.GetDistanceMatrix(molecule).tolist()
            ]
        )

    @classmethod
    def _joined(cls, counts: Sequence[Mapping[int, int]]) -> "Environments":
        return cls(
            np.fromiter(chain.from_iterable(counts), np.int64),
            np.fromiter(chain.from_iterable(part.values() for part in counts), np.int64),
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
