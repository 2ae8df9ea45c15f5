"""Finding the rules that cover a structure. Importing this module imports RDKit."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from rdkit import Chem
from rdkit.Chem.rdChemReactions import ChemicalReaction, ReactionFromSmarts
from rdkit.Chem.rdMolDescriptors import CalcExactMolWt

from attar.limits.rules import Rule, Shares
from attar.materials.table import by_smiles

_ATOM = re.compile(r"\[[^\]]+\]|Cl|Br|[A-Za-z]")
# A Schiff base, drawn as the imine or as the enamine, and the aldehyde that it gives back.
_HYDROLYSES = (
    "[CX3;!R:1]=[NX2;!R][#6]>>[C:1]=O",
    "[C:2]=[CH;!R:1][NH;!R]c>>[C:2]-[C:1]=O",
)
_AMINE_SALT = Chem.MolFromSmarts("[NX3].[Cl,Br;H1]")

Isomers = list[tuple[Rule, Chem.Mol | None]]


def _skeleton(molecule: Chem.Mol) -> str:
    """The spelling that all stereoisomers and isotopic forms share."""
    return Chem.MolToSmiles(molecule, isomericSmiles=False)


@cache
def _hydrolyses() -> list[ChemicalReaction]:
    return [ReactionFromSmarts(reaction) for reaction in _HYDROLYSES]


def _bound_aldehydes(molecule: Chem.Mol) -> list[Chem.Mol]:
    """The aldehydes and ketones that a molecule holds as a Schiff base."""
    products = (parts[0] for each in _hydrolyses() for parts in each.RunReactants((molecule,)))
    parsed = (Chem.MolFromSmiles(Chem.MolToSmiles(product)) for product in products)
    return [aldehyde for aldehyde in parsed if aldehyde]


class StructureIndex:
    """Rules indexed by their molecules' skeletons and their SMARTS patterns.

    A rule's structures are parsed only once a molecule of their size is looked up.
    """

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._unparsed: dict[int, list[tuple[Rule, str]]] = defaultdict(list)
        self._by_skeleton: dict[str, Isomers] = defaultdict(list)
        self._classes: list[tuple[Rule, Chem.Mol]] = []
        for rule in rules:
            for smiles in rule.structures:
                self._unparsed[len(_ATOM.findall(smiles))].append((rule, smiles))
            if rule.pattern:
                self._classes.append((rule, Chem.MolFromSmarts(rule.pattern)))
        self._sizes = frozenset(self._unparsed)

    def _isomers(self, part: Chem.Mol) -> Isomers:
        if (size := part.GetNumHeavyAtoms()) not in self._sizes:
            return []
        # Dropped only when whole, so that another thread never sees half of a size.
        for rule, smiles in self._unparsed.get(size, ()):
            molecule = Chem.MolFromSmiles(smiles)
            skeleton = _skeleton(molecule)
            is_isomer = Chem.MolToSmiles(molecule) != skeleton
            self._by_skeleton[skeleton].append((rule, molecule if is_isomer else None))
        self._unparsed.pop(size, None)
        return self._by_skeleton.get(_skeleton(part), [])

    def covering(self, molecule: Chem.Mol) -> list[Rule]:
        """The rules that cover any fragment of a molecule."""
        if molecule.GetNumAtoms() > molecule.GetNumHeavyAtoms() > 0:  # deuterium
            molecule = Chem.RemoveAllHs(molecule)
        is_whole = len(Chem.GetMolFrags(molecule)) == 1
        rules = []
        for part in (molecule,) if is_whole else Chem.GetMolFrags(molecule, asMols=True):
            # As the query, a molecule of unstated geometry matches: it may hold the isomer.
            rules += [
                rule
                for rule, isomer in self._isomers(part)
                if isomer is None or isomer.HasSubstructMatch(part, useChirality=True)
            ]
            size = part.GetNumHeavyAtoms()
            rules += [
                rule
                for rule, pattern in self._classes
                if size <= rule.max_atoms and part.HasSubstructMatch(pattern)
            ]
        if not is_whole and molecule.HasSubstructMatch(_AMINE_SALT):  # a solid, drawn uncharged
            return [rule for rule in rules if not re.search("gas|corrosive", rule.about)]
        return rules

    def shares(self, molecule: Chem.Mol) -> Shares:
        """The fraction of a molecule that each rule covers: all, or a Schiff base's aldehyde."""
        shares: Shares = {}
        for aldehyde in _bound_aldehydes(molecule):
            share = min(CalcExactMolWt(aldehyde) / CalcExactMolWt(molecule), 0.999)
            for rule in set(self.covering(aldehyde)):
                if rule.kind not in ("hazard", "caution"):
                    shares[rule] = min(shares.get(rule, 0.0) + share, 0.999)
        return shares | dict.fromkeys(self.covering(molecule), 1.0)


@cache
def _listed_by_size() -> dict[int, list[str]]:
    listed = defaultdict(list)
    for smiles in by_smiles():
        listed[len(_ATOM.findall(smiles))].append(smiles)
    return listed


@cache
def _listed_skeletons(size: int) -> frozenset[str]:
    return frozenset(_skeleton(Chem.MolFromSmiles(s)) for s in _listed_by_size().get(size, ()))


def is_listed(molecule: Chem.Mol) -> bool:
    """Whether the materials table holds a molecule, or a stereoisomer of it."""
    return _skeleton(molecule) in _listed_skeletons(molecule.GetNumHeavyAtoms())
