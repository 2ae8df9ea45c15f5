"""Teaching a small network to give the ensemble's probabilities."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from attar.chemistry.environments import Environments
from attar.chemistry.features import Features
from attar.chemistry.fingerprints import MORGAN_BITS, PAIR_BITS
from attar.domain.descriptors import DESCRIPTORS
from attar.models.calibration import Calibration
from attar.models.familiarity import OdorantClassifier, bulk
from attar.support.model_folder import save_arrays, write_description
from attar.support.numeric import Floats, Indices, logit
from attar.training.analogues import analogues
from attar.training.export import export
from attar.training.fitting import Schedule, fit, tensor
from attar.training.networks import Branch

ANALOGUES = 30_000
_VOCABULARY = 6_000
_WIDTH = 256
_LOGIT_LOSS = 0.05  # cross-entropy alone hardly cares how a rare descriptor's molecules rank
_SPREAD_LOSS = 0.001
_SCHEDULE = Schedule(10, rate=6e-3, decay=0.05, batch=256)


@dataclass(frozen=True)
class StudentDesign:
    """A student's two hidden layers, what it reads beside Morgan environments, and what it adds."""

    layers: tuple[int, int]
    first_spread: float  # of the embeddings, before training
    schedule: Schedule = _SCHEDULE
    reads_pairs: bool = False
    has_uncertainty: bool = False


FAST = StudentDesign((384, 384), 0.05)
DEFAULT = StudentDesign((512, 256), 0.03, reads_pairs=True, has_uncertainty=True)


class Lessons(Features):
    """The unlabelled molecules on which a student copies its teacher."""

    @cached_property
    def environments(self) -> Environments:
        """Their Morgan environments."""
        return Environments.of(self.molecules)

    @cached_property
    def bulk(self) -> Floats:
        """Their weights and polarities."""
        return bulk(self.molecules)

    @property
    def pairs(self) -> Floats:
        """Their atom-pair counts."""
        return self.counts[:, MORGAN_BITS:]

    @property
    def pooled(self) -> Floats:
        """The shape of their summed embeddings, which exporting needs an example of."""
        return np.zeros((len(self), _WIDTH), np.float32)


class _Network(Branch):
    """What follows the sum of a molecule's embeddings, which NumPy makes faster than ONNX does."""

    def __init__(self, design: StudentDesign, sizes: int, outputs: int) -> None:
        super().__init__()
        self.inputs = ("pooled", "bulk", "pairs") if design.reads_pairs else ("pooled", "bulk")
        self.sizes = nn.Sequential(nn.BatchNorm1d(sizes), nn.Linear(sizes, _WIDTH))
        if design.reads_pairs:
            self.pairs = nn.Linear(PAIR_BITS, _WIDTH, bias=False)
        first, second = design.layers
        self.body = nn.Sequential(
            nn.BatchNorm1d(_WIDTH), nn.SiLU(),
            nn.Linear(_WIDTH, first), nn.BatchNorm1d(first), nn.SiLU(),
            nn.Linear(first, second), nn.BatchNorm1d(second), nn.SiLU(),
        )  # fmt: skip
        self.head = nn.Linear(second, outputs)

    def forward(
        self, pooled: Tensor, sizes: Tensor, pairs: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        summed = pooled + self.sizes(sizes)
        hidden = self.body(summed if pairs is None else summed + self.pairs(pairs))
        return self.head(hidden), hidden


def with_analogues(
    smiles: Sequence[str], barred: Collection[str] = (), count: int = ANALOGUES
) -> list[str]:
    """Real molecules, and then `count` analogues of them, none of which is `barred`."""
    return [*smiles, *analogues(smiles, count, barred)]


def distil(
    lessons: Lessons,
    members: Floats,
    calibration: Calibration,
    familiarity: OdorantClassifier,
    design: StudentDesign,
    output: Path,
    description: Mapping[str, Any],
) -> None:
    """Train a student on the teacher's logits (members, lessons, descriptors); write its folder."""
    environments, sizes = lessons.environments, tensor(lessons.bulk)
    keys, holders = np.unique(environments.keys, return_counts=True)
    vocabulary = np.sort(keys[np.argsort(-holders, kind="stable")[:_VOCABULARY]])
    tokens, weights = environments.tokens(vocabulary), environments.weights
    starts = environments.sizes.cumsum() - environments.sizes
    probabilities, count = calibration.probabilities(members), len(DESCRIPTORS)
    spreads = [np.log(calibration.uncertainty(members) + 1e-6)] * design.has_uncertainty
    truth, wanted = tensor(probabilities), tensor(np.hstack([logit(probabilities), *spreads]))

    torch.manual_seed(0)
    embeddings = nn.EmbeddingBag(len(vocabulary) + 1, _WIDTH, mode="sum")
    nn.init.normal_(embeddings.weight, std=design.first_spread)
    network = _Network(design, sizes.shape[1], wanted.shape[1])
    network.head.bias.data = wanted.mean(dim=0)

    def loss(rows: Indices) -> Tensor:
        lengths = environments.sizes[rows]
        offsets = lengths.cumsum() - lengths
        cells = np.repeat(starts[rows] - offsets, lengths) + np.arange(lengths.sum())
        pooled = embeddings(tensor(tokens[cells]), tensor(offsets), tensor(weights[cells]))
        pairs = tensor(lessons.pairs[rows]) if design.reads_pairs else None
        guess, aim = network(pooled, sizes[rows], pairs)[0], wanted[rows]
        error = binary_cross_entropy_with_logits(guess[:, :count], truth[rows])
        error = error + _LOGIT_LOSS * mse_loss(guess[:, :count], aim[:, :count])
        if design.has_uncertainty:
            error = error + _SPREAD_LOSS * mse_loss(guess[:, count:], aim[:, count:])
        return error

    student = nn.ModuleList([embeddings, network])
    fit(student, loss, np.arange(len(lessons)), design.schedule, description="Distilling")

    export(network, output / "network.onnx", Lessons(lessons.molecules[:3]))
    table = embeddings.weight.detach().cpu().numpy()
    scales = np.abs(table).max(axis=1, keepdims=True) / 127
    tables = {
        "vocabulary": vocabulary.astype(np.uint32),
        "embeddings": np.rint(table / scales).astype(np.int8),
        "scales": scales,
        "unlike_weights": familiarity.weights,
        "unlike_intercept": familiarity.intercept,
    }
    save_arrays(output / "tables.safetensors", tables)
    write_description(
        output, {**description, "has_uncertainty": design.has_uncertainty, "labels": DESCRIPTORS}
    )
