"""What a row's CAS numbers say of its material, and whether they agree with its name."""

import re
from collections import defaultdict
from functools import cache

from attar.domain.remark import Remark, warning
from attar.materials.cas import NUMBER, read_cas
from attar.materials.chemical_names import is_isomer_named
from attar.materials.label import Label
from attar.materials.names import is_mixture, match_name
from attar.materials.natural_names import plant_words
from attar.materials.table import Entry, entries
from attar.materials.words import form_of, is_noise, words_of


class ConflictError(Exception):
    """A name, a CAS number and a structure that mean different materials."""


@cache
def entries_by_cas() -> dict[str, list[Entry]]:
    """The entries that list each CAS number."""
    index = defaultdict(list)
    for entry in entries():
        for number in entry.cas:
            index[number].append(entry)
    return dict(index)


def read_as(entry: Entry, code: str, reason: str) -> Remark:
    """The remark that a name was taken for this entry."""
    return warning(code, f"read as {entry.name}{reason}", entry=entry.name)


def count_stereo_marks(smiles: str | None) -> int:
    """How many stereocentres and double-bond directions a SMILES draws."""
    return len(re.findall(r"@+|[/\\]", smiles or ""))


def same_skeleton(first: str | None, second: str | None) -> bool:
    """Whether two SMILES are one molecule, but for stereochemistry."""
    if not first or not second or first == second:
        return bool(first and second)
    from attar.chemistry.structure import without_stereo

    return without_stereo(first) == without_stereo(second)


def plants_of(entry: Entry) -> set[str]:
    """The plant words among an entry's names."""
    return plant_words(words_of(" ".join((entry.name, *entry.synonyms))))


def entries_agree(named: Entry, numbered: Entry) -> bool:
    """Whether a name's entry and a number's are isomers, or come from one plant."""
    if named.kind in ("natural", "base"):
        # One plant's oils and extracts swap numbers freely in the trade.
        return numbered.kind in ("natural", "base") and bool(plants_of(named) & plants_of(numbered))
    return named is numbered or same_skeleton(named.smiles, numbered.smiles)


def usable_numbers(cell: str, named: Entry | None, remarks: list[Remark]) -> tuple[str, ...]:
    """The cell's numbers. One rebuilt from a date or bare digits needs the name's agreement."""
    read = read_cas(cell)
    fitting = [
        number
        for number in read.possible
        for owner in entries_by_cas().get(number, ())
        if named and entries_agree(named, owner)
    ]
    numbers = tuple(fitting[:1]) or read.stated
    written = {match[0] for match in NUMBER.finditer(cell)}
    if repaired := [number for number in numbers if number not in written]:
        message = f"CAS {cell[:40]!r} repaired to {', '.join(repaired)}"
        remarks.append(warning("cas_repaired", message, cas=repaired[0]))
    elif not numbers and re.search(r"\d", cell):
        message = f"{cell[:40]!r} is not a valid CAS number, and was not used"
        remarks.append(warning("cas_invalid", message))
    return numbers


def without_solvent_numbers(numbers: tuple[str, ...], label: Label) -> tuple[str, ...]:
    """The numbers without the solvent's, which a dilution often lists too."""
    solvent = match_name(label.solvent) if label.solvent else None
    rest = tuple(
        number
        for number in numbers
        if not any(
            owner.kind == "solvent" or (solvent and owner is solvent.entry)
            for owner in entries_by_cas().get(number, ())
        )
    )
    return rest if rest or label.solvent else numbers


def check_against_numbers(
    named: Entry, name: str, numbers: tuple[str, ...], remarks: list[Remark]
) -> Entry:
    """The named entry, or the isomer of it that a number picks."""
    if not numbers or {*numbers} & {*named.cas}:
        return named
    owners = [(number, owner) for number in numbers for owner in entries_by_cas().get(number, ())]
    words = tuple(word for word in words_of(name) if not is_noise(word))
    for number, owner in owners:
        finer = count_stereo_marks(owner.smiles) and not count_stereo_marks(named.smiles)
        if (finer and entries_agree(named, owner)) or (
            owner.smiles and is_isomer_named(words, owner)
        ):
            remarks.append(read_as(owner, "guessed_cas", f", the isomer that CAS {number} names"))
            return owner
        if entries_agree(named, owner):
            is_real = (named.kind, owner.kind) == ("base", "natural")
            if is_real and form_of(words_of(name)) != "base":
                remarks.append(read_as(owner, "guessed_cas", " (from its CAS number)"))
                return owner
            if owner.smiles:
                message = f"CAS {number} is that of {owner.name}; the name was followed"
                remarks.append(warning("cas_ignored", message, cas=number))
            return named
    if owners and named.kind != "base":
        number, owner = owners[0]
        raise ConflictError(f"the name says {named.name}, but CAS {number} is {owner.name}")
    if named.smiles:
        message = f"CAS {numbers[0]} is not a number that attar has for {named.name}"
        remarks.append(warning("cas_ignored", message, cas=numbers[0]))
    return named


def entry_of_numbers(numbers: tuple[str, ...], name: str) -> Entry | None:
    """The entry that the numbers alone give. Several substances' numbers describe a mixture."""
    groups = [entries_by_cas()[number] for number in numbers if number in entries_by_cas()]
    if not groups or not all(entries_agree(groups[0][0], group[0]) for group in groups[1:]):
        return None
    words = words_of(name)

    def likeness(entry: Entry) -> tuple[int, bool]:
        return len(plants_of(entry) & {*words}), form_of(words_of(entry.name)) == form_of(words)

    # A number alone means the plain material, which the table lists before its grades.
    entry = max(groups[0], key=likeness) if words else groups[0][0]
    if form_of(words) == "base" and is_mixture(name):
        return entry if entry.kind == "base" else None
    return None if entry.kind == "chemical" and is_mixture(name) else entry
