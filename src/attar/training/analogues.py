"""Plausible relatives of known odorants, for a teacher to label."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from rdkit import Chem, rdBase
from rdkit.Chem import rdChemReactions

_MOST_ATOMS = 28
_TRIES = 20  # for each analogue wanted
_CROSSED = 0.5
_CUT = Chem.MolFromSmarts("*-!@*")
_FIRST_ATOM = re.compile(r"\*-?(\[[^\]]+\]|Cl|Br|\w)")

# The small changes that set one catalogued odorant apart from the next.
_EDITS = tuple(
    rdChemReactions.ReactionFromSmarts(edit)
    for edit in (
        "[#6;!H0:1]>>[*:1]C", "[*:1]-[CH3]>>[*:1]", "[C:1]-[*:2]>>[*:1]-C-[*:2]",
        "[CH3:1]>>[*:1]C", "[CH3:1]>>[*:1]CC", "[*:1]-[CH2]-[*:2]>>[*:1]-[*:2]",
        "[C:1]=[C:2]>>[*:1]-[*:2]", "[CX4;!H0:1]-[CX4;!H0:2]>>[*:1]=[*:2]",
        "[C:1]=[C:2]-[CX4;!H0:3]>>[*:1]-[*:2]=[*:3]",
        "([*:2]-[CH3].[#6;!H0:1])>>([*:2].[*:1]C)",
        "[CX4;!H0:1]-[OH]>>[*:1]=O", "[#6:2][C;!$(C[O,N,S]):1]=O>>[*:2][*:1]O",
        "[CX4:1][OH]>>[*:1]OC(C)=O", "[*:1]OC(=O)[CH3]>>[*:1]O", "[#6:1][OH]>>[*:1]OC",
        "[#6:1][OH]>>[*:1]S", "[#6:1]-[OX2]-[#6:2]>>[*:1]S[*:2]",
        "[#6:1]-[CH2]-[#6:2]>>[*:1]O[*:2]",
        "[CH1:1]=O>>[*:1](OC)OC", "[CH1:1]=O>>[*:1]#N", "[cH:1]>>[n:1]", "[cH:1]>>[*:1]OC",
    )
)  # fmt: skip

Joint = tuple[tuple[int, int, bool], ...]


def _halves(molecule: Chem.Mol, ends: tuple[int, int]) -> list[str]:
    """The two sides of a bond, each with an open ring closure where the bond was."""
    bond = molecule.GetBondBetweenAtoms(*ends).GetIdx()
    cut = Chem.FragmentOnBonds(molecule, [bond], dummyLabels=[(0, 0)])
    members: list[tuple[int, ...]] = []
    parts = Chem.GetMolFrags(cut, True, False, fragsMolAtomMapping=members)
    # The dummy atoms were added last.
    texts = [Chem.MolToSmiles(half, rootedAtAtom=half.GetNumAtoms() - 1) for half in parts]
    return [
        _FIRST_ATOM.sub(r"\1%99", half, 1) for half in texts[:: 1 if ends[0] in members[0] else -1]
    ]


def _crossings(molecules: Sequence[Chem.Mol], chance: random.Random) -> Iterator[Chem.Mol | None]:
    """One molecule's head on another's tail, cut at like bonds: new esters from two esters."""
    sides: dict[Joint, list[list[str]]] = defaultdict(list)
    for molecule in molecules:
        bonds = molecule.GetSubstructMatches(_CUT, uniquify=False)
        for ends in chance.sample(bonds, min(3, len(bonds))):
            atoms = map(molecule.GetAtomWithIdx, ends)
            joint = tuple((a.GetAtomicNum(), a.GetTotalDegree(), a.IsInRing()) for a in atoms)
            sides[joint].append(_halves(molecule, ends))
    cuts = [(head, alike) for alike in sides.values() for head, _ in alike]
    while True:
        head, alike = chance.choice(cuts)
        yield Chem.MolFromSmiles(f"{head}.{chance.choice(alike)[1]}")


def _edited(molecule: Chem.Mol, chance: random.Random) -> Chem.Mol | None:
    for edit in chance.sample(_EDITS, 4):
        if products := edit.RunReactant(molecule, 0):
            return Chem.MolFromSmiles(Chem.MolToSmiles(chance.choice(products)[0]))
    return None


def analogues(smiles: Sequence[str], count: int, barred: Collection[str] = ()) -> list[str]:
    """Up to `count` new molecules near these, as `molecule_key` spells them; none is `barred`."""
    chance = random.Random(0)
    parents = [Chem.MolFromSmiles(text) for text in smiles if "." not in text and "*" not in text]
    crossings = _crossings(parents, chance)
    taken, made = {*smiles, *barred}, list[str]()
    with rdBase.BlockLogs():
        for _ in range(_TRIES * count):
            if chance.random() < _CROSSED:
                new = next(crossings)
            else:
                new = _edited(chance.choice(parents), chance)
                if new and chance.random() < 0.5:
                    new = _edited(new, chance)
            if new and new.GetNumAtoms() <= _MOST_ATOMS:
                key = Chem.MolToSmiles(new)
                if key not in taken and "." not in key:
                    taken.add(key)
                    made.append(key)
            if len(made) == count:
                break
    return made
