"""Choosing results that are different ideas, not one idea with small changes."""

from collections.abc import Iterator, Sequence

import numpy as np

from attar.search.moves import Candidate

MOST_OVERLAP = 0.75  # of two results' smell that may come from the same materials
_REPETITION = 0.12  # score that a result must be worth for each whole repeat of earlier ones


def varied(pool: Sequence[Candidate]) -> Iterator[Candidate]:
    """The best candidate, then each time the best of those that add something new."""
    if not pool:
        return
    scores, members, parts = zip(*pool, strict=True)
    used, columns = np.unique(np.concatenate(members), return_inverse=True)
    shares = np.zeros((len(pool), len(used)))
    shares[np.arange(len(pool)).repeat([*map(len, members)]), columns] = np.concatenate(parts)
    worth = np.array(scores)
    while worth[chosen := int(worth.argmax())] > -np.inf:
        yield pool[chosen]
        overlap = np.minimum(shares, shares[chosen]).sum(axis=1)
        same = ((shares > 0) == (shares[chosen] > 0)).all(axis=1)
        worth = np.where(same | (overlap > MOST_OVERLAP), -np.inf, worth - _REPETITION * overlap)
