"""The entries that a word in a sentence names: one by its spelling, or every isomer and grade."""

import re
from functools import cache, lru_cache

from attar.materials.table import Entry, entry, table_rows
from attar.materials.words import (
    FORMS,
    ORIGINS,
    PLANT_PARTS,
    REMEMBERED,
    TREATMENTS,
    form_of,
    is_noise,
    words_of,
)

Words = tuple[str, ...]

_PUNCTUATION = b" -,.()[]'+/"
_CHIRALITY = re.compile(r"\[C@@?H?\]")
_CLASS_NAMES = ("ionone", "damascone")  # these name a class in the singular too
_HANDS = frozenset(["d", "l", "r", "s", "dextro", "laevo", "levo"])
# After a plant's name these make it another smell: an orange flower is no orange.
_OTHER_SMELLS = frozenset(["flower", "blossom", "leaf", "mint", "geranium", "moss", "grass"])


def _spelling(text: str) -> str:
    text = text.replace("(+)", "d").replace("(-)", "l")
    return text.encode("ascii", "replace").lower().translate(None, _PUNCTUATION).decode()


@cache
def _spellings() -> list[tuple[str, str]]:
    """Each entry's name, with all its names and CAS numbers spelled without punctuation."""
    rows = table_rows()
    # One pass over the whole text is several times quicker than one for each name.
    lines = "\n".join(f"{name}|{row['synonyms']}|{row['cas']}" for name, row in rows.items())
    return list(zip(rows, _spelling(lines).split("\n"), strict=True))


@cache
def _names_by_spelling() -> dict[str, str]:
    return {word: name for name, line in reversed(_spellings()) for word in line.split("|") if word}


def entry_spelled(text: str) -> Entry | None:
    """The entry with this name, synonym or CAS number, whatever the case and punctuation."""
    name = _names_by_spelling().get(_spelling(text if text.isascii() else "".join(words_of(text))))
    return entry(name) if name else None


def _entries_containing(word: str, *kinds: str) -> list[Entry]:
    found = (entry(name) for name, line in _spellings() if word in line)
    return [candidate for candidate in found if candidate.kind in kinds]


def without_chirality(smiles: str) -> str:
    """A SMILES with its handedness left out. It is no longer sure to be canonical."""
    return _CHIRALITY.sub("C", smiles)


def names_one_hand(name: str) -> bool:
    """True if a name picks one mirror image, as "l-carvone" does."""
    return not _HANDS.isdisjoint(words_of(name))


def _isomers(words: Words) -> list[Entry]:
    """The chemicals whose names differ from the words only by more prefixes, locants or a grade."""
    from attar.materials.chemical_names import key_of

    asked = key_of(words)
    if len(asked.stem) < 4:
        return []

    def is_named(name: str) -> bool:
        key = key_of(tuple(word for word in words_of(name) if word in words or not is_noise(word)))
        narrower = {*asked.prefixes} <= {*key.prefixes} and asked.locants in ((), key.locants)
        return key.stem == asked.stem and narrower

    candidates = _entries_containing(max(words, key=len)[:-1], "chemical", "solvent")
    return [one for one in candidates if any(map(is_named, (one.name, *one.synonyms)))]


def _class_members(plural: str) -> list[Entry]:
    """The chemicals of a class that is named in the plural, such as "salicylates"."""
    ending = plural.removesuffix("s")
    if (ending == plural and plural not in _CLASS_NAMES) or not ending.endswith(
        ("ate", "one", "ine", "ile", "ole", "ol")
    ):
        return []
    return [c for c in _entries_containing(ending, "chemical") if c.name.lower().endswith(ending)]


@lru_cache(REMEMBERED)
def plant_name(name: str) -> Words:
    """The words of a natural's name that say which plant: "Virginia cedarwood oil" gives cedar."""
    words = (re.sub(r"(?<=cedar)wood|(?<=[^sui])s$", "", word) for word in words_of(name))
    dropped = (FORMS, ORIGINS, TREATMENTS, PLANT_PARTS)
    return tuple(w for w in words if not (is_noise(w) or any(w in some for some in dropped)))


def is_kind_of(plant: Words, general: Words) -> bool:
    """True if a plant is the general one or a kind of it: black pepper, jasmine sambac."""
    if not general:
        return False
    begins = plant[: len(general)] == general and _OTHER_SMELLS.isdisjoint(plant[len(general) :])
    return begins or plant[-len(general) :] == general


def _grades(name: str, named: Entry | None) -> list[Entry]:
    """The naturals and bases of a plant, in each form and grade that the name leaves open."""
    words = words_of(name)
    form = form_of(words)
    details = {word for word in words if word in ORIGINS or word in TREATMENTS}
    plants = {plant_name(name)}
    if named and not is_kind_of(plant_name(named.name), plant_name(name)):
        plants.add(plant_name(named.name))  # a synonym: "agarwood" is oud

    def is_named(candidate: Entry, plant: Words) -> bool:
        names = (candidate.name, *candidate.synonyms)
        return (
            (
                is_kind_of(plant_name(candidate.name), plant)
                or plant in map(plant_name, candidate.synonyms)
            )
            # In everyday use "patchouli oil" is any patchouli, but "rose absolute" is not the otto.
            and form in (None, "oil", form_of(words_of(candidate.name)))
            and details <= {word for other in names for word in words_of(other)}
        )

    return [
        candidate
        for plant in sorted(filter(None, plants))
        for candidate in _entries_containing(plant[0], "natural", "base")
        if is_named(candidate, plant)
    ]


@lru_cache(maxsize=1024)
def namesakes(name: str, entry_name: str | None = None) -> tuple[str, ...]:
    """The table's names for everything that a word covers: each isomer, grade, form and origin.

    `entry_name` is the entry that the word resolves to, if that is known. It comes first.

    >>> namesakes("limonene")
    ('Limonene', 'd-Limonene', 'l-Limonene')
    """
    named = entry(entry_name) if entry_name else entry_spelled(name)
    words = words_of(name)
    found = [named] if named else []
    if words and (named is None or named.kind in ("chemical", "solvent")):
        found += _isomers(words) + _class_members(" ".join(words))
    if named and named.smiles and not names_one_hand(name):
        flat = without_chirality(named.smiles)
        rows = table_rows().items()
        found += [entry(n) for n, row in rows if without_chirality(row.get("smiles", "")) == flat]
    if not found or found[0].kind in ("natural", "base"):
        found += _grades(name, named)
    return tuple(dict.fromkeys(one.name for one in found))
