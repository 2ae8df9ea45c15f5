"""Pairs of stereoisomers that one catalogue describes apart."""

from collections import defaultdict
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from rdkit import Chem

from attar.chemistry.stereo import StereoKind, stereo_kinds
from attar.chemistry.structure import read_structure
from attar.datasets.catalogues import catalogues
from attar.datasets.official import molecule_key
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.support.numeric import Floats


class IsomerPair(NamedTuple):
    """`differences` is 1 for a descriptor that more catalogues give `first`, and -1 for `second`.

    The `kind` is "double bond" if one of those differs, else "centre".
    """

    first: str
    second: str
    kind: StereoKind
    differences: Floats


def _without_centres(smiles: str) -> str:
    molecule = read_structure(smiles)
    for atom in molecule.GetAtoms():
        atom.SetChiralTag(Chem.ChiralType.CHI_UNSPECIFIED)
    return Chem.MolToSmiles(molecule)


def _kind(first: str, second: str) -> StereoKind | None:
    """What sets two isomers apart; None unless both state it."""
    same_bonds = _without_centres(first) == _without_centres(second)
    kind: StereoKind = "centre" if same_bonds else "double bond"
    stated = all(kind in stereo_kinds(read_structure(smiles)) for smiles in (first, second))
    return kind if stated else None


@cache
def isomer_pairs() -> list[IsomerPair]:
    """Every such pair whose descriptors differ. Only a catalogue that holds both has a say."""
    votes: dict[tuple[str, str], Floats] = defaultdict(lambda: np.zeros(len(DESCRIPTORS)))
    for catalogue in catalogues(stereo=True).values():
        families = defaultdict(list)
        for smiles in sorted(catalogue):
            if {"@", "/", "\\"} & {*smiles}:
                families[molecule_key(smiles)].append(smiles)
        for family in families.values():
            for pair in combinations(family, 2):
                for smiles, vote in zip(pair, (1, -1), strict=True):
                    votes[pair][[INDEX[word] for word in catalogue[smiles] & {*INDEX}]] += vote
    return [
        IsomerPair(*pair, kind, np.sign(tally))
        for pair, tally in sorted(votes.items())
        if tally.any() and (kind := _kind(*pair))
    ]
