"""MixPOM: a gated correction, learned from pairs, on top of frozen single-molecule predictions.

    logit p(a, b) = logit mean(p_a, p_b) + correction(a, b)

The correction moves each molecule's logits by a term of its own before the mean is taken, and may
add a low-rank interaction. Without the interaction a pair is the plain mean of two adjusted
profiles, which is what lets the search bound it tightly.
"""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from attar.core.descriptors import DESCRIPTORS
from attar.core.numeric import Floats, Indices, logit
from attar.datasets.official import Pairs
from attar.training.fitting import Schedule, fit, tensor
from attar.training.networks import HIDDEN_WIDTH

_CONSISTENCY = 0.5


@dataclass(frozen=True)
class PairRecipe:
    """The paper's parts, each of which can be left out."""

    prior_skip: bool = True
    pseudo_labels: bool = True
    gate: bool = True
    consistency: bool = True
    rank: int = 0  # of the interaction
    dropout: float = 0.5
    schedule: Schedule = Schedule(epochs=4, rate=1e-2, decay=0.3, batch=1024)  # noqa: RUF009


class PairNetwork(nn.Module):
    """Reads each molecule's frozen logits and hidden state."""

    def __init__(self, recipe: PairRecipe, width: int = 128) -> None:
        super().__init__()
        count = len(DESCRIPTORS)
        self.recipe = recipe
        self.dropout = nn.Dropout(recipe.dropout)
        self.inner = nn.Linear(count + HIDDEN_WIDTH, width)
        self.own = nn.Linear(width, count)
        self.gate = nn.Parameter(torch.zeros(count))
        if recipe.rank:
            self.factors = nn.Linear(width, recipe.rank)
            self.interaction = nn.Linear(recipe.rank, count, bias=False)

    def forward(self, prior: Tensor, hidden: Tensor, members: Tensor) -> Tensor:
        """Pair logits from molecules' logits (n, 152) and states (n, 256), for (pairs, 2)."""
        seen = torch.cat([torch.sigmoid(prior), hidden], dim=1)
        inner = self.dropout(torch.relu(self.inner(self.dropout(seen))))
        gate = torch.tanh(self.gate) if self.recipe.gate else 1.0
        adjusted = torch.sigmoid(gate * self.own(inner) + (prior if self.recipe.prior_skip else 0))
        first, second = members[:, 0], members[:, 1]
        mean = (adjusted.index_select(0, first) + adjusted.index_select(0, second)) / 2
        logits = torch.logit(mean, eps=1e-6)
        if self.recipe.rank:
            factors = self.factors(inner)
            both = factors.index_select(0, first) * factors.index_select(0, second)
            logits = logits + gate * self.interaction(both)
        return logits


def supervised(pairs: Pairs) -> NDArray[np.bool_]:
    """The descriptors that these pairs teach.

    A column without a single positive (`mint`, through a misspelling upstream) is missing, not
    negative: learning from it would make every blend lose that note.
    """
    return np.asarray(pairs.labels.any(axis=0))


def with_pseudo_labels(labels: Floats, teacher: Floats, prevalence: Floats) -> Floats:
    """Add as positives, for each descriptor, the teacher's top `prevalence` share of the pairs."""
    cutoffs = [
        np.quantile(column, 1 - rate) for column, rate in zip(teacher.T, prevalence, strict=True)
    ]
    return np.maximum(labels, (teacher >= cutoffs) & (prevalence > 0)).astype(np.float32)


def train_pairs(
    pairs: Pairs,
    prior: Floats,
    hidden: Floats,
    prevalence: Floats,
    recipe: PairRecipe,
    seed: int = 0,
) -> PairNetwork:
    """Fit the correction. `prior` and `hidden` have a row for each of `pairs.smiles`."""
    taught = supervised(pairs)
    mean = prior[pairs.members].mean(axis=1)
    labels = (
        with_pseudo_labels(pairs.labels, mean, prevalence) if recipe.pseudo_labels else pairs.labels
    )
    # Cross-entropy against the mean differs from the Bernoulli KL to it by a constant.
    wanted = tensor(np.where(taught, labels, mean).astype(np.float32))
    elsewhere = _CONSISTENCY * recipe.consistency / max((~taught).sum(), 1)
    weights = tensor(np.where(taught, 1 / taught.sum(), elsewhere).astype(np.float32))
    inputs, members = (tensor(logit(prior)), tensor(hidden)), tensor(pairs.members)
    torch.manual_seed(seed)
    network = PairNetwork(recipe)

    def loss(rows: Indices) -> Tensor:
        logits = network(*inputs, members[rows])
        errors = binary_cross_entropy_with_logits(logits, wanted[rows], reduction="none")
        return errors.mean(dim=0) @ weights

    fit(network, loss, np.arange(len(labels)), recipe.schedule, seed, description="pairs")
    return network


def predict_pairs(network: PairNetwork, prior: Floats, hidden: Floats, members: Indices) -> Floats:
    """Pair probabilities: (pairs, descriptors)."""
    with torch.no_grad():
        logits = network(tensor(logit(prior)), tensor(hidden), tensor(members))
    return np.asarray(torch.sigmoid(logits).cpu().numpy())
