"""Reading tokens as smells, cues and other words, longest phrase first."""

import unicodedata
from dataclasses import dataclass

from attar.domain.brief import Role
from attar.language.cues import ARTICLES, CUES, DEGREES, FILLERS, SMELL_WORDS, word_set
from attar.language.entries import LONGEST_PHRASE, Entry, Lexicon
from attar.language.tokens import Token, singulars, stems

_LIKENESS = ("ness", "ish", "like", "esque", "ey", "y", "iest", "ier")
_INFLECTIONS = ("ed", "ing", "er", "est", "ly")
_NOT_DERIVED = word_set(
    "apply corny dolly exhausted exhausting flourish irony pining pissed pussy shitty stepped "
    "stepping swedish tired tiring"
)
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
class Piece:
    """A stretch of the text. `kind` is "smell", "word" (not understood), "filler" or a cue's."""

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


def _phrase(words: list[str], lexicon: Lexicon) -> Entry | None:
    """The entry for some words as they stand, or in another grammatical number."""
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
        return _phrase(["".join(words)], lexicon) if min(map(len, words)) > 2 else None
    return None


def _derived(word: str, lexicon: Lexicon) -> Entry | None:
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


def _lacking(word: str, lexicon: Lexicon) -> Entry | None:
    """The entry that a word denies: unsweetened, smokeless, nonfloral, sugarfree."""
    roots = [word.removeprefix(prefix) for prefix in ("un", "non") if word.startswith(prefix)]
    for root in roots + stems(word, ("less", "free")):
        entry = lexicon.get(root) or _derived(root, lexicon)
        if entry and (entry.explicit or not (entry.doubtful or word.startswith("un"))):
            return entry
    return None


def _pictured(sign: str, lexicon: Lexicon) -> Entry | None:
    """The entry for an emoji's Unicode name, such as "red apple"."""
    words = unicodedata.name(sign, "").lower().split()
    for start in range(len(words)):
        if (entry := _phrase(words[start:], lexicon)) and not entry.doubtful:
            return entry
    return None


def _is_adjective(key: str, entry: Entry) -> bool:
    if " " in key or key in _NOUNS:
        return False
    if entry.topic == "adjectives" or (entry.topic == "perfumery" and key.endswith("ic")):
        return True
    endings = _ADJECTIVE_ENDINGS if entry.explicit else ("ed", "ing")
    return key in _ADJECTIVES or key.endswith(endings)


def _single(token: Token, lexicon: Lexicon) -> Piece:
    """A token that is in no list as it stands."""
    word = token.word
    if word.endswith("%") and word[:-1].replace(".", "").isdecimal():
        share = float(word[:-1])
        return Piece("slight" if share <= 20 else "stress" if share > 50 else "filler", *token)
    if not word[0].isalnum():
        entry = _pictured(word[0], lexicon) if unicodedata.category(word[0]) == "So" else None
        if entry:
            return Piece("smell", *token, entry)
        return Piece("word" if unicodedata.category(word[0]) == "So" else "filler", *token)
    if entry := _lacking(word, lexicon):
        return Piece("smell", *token, entry, adjective=True, role="absent")
    if entry := _derived(word, lexicon):
        return Piece("smell", *token, entry, adjective=not word.endswith("ness"))
    return Piece("word", *token)


def _longest(tokens: list[Token], lexicon: Lexicon) -> tuple[Piece, int]:
    """The piece that begins the tokens, and how many it takes."""
    words = [token.word for token in tokens]
    for size in range(len(words), 0, -1):
        key, span = " ".join(words[:size]), (tokens[0].start, tokens[size - 1].end)
        own = lexicon.get(key)
        if own and own.topic == "user":
            return Piece("smell", key, *span, own, "your lexicon"), size
        if key in CUES:
            return Piece(CUES[key], key, *span), size
        if key in SMELL_WORDS and own:
            # "A cologne" is a smell, but in "a leather cologne" it only means perfume.
            return Piece("smell", key, *span, own._replace(doubtful=True), incidental=True), size
        if key in FILLERS:
            return Piece("filler", key, *span), size
        if entry := own or _phrase(words[:size], lexicon):
            source = "your lexicon" if entry.topic == "user" else "lexicon"
            return Piece("smell", key, *span, entry, source, _is_adjective(key, entry)), size
    return _single(tokens[0], lexicon), 1


def _grades(before: list[Piece]) -> bool:
    """Whether some pieces end in words that refuse an adjective alone."""
    first, last = ["", "", *(piece.key for piece in before[-2:])][-2:]
    negated = CUES.get(first) == "not" and last in DEGREES
    return negated or last == "non" or (last == "less" and first in ARTICLES)


def cut(tokens: list[Token], lexicon: Lexicon) -> list[Piece]:
    """The pieces of a text, in order."""
    pieces: list[Piece] = []
    position = 0
    while position < len(tokens):
        piece, size = _longest(tokens[position : position + LONGEST_PHRASE], lexicon)
        if size > 1 and piece.kind == "smell" and _grades(pieces):
            # "Not too dirty musk" is a musk, though "dirty musk" is an entry.
            first, _ = _longest(tokens[position : position + 1], lexicon)
            if first.adjective and _phrase(piece.key.split()[1:], lexicon):
                piece, size = first, 1
        position += size
        if piece.key == "no" and position < len(tokens) and tokens[position].word.isdecimal():
            piece.kind = "filler"  # "No 5"
        pieces.append(piece)
    return pieces
