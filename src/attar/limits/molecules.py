"""The hazards of bare molecules, for predictions. Importing this module imports RDKit."""

from functools import cache

from rdkit import Chem

from attar.limits.rules import built_in_rules
from attar.limits.standing import hazard_reason
from attar.limits.structures import StructureIndex


@cache
def _hazards() -> StructureIndex:
    return StructureIndex(rule for rule in built_in_rules() if rule.kind == "hazard")


def hazard_of(molecule: Chem.Mol) -> str | None:
    """Why a molecule is hazardous, or None. It is quick enough for every row of a screen."""
    rules = _hazards().covering(molecule)
    return hazard_reason(rules[0]) if rules else None
