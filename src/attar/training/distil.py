"""Teaching the fast model to give the ensemble's probabilities."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from attar.chemistry.features import Features
from attar.domain.descriptors import DESCRIPTORS
from attar.models.familiarity import OdorantClassifier, bulk
from attar.models.fast import Environments
from attar.support.numeric import Floats, Indices, logit
from attar.support.progress import progress
from attar.training.analogues import analogues
from attar.training.export import export
from attar.training.fitting import Schedule, fit, tensor
from attar.training.networks import Branch

Teacher = Callable[[list[str]], Floats]

ANALOGUES = 30_000
SCHEDULE = Schedule(10, rate=6e-3, decay=0.05, batch=256)
_VOCABULARY = 6_000
_WIDTH = 256
_LOGIT_LOSS = 0.05  # cross-entropy alone hardly cares how a rare descriptor's molecules rank
_TEACHER_BATCH = 2048

RECIPE = (ANALOGUES, SCHEDULE, _VOCABULARY, _WIDTH, _LOGIT_LOSS)


class _Pooled(Features):
    """An example of the exported network's inputs."""

    @cached_property
    def pooled(self) -> Floats:
        return np.zeros((len(self), _WIDTH), np.float32)

    @cached_property
    def bulk(self) -> Floats:
        return bulk(self.molecules)


class _Network(Branch):
    """What follows the sum of a molecule's embeddings, which NumPy makes faster than ONNX does."""

    inputs = ("pooled", "bulk")

    def __init__(self, sizes: int) -> None:
        super().__init__()
        self.sizes = nn.Sequential(nn.BatchNorm1d(sizes), nn.Linear(sizes, _WIDTH))
        self.body = nn.Sequential(
            nn.BatchNorm1d(_WIDTH), nn.SiLU(),
            nn.Linear(_WIDTH, 384), nn.BatchNorm1d(384), nn.SiLU(),
            nn.Linear(384, 384), nn.BatchNorm1d(384), nn.SiLU(),
        )  # fmt: skip
        self.head = nn.Linear(384, len(DESCRIPTORS))

    def forward(self, pooled: Tensor, sizes: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.body(pooled + self.sizes(sizes))
        return self.head(hidden), hidden


def lessons(
    teacher: Teacher, smiles: Sequence[str], barred: Collection[str] = (), count: int = ANALOGUES
) -> tuple[list[str], Floats]:
    """Real molecules and then `count` analogues of them, with the teacher's probabilities."""
    taught = [*smiles, *analogues(smiles, count, barred)]
    starts = progress(range(0, len(taught), _TEACHER_BATCH), "Asking the teacher")
    return taught, np.vstack([teacher(taught[at : at + _TEACHER_BATCH]) for at in starts])


def distil(
    smiles: list[str], probabilities: Floats, familiarity: OdorantClassifier, output: Path
) -> None:
    """Train a student on `lessons`, and write the files that `FastModel` reads."""
    molecules = Features.of(smiles).molecules
    environments, sizes = Environments.of(molecules), tensor(bulk(molecules))
    keys, holders = np.unique(environments.keys, return_counts=True)
    vocabulary = np.sort(keys[np.argsort(-holders, kind="stable")[:_VOCABULARY]])
    tokens, weights = environments.tokens(vocabulary), environments.weights
    starts = environments.sizes.cumsum() - environments.sizes
    truth, logits = tensor(probabilities), tensor(logit(probabilities))

    torch.manual_seed(0)
    embeddings = nn.EmbeddingBag(len(vocabulary) + 1, _WIDTH, mode="sum")
    nn.init.normal_(embeddings.weight, std=0.05)
    network = _Network(sizes.shape[1])
    network.head.bias.data = logits.mean(dim=0)

    def loss(rows: Indices) -> Tensor:
        lengths = environments.sizes[rows]
        offsets = lengths.cumsum() - lengths
        cells = np.repeat(starts[rows] - offsets, lengths) + np.arange(lengths.sum())
        pooled = embeddings(tensor(tokens[cells]), tensor(offsets), tensor(weights[cells]))
        guess = network(pooled, sizes[rows])[0]
        error = binary_cross_entropy_with_logits(guess, truth[rows])
        return error + _LOGIT_LOSS * mse_loss(guess, logits[rows])

    student = nn.ModuleList([embeddings, network])
    fit(student, loss, np.arange(len(smiles)), SCHEDULE, description="Distilling")

    export(network, output / "network.onnx", _Pooled(molecules[:3]))
    table = embeddings.weight.detach().cpu().numpy()
    scales = np.abs(table).max(axis=1, keepdims=True) / 127
    tables: dict[str, Any] = {
        "vocabulary": vocabulary.astype(np.uint32),
        "embeddings": np.rint(table / scales).astype(np.int8),
        "scales": scales,
        "unlike_weights": familiarity.weights,
        "unlike_intercept": familiarity.intercept,
    }
    save_file(tables, output / "tables.safetensors")
