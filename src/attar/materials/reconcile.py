"""Weighing a name, a CAS number and a structure against each other."""

import re
from dataclasses import dataclass, replace

from attar.domain.material import Material
from attar.domain.remark import Remark, info, warning
from attar.materials.cas import says_mixture
from attar.materials.cas_checks import (
    ConflictError,
    check_against_numbers,
    count_stereo_marks,
    entries_agree,
    entries_by_cas,
    entry_of_numbers,
    plants_of,
    read_as,
    same_skeleton,
    usable_numbers,
    without_solvent_numbers,
)
from attar.materials.label import Label
from attar.materials.names import (
    Guess,
    Match,
    chemicals_named,
    close_matches,
    is_carrier,
    is_mixture,
    match_name,
)
from attar.materials.natural_names import plant_words, plants_within
from attar.materials.table import Entry, by_smiles, material_of
from attar.materials.words import ORIGINS, form_of, words_of
from attar.support.errors import StructureError

_GUESS_REASONS: dict[Guess, str] = {
    "spelling": "a guess at the spelling",
    "nearest": "the nearest entry",
    "part_of_name": "from part of its name",
    "isomer": "the table does not tell its isomers apart",
    "cas": "its CAS number decides between the two names",
}
_FOLD = re.compile(r"\b(\d{1,2}) ?(?:-? ?fold\b|[x×](?!\w))|\b[x×] ?(\d{1,2})\b", re.IGNORECASE)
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

    label: Label
    material: Material | None
    cas: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()
    conflict: str = ""


def own_key(name: str) -> str:
    """The key of a material that the table lacks, from its name without strength or size."""
    return "own:" + (" ".join(words_of(name.replace("+", " plus "))) or name)


def molecule_material(smiles: str, name: str) -> Material:
    """The material for a canonical SMILES, with its entry if the table has one."""
    entry = by_smiles().get(smiles)
    return material_of(entry, name) if entry else Material(smiles, name, smiles=smiles)


def _number_fits_as_well(numbered: Entry, match: Match, label: Label) -> bool:
    """Whether a CAS number's entry fits a name as well as the one that was guessed for it."""
    if match.guess == "spelling" and numbered.kind == "chemical":
        return bool({numbered.name, *numbered.synonyms} & {*close_matches(label.name)})
    vague = match.guess == "nearest" and not ORIGINS & {*words_of(label.name)}
    return vague and entries_agree(match.entry, numbered)


def _name_contradicts_entry(name: str, entry: Entry) -> bool:
    """Whether a name that the table lacks plainly means something else than this entry."""
    words = words_of(name)
    if entry.kind == "natural":
        return bool((plants := plant_words(words)) and not plants & plants_of(entry))
    groups = (group for ending, group in _GROUPS.items() if re.search(ending, " ".join(words)))
    if not entry.smiles or not (group := next(groups, None)):
        return False
    from rdkit import Chem

    return not Chem.MolFromSmiles(entry.smiles).HasSubstructMatch(Chem.MolFromSmarts(group))


def _choose_entry(
    label: Label,
    match: Match | None,
    numbers: tuple[str, ...],
    remarks: list[Remark],
    *,
    has_structure: bool,
) -> Entry | None:
    if match and match.rival and not entries_agree(match.entry, match.rival):
        # A number settles which of the two was meant.
        settled = [entry for entry in (match.entry, match.rival) if {*numbers} & {*entry.cas}]
        if len(settled) != 1:
            raise ConflictError(f"the name says both {match.entry.name} and {match.rival.name}")
        match = Match(settled[0], "cas")
    if match and match.same:
        numbered = entry_of_numbers(numbers, label.name)
        if (
            numbered
            and not {*numbers} & {*match.entry.cas}
            and _number_fits_as_well(numbered, match, label)
        ):
            match = replace(match, entry=numbered)
        entry = check_against_numbers(match.entry, label.name, numbers, remarks)
        if match.guess:
            remarks.append(
                read_as(entry, f"guessed_{match.guess}", f" ({_GUESS_REASONS[match.guess]})")
            )
        return entry
    numbered = entry_of_numbers(numbers, label.name)
    if not numbered or (match and not entries_agree(match.entry, numbered)):
        return None
    if match and form_of(words_of(numbered.name)) != form_of(words_of(label.name)):
        return None
    if label.name:
        if not has_structure and _name_contradicts_entry(label.name, numbered):
            raise ConflictError(f"its CAS number is {numbered.name}, which the name does not fit")
        remarks.append(read_as(numbered, "guessed_cas", " (from its CAS number)"))
    return numbered


