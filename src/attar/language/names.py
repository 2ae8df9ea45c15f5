"""Giving phrases their identity: the accord, the raw material or the product that they name."""

from functools import lru_cache
from itertools import pairwise, takewhile

from attar.accords.accord import Accord
from attar.accords.library import Library
from attar.domain.descriptors import INDEX
from attar.language.cues import word_set
from attar.language.entries import shipped_lexicon
from attar.language.material_names import (
    as_entry,
    joined_keys,
    looks_chemical,
    material_named,
    number_forms,
    systematic_name,
)
from attar.language.phrases import Phrase
from attar.language.spelling import is_english
from attar.language.tokens import longest_by_first_word
from attar.materials import table
from attar.materials.namesakes import namesakes
from attar.materials.words import FORMS, GRADES, ORIGINS

_LONGEST_NAME = 7  # phrases
# These say how well a smell is done, and nobody misses them.
_PRAISE = word_set(
    """realistic photorealistic lifelike authentic true classic classical traditional original
    modern contemporary basic plain straightforward raw wearable balanced complex unique signature
    perfect gorgeous stunning pleasant everyday quality"""
)
_BREAKS = word_set("filler comma stop colon and or with place")
# Before a plant these pick a variety, and are no smell of their own.
_VARIETIES = ORIGINS | word_set(
    "white black pink red blue yellow purple blood water big may wild amalfi capri damask parma"
)


def accord_named(name: str, library: Library) -> Accord | None:
    """The library's accord for some folded words, in either grammatical number."""
    known = next((form for form in number_forms(name) if form in library.names), None)
    return library.accords[library.names[known]] if known else None


@lru_cache(maxsize=2)
def _longest_names(library: Library) -> dict[str, int]:
    return longest_by_first_word(library.names)


def longest_accord_name(first: Phrase, library: Library) -> int:
    """The most phrases that an accord's name can span from this one, two brackets included."""
    words = _longest_names(library).get(first.key.partition(" ")[0])
    return words + 2 if words else 1


def _merge(run: list[Phrase], accord: Accord | None, material: table.Entry | None) -> Phrase:
    """One phrase for a run that is one name. The lexicon's descriptors win where it has some."""
    key = joined_keys(run)
    smells = [phrase for phrase in run if phrase.kind == "smell"]
    merged = Phrase("smell", key, run[0].start, run[-1].end)
    sure = smells[0] if len(smells) == 1 and not smells[0].entry.doubtful else None
    if len(run) == 1 and smells:
        merged = run[0]
    elif material and material.kind != "natural":
        merged.entry = as_entry(material.notes, "chemicals")
    elif sure and {*sure.entry.main[:1]} & {*(accord.descriptors[:2] if accord else INDEX)}:
        merged.entry = sure.entry
    elif accord:
        everyday = accord.kind != "note" or (len(run) == 1 and is_english(key))
        topic = "places" if accord.kind == "scene" else "accords"
        merged.entry = as_entry(accord.descriptors, topic, everyday)
        if not everyday and (listed := shipped_lexicon().get(accord.subject)):
            merged.entry = listed
    elif material:
        merged.entry = as_entry(material.notes, "materials", len(run) == 1 and is_english(key))
    if any(phrase.source == "spelling" for phrase in run):
        merged.source = "spelling"
    merged.accord, merged.material = accord, material.name if material else None
    return merged


def _is_one_name(run: list[Phrase], accord: Accord) -> bool:
    """False if the words of an accord's name are better kept apart, as in "smoky vetiver"."""
    if len(run) == 1:
        return run[0].kind in ("smell", "word")
    if any(p.kind == "word" for p in run) or all(p.kind != "smell" for p in run):
        return any(p.kind == "word" for p in run) or accord.kind == "family"
    plain = all(p.kind == "smell" or p.key in "()" or p.key in ("of", "the") for p in run)
    return plain and accord.kind == "note" and not run[0].adjective


def _is_inside_a_word(text: str, phrase: Phrase) -> bool:
    """True for the comma of "2,6-nonadienal", and for a word that is part of a product's name."""
    return (
        phrase.key in FORMS
        or phrase.key in GRADES
        or text[phrase.end : phrase.end + 1].strip() != ""
    )


