"""Grouping tokens into phrases (smells, cues and other words), longest match first."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

from attar.accords.accord import Accord
from attar.domain.brief import Role
from attar.domain.product import Product
from attar.domain.target import Stage
from attar.language.cues import ARTICLES, CUES, DEGREES, FILLERS, SMELL_WORDS, word_set
from attar.language.entries import Entry, Lexicon
from attar.language.tokens import Token, longest_by_first_word, singulars, stems
from attar.materials import table

_LIKENESS = ("ness", "ish", "like", "esque", "ey", "y", "iest", "ier")
_INFLECTIONS = ("ed", "ing", "er", "est", "ly")
_NOT_DERIVED = word_set(
    "apply corny dolly exhausted exhausting flourish irony pining pissed pussy shitty stepped "
    "stepping swedish tired tiring"
)
_GRADING = ("non", "faintly", "slightly", "subtly", "lightly", "mildly", "barely", "vaguely")
_LONGEST_CUE = longest_by_first_word(CUES)
_ALSO_ENGLISH = ("sin", "met", "med")  # as well as cues in another language
_ADJECTIVE_ENDINGS = ("y", "ic", "ous", "al", "ish", "ed", "ing", "er")
_ADJECTIVES = word_set(
    "sweet sour tart bitter green brown fresh clean warm cool cold dry sharp ripe burnt pungent "
    "acrid marine wooden"
)
_NOUNS = word_set(
    "honey berry cherry strawberry raspberry celery lily hay brandy dairy greenery metal petal "
    "santal aniseed amber butter cucumber flower lavender leather powder vetiver ester "
    "ether seaweed linseed pudding icing frosting dumpling herring spring morning evening"
)


@dataclass(slots=True)
class Phrase:
    """A run of words. `kind` is "smell", "word" (not understood), "filler" or a cue's."""

    kind: str
    key: str
    start: int
    end: int
    entry: Entry = Entry(())  # noqa: RUF009
    source: str = "lexicon"
    adjective: bool = False
    role: Role = "lead"
    stressed: bool = False
    setting: bool = False  # after "in", "by" and the like
    modifier: bool = False  # stands right before another smell
    incidental: bool = False  # says whose or what for, not what of
    whole_scene: bool = False  # the model's reading of all the wanted words together
    outvoted: bool = False  # the model reads the scene as something else
    accord: Accord | None = None
    material: str | None = None  # the table's name
    product: Product | None = None
    stage: Stage | None = None
    stage_word: str = ""  # the phrase that gave the stage
    share: float | None = None
    change: Literal["more", "less"] | None = None  # asked for or refused only by degree
    goal: tuple[str, float] | None = None  # a field of `Target`, and its value

    @property
    def names_a_chemical(self) -> bool:
        """True if the phrase is one molecule's or one bought product's name, not a plant's."""
        return self.material is not None and table.entry(self.material).kind != "natural"


def _find_entry(words: list[str], lexicon: Lexicon) -> Entry | None:
    """The lexicon entry of some words, as typed or in the singular or plural."""
    *first, last = words
    heads = [first]
    if (plain := [(singulars(word) or [word])[0] for word in first]) != first:
        heads.append(plain)
    for head in heads:
        for tail in (last, *singulars(last), *([last + "s"] if first else [])):
            if entry := lexicon.get(" ".join([*head, tail])):
                return entry
    if len(words) == 2 and not any(word in CUES or word in FILLERS for word in words):
        # "Sandal wood" is sandalwood.
        return _find_entry(["".join(words)], lexicon) if min(map(len, words)) > 2 else None
    return None


def _entry_of_stem(word: str, lexicon: Lexicon) -> Entry | None:
    """The entry that a word is made from: cedary from cedar, smokiness from smoky."""
    if word in _NOT_DERIVED:
        return None
    for stem in stems(word, _LIKENESS):
        if (entry := lexicon.get(stem)) and (entry.explicit or not entry.doubtful):
            return entry
    for stem in stems(word, _INFLECTIONS):
        if (entry := lexicon.get(stem)) and not entry.doubtful:
            if word.endswith(("ed", "ing")):
                return entry._replace(doubtful=True)
            if stem in _ADJECTIVES:
                return entry
        elif entry and stem in _ADJECTIVES and word.endswith(("er", "est")):
            return entry
    return None


def _entry_negated_by_affix(word: str, lexicon: Lexicon) -> Entry | None:
    """The entry that a word denies: unsweetened, smokeless, nonfloral, sugarfree."""
    roots = [word.removeprefix(prefix) for prefix in ("un", "non") if word.startswith(prefix)]
    for root in roots + stems(word, ("less", "free")):
        entry = lexicon.get(root) or _entry_of_stem(root, lexicon)
        if entry and (entry.explicit or not (entry.doubtful or word.startswith("un"))):
            return entry
    return None


