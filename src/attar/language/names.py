"""Giving phrases their identity: the accord, the raw material or the product that they name."""

from collections.abc import Iterator
from itertools import pairwise

from attar.accords.accord import Accord
from attar.accords.library import load_library
from attar.domain.descriptors import INDEX
from attar.language.cues import word_set
from attar.language.entries import Entry, shipped_lexicon
from attar.language.phrases import Phrase
from attar.language.spelling import is_english
from attar.language.tokens import singulars
from attar.materials import table
from attar.materials.namesakes import entry_spelled, namesakes
from attar.materials.words import ORIGINS

_LONGEST_NAME = 7  # phrases
_CHEMICAL_ENDINGS = ("ol", "al", "one", "ene", "ate", "ide", "ine", "yl", "ile", "ether", "acid")
# Before a plant these pick a variety, and are no smell of their own.
_VARIETIES = ORIGINS | word_set(
    "white black pink red blue yellow purple blood water big may wild amalfi capri damask parma"
)


def _number_forms(name: str) -> Iterator[str]:
    """A name as typed, then with its last word in the singular and in the plural."""
    head, space, last = name.rpartition(" ")
    return (head + space + form for form in (last, *singulars(last), last + "s"))


def accord_named(name: str) -> Accord | None:
    """The library's accord for some folded words, in either grammatical number."""
    library = load_library()
    known = next((form for form in _number_forms(name) if form in library.names), None)
    return library.accords[library.names[known]] if known else None


def joined_keys(phrases: list[Phrase]) -> str:
    """The words of some phrases, without their brackets."""
    return " ".join(phrase.key for phrase in phrases if phrase.key not in "()")


def _looks_chemical(phrase: Phrase) -> bool:
    word = phrase.key.removesuffix("s")
    return phrase.kind == "word" and len(word) > 4 and word.endswith(_CHEMICAL_ENDINGS)


def _material_named(text: str, run: list[Phrase]) -> table.Entry | None:
    """The raw material that a run of phrases spells, unless the words mean something else here."""
    typed = text[run[0].start : run[-1].end]
    if ", " in typed or (run[0].kind not in ("smell", "word") and " " in typed.split("-")[0]):
        return None
    name = joined_keys(run)
    material = next(filter(None, map(entry_spelled, [*_number_forms(name)][:-1])), None)
    if not material or (material.kind == "base" and not any(p.kind == "word" for p in run)):
        return None
    if len(run) > 1:
        # "Musk plus vanilla" does not name Musk Plus.
        ordinary = all(p.kind != "word" for p in run) and run[-1].kind not in ("smell", "filler")
        return None if ordinary and not typed.istitle() else material
    if run[0].kind == "word":
        everyday = material.kind != "natural" and not _looks_chemical(run[0]) and is_english(name)
        return None if (everyday or len(name) < 4) and not typed.isupper() else material
    # "Pea" is a vegetable before it is phenethyl alcohol, and "alcohol" a smell before a solvent.
    smell = run[0].entry
    agrees = smell.topic == "chemicals" or {*smell.main, *smell.background} & {*material.notes}
    return material if run[0].kind == "smell" and agrees and material.kind != "solvent" else None


def _as_entry(descriptors: tuple[str, ...], topic: str, doubtful: bool = False) -> Entry:
    known = tuple(name for name in descriptors if name in INDEX) or ("odorless",)
    return Entry(known[:2], known[2:4], doubtful, topic)


def _merge(run: list[Phrase], accord: Accord | None, material: table.Entry | None) -> Phrase:
    """One phrase for a run that is one name. The lexicon's descriptors win where it has some."""
    key = joined_keys(run)
    smells = [phrase for phrase in run if phrase.kind == "smell"]
    merged = Phrase("smell", key, run[0].start, run[-1].end)
    sure = smells[0] if len(smells) == 1 and not smells[0].entry.doubtful else None
    if len(run) == 1 and smells:
        merged = run[0]
    elif material and material.kind != "natural":
        merged.entry = _as_entry(material.notes, "chemicals")
    elif sure and {*sure.entry.main[:1]} & {*(accord.descriptors[:2] if accord else INDEX)}:
        merged.entry = sure.entry
        accord = accord or accord_named(sure.key)
    elif accord:
        everyday = accord.kind != "note" or (len(run) == 1 and is_english(key))
        topic = "places" if accord.kind == "scene" else "accords"
        merged.entry = _as_entry(accord.descriptors, topic, everyday)
        if not everyday and (listed := shipped_lexicon().get(accord.subject)):
            merged.entry = listed
    elif material:
        merged.entry = _as_entry(material.notes, "materials", len(run) == 1 and is_english(key))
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


def _longest_name(text: str, phrases: list[Phrase]) -> tuple[Phrase, int]:
    """The named phrase that begins a list, and how many phrases it takes."""
    first = phrases[0]
    if first.entry.topic == "user" or first.role == "absent" or not first.key[0].isalnum():
        return first, 1
    for size in range(len(phrases), 0, -1):
        run = phrases[:size]
        if size > 1 and any(p.entry.topic == "user" or p.key in ".;\n" for p in run):
            continue
        if run[-1].key == "(" or (run[-1].kind in ("comma", "stop") and run[-1].key != ")"):
            continue
        if run[-1].key == ")" and all(p.key != "(" for p in run):
            continue
        accord = accord_named(joined_keys(run))
        accord = accord if accord and _is_one_name(run, accord) else None
        if (material := _material_named(text, run)) or accord:
            return _merge(run, accord, material), size
    return first, 1


def _resolve_chemicals(text: str, phrases: list[Phrase]) -> None:
    """Ask the whole resolver, which is slow to start, about chemical names still unread."""
    for at, phrase in enumerate(phrases):
        if phrase.material or not (_looks_chemical(phrase) or phrase.entry.topic == "chemicals"):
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


def _nearest_accord(phrase: Phrase) -> Accord | None:
    """The accord of a descriptor's synonym, or of the thing that a phrase is one sort of."""
    smell = phrase.entry
    if smell.explicit or smell.topic == "foreign":
        return accord_named(smell.main[0])
    head = accord_named(phrase.key.rpartition(" ")[2]) if " " in phrase.key else None
    return head if head and head.kind == "note" and head.descriptors[0] == smell.main[0] else None


def identify(text: str, phrases: list[Phrase]) -> list[Phrase]:
    """The phrases with their accords and materials, where those that make one name are joined."""
    named: list[Phrase] = []
    position = 0
    while position < len(phrases):
        phrase, size = _longest_name(text, phrases[position : position + _LONGEST_NAME])
        if phrase.material and named and named[-1].key == "no":
            named[-1].kind = "no"  # not a number's "No", in "no 3-octanol"
        if phrase.kind == "smell" and not (phrase.accord or phrase.entry.topic == "user"):
            phrase.accord = _nearest_accord(phrase)
        named.append(phrase)
        position += size
    _resolve_chemicals(text, named)
    _drop_varieties(named)
    return named
