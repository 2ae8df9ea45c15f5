"""The hazards of bare molecules, for predictions. Importing this module imports RDKit."""

from functools import cache

from rdkit import Chem

from attar.limits.rules import Kind, built_in_rules
from attar.limits.standing import NAMING_KINDS, hazard_reason
from attar.limits.structures import StructureIndex, is_listed


@cache
def _index(*kinds: Kind) -> StructureIndex:
    return StructureIndex(rule for rule in built_in_rules() if rule.kind in kinds)


def hazard_of(molecule: Chem.Mol) -> str | None:
    """Why a molecule is hazardous, or None. It is quick enough for every row of a screen."""
    rules = _index("hazard").covering(molecule)
    return hazard_reason(rules[0]) if rules else None


def is_known_material(molecule: Chem.Mol) -> bool:
    """Whether the materials table or a fragrance standard names a molecule or an isomer of it."""
    rules = _index(*NAMING_KINDS).covering(molecule)
    return is_listed(molecule) or any(not rule.pattern for rule in rules)
