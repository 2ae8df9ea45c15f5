"""Weighing a name, a CAS number and a structure against each other."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache

from attar.domain.material import Material
from attar.materials.cas import NUMBER, read_cas, says_mixture
from attar.materials.chemical_names import is_isomer_named
from attar.materials.label import Label
from attar.materials.names import (
    MISSPELT,
    NEAREST,
    Match,
    chemicals_named,
    close_matches,
    is_carrier,
    is_mixture,
    match_name,
)
from attar.materials.natural_names import plant_words, plants_within
from attar.materials.table import Entry, by_smiles, entries, material_of
from attar.materials.words import ORIGINS, form_of, is_noise, words_of
from attar.support.errors import StructureError

# What the end of a name promises of the structure.
_GROUPS = {
    r"yl \w+ate$": "[#6](=O)O[#6]",
    r"aldehyde$": "[CH]=O",
    r" acid$": "C(=O)[OH]",
    r"nitrile$": "C#N",
}


@dataclass(frozen=True)
class Finding:
    """The material, if one is known; the user's CAS numbers, repaired; every repair and guess."""

    material: Material | None
    cas: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    conflict: str = ""


class _ConflictError(Exception):
    pass


@cache
def _by_cas() -> dict[str, list[Entry]]:
    index = defaultdict(list)
    for entry in entries():
        for number in entry.cas:
            index[number].append(entry)
    return dict(index)


def own_key(name: str) -> str:
    """The key of a material that the table lacks, from its name without strength or size."""
    return "own:" + (" ".join(words_of(name.replace("+", " plus "))) or name)


def molecule_material(smiles: str, name: str) -> Material:
    """The material for a canonical SMILES, with its entry if the table has one."""
    entry = by_smiles().get(smiles)
    return material_of(entry, name) if entry else Material(smiles, name, smiles=smiles)


def _stereo_marks(smiles: str | None) -> int:
    return len(re.findall(r"@+|[/\\]", smiles or ""))


def _same_skeleton(first: str | None, second: str | None) -> bool:
    if not first or not second or first == second:
        return bool(first and second)
    from attar.chemistry.structure import without_stereo

    return without_stereo(first) == without_stereo(second)


def _plants(entry: Entry) -> set[str]:
    return plant_words(words_of(" ".join((entry.name, *entry.synonyms))))


def _agree(named: Entry, numbered: Entry) -> bool:
    if named.kind in ("natural", "base"):
        # One plant's oils and extracts swap numbers freely in the trade.
        return numbered.kind in ("natural", "base") and bool(_plants(named) & _plants(numbered))
    return named is numbered or _same_skeleton(named.smiles, numbered.smiles)


def _numbers(cell: str, named: Entry | None, remarks: list[str]) -> tuple[str, ...]:
    """The cell's numbers. One rebuilt from a date or bare digits needs the name's agreement."""
    read = read_cas(cell)
    fitting = [
        number
        for number in read.possible
        for owner in _by_cas().get(number, ())
        if named and _agree(named, owner)
    ]
    numbers = tuple(fitting[:1]) or read.stated
    written = {match[0] for match in NUMBER.finditer(cell)}
    if repaired := [number for number in numbers if number not in written]:
        remarks.append(f"CAS {cell[:40]!r} repaired to {', '.join(repaired)}")
    elif not numbers and re.search(r"\d", cell):
        remarks.append(f"{cell[:40]!r} is not a valid CAS number, and was not used")
    return numbers


def _without_solvents(numbers: tuple[str, ...], label: Label) -> tuple[str, ...]:
    """A dilution often lists its solvent's number too."""
    solvent = match_name(label.solvent) if label.solvent else None
    rest = tuple(
        number
        for number in numbers
        if not any(
            owner.kind == "solvent" or (solvent and owner is solvent.entry)
            for owner in _by_cas().get(number, ())
        )
    )
    return rest if rest or label.solvent else numbers


