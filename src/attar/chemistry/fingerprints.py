"""Fingerprints and descriptors: the fixed-width view of a molecule.

Stereochemistry is left out: few catalogued molecules state it, so it has a model of its own.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem
from rdkit.Chem import rdFingerprintGenerator, rdMolDescriptors

MORGAN_BITS = 2048
PAIR_BITS = 1024
COUNT_WIDTH = MORGAN_BITS + PAIR_BITS

_MORGAN = rdFingerprintGenerator.GetMorganGenerator(radius=2, fpSize=MORGAN_BITS)
_PAIRS = rdFingerprintGenerator.GetAtomPairGenerator(fpSize=PAIR_BITS)

# The cheap part of RDKit's list: the whole of it costs more than the networks do.
_PROPERTIES = rdMolDescriptors.Properties(
    [
        "amw", "NumHBD", "NumHeavyAtoms", "NumHeteroatoms", "FractionCSP3", "NumRings",
        "NumAromaticRings", "NumAliphaticRings", "NumHeterocycles", "NumAromaticHeterocycles",
        "NumSpiroAtoms", "NumBridgeheadAtoms", "labuteASA", "tpsa", "chi0v", "chi1v", "chi0n",
        "chi1n", "hallKierAlpha", "kappa1", "kappa2",
    ]
)  # fmt: skip

# The functional groups and carbon skeletons that odour chemistry turns on.
_GROUPS = tuple(
    Chem.MolFromSmarts(pattern)
    for pattern in (
        "[CH1]=O", "C=C[CH1]=O", "c[CH1]=O", "[#6][CX3](=O)[#6]", "C=CC(=O)[#6]", "O=CC=O",
        "C(=O)[OH]", "[#6]C(=O)O[#6]", "[CH3]C(=O)O", "[CH1](=O)O", "[CH3]OC=O", "[CH3][CH2]OC=O",
        "O=[#6;R][#8;R]", "cC(=O)O", "C=CC(=O)O", "C=CCO", "[CH2][OH]", "[CX4H1][OH]",
        "[CX4H0][OH]", "c[OH]", "cO[CH3]", "[CX4]O[CX4]", "O[CX4]O", "C1OC1", "[SH]", "[#6]S[#6]",
        "SS", "SC=O", "N=C=S", "s", "o", "n", "[nH]", "n1ccncc1", "[NX3;!$(NC=O)]", "NC=O", "C#N",
        "C#C", "[N+](=O)[O-]", "[F,Cl,Br,I]", "C=C", "C=CC=C", "[CH2]=C", "[CH3]C([CH3])=C",
        "[CH3][CH1][CH3]", "[CH3][CX4H0][CH3]", "[CH3][CH2][CH2][CH2][CH2]", "[CH3]",
        "[CH2;!R]", "c[CH2]O", "c[CH2][CH2]O", "cC=C", "[r;!r3;!r4;!r5;!r6;!r7;!r8]", "[R2]",
    )
)  # fmt: skip

# A molecule without one of these parts lacks every group that plainly holds it.
_PARTS = tuple(map(Chem.MolFromSmarts, ("[#7]", "[#8]", "[#16]", "[#6]=[#8]", "[#6]=[#6]")))


def counts(molecules: Sequence[Chem.Mol]) -> NDArray[np.float32]:
    """log(1 + count) of Morgan environments, then of atom pairs: (molecules, COUNT_WIDTH)."""
    table = np.empty((len(molecules), COUNT_WIDTH), np.float32)
    for row, molecule in zip(table, molecules, strict=True):
        row[:MORGAN_BITS] = _MORGAN.GetCountFingerprintAsNumPy(molecule)
        row[MORGAN_BITS:] = _PAIRS.GetCountFingerprintAsNumPy(molecule)
    return np.log1p(table, out=table)


def pair_counts(molecules: Sequence[Chem.Mol]) -> NDArray[np.float32]:
    """The atom pairs' part of `counts`: (molecules, PAIR_BITS)."""
    table = np.array([_PAIRS.GetCountFingerprintAsNumPy(mol) for mol in molecules], np.float32)
    return np.log1p(table, out=table)


def pair_counts_without_each_atom(molecule: Chem.Mol) -> NDArray[np.float32]:
    """`pair_counts`, less the pairs that one atom takes part in: (atoms, PAIR_BITS)."""
    atoms = range(molecule.GetNumAtoms())
    table = [_PAIRS.GetCountFingerprintAsNumPy(molecule, ignoreAtoms=[atom]) for atom in atoms]
    return np.log1p(np.array(table, np.float32))


@cache
def _possible_groups(present: tuple[bool, ...]) -> tuple[int, ...]:
    missing = [part for part, there in zip(_PARTS, present, strict=True) if not there]
    return tuple(
        at for at, group in enumerate(_GROUPS) if not any(map(group.HasSubstructMatch, missing))
    )


def _group_counts(molecule: Chem.Mol) -> list[int]:
    totals, matches = [0] * len(_GROUPS), molecule.GetSubstructMatches
    for at in _possible_groups(tuple(map(molecule.HasSubstructMatch, _PARTS))):
        totals[at] = len(matches(_GROUPS[at]))
    return totals


def _describe(molecule: Chem.Mol) -> list[float]:
    return [
        *_PROPERTIES.ComputeProperties(molecule),
        *rdMolDescriptors.MQNs_(molecule),
        *rdMolDescriptors.PEOE_VSA_(molecule),
        *_group_counts(molecule),
    ]


PROPERTY_WIDTH = len(_describe(Chem.MolFromSmiles("C")))


def properties(molecules: Sequence[Chem.Mol]) -> NDArray[np.float32]:
    """Size, shape, polarity and group counts, on an arcsinh scale: (molecules, PROPERTY_WIDTH)."""
    table = np.array([_describe(molecule) for molecule in molecules]).reshape(-1, PROPERTY_WIDTH)
    return np.arcsinh(np.nan_to_num(table, posinf=0.0, neginf=0.0)).astype(np.float32)
