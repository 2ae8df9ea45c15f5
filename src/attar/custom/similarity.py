"""Dice similarity of unfolded Morgan counts (radius 2, with chirality) to a set of molecules."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdFingerprintGenerator

from attar.support.numeric import Floats

_MORGAN = rdFingerprintGenerator.GetMorganGenerator(radius=2, includeChirality=True)


def _occurrences(molecule: Chem.Mol) -> list[tuple[int, int]]:
    # With each repeat of an environment as a key of its own, the sum of the smaller counts that
    # Dice needs is the number of keys in common.
    counts = _MORGAN.GetSparseCountFingerprint(molecule).GetNonzeroElements()
    return [(key, repeat) for key, count in counts.items() for repeat in range(count)]


class SimilarityIndex:
    """An inverted index that gives RDKit's `BulkDiceSimilarity` many times faster."""

    def __init__(self, molecules: Iterable[Chem.Mol]) -> None:
        holders, sizes = defaultdict(list), []
        for row, molecule in enumerate(molecules):
            keys = _occurrences(molecule)
            sizes.append(len(keys))
            for key in keys:
                holders[key].append(row)
        self._holders = {key: np.array(rows) for key, rows in holders.items()}
        self._sizes = np.array(sizes)

    def __call__(self, molecules: Sequence[Chem.Mol]) -> Floats:
        """Similarities from 0 to 1: (molecules, indexed molecules)."""
        table = np.zeros((len(molecules), len(self._sizes)))
        for row, molecule in zip(table, molecules, strict=True):
            keys = _occurrences(molecule)
            if holders := [self._holders[key] for key in keys if key in self._holders]:
                shared = np.bincount(np.concatenate(holders), minlength=len(row))
                row[:] = 2 * shared / (self._sizes + len(keys))
        return table
