"""What sets a molecule apart from its stereoisomers."""

from typing import Literal

from rdkit import Chem
from rdkit.Chem import rdFingerprintGenerator, rdqueries

StereoKind = Literal["double bond", "centre"]

_CENTRE = rdqueries.HasChiralTagQueryAtom()
_DOUBLE_BOND = Chem.MolFromSmarts("[!D1]=[!D1]")
_SEEING = rdFingerprintGenerator.GetMorganGenerator(radius=2, includeChirality=True)
_BLIND = rdFingerprintGenerator.GetMorganGenerator(radius=2)


def stereo_kinds(molecule: Chem.Mol) -> tuple[StereoKind, ...]:
    """The kinds of stereochemistry that a structure states: E or Z bonds, and chiral centres."""
    kinds: tuple[StereoKind, ...] = ()
    for ends in molecule.GetSubstructMatches(_DOUBLE_BOND):
        if molecule.GetBondBetweenAtoms(*ends).GetStereo() > Chem.BondStereo.STEREOANY:
            kinds = ("double bond",)
    return (*kinds, "centre") if len(molecule.GetAtomsMatchingQuery(_CENTRE)) else kinds


def environment_keys(molecule: Chem.Mol) -> list[int]:
    """The keys of the molecule's Morgan environments, stereochemistry included, in order."""
    return list(_SEEING.GetSparseCountFingerprint(molecule).GetNonzeroElements())


def stereo_keys(molecule: Chem.Mol) -> set[int]:
    """Those of the `environment_keys` that exist only through stereochemistry."""
    blind = _BLIND.GetSparseCountFingerprint(molecule).GetNonzeroElements()
    return set(environment_keys(molecule)).difference(blind)
