"""The shipped mixing model. It never sees the leaderboard, which is its test."""

from pathlib import Path

from attar.datasets.mixtures import singles, training_mixtures
from attar.training.mixing import train_mixing
from attar.training.panel import examples


def build(output: Path) -> None:
    """Train and write the model's files."""
    train_mixing(examples(singles()), examples(training_mixtures())).save(output)
