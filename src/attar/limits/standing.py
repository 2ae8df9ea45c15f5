"""Where one material stands with the rules, whatever the formula."""

from dataclasses import dataclass
from typing import Literal

from attar.domain.material import Material
from attar.limits.constituents import fold_of, has_constituents
from attar.limits.rules import Edition, Kind, Rule, Shares
from attar.support.schema import Key, Serializable

Status = Literal["prohibited", "restricted", "specification", "no standard", "unknown"]
# A substance that a rule of these kinds names is one that perfumery knows.
NAMING_KINDS: tuple[Kind, ...] = (
    "prohibition",
    "restriction",
    "specification",
    "allergen",
    "caution",
)


@dataclass(frozen=True)
class Standing(Serializable):
    """What the rules say of a material. Each reason reads on from "it is"."""

    name: str
    status: Status
    standards: tuple[str, ...]
    prohibition: str | None
    eu_ban: str | None
    hazard: str | None
    caution: str | None
    is_unknown: bool
    is_unlisted: bool
    supplier_categories: tuple[str, ...]
    assumed_fold: float | None  # of a phototoxic oil whose name does not say how concentrated it is

    json_keys = (
        "name",
        Key("status", about="Under IFRA. Only `unknown`, of its composition, is a doubt."),
        Key("standards", about="The IFRA standards that cover it or its typical constituents."),
        *(Key(reason, optional=True) for reason in ("prohibition", "eu_ban", "hazard", "caution")),
        Key("unlisted", "is_unlisted", "A structure that is no known fragrance material."),
    )

    def is_unknown_in(self, category: str) -> bool:
        """Whether neither its composition nor its supplier's limit in a category is known."""
        return self.is_unknown and category not in self.supplier_categories


def _is_unknown(material: Material) -> bool:
    if material.kind == "natural":
        return material.is_own or not has_constituents(material.entry)
    if material.kind == "chemical":
        return not (material.smiles or material.cas)
    return material.kind == "base"


def _prohibition(material: Material, rule: Rule, share: float, ifra: Edition) -> str:
    reason = f"prohibited by the {ifra.name} (standard: {rule.name})"
    if share < 1:
        return f"{reason} through a constituent"
    if rule.exempt and material.entry is None:
        return (
            f"{reason} as {rule.about}, which has this CAS number; "
            f"if yours is another grade, name it, such as {rule.exempt[0]!r}"
        )
    return f"{reason} as {rule.about}" if rule.about else reason


def _eu_ban(rule: Rule, share: float) -> str:
    where = f"Annex II, entry {rule.entry}" if rule.entry else rule.about or "Annex II"
    reason = f"banned in EU cosmetics ({where})"
    return f"{reason} for the {rule.name} that it holds" if share < 1 else reason


def hazard_reason(rule: Rule) -> str:
    """What a hazard's rule says of what it covers."""
    if rule.pattern:
        return f"hazardous: {rule.name.lower()} are, as a class, {rule.about}"
    return f"hazardous: {rule.about}"


def standing_of(material: Material, shares: Shares, ifra: Edition, is_listed: bool) -> Standing:
    """A material's standing, from the rules that cover it and whether the table has it."""
    first: dict[Kind, Rule] = {}
    for rule in sorted(shares, key=lambda rule: bool(rule.pattern)):
        first.setdefault(rule.kind, rule)
    prohibited, ban, hazard = first.get("prohibition"), first.get("ban"), first.get("hazard")
    supplier, caution = first.get("supplier"), first.get("caution")
    is_unknown, fold = _is_unknown(material), fold_of(material)
    status: Status = "no standard"
    if prohibited or is_unknown:
        status = "prohibited" if prohibited else "unknown"
    elif "restriction" in first or "specification" in first:
        status = "restricted" if "restriction" in first else "specification"
    ifra_kinds = ("prohibition", "restriction", "specification")
    is_named = any(
        rule.kind in NAMING_KINDS and share == 1 and not rule.pattern
        for rule, share in shares.items()
    )
    return Standing(
        material.name,
        status,
        tuple(dict.fromkeys(rule.name for rule in shares if rule.kind in ifra_kinds)),
        _prohibition(material, prohibited, shares[prohibited], ifra) if prohibited else None,
        _eu_ban(ban, shares[ban]) if ban else None,
        hazard_reason(hazard) if hazard else None,
        caution.about if caution else None,
        is_unknown,
        bool(material.smiles) and not (is_listed or is_named),
        tuple(supplier.limits or ()) if supplier else (),
        fold.times if not fold.is_stated and max(shares.values(), default=0) > 1 else None,
    )
