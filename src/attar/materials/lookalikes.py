"""Finding the texts of a long list that look like a typed one."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

_BINS = 64  # characters that share a bin only loosen the bound


def _character_counts(text: str) -> NDArray[np.uint8]:
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32) % _BINS
    return np.minimum(np.bincount(codes, minlength=_BINS), 255).astype(np.uint8)


class Lookalikes:
    """Texts of under 256 characters. Those that share too few with a query are not compared."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = list(texts)
        self.lengths = np.array([len(text) for text in self.texts])
        codes = np.frombuffer("".join(self.texts).encode("utf-32-le"), np.uint32) % _BINS
        self.counts = np.zeros((_BINS, len(self.texts)), np.uint8)
        np.add.at(self.counts, (codes, np.arange(len(self.texts)).repeat(self.lengths)), 1)

    def nearest(self, typed: str, least_percent: int, limit: int) -> list[str]:
        """The texts that are at least this alike, the nearest first."""
        held = (own := _character_counts(typed)).nonzero()[0]
        shared = np.minimum(self.counts[held], own[held, None]).sum(axis=0, dtype=np.uint8)
        possible = shared >= (self.lengths + len(typed)) * least_percent // 200
        choices = [self.texts[at] for at in possible.nonzero()[0].tolist()]
        near = process.extract(
            typed, choices, scorer=fuzz.ratio, score_cutoff=least_percent, limit=limit
        )
        return [text for text, _, _ in near]
