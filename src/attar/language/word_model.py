"""The small learned model: what an unlisted word may smell of, and whether a text is off topic."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from attar.language.tokens import singulars
from attar.support.model_folder import SHIPPED, read_description

FOLDER = SHIPPED / "language"
NO_SMELL = "no smell"


class WordModel:
    """Static word vectors under two heads."""

    def __init__(self, folder: Path) -> None:
        description = read_description(folder)
        self._labels: list[str] = description["labels"]
        self._rows = {word: row for row, word in enumerate(description["words"].split())}
        self._tensors = load_file(folder / "model.safetensors")

    def _mean_vector(self, words: Iterable[str]) -> NDArray[np.float32] | None:
        forms = ([self._rows[f] for f in (w, *singulars(w)) if f in self._rows] for w in words)
        rows = [known[0] for known in forms if known]
        if not rows:
            return None
        total = self._tensors["vectors"][rows].sum(axis=0, dtype=np.float32)
        return total / np.linalg.norm(total)

    def off_topic_probability(self, words: Iterable[str]) -> float:
        """The probability that a text of these words is not about a smell."""
        vector = self._mean_vector(words)
        if vector is None:
            return 1.0
        logit = self._tensors["topic.weight"] @ vector + self._tensors["topic.bias"][0]
        return float(1 / (1 + np.exp(-logit)))

    def guess(self, words: Iterable[str]) -> tuple[tuple[str, ...], float]:
        """The likeliest descriptors of some words, and the probability that they have a smell."""
        vector = self._mean_vector(words)
        if vector is None:
            return (), 0.0
        tensors = self._tensors
        hidden = np.maximum(tensors["hidden.weight"] @ vector + tensors["hidden.bias"], 0)
        odds = np.exp(tensors["notes.weight"] @ hidden + tensors["notes.bias"])
        notes = odds[:-1]
        best = [at for at in np.argsort(-notes)[:2] if notes[at] >= notes.max() / 2]
        return tuple(self._labels[at] for at in best), float(notes.sum() / odds.sum())


@lru_cache(maxsize=1)
def shipped_word_model() -> WordModel:
    """The word model that ships in the package."""
    return WordModel(FOLDER)
