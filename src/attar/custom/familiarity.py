"""Whether a molecule is like those that a model learned from.

A molecule is `unfamiliar` if it is a salt or mixture, has a wildcard atom or an element that
training lacked, is over a quarter larger than 99% of the training molecules, or is less similar
to its nearest training molecule than 98% of them are to theirs (a Dice bound kept between 0.3 and
0.6). It still gets numbers.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rdkit import Chem

from attar.custom.similarity import SimilarityIndex

_SAMPLE = 500


def _elements(molecule: Chem.Mol) -> set[int]:
    return {atom.GetAtomicNum() for atom in molecule.GetAtoms()}


@dataclass(frozen=True)
class Familiarity:
    """The bounds within which nearly all of the training molecules lie."""

    least_similarity: float
    most_atoms: int
    elements: Sequence[int]

    @classmethod
    def of(cls, molecules: Sequence[Chem.Mol], index: SimilarityIndex) -> "Familiarity":
        """The bounds of a training set, given its own index."""
        sample = molecules[:: 1 + len(molecules) // _SAMPLE]
        similarity = index(sample)
        to_another = np.where(similarity < 1, similarity, 0).max(axis=1)
        sizes = [molecule.GetNumHeavyAtoms() for molecule in molecules]
        return cls(
            round(float(np.clip(np.quantile(to_another, 0.02), 0.3, 0.6)), 3),
            int(1.25 * np.quantile(sizes, 0.99)) + 2,
            sorted(set().union(*map(_elements, molecules)) - {0}),
        )

    def holds(self, molecule: Chem.Mol, similarity: float) -> bool:
        """Whether a molecule, this similar to its nearest training molecule, is within them."""
        return (
            similarity >= self.least_similarity
            and molecule.GetNumHeavyAtoms() <= self.most_atoms
            and len(Chem.GetMolFrags(molecule)) == 1
            and _elements(molecule).issubset(self.elements)
        )
