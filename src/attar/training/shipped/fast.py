"""The shipped fast model: the smaller student of the shipped ensemble."""

from pathlib import Path

from attar.training.distil import FAST
from attar.training.shipped.students import distil_shipped


def build(output: Path) -> None:
    """Train and write the model's files."""
    distil_shipped(FAST, output)
