"""What must not be suggested, and the limits on the rest. `find` and `compose` share both."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from attar.domain.material import Bottle, Material
from attar.domain.product import Product
from attar.formula.use import diluent_of
from attar.limits import Standards
from attar.limits.levels import BARRED
from attar.limits.rules import EU
from attar.limits.standards import Loads
from attar.limits.verdict import bar_reason


class Refusal(NamedTuple):
    """Why a material is not suggested; the `reason` reads on from "it is".

    Unless the refusal `is_final`, a user who asks for the material by name gets it.
    """

    reason: str
    is_final: bool = False


def _own_refusal(
    material: Material, standards: Standards, product: Product | None
) -> Refusal | None:
    shares = standards.coverage.shares(material)
    if not (product or any(rule.can_bar for rule in shares)):
        return None
    standing = standards.standing(material)
    reasons = [
        reason for reason in (standing.prohibition, standing.hazard, standing.eu_ban) if reason
    ]
    bars = [rule for rule in shares if product and not rule.limit_in(product.kind)]
    if product and bars and not reasons:
        edition = EU if bars[0].kind == "eu_limit" else standards.ifra
        reasons = [bar_reason(standing, product, edition, bars[0].name)]
    if reasons:
        # A prohibition says enough; a hazard that is also banned has two reasons.
        reason = reasons[0] if standing.prohibition else ", and ".join(reasons)
        return Refusal(reason, is_final=bool(standing.prohibition or bars))
    if product and standing.is_unknown_in(product.category):
        return Refusal(
            "of unknown composition, so it cannot be kept within limits; ask for it by name, or "
            f"give its supplier's limit in a column 'IFRA cat {product.category}'"
        )
    for rule in () if product else shares:
        barred = " and ".join(name for name, limit in (rule.limits or {}).items() if not limit)
        if barred and rule.kind == "restriction":
            return Refusal(f"prohibited by the {standards.ifra.name} in category {barred}")
    return None


def _diluent_refusal(
    bottle: Bottle, standards: Standards, product: Product | None
) -> Refusal | None:
    diluent = diluent_of(bottle)
    if diluent and (refused := _own_refusal(diluent, standards, product)):
        return refused._replace(reason=f"diluted in {diluent.name}, which is {refused.reason}")
    return None


def refusal(material: Material, standards: Standards, product: Product | None) -> Refusal | None:
    """Why a shelf's material must not be suggested for a product, or for no product in particular.

    It may be prohibited by IFRA, banned in the EU or hazardous, or come in a solvent that is. For a
    product, it may also be barred from that one, or be of unknown composition.
    """
    own = _own_refusal(material, standards, product)
    return own or _diluent_refusal(material.bottles[0], standards, product)


def without_refused_bottles(material: Material, standards: Standards) -> Material:
    """A material without its bottles in a banned or hazardous solvent, if it has any others."""
    if len(material.bottles) < 2:
        return material
    kept = tuple(b for b in material.bottles if not _diluent_refusal(b, standards, None))
    return replace(material, bottles=kept) if 0 < len(kept) < len(material.bottles) else material


def limit_loads(materials: Sequence[Material], standards: Standards, product: Product) -> Loads:
    """The limits on a shelf's materials in a product, and a matrix[limits, materials].

    Active fractions x of the finished product keep every limit when `matrix @ x <= 1`: IFRA's, the
    EU's and the suppliers'. Each column counts the solvent of the material's first bottle too.
    """
    diluents = [diluent_of(material.bottles[0]) for material in materials]
    carriers = list(dict.fromkeys(filter(None, diluents)))
    names, matrix = standards.product_loads([*materials, *carriers], product)
    loads = matrix[:, : len(materials)].copy()
    for column, (material, diluent) in enumerate(zip(materials, diluents, strict=True)):
        if diluent:
            carried = 100 / material.bottles[0].dilution - 1
            loads[:, column] += carried * matrix[:, len(materials) + carriers.index(diluent)]
    return names, loads.clip(max=BARRED)