def _entry_of_emoji(sign: str, lexicon: Lexicon) -> Entry | None:
    """The entry for an emoji's Unicode name, such as "red apple"."""
    words = unicodedata.name(sign, "").lower().split()
    for start in range(len(words)):
        if (entry := _find_entry(words[start:], lexicon)) and not entry.doubtful:
            return entry
    return None


def _is_adjective(key: str, entry: Entry) -> bool:
    if " " in key or key in _NOUNS:
        return False
    if entry.topic == "adjectives" or (entry.topic == "perfumery" and key.endswith("ic")):
        return True
    endings = _ADJECTIVE_ENDINGS if entry.explicit else ("ed", "ing")
    return key in _ADJECTIVES or key.endswith(endings)


def _match_unlisted(token: Token, lexicon: Lexicon) -> Phrase:
    """The phrase for a token that neither the lexicon nor the cues list."""
    word = token.word
    if word.endswith("%") and word[:-1].replace(".", "").isdecimal():
        return Phrase("share", *token)
    if not word[0].isalnum():
        entry = _entry_of_emoji(word[0], lexicon) if unicodedata.category(word[0]) == "So" else None
        if entry:
            return Phrase("smell", *token, entry)
        return Phrase("word" if unicodedata.category(word[0]) == "So" else "filler", *token)
    if entry := _entry_negated_by_affix(word, lexicon):
        return Phrase("smell", *token, entry, adjective=True, role="absent")
    if entry := _entry_of_stem(word, lexicon):
        return Phrase("smell", *token, entry, adjective=not word.endswith("ness"))
    return Phrase("word", *token)


def _match_longest(tokens: list[Token], lexicon: Lexicon) -> tuple[Phrase, int]:
    """The longest phrase that begins the tokens, and its number of tokens."""
    words = [token.word for token in tokens]
    for size in range(len(words), 0, -1):
        key, span = " ".join(words[:size]), (tokens[0].start, tokens[size - 1].end)
        own = lexicon.get(key)
        if own and own.topic == "user":
            return Phrase("smell", key, *span, own, "your lexicon"), size
        if key in CUES:
            return Phrase(CUES[key], key, *span), size
        if key in SMELL_WORDS and own:
            # "A cologne" is a smell, but in "a leather cologne" it only means perfume.
            return Phrase("smell", key, *span, own._replace(doubtful=True), incidental=True), size
        if key in FILLERS:
            return Phrase("filler", key, *span), size
        if entry := own or _find_entry(words[:size], lexicon):
            source = "your lexicon" if entry.topic == "user" else "lexicon"
            return Phrase("smell", key, *span, entry, source, _is_adjective(key, entry)), size
    return _match_unlisted(tokens[0], lexicon), 1


def _ends_in_degree(before: list[Phrase]) -> bool:
    """True if the phrases end in words such as "not too", which grade only an adjective."""
    first, last = ["", "", *(phrase.key for phrase in before[-2:])][-2:]
    negated = CUES.get(first) == "not" and last in DEGREES
    return negated or last in _GRADING or (last == "less" and first in ARTICLES)


def _is_foreign_cue(before: list[Phrase], after: list[Token]) -> bool:
    """True for "sin" in "rosa sin vainilla", and False in "original sin" and "sin and roses"."""
    named = bool(after) and after[0].word not in CUES and after[0].word not in FILLERS
    return named and not (before and before[-1].key in (*ARTICLES, "the", "of", "original"))


def match_phrases(tokens: list[Token], lexicon: Lexicon) -> list[Phrase]:
    """Group tokens into smells, cues, fillers and unknown words, in the order of the text."""
    phrases: list[Phrase] = []
    position = 0
    while position < len(tokens):
        word = tokens[position].word
        sizes = (lexicon.longest.get(form, 2) for form in (word, *singulars(word)))
        longest = max(_LONGEST_CUE.get(word, 2), *sizes)
        phrase, size = _match_longest(tokens[position : position + longest], lexicon)
        if size > 1 and phrase.kind == "smell" and _ends_in_degree(phrases):
            # "Not too dirty musk" is a musk, though "dirty musk" is an entry.
            first, _ = _match_longest(tokens[position : position + 1], lexicon)
            if first.adjective and _find_entry(phrase.key.split()[1:], lexicon):
                phrase, size = first, 1
        position += size
        if phrase.key in _ALSO_ENGLISH and not _is_foreign_cue(
            phrases, tokens[position : position + 1]
        ):
            phrase.kind = "word"
        if phrase.key == "no" and position < len(tokens) and tokens[position].word.isdecimal():
            phrase.kind = "filler"  # "No 5"
        phrases.append(phrase)
    return phrases
