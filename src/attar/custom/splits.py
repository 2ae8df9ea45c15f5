"""Holding molecules out. Repeats and stereoisomers of a molecule always stay on one side."""

from collections import Counter, defaultdict
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem
from rdkit.Chem.Scaffolds import MurckoScaffold

from attar.chemistry.structure import read_structure, without_stereo
from attar.custom.examples import Examples
from attar.support.numeric import Indices

Split = Literal["random", "scaffold", "column", "none"]


def scaffold(smiles: str) -> str:
    """The Bemis–Murcko scaffold. A molecule without a ring has none, and stands for itself."""
    plain = without_stereo(smiles)
    return Chem.MolToSmiles(MurckoScaffold.GetScaffoldForMol(read_structure(plain))) or plain


def _groups(examples: Examples, by_scaffold: bool, seed: int) -> list[list[int]]:
    """The rows that must stay together, with the groups shuffled."""
    groups = defaultdict(list)
    for row, smiles in enumerate(examples.smiles):
        groups[(scaffold if by_scaffold else without_stereo)(smiles)].append(row)
    keys = sorted(groups)  # so that the order of a file's rows does not matter
    return [groups[keys[at]] for at in np.random.default_rng(seed).permutation(len(keys))]


def _strata(examples: Examples) -> Indices:
    if examples.task == "classes":
        return np.asarray(examples.values.argmax(axis=1))
    if examples.task == "labels" and len(examples.labels) == 1:
        return examples.values[:, 0].astype(np.int64)
    return np.zeros(len(examples), np.int64)


def deal_folds(examples: Examples, by_scaffold: bool, count: int, seed: int) -> Indices:
    """Each example's fold, of up to `count`: whole groups, with each class spread evenly."""
    strata, folds = _strata(examples), np.zeros(len(examples), np.int64)
    dealt = np.zeros((count, strata.max() + 1), int)
    for rows in sorted(_groups(examples, by_scaffold, seed), key=len, reverse=True):
        folds[rows] = fold = np.lexsort([dealt.sum(axis=1), dealt[:, strata[rows[0]]]])[0]
        np.add.at(dealt[fold], strata[rows], 1)
    return folds


def hold_out(examples: Examples, by_scaffold: bool, share: float, seed: int) -> NDArray[np.bool_]:
    """Which examples to hold out: up to `share` of them, and of each class, in whole groups."""
    strata = _strata(examples)
    sizes = Counter(strata.tolist())
    room = Counter(
        {stratum: min(size - 1, max(1, round(share * size))) for stratum, size in sizes.items()}
    )
    held = np.zeros(len(examples), bool)
    for rows in _groups(examples, by_scaffold, seed):
        if (needed := Counter(strata[rows].tolist())) <= room:
            room -= needed
            held[rows] = True
    return held


def split_title(split: Split, folds: int | None) -> str:
    """How molecules were held out, in a few words."""
    return f"{folds}-fold cross-validation, {split} split" if folds else f"{split} split"