def _with_structure(entry: Entry | None, smiles: str, name: str, remarks: list[Remark]) -> Material:
    own = molecule_material(smiles, name)
    if entry is None or entry.smiles == smiles:
        return own
    if entry.kind in ("natural", "base"):
        message = f"{entry.name} is a mixture, so the SMILES was not used"
        remarks.append(warning("structure_ignored", message))
        return material_of(entry, name)
    if entry.smiles and not same_skeleton(entry.smiles, smiles):
        raise ConflictError(
            f"{entry.name} is {entry.smiles}, but the SMILES is {own.entry or smiles}"
        )
    if entry.smiles and not count_stereo_marks(smiles):
        return material_of(entry, name)
    if count_stereo_marks(entry.smiles):
        message = f"the SMILES is another stereoisomer than {entry.name}; it was followed"
        remarks.append(warning("other_stereoisomer", message, entry=entry.name))
    return own if own.entry else replace(own, kind=entry.kind, cas=entry.cas, entry=entry.name)


def _canonical(structure: str, remarks: list[Remark]) -> str | None:
    if not structure or structure in by_smiles():
        return structure or None
    from attar.chemistry.structure import canonical

    try:
        return canonical(structure)
    except StructureError as error:
        remarks.append(warning("structure_ignored", f"the structure was not used: {error}"))
        return None


def _is_loose(match: Match) -> bool:
    return bool(match.guess) or match.entry.kind in ("natural", "base")


def tie_to_standards(material: Material, name: str, remarks: list[Remark]) -> Material:
    """A material that the table lacks, tied to what its name mentions so that standards apply."""
    words, match = words_of(name), match_name(name)
    plants = [match.entry] if match and match.entry.kind == "natural" else []
    is_accord = form_of(words) == "base" or (
        form_of(words) is None and match is not None and match.entry.kind == "base"
    )
    # In "Basil linalool CO2", the chemical only tells which basil.
    variety = plants_of(plants[0]) if plants and not is_accord else set()
    chemicals = [one for one in chemicals_named(name) if not variety >= {*words_of(one.name)}]
    plants = [] if is_accord else plants + plants_within(words)
    if not (held := (*chemicals, *plants)):
        return material
    names = " and ".join(entry.name for entry in (*chemicals, *plants[:1]))
    remarks.append(info("standards_borrowed", f"held to the IFRA standards of {names}"))
    numbers = (*material.cas, *(number for entry in held for number in entry.cas))
    entry = plants[0].name if plants else None
    return replace(material, entry=entry, cas=tuple(dict.fromkeys(numbers)))


def reconcile(name: str, label: Label, cas: str = "", structure: str = "") -> Finding:
    """The material that a label, a CAS cell and a SMILES or InChI describe, called `name`."""
    remarks: list[Remark] = []
    match = match_name(label.name)
    if match and match.entry.kind == "natural" and match.guess and says_mixture(cas):
        match = replace(match, same=False)
    stated = usable_numbers(f"{cas} {label.cas}".strip(), match.entry if match else None, remarks)
    is_solvent = match is not None and match.entry.kind == "solvent"
    numbers = stated if is_solvent else without_solvent_numbers(stated, label)
    smiles = _canonical(structure, remarks)
    if smiles and match and (not match.same or (_is_loose(match) and not numbers)):
        # The user's own structure outranks a guess, or a word like "banana"; but not "rose oil".
        agrees = same_skeleton(match.entry.smiles, smiles)
        match = match if agrees or is_mixture(label.name) else None
    material = None
    try:
        entry = _choose_entry(label, match, numbers, remarks, has_structure=bool(smiles))
        if smiles and (entry or not match):
            material = _with_structure(entry, smiles, name, remarks)
        elif entry:
            material = material_of(entry, name)
    except ConflictError as conflict:
        return Finding(label, None, stated, tuple(remarks), str(conflict))
    if not material and is_carrier(label.name):
        material = Material(own_key(label.name), name, "solvent")
    elif not material and match:
        message = f"not in the table; taken to smell like {match.entry.name}"
        remarks.append(warning("smell_borrowed", message, entry=match.entry.name))
        form = form_of(words_of(label.name))
        material = Material(
            own_key(label.name),
            name,
            "base" if form in ("base", None) else "natural",
            notes=match.entry.notes,
            notes_source="table",
        )
        material = tie_to_standards(material, label.name, remarks)
    if material:
        # A number that the table lacks may still be one that a safety standard names.
        new = [
            n for n in numbers if n not in material.cas and not (entry and n in entries_by_cas())
        ]
        material = replace(material, cas=(*material.cas, *new))
        if (
            material.kind == "natural"
            and not material.is_own
            and (fold := _FOLD.search(label.name))
        ):
            # A concentrated oil is not another bottle of the plain one.
            material = replace(material, key=f"{material.key}:{fold[1] or fold[2]} fold")
    return Finding(label, material, stated, tuple(remarks))
