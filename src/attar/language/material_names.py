"""Finding the raw materials that a text names, by any name that the table or resolver knows."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile

from attar.domain.descriptors import INDEX
from attar.language.entries import Entry
from attar.language.phrases import Phrase
from attar.language.spelling import is_english
from attar.language.tokens import singulars
from attar.materials import table
from attar.materials.namesakes import entry_spelled

# A word with a locant or a bracketed prefix, and perhaps two more.
_SYSTEMATIC = re.compile(r"((?:[A-Za-z]+yl )?\S*[\d)]-\S*[A-Za-z])( [a-z]+)?( [a-z]+)?")
_CHEMICAL_ENDINGS = (
    "ol",
    "al",
    "one",
    "ene",
    "ate",
    "ide",
    "ine",
    "yl",
    "ile",
    "yde",
    "ole",
    "ether",
    "acid",
)


def number_forms(name: str) -> Iterator[str]:
    """A name as typed, then with its last word in the singular and in the plural."""
    head, space, last = name.rpartition(" ")
    return (head + space + form for form in (last, *singulars(last), last + "s"))


def joined_keys(phrases: list[Phrase]) -> str:
    """The words of some phrases, without their brackets."""
    return " ".join(phrase.key for phrase in phrases if phrase.key not in "()")


def looks_chemical(phrase: Phrase) -> bool:
    word = phrase.key.removesuffix("s")
    return phrase.kind == "word" and len(word) > 4 and word.endswith(_CHEMICAL_ENDINGS)


def material_named(text: str, run: list[Phrase]) -> table.Entry | None:
    """The raw material that a run of phrases spells, unless the words mean something else here."""
    typed = text[run[0].start : run[-1].end]
    if any(unicodedata.category(phrase.key[0]) == "So" for phrase in run) and len(run) > 1:
        return None  # an emoji
    if ", " in typed or (run[0].kind not in ("smell", "word") and " " in typed.split("-")[0]):
        return None
    name = joined_keys(run)
    material = next(filter(None, map(entry_spelled, [*number_forms(name)][:-1])), None)
    if not material or (material.kind == "base" and not any(p.kind == "word" for p in run)):
        return None
    if len(run) > 1:
        # "Musk plus vanilla" does not name Musk Plus.
        ordinary = all(p.kind != "word" for p in run) and run[-1].kind not in ("smell", "filler")
        return None if ordinary and not typed.istitle() else material
    if run[0].kind == "word":
        everyday = material.kind != "natural" and not looks_chemical(run[0]) and is_english(name)
        return None if (everyday or len(name) < 4) and not typed.isupper() else material
    # "Pea" is a vegetable before it is phenethyl alcohol, and "alcohol" a smell before a solvent.
    smell = run[0].entry
    is_sure = smell.topic == "chemicals" or (material.kind == "natural" and not smell.doubtful)
    agrees = is_sure or {*smell.main, *smell.background} & {*material.notes}
    return material if run[0].kind == "smell" and agrees and material.kind != "solvent" else None


def as_entry(descriptors: tuple[str, ...], topic: str, doubtful: bool = False) -> Entry:
    known = tuple(name for name in descriptors if name in INDEX) or ("odorless",)
    return Entry(known[:2], known[2:4], doubtful, topic)


def systematic_name(text: str, phrases: list[Phrase], at: int) -> tuple[Phrase, int] | None:
    """A chemical such as "(E)-2-hexenyl acetate" that starts here, and its number of phrases."""
    start = phrases[at].start
    words = _SYSTEMATIC.match(text, start) if text[start - 1 : start] in " \n" else None
    for end in map(words.end, (3, 2, 1)) if words else ():
        if end > 0 and (material := entry_spelled(text[start:end])):
            run = [*takewhile(lambda phrase: phrase.start < end, phrases[at:])]  # noqa: B023
            merged = Phrase("smell", text[start:end].lower(), start, end, material=material.name)
            merged.entry = as_entry(material.notes, "chemicals")
            return merged, len(run)
    return None
