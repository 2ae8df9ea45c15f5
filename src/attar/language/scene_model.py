"""The scene model: a small sentence encoder, run on NumPy, that says what a text smells of."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from attar.support.model_folder import SHIPPED, read_description

Array = NDArray[np.float32]

FOLDER = SHIPPED / "language"
MAX_TOKENS = 48
HEADS = 12


class Impression(NamedTuple):
    """What the model makes of a text."""

    log_probabilities: dict[str, float]  # of each descriptor, were the text about a smell
    off_topic: float  # the probability that it is not
    accords: tuple[tuple[str, float], ...]  # the nearest of the library's, each with its cosine


def token_ids(text: str, vocabulary: dict[str, int]) -> list[int]:
    """The WordPiece tokens of a folded text, between its start and end marks."""
    ids = []
    for word in text.split()[:MAX_TOKENS]:
        start = 0
        while start < len(word):
            prefix = "##" if start else ""
            ends = range(min(len(word), start + 20), start, -1)
            end = next((at for at in ends if prefix + word[start:at] in vocabulary), None)
            if end is None:
                break
            ids.append(vocabulary[prefix + word[start:end]])
            start = end
    return [vocabulary["[CLS]"], *ids[: MAX_TOKENS - 2], vocabulary["[SEP]"]]


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


class SceneModel:
    """A transformer with 8-bit weights and 4-bit token vectors, under one linear head."""

    def __init__(self, folder: Path) -> None:
        description = read_description(folder)
        self._labels: list[str] = description["labels"]
        self._accords: list[str] = description["accords"]
        self._layers: int = description["layers"]
        tokens = description["tokens"].split()
        self._vocabulary = dict(zip(tokens, range(len(tokens)), strict=True))
        self._tensors = load_file(folder / "model.safetensors")

    def _linear(self, name: str, inputs: Array) -> Array:
        # Widening each matrix as it is used is quicker than reading stored floats from memory.
        weight = self._tensors[f"{name}.weight"].astype(np.float32)
        outputs = (weight @ inputs.T).T * self._tensors[f"{name}.scale"]
        return np.asarray(outputs + self._tensors[f"{name}.bias"])

    def _normalise(self, name: str, states: Array) -> Array:
        centred = states - states.mean(axis=-1, keepdims=True)
        unit = centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-12)
        return np.asarray(unit * self._tensors[f"{name}.weight"] + self._tensors[f"{name}.bias"])

    def _layer(self, name: str, states: Array) -> Array:
        """One encoder layer over (tokens, width) states."""
        projected = self._linear(f"{name}.project", states).reshape(len(states), 3, HEADS, -1)
        queries, keys, values = projected.transpose(1, 2, 0, 3)
        attention = _softmax(queries @ keys.transpose(0, 2, 1) * keys.shape[-1] ** -0.5)
        mixed = (attention @ values).transpose(1, 0, 2).reshape(states.shape)
        states = self._normalise(f"{name}.mix_norm", states + self._linear(f"{name}.mix", mixed))
        wide = self._linear(f"{name}.widen", states)
        wide = 0.5 * wide * (1 + np.tanh(0.7978846 * wide * (1 + 0.044715 * wide * wide)))  # GELU
        return self._normalise(f"{name}.norm", states + self._linear(f"{name}.narrow", wide))

    def embed(self, text: str) -> Array:
        """The mean of the last layer's states for a folded text."""
        ids = token_ids(text, self._vocabulary)
        packed = self._tensors["tokens.weight"][ids]
        levels = np.concatenate([packed >> 4, packed & 15], axis=1).astype(np.float32) - 7.5
        states = levels * self._tensors["tokens.scale"][ids, None]
        states = self._normalise("norm", states + self._tensors["positions"][: len(ids)])
        for number in range(self._layers):
            states = self._layer(f"layers.{number}", states)
        return np.asarray(states.mean(axis=0))

    def read(self, text: str) -> Impression:
        """The descriptors of a folded text, whether it is off topic, and the nearest accords."""
        embedding = self.embed(text)
        logits = self._linear("head", embedding[None])[0]
        cosines = self._linear("accords", embedding[None])[0] / np.linalg.norm(embedding)
        log_probabilities = np.log(_softmax(logits[:-1]) + 1e-9).tolist()
        return Impression(
            dict(zip(self._labels, log_probabilities, strict=True)),
            float(1 / (1 + np.exp(-logits[-1]))),
            tuple((self._accords[at], float(cosines[at])) for at in np.argsort(-cosines)[:5]),
        )


@cache
def shipped_scene_model() -> SceneModel:
    """The scene model that ships in the package."""
    return SceneModel(FOLDER)


@lru_cache(maxsize=8)
def impression_of(text: str) -> Impression:
    """What the shipped model makes of a folded text."""
    return shipped_scene_model().read(text)