def _longest_name(text: str, phrases: list[Phrase], library: Library) -> tuple[Phrase, int]:
    """The named phrase that begins a list, and how many phrases it takes."""
    first = phrases[0]
    if first.entry.topic == "user" or first.role == "absent" or not first.key[0].isalnum():
        return first, 1
    # A material's name holds no everyday word or pause; an accord's length is known beforehand.
    unbroken = takewhile(lambda p: p.kind not in _BREAKS or _is_inside_a_word(text, p), phrases)
    longest = max(longest_accord_name(first, library), sum(1 for _ in unbroken))
    for size in range(min(longest, len(phrases)), 0, -1):
        run = phrases[:size]
        if size > 1 and any(p.entry.topic == "user" or p.key in ".;\n" for p in run):
            continue
        if not (run[-1].key[0].isalnum() or run[-1].key == ")"):
            continue
        if run[-1].key == ")" and all(p.key != "(" for p in run):
            continue
        accord = accord_named(joined_keys(run), library)
        accord = accord if accord and _is_one_name(run, accord) else None
        if (material := material_named(text, run)) or accord:
            return _merge(run, accord, material), size
    return first, 1


def _resolve_chemicals(text: str, phrases: list[Phrase]) -> None:
    """Ask the whole resolver, which is slow to start, about chemical names still unread."""
    for at, phrase in enumerate(phrases):
        is_class = phrase.entry.topic == "perfumery" and phrase.key.endswith(("ates", "zines"))
        is_chemical = looks_chemical(phrase) or is_class or phrase.entry.topic == "chemicals"
        if phrase.material or not is_chemical:
            continue
        if phrase.kind == "word" and is_english(phrase.key) and not phrase.key.endswith("yl"):
            continue
        from attar.materials.names import match_name

        run = [phrase]
        for after in phrases[at + 1 : at + 4]:
            if after.kind != "word":
                break
            run.append(after)
        for size in range(len(run), 0, -1):
            typed = text[phrase.start : run[size - 1].end]
            match = match_name(typed)
            names = [match.entry.name] if match and match.same else namesakes(typed)
            if names and table.entry(names[0]).kind == "chemical":
                phrases[at : at + size] = [_merge(run[:size], None, table.entry(names[0]))]
                phrases[at].source = "spelling" if match and match.guess else phrases[at].source
                break


def _drop_varieties(phrases: list[Phrase]) -> None:
    """Keep an origin or a colour from being a smell: "Sicilian lemon", "white peach"."""
    for phrase, after in pairwise(phrases):
        thing = after.kind == "smell" and not (after.entry.scene or after.entry.doubtful)
        place = phrase.entry.topic == "regions" and phrase.kind == "smell"
        variety = place or (phrase.key in _VARIETIES and phrase.entry.topic != "user")
        if variety and thing and not after.adjective:
            phrase.kind, phrase.accord, phrase.material = "filler", None, None


def _nearest_accord(phrase: Phrase, library: Library) -> Accord | None:
    """The accord of a descriptor's synonym, or of the thing that a phrase is one sort of."""
    smell = phrase.entry
    if smell.explicit or smell.topic == "foreign":
        return accord_named(smell.main[0], library)
    # "Old library" is a library and "rose absolute" a rose, but "sea holly" need not be a holly.
    words = phrase.key.split()
    parts = [words[at:] for at in range(1, len(words))] + [words[:-1]] * (len(words) > 1)
    for accord in filter(None, (accord_named(" ".join(part), library) for part in parts)):
        alike = accord.descriptors if accord.kind == "scene" else accord.descriptors[:1]
        if accord.kind != "family" and not {*smell.main[: len(alike)]}.isdisjoint(alike):
            return accord
    return None


def identify(text: str, phrases: list[Phrase], library: Library) -> list[Phrase]:
    """The phrases with their accords and materials, where those that make one name are joined."""
    named: list[Phrase] = []
    position = 0
    while position < len(phrases):
        window = phrases[position : position + _LONGEST_NAME]
        systematic = systematic_name(text, phrases, position)
        phrase, size = systematic or _longest_name(text, window, library)
        if phrase.material and named and named[-1].key == "no":
            named[-1].kind = "no"  # not a number's "No", in "no 3-octanol"
        if phrase.kind == "smell" and not (phrase.accord or phrase.entry.topic == "user"):
            phrase.accord = _nearest_accord(phrase, library)
        named.append(phrase)
        position += size
    _resolve_chemicals(text, named)
    _drop_varieties(named)
    for phrase in named:
        if phrase.kind == "word" and phrase.key in _PRAISE:
            phrase.kind = "filler"
    return named
