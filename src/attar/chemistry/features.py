"""The one featuriser that training and prediction share."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem

from attar.chemistry import fingerprints, graphs
from attar.chemistry.structure import read_structure

Feed = dict[str, NDArray[np.generic]]


class Features:
    """The network inputs of some molecules. Each kind is computed once, when first asked for."""

    def __init__(self, molecules: Sequence[Chem.Mol]) -> None:
        self.molecules = molecules

    @classmethod
    def of(cls, smiles: Iterable[str]) -> Self:
        """The features of molecules given as SMILES."""
        return cls([read_structure(text) for text in smiles])

    def __len__(self) -> int:
        return len(self.molecules)

    @cached_property
    def counts(self) -> NDArray[np.float32]:
        """Fingerprint counts: (molecules, COUNT_WIDTH)."""
        return fingerprints.counts(self.molecules)

    @cached_property
    def properties(self) -> NDArray[np.float32]:
        """Descriptors: (molecules, PROPERTY_WIDTH)."""
        return fingerprints.properties(self.molecules)

    @cached_property
    def graphs(self) -> list[graphs.Graph]:
        """One graph for each molecule."""
        return [graphs.graph(molecule) for molecule in self.molecules]

    def feed(self, names: Collection[str], rows: NDArray[np.int64]) -> Feed:
        """The arrays that a network with these input names takes, for some of the molecules."""
        feed = graphs.joined([self.graphs[row] for row in rows]) if "atoms" in names else {}
        return {name: feed[name] if name in feed else getattr(self, name)[rows] for name in names}