def _checked(named: Entry, name: str, numbers: tuple[str, ...], remarks: list[str]) -> Entry:
    """The named entry, or the isomer of it that a number picks."""
    if not numbers or {*numbers} & {*named.cas}:
        return named
    owners = [(number, owner) for number in numbers for owner in _by_cas().get(number, ())]
    words = tuple(word for word in words_of(name) if not is_noise(word))
    for number, owner in owners:
        finer = _stereo_marks(owner.smiles) and not _stereo_marks(named.smiles)
        if (finer and _agree(named, owner)) or (owner.smiles and is_isomer_named(words, owner)):
            remarks.append(f"read as {owner.name}, the isomer that CAS {number} names")
            return owner
        if _agree(named, owner):
            is_real = (named.kind, owner.kind) == ("base", "natural")
            if is_real and form_of(words_of(name)) != "base":
                remarks.append(f"read as {owner.name} (from its CAS number)")
                return owner
            if owner.smiles:
                remarks.append(f"CAS {number} is that of {owner.name}; the name was followed")
            return named
    if owners and named.kind != "base":
        number, owner = owners[0]
        raise _ConflictError(f"the name says {named.name}, but CAS {number} is {owner.name}")
    if named.smiles:
        remarks.append(f"CAS {numbers[0]} is not a number that attar has for {named.name}")
    return named


def _numbered(numbers: tuple[str, ...], name: str) -> Entry | None:
    """The entry that the numbers alone give. Several substances' numbers describe a mixture."""
    groups = [_by_cas()[number] for number in numbers if number in _by_cas()]
    if not groups or not all(_agree(groups[0][0], group[0]) for group in groups[1:]):
        return None
    words = words_of(name)

    def likeness(entry: Entry) -> tuple[int, bool]:
        return len(_plants(entry) & {*words}), form_of(words_of(entry.name)) == form_of(words)

    entry = max(groups[0], key=likeness)
    if form_of(words) == "base" and is_mixture(name):
        return entry if entry.kind == "base" else None
    return None if entry.kind == "chemical" and is_mixture(name) else entry


def _likelier(numbered: Entry, match: Match, label: Label) -> bool:
    """Whether a CAS number's entry fits a name as well as the one that was guessed for it."""
    if match.guess == MISSPELT and numbered.kind == "chemical":
        return bool({numbered.name, *numbered.synonyms} & {*close_matches(label.name)})
    vague = match.guess == NEAREST and not ORIGINS & {*words_of(label.name)}
    return vague and _agree(match.entry, numbered)


def _belies(name: str, entry: Entry) -> bool:
    """Whether a name that the table lacks plainly means something else than this entry."""
    words = words_of(name)
    if entry.kind == "natural":
        return bool((plants := plant_words(words)) and not plants & _plants(entry))
    groups = (group for ending, group in _GROUPS.items() if re.search(ending, " ".join(words)))
    if not entry.smiles or not (group := next(groups, None)):
        return False
    from rdkit import Chem

    return not Chem.MolFromSmiles(entry.smiles).HasSubstructMatch(Chem.MolFromSmarts(group))


def _entry(
    label: Label,
    match: Match | None,
    numbers: tuple[str, ...],
    remarks: list[str],
    *,
    has_structure: bool,
) -> Entry | None:
    if match and match.rival and not _agree(match.entry, match.rival):
        # A number settles which of the two was meant.
        settled = [entry for entry in (match.entry, match.rival) if {*numbers} & {*entry.cas}]
        if len(settled) != 1:
            raise _ConflictError(f"the name says both {match.entry.name} and {match.rival.name}")
        match = Match(settled[0], "its CAS number decides between the two names")
    if match and match.same:
        numbered = _numbered(numbers, label.name)
        if numbered and not {*numbers} & {*match.entry.cas} and _likelier(numbered, match, label):
            match = replace(match, entry=numbered)
        entry = _checked(match.entry, label.name, numbers, remarks)
        if match.guess:
            remarks.append(f"read as {entry.name} ({match.guess})")
        return entry
    numbered = _numbered(numbers, label.name)
    if not numbered or (match and not _agree(match.entry, numbered)):
        return None
    if match and form_of(words_of(numbered.name)) != form_of(words_of(label.name)):
        return None
    if label.name:
        if not has_structure and _belies(label.name, numbered):
            raise _ConflictError(f"its CAS number is {numbered.name}, which the name does not fit")
        remarks.append(f"read as {numbered.name} (from its CAS number)")
    return numbered


