"""Training one network on a user's examples."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from attar.chemistry.features import Features
from attar.chemistry.fingerprints import MORGAN_BITS
from attar.chemistry.picture import Pictures
from attar.custom.examples import Examples
from attar.support.numeric import Floats, Indices, logit
from attar.training.custom.settings import Settings
from attar.training.fitting import Schedule, fit, forward, tensor
from attar.training.networks import HIDDEN_WIDTH, Branch, FingerprintNetwork, GraphNetwork
from attar.training.resnet import ImageNetwork, pretrained_weights
from attar.training.targets import soften_labels

_NETWORKS: dict[str, tuple[Callable[[int], Branch], Schedule]] = {
    "fingerprint": (FingerprintNetwork, Schedule(25)),
    "graph": (GraphNetwork, Schedule(30, rate=4e-3)),
    "image": (ImageNetwork, Schedule(16, rate=1e-3, decay=0.05, batch=32)),
}
_BATCHES = 24  # a small table gets smaller batches, so that an epoch still has this many steps
_SMALLEST_BATCH = 16
_SUBSTRUCTURES = 256
_SUBSTRUCTURE_WEIGHT = 6  # times the task's own error at the start


def _targets(examples: Examples) -> Floats:
    if examples.task == "numbers":
        return examples.centred
    if examples.task == "sentences":
        return soften_labels(examples.values)
    return np.nan_to_num(examples.values)


def _prior(examples: Examples, targets: Floats) -> Floats:
    """The output that is best when nothing is known of a molecule."""
    mean = targets.sum(axis=0) / examples.known.sum(axis=0).clip(1)
    if examples.task == "numbers":
        return np.asarray(mean)
    return np.log(mean.clip(1e-3)) if examples.task == "classes" else logit(mean.clip(1e-3, 0.999))


def _error(examples: Examples, outputs: Tensor, targets: Tensor, known: Tensor) -> Tensor:
    if examples.task == "numbers":
        return (known * (outputs - targets).square()).mean()
    if examples.task == "classes":
        return functional.cross_entropy(outputs, targets)
    return functional.binary_cross_entropy_with_logits(outputs, targets, known)


class _Substructures(nn.Module):
    """A side task for an image network: to name the commonest Morgan environments in a picture.

    One label a molecule is too little to learn to see from. Prediction does not use this.
    """

    def __init__(self, features: Features) -> None:
        super().__init__()
        present = np.sign(features.counts[:, :MORGAN_BITS])
        present = present[:, np.argsort(-present.var(axis=0), kind="stable")[:_SUBSTRUCTURES]]
        self.present = tensor(present)
        self.head = nn.Linear(HIDDEN_WIDTH, _SUBSTRUCTURES)
        self.head.bias.data = torch.from_numpy(logit(present.mean(axis=0).clip(1e-3, 0.999)))

    def forward(self, hidden: Tensor, rows: Indices) -> Tensor:
        return functional.binary_cross_entropy_with_logits(self.head(hidden), self.present[rows])


def train_network(
    method: str,
    examples: Examples,
    features: Features,
    settings: Settings,
    seed: int,
    checkpoints: Path,
    description: str,
) -> Branch:
    """A trained network. It goes on from a checkpoint of the same data and settings."""
    make, schedule = _NETWORKS[method]
    batch = min(schedule.batch, max(_SMALLEST_BATCH, len(examples) // _BATCHES))
    schedule = replace(schedule, epochs=settings.epochs or schedule.epochs, batch=batch)
    torch.manual_seed(seed)
    network = make(len(examples.labels))
    if isinstance(network, ImageNetwork) and settings.image.pretrained:
        network.start_from(pretrained_weights())
    wanted = _targets(examples)
    targets, known, prior = (
        tensor(array.astype(np.float32))
        for array in (wanted, examples.known, _prior(examples, wanted))
    )
    side = _Substructures(features) if isinstance(features, Pictures) else None
    side_weight = _SUBSTRUCTURE_WEIGHT * _error(examples, prior.expand_as(targets), targets, known)

    def loss(rows: Indices) -> Tensor:
        if isinstance(features, Pictures) and settings.image.rotate:
            turns, flips = torch.rand(2, len(rows)).numpy()
            features.angles[rows], features.mirrored[rows] = 2 * np.pi * turns, flips < 0.5
        outputs, hidden = forward(network, features, rows)
        error = _error(examples, outputs + prior, targets[rows], known[rows])
        return error if side is None else error + side_weight * side(hidden, rows)

    recipe = repr((examples.task, list(examples.smiles), network, schedule, seed, settings.image))
    digest = hashlib.sha256(recipe.encode() + examples.values.tobytes()).hexdigest()[:12]
    checkpoint = checkpoints / f"{method}-{digest}.pt"
    trained = network if side is None else nn.ModuleList([network, side])
    fit(trained, loss, np.arange(len(examples)), schedule, seed, checkpoint, description)
    # The true base rates, since softened labels are commoner than the real ones.
    actual = wanted if examples.task == "numbers" else np.nan_to_num(examples.values)
    network.head.bias.data += tensor(_prior(examples, actual).astype(np.float32))
    return network
