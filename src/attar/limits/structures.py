"""Finding the rules that cover a structure. Importing this module imports RDKit."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from rdkit import Chem
from rdkit.Chem.rdChemReactions import ChemicalReaction, ReactionFromSmarts
from rdkit.Chem.rdMolDescriptors import CalcExactMolWt, CalcMolFormula

from attar.limits.rules import Rule, Shares
from attar.materials.table import by_smiles

_ATOM = re.compile(r"\[[^\]]+\]|Cl|Br|[A-Za-z]")
# A Schiff base, drawn as the imine or as the enamine, and the aldehyde that it gives back.
_HYDROLYSES = (
    "[CX3;!R:1]=[NX2;!R][#6]>>[C:1]=O",
    "[C:2]=[CH;!R:1][NH;!R]c>>[C:2]-[C:1]=O",
)
_NITROGEN = Chem.MolFromSmarts("N")
_AMINE_SALT = Chem.MolFromSmarts("[NX3].[$([Cl,Br;H1]),$([OH][C,S,P]=O)]")
_PLAIN_FORMULA = re.compile(r"[CHO\d]+")
_NEEDS = re.compile("N|P|S|Cl|Br")  # a pattern with one of these needs more than C, H and O

Isomers = list[tuple[Rule, Chem.Mol | None]]


def _skeleton(molecule: Chem.Mol) -> str:
    """The spelling that all stereoisomers and isotopic forms share."""
    return Chem.MolToSmiles(molecule, isomericSmiles=False)


@cache
def _hydrolyses() -> list[ChemicalReaction]:
    return [ReactionFromSmarts(reaction) for reaction in _HYDROLYSES]


def _bound_aldehydes(molecule: Chem.Mol) -> list[Chem.Mol]:
    """The aldehydes and ketones that a molecule holds as a Schiff base."""
    if not molecule.HasSubstructMatch(_NITROGEN):
        return []
    products = (parts[0] for each in _hydrolyses() for parts in each.RunReactants((molecule,)))
    parsed = (Chem.MolFromSmiles(Chem.MolToSmiles(product)) for product in products)
    return [aldehyde for aldehyde in parsed if aldehyde]


class StructureIndex:
    """Rules indexed by their molecules' skeletons and their SMARTS patterns.

    A rule's structures are parsed only once a molecule of their size is looked up, and a molecule's
    formula spares most of the matching.
    """

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._by_size: dict[int, list[tuple[Rule, str]]] = defaultdict(list)
        self._parsed: dict[int, dict[str, dict[str, Isomers]]] = {}
        self._classes: list[tuple[Rule, Chem.Mol]] = []
        for rule in rules:
            for smiles in rule.structures:
                self._by_size[len(_ATOM.findall(smiles))].append((rule, smiles))
            if rule.pattern:
                self._classes.append((rule, Chem.MolFromSmarts(rule.pattern)))
        self._plain_classes = [pair for pair in self._classes if not _NEEDS.search(pair[0].pattern)]

    def _by_formula(self, size: int) -> dict[str, dict[str, Isomers]]:
        """The rules on molecules of this many heavy atoms, by formula and then by skeleton."""
        if size not in self._parsed:
            parsed: dict[str, dict[str, Isomers]] = defaultdict(lambda: defaultdict(list))
            for rule, smiles in self._by_size.get(size, ()):
                molecule = Chem.MolFromSmiles(smiles)
                skeleton = _skeleton(molecule)
                isomer = molecule if Chem.MolToSmiles(molecule) != skeleton else None
                parsed[CalcMolFormula(molecule)][skeleton].append((rule, isomer))
            self._parsed[size] = parsed
        return self._parsed[size]

    def _covering_part(self, part: Chem.Mol) -> list[Rule]:
        size, formula = part.GetNumHeavyAtoms(), CalcMolFormula(part)
        skeletons = self._by_formula(size).get(formula)
        isomers = skeletons.get(_skeleton(part), ()) if skeletons else ()
        classes = self._plain_classes if _PLAIN_FORMULA.fullmatch(formula) else self._classes
        # As the query, a molecule of unstated geometry matches: it may hold the isomer.
        return [
            rule
            for rule, isomer in isomers
            if isomer is None or isomer.HasSubstructMatch(part, useChirality=True)
        ] + [
            rule
            for rule, pattern in classes
            if size <= rule.max_atoms and part.HasSubstructMatch(pattern)
        ]

    def covering(self, molecule: Chem.Mol) -> list[Rule]:
        """The rules that cover any fragment of a molecule."""
        if molecule.GetNumAtoms() > molecule.GetNumHeavyAtoms() > 0:  # deuterium
            molecule = Chem.RemoveAllHs(molecule)
        if len(Chem.GetMolFrags(molecule)) == 1:
            return self._covering_part(molecule)
        parts = Chem.GetMolFrags(molecule, asMols=True)
        rules = [rule for part in parts for rule in self._covering_part(part)]
        if molecule.HasSubstructMatch(_AMINE_SALT):  # a solid, drawn uncharged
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
def _listed_skeletons(size: int) -> dict[str, set[str]]:
    """By formula, which is quicker to compute than a skeleton."""
    skeletons = defaultdict(set)
    for molecule in map(Chem.MolFromSmiles, _listed_by_size().get(size, ())):
        skeletons[CalcMolFormula(molecule)].add(_skeleton(molecule))
    return skeletons


def is_listed(molecule: Chem.Mol) -> bool:
    """Whether the materials table holds a molecule, or a stereoisomer of it."""
    isomers = _listed_skeletons(molecule.GetNumHeavyAtoms()).get(CalcMolFormula(molecule))
    return isomers is not None and _skeleton(molecule) in isomers
