"""MixPOM: a gated correction, learned from pairs, on top of frozen single-molecule predictions.

    logit p(a, b) = logit mean(p_a, p_b) + correction(a, b)

The correction moves each molecule's logits by a term of its own before the mean is taken. A pair is
then the plain mean of two adjusted profiles, which is what lets the search bound it tightly. The
benchmark can add a low-rank interaction, to show what leaving it out costs.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from attar.datasets.official import Pairs
from attar.domain.descriptors import DESCRIPTORS
from attar.models.pairs import PairCorrection
from attar.support.numeric import Floats, Indices, logit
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
    reach: float = 0.03  # scales the weights that each descriptor has to itself
    epochs: int = 2


class PairNetwork(nn.Module):
    """Linear in each molecule's frozen outputs: a fold has too few molecules for more."""

    def __init__(self, recipe: PairRecipe) -> None:
        super().__init__()
        count = len(DESCRIPTORS)
        self.recipe = recipe
        self.dropout = nn.Dropout(0.3)
        self.own = nn.Linear(count + HIDDEN_WIDTH, count)
        self.shared = nn.Parameter(torch.tensor([0.1, -0.1, -0.1]))
        self.gate = nn.Parameter(torch.zeros(()))
        if recipe.rank:
            self.factors = nn.Linear(count, recipe.rank)
            self.interaction = nn.Linear(recipe.rank, count, bias=False)

    def opening(self) -> Tensor | float:
        """The gate's value. It starts at zero, so training starts from the plain mean."""
        return torch.tanh(4 * self.gate) if self.recipe.gate else 1.0

    def forward(self, prior: Tensor, hidden: Tensor, members: Tensor) -> Tensor:
        """Pair logits from molecules' logits (n, 152) and states (n, 256), for (pairs, 2)."""
        notes = torch.sigmoid(prior)
        term = self.recipe.reach * self.own(self.dropout(torch.cat([notes, hidden], dim=1)))
        # A molecule's notes compete: the more strong ones it has, the less each stands out.
        crowding = notes.square().sum(dim=1, keepdim=True).log()
        term = term + self.shared[0] * prior + self.shared[1] * crowding + self.shared[2]
        adjusted = torch.sigmoid(self.opening() * term + self.recipe.prior_skip * prior)
        first, second = members[:, 0], members[:, 1]
        mean = (adjusted.index_select(0, first) + adjusted.index_select(0, second)) / 2
        logits = torch.logit(mean, eps=1e-6)
        if self.recipe.rank:
            factors = self.factors(self.dropout(notes))
            both = factors.index_select(0, first) * factors.index_select(0, second)
            logits = logits + self.opening() * self.interaction(both)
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

    schedule = Schedule(recipe.epochs, rate=2e-2, batch=1024)
    fit(network, loss, np.arange(len(labels)), schedule, seed, description="pairs")
    return network


def predict_pairs(network: PairNetwork, prior: Floats, hidden: Floats, members: Indices) -> Floats:
    """Pair probabilities: (pairs, descriptors)."""
    with torch.no_grad():
        logits = network(tensor(logit(prior)), tensor(hidden), tensor(members))
    return np.asarray(torch.sigmoid(logits).cpu().numpy())


def as_correction(networks: Sequence[PairNetwork], taught: NDArray[np.bool_]) -> PairCorrection:
    """The folds' networks in the form that runs; `taught` is (folds, descriptors)."""
    own, bias, shared = [], [], []
    with torch.no_grad():
        for network in networks:
            opening, reach = network.opening(), network.recipe.reach
            own.append((opening * reach * network.own.weight.T).cpu().numpy())
            bias.append((opening * (reach * network.own.bias + network.shared[2])).cpu().numpy())
            shared.append((opening * network.shared[:2]).cpu().numpy())
    return PairCorrection(np.stack(own), np.stack(bias), np.stack(shared), taught)
