"""Learning to Smell's answers: five sentences of up to three words, and their score."""

from collections.abc import Iterable

from attar.models.predictor import Sentence

GUESSES = 5
WORDS = 3


def tss(truth: Sentence, guesses: Iterable[Sentence]) -> float:
    """The best Jaccard similarity of any guess to the truth, on their first three words."""
    wanted = set(truth[:WORDS])
    offered = (set(guess[:WORDS]) for guess in guesses)
    return max((len(wanted & words) / len(wanted | words) for words in offered), default=0.0)


def as_cell(guesses: Iterable[Sentence]) -> str:
    """The challenge's PREDICTIONS cell."""
    return ";".join(",".join(guess) for guess in guesses)


def first_distinct(sentences: Iterable[Sentence]) -> list[Sentence]:
    """The first five sentences that the score can tell apart, cut to three words."""
    distinct: dict[frozenset[str], Sentence] = {}
    for sentence in sentences:
        distinct.setdefault(frozenset(sentence[:WORDS]), sentence[:WORDS])
        if len(distinct) == GUESSES:
            break
    return list(distinct.values())
