"""Labelled molecules, in the one form that every kind of model learns from."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from attar.models.predictor import Sentence, Task
from attar.support.numeric import Floats, Indices


@dataclass(frozen=True, eq=False)
class Examples:
    """`values` is (molecules, labels): numbers, or 0 and 1; NaN where a value is not known."""

    task: Task
    labels: tuple[str, ...]
    smiles: Sequence[str]
    values: Floats
    sentences: Sequence[Sentence] = ()  # in the writer's order, which the challenge's score uses

    @classmethod
    def of_words(cls, task: Task, smiles: Sequence[str], words: Sequence[Sentence]) -> "Examples":
        """Examples from each molecule's sentence, or from its class as a sentence of one word."""
        labels = tuple(sorted({word for sentence in words for word in sentence}))
        column = {label: position for position, label in enumerate(labels)}
        values = np.zeros((len(smiles), len(labels)))
        for row, sentence in zip(values, words, strict=True):
            row[[column[word] for word in sentence]] = 1
        return cls(task, labels, smiles, values, words if task == "sentences" else ())

    def __repr__(self) -> str:
        return f"Examples({self.task}: {len(self):,} molecules, {len(self.labels):,} labels)"

    def __len__(self) -> int:
        return len(self.smiles)

    def take(self, rows: Indices | Sequence[int]) -> "Examples":
        """The examples in these rows, with all the labels."""
        return replace(
            self,
            smiles=[self.smiles[row] for row in rows],
            values=self.values[np.asarray(rows, int)],
            sentences=[self.sentences[row] for row in rows] if self.sentences else (),
        )

    def with_labels(self, labels: Iterable[str]) -> "Examples":
        """The examples with these labels, in order. A word or class that they lack is all zero."""
        wanted = tuple(labels)
        absent = 0.0 if self.task in ("sentences", "classes") else np.nan
        values = np.full((len(self), len(wanted)), absent)
        for column, label in enumerate(wanted):
            if label in self.labels:
                values[:, column] = self.values[:, self.labels.index(label)]
        return replace(self, labels=wanted, values=values)

    @cached_property
    def known(self) -> Floats:
        """1 where a value is known, else 0."""
        return np.isfinite(self.values).astype(float)

    @cached_property
    def mean(self) -> Floats:
        """Each label's mean, which for all but numbers is its base rate."""
        return np.asarray(np.nansum(self.values, axis=0) / self.known.sum(axis=0).clip(1))

    @cached_property
    def scale(self) -> Floats:
        """What to divide by to make columns comparable: 1, or a number's standard deviation."""
        if self.task != "numbers":
            return np.ones(len(self.labels))
        squares = np.nansum((self.values - self.mean) ** 2, axis=0)
        deviation = np.sqrt(squares / self.known.sum(axis=0).clip(1))
        return np.where(deviation > 0, deviation, 1.0)

    @cached_property
    def centred(self) -> Floats:
        """The values less their mean, over their scale; 0 where they are not known."""
        return np.nan_to_num((self.values - self.mean) / self.scale)

    def describe(self, row: int) -> str:
        """One molecule's labels, in words."""
        if self.sentences:
            return ", ".join(self.sentences[row])
        named = [
            pair for pair in zip(self.labels, self.values[row], strict=True) if pair[1] == pair[1]
        ]
        if self.task == "numbers":
            return ", ".join(f"{label} {value:.4g}" for label, value in named)
        if len(self.labels) == 1:
            return ", ".join(label if value else f"not {label}" for label, value in named)
        return ", ".join(label for label, value in named if value) or "no label"

    def save(self, path: Path) -> None:
        """Write one safetensors file; the texts are JSON in its header."""
        texts = json.dumps([self.task, self.labels, list(self.smiles), list(self.sentences)])
        path.write_bytes(save({"values": np.ascontiguousarray(self.values)}, {"texts": texts}))

    @classmethod
    def load(cls, path: Path) -> "Examples":
        """Read the examples that `save` wrote."""
        with safe_open(path, "numpy") as file:
            task, labels, smiles, sentences = json.loads(file.metadata()["texts"])
            values = file.get_tensor("values")
        return cls(task, tuple(labels), smiles, values, [tuple(words) for words in sentences])
