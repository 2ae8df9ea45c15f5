"""Finding the rules that cover a structure. Importing this module imports RDKit."""

from collections import defaultdict
from collections.abc import Iterable

from rdkit import Chem

from attar.chemistry.structure import read_structure
from attar.limits.rules import Rule


def _skeleton(molecule: Chem.Mol) -> str:
    """The spelling that all stereoisomers and isotopic forms share."""
    return Chem.MolToSmiles(molecule, isomericSmiles=False)


class StructureIndex:
    """Rules indexed by their molecules' skeletons and their SMARTS patterns."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._by_skeleton: dict[str, list[tuple[Rule, Chem.Mol | None]]] = defaultdict(list)
        self._classes: list[tuple[Rule, Chem.Mol]] = []
        for rule in rules:
            for molecule in map(read_structure, rule.structures):
                skeleton = _skeleton(molecule)
                is_isomer = Chem.MolToSmiles(molecule) != skeleton
                self._by_skeleton[skeleton].append((rule, molecule if is_isomer else None))
            if rule.pattern:
                self._classes.append((rule, Chem.MolFromSmarts(rule.pattern)))

    def covering(self, smiles: str) -> list[Rule]:
        """The rules that cover any part of a SMILES."""
        whole = read_structure(smiles)
        parts = Chem.GetMolFrags(whole, asMols=True) if "." in smiles else (whole,)
        found = [
            rule
            for part in parts
            for rule, isomer in self._by_skeleton.get(_skeleton(part), ())
            # As the query, a molecule of unstated geometry matches: it may hold the isomer.
            if isomer is None or isomer.HasSubstructMatch(part, useChirality=True)
        ]
        return found + [rule for rule, pattern in self._classes if whole.HasSubstructMatch(pattern)]
