"""Finding a natural or a base by the words of its name, in any order."""

from collections import defaultdict
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from attar.materials.table import Entry, entries
from attar.materials.words import (
    FORMS,
    ORIGINS,
    PLANT_PARTS,
    TREATMENTS,
    form_of,
    is_noise,
    words_of,
)

Words = tuple[str, ...]

_SAME = {
    "leaves": "leaf", "berries": "berry", "blossom": "flower", "blossoms": "flower",
    "virginian": "virginia", "chinese": "china", "indian": "india", "australian": "australia",
    "spanish": "spain", "moroccan": "morocco", "egyptian": "egypt", "himalayan": "himalaya",
    "haitian": "haiti", "texan": "texas", "bulgarian": "bulgaria", "jasmin": "jasmine",
    "vetivert": "vetiver", "rect": "rectified",
}  # fmt: skip
_LINKS = frozenset(["de", "d", "du", "and", "di", "n", "f"])


class Found(NamedTuple):
    """`exact`: the name says no more and no less than the entry's. `same`: it is that product."""

    entry: Entry
    exact: bool
    same: bool


class _Name(NamedTuple):
    words: frozenset[str]
    form: str | None
    entry: Entry


def _singular(word: str) -> str:
    word = _SAME.get(word, word)
    is_plural = len(word) > 3 and word[-1] == "s" and word[-2] not in "siuao"
    return word[:-1] if is_plural and not _is_detail(word) else word


def _is_detail(word: str) -> bool:
    return word in ORIGINS or word in TREATMENTS or word in _LINKS or is_noise(word)


def telling(words: Words) -> Words:
    """The words of a name that could say what it smells of."""
    return tuple(w for w in words if w not in FORMS and not _is_detail(w) and len(w) > 1)


def _plant(words: Words) -> Words:
    return tuple(dict.fromkeys(_singular(word) for word in words if word not in FORMS))


@cache
def _index() -> tuple[dict[str, Entry], dict[str, list[_Name]], dict[str, Words]]:
    """Entries by exact name; names by each telling word; and words that may be run together."""
    exact: dict[str, Entry] = {}
    by_word: dict[str, list[_Name]] = defaultdict(list)
    compounds: dict[str, Words] = {}
    for entry in entries():
        if entry.kind not in ("natural", "base"):
            continue
        usual = "base" if entry.kind == "base" else form_of(words_of(entry.name))
        for words in map(words_of, (entry.name, *entry.synonyms)):
            exact.setdefault("".join(words), entry)
            plant = _plant(words)
            form = "base" if entry.kind == "base" else form_of(words) or usual
            for word in telling(plant):
                by_word[word].append(_Name(frozenset(plant), form, entry))
            compounds.update({a + b: (a, b) for a, b in pairwise(plant)})
    return exact, dict(by_word), compounds


def exact_natural(words: Words) -> Entry | None:
    """The natural or base with just these words as a name or synonym."""
    return _index()[0].get("".join(words))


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


def _candidates(plant: Words, spare: frozenset[str]) -> list[_Name]:
    """The names whose telling words are the query's, bar a plant part or a spare word."""
    asked = frozenset(telling(plant))
    names = (name for word in telling(plant) for name in _index()[1].get(word, ()))
    found = []
    for name in names:
        theirs = frozenset(telling(tuple(name.words)))
        mine_only, theirs_only = asked - theirs - spare, theirs - asked
        other_part = mine_only and theirs & PLANT_PARTS
        if (mine_only | theirs_only) <= PLANT_PARTS and not other_part:
            found.extend([name] if (asked & theirs) - PLANT_PARTS else [])
    return found


def find_natural(words: Words) -> Found | None:
    """The entry that the words name, or else the same plant's in another form."""
    if entry := exact_natural(words):
        return Found(entry, exact=True, same=True)
    form, plant = form_of(words), _plant(words)
    # Words after "oil" that the table never uses name a cultivar or a seller.
    last = max((at for at, word in enumerate(words) if word in FORMS), default=len(words))
    spare = frozenset(word for word in _plant(words[last:]) if word not in _index()[1])
    names = _candidates(plant, spare) or _candidates(plant := _respaced(plant), spare)
    if not names:
        return None
    asked = frozenset(plant)

    def fits(name: _Name) -> bool:
        return name.form == form or (form in (None, "extract") and name.form != "base")

    def distance(name: _Name) -> tuple[bool, int, int, bool]:
        missed, added = len(asked - name.words), len(name.words - asked)
        return not fits(name), missed, added, name.form != "oil"

    best = min(names, key=distance)
    # Two makers' accords of one name are different products; a trade name is one product.
    generic = best.form == "base" and any(
        FORMS.get(word) == "base" for word in words_of(best.entry.name)
    )
    exact = best.words <= asked and set(telling(plant)) <= best.words and best.form == form
    same = (fits(best) or best.form == "base") and not generic
    return Found(best.entry, exact, same and (best.form != "base" or form in (None, "base")))


def respelt(words: Words) -> Words:
    """The words with obvious misspellings of plants and forms put right."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    vocabulary = _vocabulary()

    def right(word: str) -> str:
        if len(word) < 6 or _singular(word) in vocabulary or _is_detail(word):
            return word
        near = process.extract(word, vocabulary.keys(), scorer=OSA.distance, score_cutoff=1)
        options = [known for known, _, _ in near if known[0] == word[0]]
        # Bergamol and vetiverol are molecules, not slips.
        return options[0] if options and not word.endswith(("ol", "al", "one", "ene")) else word

    return tuple(map(right, words))


@cache
def _vocabulary() -> dict[str, None]:
    return dict.fromkeys([*_index()[1], *FORMS, *sorted(ORIGINS)])