def _with_structure(entry: Entry | None, smiles: str, name: str, remarks: list[str]) -> Material:
    own = molecule_material(smiles, name)
    if entry is None or entry.smiles == smiles:
        return own
    if entry.kind in ("natural", "base"):
        remarks.append(f"{entry.name} is a mixture, so the SMILES was not used")
        return material_of(entry, name)
    if entry.smiles and not _same_skeleton(entry.smiles, smiles):
        raise _ConflictError(
            f"{entry.name} is {entry.smiles}, but the SMILES is {own.entry or smiles}"
        )
    if entry.smiles and not _stereo_marks(smiles):
        return material_of(entry, name)
    if _stereo_marks(entry.smiles):
        remarks.append(f"the SMILES is another stereoisomer than {entry.name}; it was followed")
    return own if own.entry else replace(own, kind=entry.kind, cas=entry.cas, entry=entry.name)


def _canonical(structure: str, remarks: list[str]) -> str | None:
    if not structure or structure in by_smiles():
        return structure or None
    from attar.chemistry.structure import canonical

    try:
        return canonical(structure)
    except StructureError as error:
        remarks.append(f"the structure was not used: {error}")
        return None


def _is_loose(match: Match) -> bool:
    return bool(match.guess) or match.entry.kind in ("natural", "base")


def with_standards(material: Material, name: str, remarks: list[str]) -> Material:
    """A material that the table lacks, tied to what its name mentions so that standards apply."""
    words, match = words_of(name), match_name(name)
    plants = [match.entry] if match and match.entry.kind == "natural" else []
    is_accord = form_of(words) == "base" or (
        form_of(words) is None and match is not None and match.entry.kind == "base"
    )
    # In "Basil linalool CO2", the chemical only tells which basil.
    variety = _plants(plants[0]) if plants and not is_accord else set()
    chemicals = [one for one in chemicals_named(name) if not variety >= {*words_of(one.name)}]
    plants = [] if is_accord else plants + plants_within(words)
    if not (held := (*chemicals, *plants)):
        return material
    names = " and ".join(entry.name for entry in (*chemicals, *plants[:1]))
    remarks.append(f"held to the IFRA standards of {names}")
    numbers = (*material.cas, *(number for entry in held for number in entry.cas))
    entry = plants[0].name if plants else None
    return replace(material, entry=entry, cas=tuple(dict.fromkeys(numbers)))


def reconcile(name: str, label: Label, cas: str = "", structure: str = "") -> Finding:
    """The material that a label, a CAS cell and a SMILES or InChI describe, called `name`."""
    remarks: list[str] = []
    match = match_name(label.name)
    if match and match.entry.kind == "natural" and match.guess and says_mixture(cas):
        match = replace(match, same=False)
    stated = _numbers(f"{cas} {label.cas}".strip(), match.entry if match else None, remarks)
    is_solvent = match is not None and match.entry.kind == "solvent"
    numbers = stated if is_solvent else _without_solvents(stated, label)
    smiles = _canonical(structure, remarks)
    if smiles and match and (not match.same or (_is_loose(match) and not numbers)):
        # The user's own structure outranks a guess, or a word like "banana"; but not "rose oil".
        agrees = _same_skeleton(match.entry.smiles, smiles)
        match = match if agrees or is_mixture(label.name) else None
    material = None
    try:
        entry = _entry(label, match, numbers, remarks, has_structure=bool(smiles))
        if smiles and (entry or not match):
            material = _with_structure(entry, smiles, name, remarks)
        elif entry:
            material = material_of(entry, name)
    except _ConflictError as conflict:
        return Finding(None, stated, tuple(remarks), str(conflict))
    if not material and is_carrier(label.name):
        material = Material(own_key(label.name), name, "solvent")
    elif not material and match:
        remarks.append(f"not in the table; taken to smell like {match.entry.name}")
        form = form_of(words_of(label.name))
        material = Material(
            own_key(label.name),
            name,
            "base" if form in ("base", None) else "natural",
            notes=match.entry.notes,
            notes_source="table",
        )
        material = with_standards(material, label.name, remarks)
    if material:
        # A number that the table lacks may still be one that a safety standard names.
        new = [n for n in numbers if n not in material.cas and not (entry and n in _by_cas())]
        material = replace(material, cas=(*material.cas, *new))
    return Finding(material, stated, tuple(remarks))
