"""Holding molecules out. Repeats and stereoisomers of a molecule always stay on one side."""

from collections import Counter, defaultdict
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem
from rdkit.Chem.Scaffolds import MurckoScaffold

from attar.chemistry.structure import read_structure, without_stereo
from attar.custom.examples import Examples

Split = Literal["random", "scaffold", "column", "none"]


def scaffold(smiles: str) -> str:
    """The Bemis–Murcko scaffold. A molecule without a ring has none, and stands for itself."""
    plain = without_stereo(smiles)
    return Chem.MolToSmiles(MurckoScaffold.GetScaffoldForMol(read_structure(plain))) or plain


def hold_out(examples: Examples, by_scaffold: bool, share: float, seed: int) -> NDArray[np.bool_]:
    """Which examples to hold out: up to `share` of them, and of each class, in whole groups."""
    groups = defaultdict(list)
    for row, smiles in enumerate(examples.smiles):
        groups[(scaffold if by_scaffold else without_stereo)(smiles)].append(row)
    if examples.task == "classes":
        strata = examples.values.argmax(axis=1)
    elif examples.task == "labels" and len(examples.labels) == 1:
        strata = examples.values[:, 0].astype(int)
    else:
        strata = np.zeros(len(examples), int)
    sizes = Counter(strata.tolist())
    room = Counter(
        {stratum: min(size - 1, max(1, round(share * size))) for stratum, size in sizes.items()}
    )
    held = np.zeros(len(examples), bool)
    keys = sorted(groups)  # so that the order of a file's rows does not matter
    for number in np.random.default_rng(seed).permutation(len(keys)):
        rows = groups[keys[number]]
        if (needed := Counter(strata[rows].tolist())) <= room:
            room -= needed
            held[rows] = True
    return held
