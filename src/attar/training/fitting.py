"""The one training loop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from attar.chemistry.features import Features
from attar.support.files import atomic_write
from attar.support.progress import progress
from attar.training.networks import Branch

Rows = NDArray[np.int64]


@dataclass(frozen=True)
class Schedule:
    """AdamW under a one-cycle learning rate. It runs to its end: nothing stops early."""

    epochs: int
    rate: float = 3e-3
    decay: float = 0.1
    batch: int = 128


def device() -> torch.device:
    """The GPU when one is present."""
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def tensor(array: NDArray[np.generic]) -> Tensor:
    """An array on the training device."""
    return torch.from_numpy(array).to(device())


def forward(network: Branch, features: Features, rows: Rows) -> tuple[Tensor, Tensor]:
    """A branch's logits and hidden state for some molecules."""
    return network(*(tensor(array) for array in features.feed(network.inputs, rows).values()))


@contextmanager
def _flushing_denormals() -> Iterator[None]:
    """Denormals slow a CPU many times over. The switch is the process's, so it is put back."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_flushing_denormals()
def fit(
    model: nn.Module,
    loss: Callable[[Rows], Tensor],
    rows: Rows,
    schedule: Schedule,
    seed: int = 0,
    checkpoint: Path | None = None,
    description: str = "Training",
) -> None:
    """Minimise `loss(batch of rows)` over `model`'s parameters, and leave it ready to predict.

    With a `checkpoint` file, an interrupted run goes on from its last epoch, to the result that
    it would have reached, and a finished run is only loaded.
    """
    model.to(device()).train()
    batches = max(1, round(len(rows) / schedule.batch))
    optimiser = torch.optim.AdamW(
        model.parameters(), schedule.rate, weight_decay=schedule.decay, fused=True
    )
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, schedule.rate, total_steps=max(schedule.epochs * batches, 10), pct_start=0.25
    )
    parts = {"model": model, "optimiser": optimiser, "rates": rates}
    done = 0
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device(), weights_only=True)
        done = saved.pop("epochs")
        for name, state in saved.items():
            parts[name].load_state_dict(state)
    for epoch in progress(range(done, schedule.epochs), description):
        generator = np.random.default_rng([seed, epoch])
        torch.manual_seed(generator.integers(2**62))
        for batch in np.array_split(generator.permutation(rows), batches):
            optimiser.zero_grad()
            loss(batch).backward()
            optimiser.step()
            rates.step()
        if checkpoint:
            kept = parts if epoch + 1 < schedule.epochs else {"model": model}
            state = {name: part.state_dict() for name, part in kept.items()}
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(checkpoint) as scratch:
                torch.save({"epochs": epoch + 1, **state}, scratch)
    model.eval()


def outputs(
    network: Branch, features: Features, rows: Rows
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """A trained branch's logits and hidden states, as arrays."""
    with torch.no_grad():
        parts = [forward(network, features, rows[at : at + 256]) for at in range(0, len(rows), 256)]
    logits, hidden = (torch.cat(part).cpu().numpy() for part in zip(*parts, strict=True))
    return logits, hidden
