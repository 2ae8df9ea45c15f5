"""The shipped panel model: the benchmark's recipe, on the leaderboard mixtures too."""

from pathlib import Path

from attar.datasets.mixtures import leaderboard, singles, training_mixtures
from attar.training.panel import examples, train_panel


def build(output: Path) -> None:
    """Train and write the model's files."""
    train_panel(examples([*singles(), *training_mixtures(), *leaderboard()])).save(output)
