"""From word probabilities to the five sentences with the highest expected TSS.

TSS counts only the best guess, so five variants of the likeliest sentence waste four guesses.
The decoder lists the sentences that could be true, each with a probability, and picks the five
that cover them best together. Its constants were chosen on a validation part of Learning to Smell.
"""

from itertools import combinations

import numpy as np

from attar.custom.examples import Examples
from attar.custom.members import nearest
from attar.custom.sentences import GUESSES, WORDS
from attar.models.predictor import Sentence
from attar.support.numeric import Floats, logit

_LIKELY_WORDS = 14
_OTHER_WORDS = 6  # stand-ins that share the probability of every other word
_POSSIBLE = 400
_AFFINITY = 1.3
_NEIGHBOURS, _NEIGHBOUR_GUESSES, _NEIGHBOUR_SHARE = 60, 20, 0.4
_FIRST_TWO = 0.5  # the weight of top-2 TSS beside top-5


def best_guesses(overlap: Floats, chances: Floats) -> list[int]:
    """The rows of `overlap` (guesses, truths) whose maximum has the highest expectation.

    They are taken greedily, then improved by swaps that also favour the first two as a pair.
    """
    chosen: list[int] = []

    def expected(beside: list[int]) -> Floats:
        return np.maximum(overlap, overlap[beside].max(axis=0, initial=0)) @ chances

    count = min(GUESSES, len(overlap))
    for place in list(range(count)) * 3:
        others = chosen[:place] + chosen[place + 1 :]
        gain = expected(others)
        if place < 2 and len(chosen) == count:
            gain += _FIRST_TWO * expected(others[:1])
        gain[others] = -1
        chosen[place : place + 1] = [int(gain.argmax())]
    return chosen


class Decoder:
    """Knows from the training sentences how long they are and which words go together."""

    def __init__(self, training: Examples) -> None:
        self._labels = training.labels
        scored = Examples.of_words(
            "sentences", training.smiles, [sentence[:WORDS] for sentence in training.sentences]
        )
        self._known = scored.with_labels(training.labels).values.astype(np.float32)
        self._lengths = self._known.sum(axis=1)
        counts = self._known.sum(axis=0)
        self._early = (counts + 1.6) / (training.values.sum(axis=0) + 2)
        self._length_shares = np.bincount(self._lengths.astype(int), minlength=WORDS + 1) + 1e-3
        self._length_shares /= self._length_shares.sum()

        seen, by_chance = self._known.T @ self._known, np.outer(counts + 0.5, counts + 0.5)
        np.fill_diagonal(seen, 0)
        np.fill_diagonal(by_chance, 0)
        by_chance *= seen.sum() / max(by_chance.sum(), 1)
        self._affinity = _AFFINITY * np.log((seen + 2) / (by_chance + 2))

        # Every set of one to three words, by rank: the likely words, then the stand-ins.
        self._likely = min(_LIKELY_WORDS, len(self._labels))
        ranks = range(self._likely + _OTHER_WORDS)
        subsets = [subset for size in range(1, WORDS + 1) for subset in combinations(ranks, size)]
        self._sets = np.array(
            [[rank in subset for rank in ranks] for subset in subsets], np.float32
        )
        self._sizes = self._sets.sum(axis=1).astype(int)
        self._real = ~self._sets[:, self._likely :].any(axis=1)

    def _chances(self, likely: Floats, rest: float, affinity: Floats) -> Floats:
        """A probability for each set that agrees with the words', by proportional fitting."""
        wanted = np.r_[likely, np.full(_OTHER_WORDS, rest / _OTHER_WORDS)]
        wanted = logit((wanted * self._lengths.mean() / wanted.sum()).clip(1e-6, 0.97))
        words = self._sets[:, : self._likely]
        pairs, odds = ((words @ affinity) * words).sum(axis=1) / 2, wanted.copy()
        for _ in range(6):
            chances = np.exp(pairs + self._sets @ odds)
            totals = np.bincount(self._sizes, chances).clip(1e-300)
            chances *= (self._length_shares / totals)[self._sizes]
            odds += 0.8 * (wanted - logit(chances @ self._sets))
        return np.asarray(chances)

    def __call__(self, probabilities: Floats, similarity: Floats) -> list[Sentence]:
        """Five sentences, given one molecule's similarity to each training molecule."""
        # Rounded, so that noise in the last bits cannot settle a tie between two words.
        probabilities = probabilities.round(5) + 1e-6
        early = probabilities * self._early
        top = nearest(early, self._likely)
        rest = early.sum() - early[top].sum()
        chances = self._chances(early[top], rest, self._affinity[np.ix_(top, top)])
        possible = nearest(chances, _POSSIBLE)
        sets = np.zeros((len(self._sets), len(self._labels)), np.float32)
        sets[:, top] = self._sets[:, : self._likely]

        # Similar molecules' own sentences add what pairs of words cannot say.
        agreement = np.exp(self._known @ np.log(probabilities + 1e-3) / self._lengths)
        votes = (similarity + 1e-3) ** 6 * agreement
        close = nearest(votes, _NEIGHBOURS)
        truths = np.vstack([sets[possible], self._known[close]])
        lengths = np.r_[self._sizes[possible], self._lengths[close]].astype(np.float32)
        weights = np.r_[
            (1 - _NEIGHBOUR_SHARE) * chances[possible] / chances[possible].sum(),
            _NEIGHBOUR_SHARE * votes[close] / votes[close].sum(),
        ]

        beyond = {
            self._known[row].tobytes(): self._known[row]
            for row in close[:_NEIGHBOUR_GUESSES]
            if self._known[row, top].sum() < self._lengths[row]
        }
        guesses = np.vstack([sets[self._real], *beyond.values()])
        shared = guesses @ truths.T
        overlap = shared / (guesses.sum(axis=1)[:, None] + lengths - shared)
        order = nearest(probabilities, len(probabilities))
        return [
            tuple(self._labels[word] for word in order[guesses[row, order] > 0])
            for row in best_guesses(overlap, weights.astype(np.float32))
        ]
