"""Which rules cover a material, and how much of it: by number, structure and constituent."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from attar.domain.material import Material
from attar.limits.constituents import Fold, composition, fold_of
from attar.limits.rules import Rule, Shares
from attar.limits.supplier import supplier_limits
from attar.materials.table import DATA as TABLE
from attar.materials.table import entry
from attar.support.cache import Cache

if TYPE_CHECKING:
    from attar.limits.structures import StructureIndex

# The EU bans a substance as an ingredient. A trace in a natural is none; this much of it is.
_BANNED_SHARE = 0.3
_LISTED = "listed"  # among a structure's shares: an isomer of it is in the materials table


@cache
def table_checksum() -> int:
    """What tells one version of the materials table from another, for caches that rest on it."""
    files = (TABLE / name for name in ("chemicals.csv", "naturals.csv"))
    return zlib.crc32(b"".join(file.read_bytes() for file in files))


def _needs_matching(material: Material) -> bool:
    """The rules hold a number for every table entry that they cover, which spares RDKit."""
    if not (material.smiles and material.entry):
        return bool(material.smiles)
    listed = entry(material.entry)
    return not (listed.cas and listed.smiles == material.smiles)


def _through_constituent(rules: Iterable[Rule], share: float) -> list[Rule]:
    """Those of a substance's rules that reach a natural or a Schiff base that holds it."""
    kinds = {rule.kind for rule in rules}
    # What is prohibited as such yet has a limit is allowed, up to it, from natural sources.
    spared = {"hazard", "caution"} | ({"prohibition"} if "restriction" in kinds else set())
    if "eu_limit" in kinds or share < _BANNED_SHARE:
        spared.add("ban")
    return [rule for rule in rules if rule.kind not in spared]


class Coverage:
    """Rules indexed by what they cover. Answers are remembered, and structures' kept on disk."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(rules)
        self._by_cas: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.rules:
            for number in rule.cas:
                self._by_cas[number].append(rule)
        self._by_smiles: dict[str, dict[str, float]] = {}
        self._by_identity: dict[tuple[object, ...], Shares] = {}

    @cached_property
    def _by_key(self) -> dict[str, Rule]:
        return {rule.key: rule for rule in self.rules}

    @cached_property
    def _structures(self) -> "StructureIndex":
        from attar.limits.structures import StructureIndex

        return StructureIndex(self.rules)

    @cached_property
    def _cache(self) -> Cache:
        drawn = [(rule.key, rule.structures, rule.pattern, rule.max_atoms) for rule in self.rules]
        return Cache(f"rules-2-{zlib.crc32(repr(drawn).encode(), table_checksum()):08x}")

    def match_structures(self, materials: Iterable[Material]) -> None:
        """Match many structures at once, which is quicker than leaving each to `shares`."""
        drawn = {m.smiles for m in materials if m.smiles and _needs_matching(m)}
        if not (drawn := {smiles for smiles in drawn if smiles not in self._by_smiles}):
            return
        kept = self._cache.read(list(drawn))
        if new := {smiles: self._matched(smiles) for smiles in drawn - kept.keys()}:
            self._cache.write(new)
        self._by_smiles |= {smiles: json.loads(value) for smiles, value in (kept | new).items()}

    def _matched(self, smiles: str) -> bytes:
        from attar.chemistry.structure import read_structure
        from attar.limits.structures import is_listed

        molecule = read_structure(smiles)
        shares = {rule.key: share for rule, share in self._structures.shares(molecule).items()}
        return json.dumps(shares | ({_LISTED: 1} if is_listed(molecule) else {})).encode()

    def is_listed(self, material: Material) -> bool:
        """Whether a material, or an isomer of its structure, is in the materials table."""
        if material.entry or not material.smiles:
            return bool(material.entry)
        self.match_structures([material])
        return _LISTED in self._by_smiles[material.smiles]

    def shares(self, material: Material) -> Shares:
        """The fraction of a material that each rule covers. A folded oil's can be over 1."""
        fold, limits = fold_of(material), supplier_limits(material)
        identity = (material.entry, material.smiles, material.cas, fold, limits and material.name)
        if (shares := self._by_identity.get((*identity, limits))) is None:
            shares = self._find_shares(material, fold)
            if limits:
                name = f"The supplier's limit for {material.name}"
                shares[Rule(name, "supplier", limits=dict(limits))] = 1.0
            self._by_identity[*identity, limits] = shares
        return shares

    def _find_shares(self, material: Material, fold: Fold) -> Shares:
        shares: Shares = {}
        for number, percent in composition(material.entry, fold).items():
            if rules := self._by_cas.get(number):
                for rule in _through_constituent(rules, percent / 100):
                    shares[rule] = min(1.0, shares.get(rule, 0.0) + percent / 100)
        whole: Shares = {}
        for number in material.cas:
            for rule in self._by_cas.get(number, ()):
                if rule.summed_in and fold.times > 1:  # a phototoxic oil's standard
                    whole |= {rule: fold.times} if fold.has_furocoumarins else {}
                elif material.entry not in rule.exempt:
                    whole[rule] = 1.0
        if material.smiles and _needs_matching(material):
            self.match_structures([material])
            matched = self._by_smiles[material.smiles].items()
            whole = {self._by_key[key]: share for key, share in matched if key != _LISTED} | whole
        return whole | {rule: share for rule, share in shares.items() if rule not in whole}
