"""POM+: training the ensemble of single-molecule branches, and calibrating it."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from attar.chemistry.features import Features
from attar.domain.descriptors import DESCRIPTORS
from attar.models.calibration import Calibration
from attar.support.numeric import Floats, Indices, logit, sigmoid
from attar.training.fitting import Schedule, fit, forward, outputs, tensor
from attar.training.networks import HIDDEN_WIDTH, Branch, FingerprintNetwork, GraphNetwork
from attar.training.targets import Targets


@dataclass(frozen=True)
class Member:
    """One network of the ensemble; `network` makes it with a given number of outputs."""

    name: str
    network: Callable[[int], Branch]
    schedule: Schedule


MEMBERS = (
    *(Member(f"graph-{number}", GraphNetwork, Schedule(30, rate=4e-3)) for number in (1, 2, 3)),
    Member("fingerprint", FingerprintNetwork, Schedule(25)),
)


def _train(
    member: Member, seed: int, targets: Targets, features: Features, folder: Path | None
) -> Branch:
    torch.manual_seed(seed)
    network = member.network(int(targets.output.max()) + 1)
    base_rates = tensor(logit(np.nanmean(targets.values, axis=0).clip(1e-3)))
    values, output = tensor(np.nan_to_num(targets.values)), tensor(targets.output)
    weights = tensor(~np.isnan(targets.values) * targets.weight)

    def loss(rows: Indices) -> Tensor:
        logits = forward(network, features, rows)[0].index_select(1, output) + base_rates
        return binary_cross_entropy_with_logits(logits, values[rows], weights[rows])

    # A checkpoint is only taken up by a run with the same data and settings.
    recipe = hashlib.sha256(repr((targets.smiles, network, member.schedule, seed)).encode())
    # Softened labels are left out: their last digits depend on the number of threads.
    recipe.update(np.nan_to_num(targets.values, nan=-1).astype(np.int8).tobytes())
    recipe.update(targets.weight.tobytes())
    checkpoint = folder / f"{member.name}-{recipe.hexdigest()[:12]}.pt" if folder else None
    fit(network, loss, np.arange(len(features)), member.schedule, seed, checkpoint, member.name)

    count = len(DESCRIPTORS)
    trained, network.head = network.head, nn.Linear(HIDDEN_WIDTH, count)
    network.head.weight.data = trained.weight.data[:count].clone()
    network.head.bias.data = trained.bias.data[:count] + base_rates[:count]
    return network


def train_ensemble(
    targets: Targets, folder: Path | None = None, members: tuple[Member, ...] = MEMBERS
) -> list[Branch]:
    """Trained branches that give the descriptors' logits; checkpoints go in `folder`."""
    features = Features.of(targets.smiles)
    return [_train(member, seed, targets, features, folder) for seed, member in enumerate(members)]


def run_ensemble(networks: list[Branch], smiles: list[str]) -> tuple[Floats, Floats]:
    """Logits (members, molecules, descriptors) and the mean hidden state (molecules, 256)."""
    features = Features.of(smiles)
    results = [outputs(network, features, np.arange(len(smiles))) for network in networks]
    logits, hidden = zip(*results, strict=True)
    return np.stack(logits), np.mean(hidden, axis=0)


def calibrate(members: Floats, labels: Floats) -> Calibration:
    """Fit Platt scaling to held-out logits. Rare descriptors stay near what all of them share."""
    centre = -2.5  # slopes turn about a typical logit, so that they do not fight the offsets
    logits = torch.tensor(logit(sigmoid(members).mean(axis=0)) - centre, dtype=torch.float64)
    truth = torch.tensor(labels, dtype=torch.float64)
    shared = torch.tensor([[1.0], [centre]], dtype=torch.float64, requires_grad=True)
    own = torch.zeros((2, labels.shape[1]), dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.LBFGS([shared, own], max_iter=60, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        slope, offset = shared + own
        error = binary_cross_entropy_with_logits(slope * logits + offset, truth, reduction="sum")
        total = error + 30 * own[0].square().sum() + 10 * own[1].square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    slope, offset = (shared + own).detach().numpy().astype(np.float32)
    return Calibration(slope, offset - slope * np.float32(centre))
