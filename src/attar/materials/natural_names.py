"""Finding a natural or a base by the words of its name, in any order."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from attar.materials.table import Entry, entries
from attar.materials.words import (
    FORMS,
    ORIGINS,
    PLANT_PARTS,
    REMEMBERED,
    TREATMENTS,
    Words,
    form_of,
    is_noise,
    words_of,
)

_SAME = {
    "leaves": "leaf", "berries": "berry", "blossom": "flower", "blossoms": "flower",
    "virginian": "virginia", "chinese": "china", "indian": "india", "australian": "australia",
    "spanish": "spain", "moroccan": "morocco", "egyptian": "egypt", "himalayan": "himalaya",
    "haitian": "haiti", "texan": "texas", "bulgarian": "bulgaria", "jasmin": "jasmine",
    "vetivert": "vetiver", "rect": "rectified", "laos": "siam",
    "cedre": "cedarwood", "gaiac": "guaiacwood", "girofle": "clove", "cannelle": "cinnamon",
    "poivre": "pepper", "benjoin": "benzoin", "ciste": "cistus", "romarin": "rosemary",
    "gingembre": "ginger", "muscade": "nutmeg", "virginie": "virginia", "feuille": "leaf",
    "feuilles": "leaf", "ecorce": "bark", "racine": "root", "graine": "seed", "graines": "seed",
}  # fmt: skip
_COMMON = PLANT_PARTS | {"leaf", "flower", "sweet", "white", "black", "red", "green", "blue"}
_LINKS = frozenset(["de", "d", "du", "and", "di", "n", "f"])


class NaturalMatch(NamedTuple):
    """`exact`: the name says no more and no less than the entry's. `same`: it is that product."""

    entry: Entry
    exact: bool
    same: bool


class _Name(NamedTuple):
    words: frozenset[str]
    form: str | None
    entry: Entry
    known_words: frozenset[str]  # of all the entry's names: "Frankincense carterii" mixes two


def _singular(word: str) -> str:
    word = _SAME.get(word, word)
    is_plural = len(word) > 3 and word[-1] == "s" and word[-2] not in "siuao"
    return word[:-1] if is_plural and not _is_detail(word) else word


@lru_cache(REMEMBERED)
def _is_detail(word: str) -> bool:
    return word in ORIGINS or word in TREATMENTS or word in _LINKS or is_noise(word)


@lru_cache(REMEMBERED)
def identifying_words(words: Words) -> Words:
    """The words of a name that could say what it smells of."""
    return tuple(w for w in words if w not in FORMS and not _is_detail(w) and len(w) > 1)


def _plant(words: Words) -> Words:
    return tuple(dict.fromkeys(_singular(word) for word in words if word not in FORMS))


@cache
def _index() -> tuple[dict[str, Entry], dict[str, list[_Name]], dict[str, Words]]:
    """Entries by exact name; names by each identifying word; and words that may be run together."""
    exact: dict[str, Entry] = {}
    by_word: dict[str, list[_Name]] = defaultdict(list)
    compounds: dict[str, Words] = {}
    for entry in entries():
        if entry.kind not in ("natural", "base"):
            continue
        usual = "base" if entry.kind == "base" else form_of(words_of(entry.name))
        names = [words_of(name) for name in (entry.name, *entry.synonyms)]
        known = frozenset(_plant(sum(names, ())))
        for words in names:
            exact.setdefault("".join(words), entry)
            plant = _plant(words)
            form = "base" if entry.kind == "base" else form_of(words) or usual
            for word in identifying_words(plant):
                by_word[word].append(_Name(frozenset(plant), form, entry, known))
            compounds.update({a + b: (a, b) for a, b in pairwise(plant)})
    return exact, dict(by_word), compounds


def exact_natural(words: Words) -> Entry | None:
    """The natural or base with just these words as a name or synonym."""
    return _index()[0].get("".join(words))


def plant_words(words: Words) -> set[str]:
    """Those of the words by which the table names a plant."""
    return {word for word in identifying_words(_plant(words)) if word in _index()[1]} - _COMMON


def _respaced(plant: Words) -> Words:
    """Words joined or parted as the table has them: "cedar wood", "blackpepper"."""
    _, by_word, compounds = _index()
    result: list[str] = []
    for word in plant:
        if result and result[-1] + word in by_word:
            result[-1] += word
        else:
            result.extend((word,) if word in by_word else compounds.get(word, (word,)))
    return tuple(result)


def _candidates(plant: Words, form: str | None, spare: frozenset[str]) -> list[_Name]:
    """The names whose identifying words are the query's, bar a plant part or a spare word."""
    asked = frozenset(identifying_words(plant))
    names = (name for word in identifying_words(plant) for name in _index()[1].get(word, ()))
    found = []
    for name in names:
        theirs = frozenset(identifying_words(tuple(name.words)))
        mine_only = asked - theirs - spare - name.known_words
        theirs_only = theirs - asked
        if (
            (mine_only | theirs_only) <= PLANT_PARTS
            and (asked & theirs) - PLANT_PARTS
            and not (mine_only and theirs & PLANT_PARTS)
            and not (theirs_only and form in (None, "base"))  # "Musk" is not musk seed
            and all(word in plant for word in name.words if word.isdigit())
        ):
            found.append(name)
    return found


