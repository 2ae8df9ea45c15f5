"""Mending typos, without ever changing a word that is English as it stands."""

import re
from bisect import bisect_left
from functools import lru_cache
from pathlib import Path

from attar.language.cues import CUES, FILLERS, word_set
from attar.language.entries import Lexicon
from attar.language.tokens import singulars

_ENGLISH = Path(__file__).parents[1] / "weights" / "language" / "english.txt"
_GRAMMAR = frozenset(" ".join([*CUES, *FILLERS]).split())
_LONGEST_WORD = 32
_JOINERS = word_set("and with no not but just in on of the after old hint")
_ABOUT = word_set("smell scent vibes like day night")
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")
# Typos seldom touch the first letter, unless the wrong one makes the same sound.
_SAME_SOUND = {"s": "sc", "c": "cks", "k": "kc", "f": "fp", "j": "jg", "g": "gj", "z": "zs"}


@lru_cache(maxsize=1)
def _english_words() -> bytes:
    return _ENGLISH.read_bytes()


def _in_word_list(word: bytes) -> bool:
    """Bisect the sorted, space-separated list in place: splitting it would take 10 ms."""
    words = _english_words()

    def word_at(position: int) -> bytes:
        return words[words.rfind(b" ", 0, position) + 1 : words.find(b" ", position)]

    positions = range(1, len(words) - 1)
    return word_at(positions[bisect_left(positions[:-1], word, key=word_at)]) == word


@lru_cache(maxsize=4096)
def is_english(word: str) -> bool:
    """Whether a word is in the word list, in American or British spelling."""
    american = word.replace("our", "or").replace("ise", "ize").replace("isi", "izi")
    return _in_word_list(word.encode()) or _in_word_list(american.encode())


def _without_doubles(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)


def _phonetic_key(word: str) -> str:
    """A spelling under which words that sound alike are equal: insence, incense."""
    word = re.sub("c(?=[eiy])|z", "s", word.replace("ph", "f"))
    return _without_doubles(word.replace("k", "c").replace("y", "i"))


@lru_cache(maxsize=4)
def _words_by_initial(lexicon: Lexicon) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for word in sorted(lexicon.words | _GRAMMAR):
        groups.setdefault(word[0], []).append(word)
    return groups


def _nearest_word(word: str, lexicon: Lexicon) -> str | None:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    groups = _words_by_initial(lexicon)
    known = [w for letter in _SAME_SOUND.get(word[0], word[0]) for w in groups.get(letter, ())]
    choices = []
    reach = max(3, len(word) - len(_without_doubles(word)))
    for other, edits, _ in process.extract(
        word, known, scorer=OSA.distance, score_cutoff=reach, limit=40
    ):
        entry = lexicon.get(other)
        named = bool(entry and entry.explicit)
        # Doubling a letter, or failing to, is the commonest slip and the cheapest.
        cost = min(edits, OSA.distance(_without_doubles(word), _without_doubles(other)) + 0.5)
        if _phonetic_key(word) == _phonetic_key(other):
            cost = min(cost, 0.5)
        size = min(len(word), len(other) + 1)
        if named:
            allowed = 2 if size >= 7 else 1.5 if size >= 6 else 1 if size >= 4 else 0.5
        else:
            allowed = 2 if size >= 8 else 1 if size >= 5 or other in _GRAMMAR else 0.5
        if cost <= allowed:
            moved = sorted(other) != sorted(word)
            choices.append((cost - 0.6 * named, moved, not entry, -len(other), other))
    return min(choices)[-1] if choices else None


@lru_cache(maxsize=4)
def _phrases_without_spaces(lexicon: Lexicon) -> dict[str, list[str]]:
    """The parts that a run of words may hold, by their spelling without spaces."""
    phrases = [key for key, line in lexicon.lines.items() if len(key) > (3 if line[1] else 2)]
    return {phrase.replace(" ", ""): phrase.split() for phrase in (*phrases, *_JOINERS, *_ABOUT)}


def _split_run_together(word: str, lexicon: Lexicon) -> list[str]:
    """The fewest known phrases that make up words run together: "roseandoud"."""
    known = _phrases_without_spaces(lexicon)
    best: dict[int, list[list[str]]] = {0: []}
    for end in range(2, len(word) + 1):
        ways = [
            [*before, known[form]]
            for start, before in best.items()
            for form in (word[start:end], *singulars(word[start:end]))
            if form in known
        ]
        if ways:
            best[end] = min(ways, key=len)
    phrases = best.get(len(word), [])
    if (
        not any(len(" ".join(phrase)) > 3 for phrase in phrases)
        or " ".join(phrases[-1]) in _JOINERS
    ):
        return []
    return [part for phrase in phrases for part in phrase]


def correct_spelling(word: str, lexicon: Lexicon) -> list[str]:
    """The known word or words that a misspelling stands for; empty if it is not one."""
    if not word.isalpha() and sum(map(str.isalpha, word)) > len(word) / 2:
        lettered = word.translate(_DIGITS_AS_LETTERS)
        return [lettered] if lexicon.get(lettered) else []
    if not (word.isascii() and word.isalpha() and 2 < len(word) <= _LONGEST_WORD):
        return []
    if any(form in lexicon.words for form in (word, *singulars(word))) or is_english(word):
        return []
    # A letter held down: "rosessss".
    for held in (re.sub(r"(.)\1{2,}", kept, word) for kept in (r"\1\1", r"\1")):
        if held != word and (held in _GRAMMAR or any(map(lexicon.get, (held, *singulars(held))))):
            return [held]
    for form in (word, *singulars(word)[:1]):
        if nearest := _nearest_word(form, lexicon):
            return [nearest]
    return _split_run_together(word, lexicon)
