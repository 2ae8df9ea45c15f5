"""IFRA's limits for a formula as it is weighed, with the solvents in its bottles."""

from functools import cache

from attar.domain.material import Bottle, Material
from attar.formula.formula import Formula
from attar.limits import Standards, UseLimits


@cache
def _diluent(name: str) -> Material | None:
    from attar.materials.names import match_name
    from attar.materials.table import material_of

    match = match_name(name)
    return material_of(match.entry) if match and match.entry.kind != "solvent" else None


def limited_diluent(bottle: Bottle) -> Material | None:
    """A bottle's solvent, if it is a fragrance material: benzyl benzoate has limits of its own."""
    return _diluent(bottle.solvent) if bottle.solvent and bottle.dilution < 100 else None


def use_limits(formula: Formula, standards: Standards) -> UseLimits:
    """The formula's highest use level in each category, and what could not be checked."""
    parts = [(line.material, line.active_percent / 100) for line in formula.lines]
    for line in formula.lines:
        if diluent := limited_diluent(line.bottle):
            parts.append((diluent, (line.percent - line.active_percent) / 100))
    materials, fractions = zip(*parts, strict=True)
    return standards.use_limits(materials, fractions)