def _in_form(entry: Entry, form: str | None) -> Entry | None:
    """The same plant's entry in this form: botanical names are listed under one form only."""
    plant = _plant(words_of(entry.name))
    names = (name for word in identifying_words(plant) for name in _index()[1][word])
    return next((n.entry for n in names if n.words == {*plant} and n.form == form), None)


def _in_grade(name: _Name, asked: frozenset[str]) -> list[_Name]:
    """The same plant's names with a grade that this one leaves out, such as crude or FCF."""
    plant = identifying_words(_plant(words_of(name.entry.name)))
    allowed = {*plant} | {word for word in asked if _is_detail(word)}
    return [
        other
        for other in (_index()[1][plant[0]] if plant else ())
        if other.entry.kind == name.entry.kind == "natural"
        and {*plant} <= other.words <= allowed
        and other.words - {*plant} - ORIGINS - name.known_words
    ]


def plants_within(words: Words) -> list[Entry]:
    """The naturals that an unknown name mentions: "Grandma's oakmoss and rose tincture"."""
    plant = _respaced(_plant(words))
    asked = frozenset(plant)
    mentions = {
        frozenset(identifying_words(tuple(name.words)))
        for word in identifying_words(plant)
        for name in _index()[1].get(word, ())
        if name.entry.kind == "natural"
    }
    mentions = {mention for mention in mentions if mention <= asked and mention - _COMMON}
    details = tuple(word for word in words if word in FORMS or _is_detail(word))
    found = (
        find_natural((*(word for word in plant if word in mention), *details))
        for mention in sorted(mentions, key=lambda m: sorted(map(plant.index, m)), reverse=True)
        if not any(mention < other for other in mentions)
    )
    return [one.entry for one in found if one and one.entry.kind == "natural"]


def find_natural(words: Words) -> NaturalMatch | None:
    """The entry that the words name, or else the same plant's in another form."""
    if entry := exact_natural(words):
        return NaturalMatch(entry, exact=True, same=True)
    form, plant = form_of(words), _plant(words)
    # Initials, and words after "oil", that the table never uses name a cultivar or a seller.
    last = max((at for at, word in enumerate(words) if word in FORMS), default=len(words))
    tail = (*_plant(words[last:]), *(word for word in words[1:] if len(word) == 2))
    spare = frozenset(word for word in tail if word not in _index()[1])
    spare |= {after for word, after in pairwise(words) if word in ("ct", "chemotype")}
    names = _candidates(plant, form, spare) or _candidates(plant := _respaced(plant), form, spare)
    if not names:
        return None
    asked = frozenset(plant)

    def fits(name: _Name) -> bool:
        return name.form == form or (form in (None, "extract") and name.form != "base")

    def distance(name: _Name) -> tuple[bool, bool, int, int, bool, bool]:
        missed, added = len(asked - name.words), len(name.words - asked)
        branded = not name.entry.name.endswith(" base")
        imitation = name.form == "base" and form not in (None, "base")
        return not fits(name), imitation, missed, added, name.form != "oil", branded

    best = min(names, key=distance)
    best = min(_in_grade(best, asked), key=distance, default=best)
    if not fits(best) and form != "base" and (sibling := _in_form(best.entry, form)):
        return NaturalMatch(sibling, exact=False, same=True)
    # Two makers' accords of one name are different products; a trade name is one product.
    generic = best.form == "base" and any(
        FORMS.get(word) == "base" for word in words_of(best.entry.name)
    )
    exact = (
        best.words <= asked and set(identifying_words(plant)) <= best.words and best.form == form
    )
    same = (fits(best) or best.form == "base") and not generic
    return NaturalMatch(best.entry, exact, same and (best.form != "base" or form in (None, "base")))


def correct_spelling(words: Words) -> Words:
    """The words with obvious misspellings of plants and forms put right."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    vocabulary = _vocabulary()

    def right(word: str) -> str:
        if len(word) < 6 or _singular(word) in vocabulary or _is_detail(word):
            return word
        slips = 2 if len(word) > 9 and form_of(words) else 1
        near = process.extractOne(word, _starting(word[0]), scorer=OSA.distance, score_cutoff=slips)
        # Bergamol and vetiverol are molecules, not slips.
        chemical = not form_of(words) and word.endswith(("ol", "al", "one", "ene", "ine"))
        return near[0] if near and not chemical else word

    return tuple(map(right, words))


@lru_cache(64)
def _starting(letter: str) -> list[str]:
    return [word for word in _vocabulary() if word.startswith(letter)]


@cache
def _vocabulary() -> dict[str, None]:
    return dict.fromkeys([*_index()[1], *FORMS, *sorted(ORIGINS)])
