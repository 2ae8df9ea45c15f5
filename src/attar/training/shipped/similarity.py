"""The shipped distance between mixtures: the benchmark's recipe, on all the rated pairs."""

from pathlib import Path

import numpy as np

from attar.datasets.similarity import rated_pairs
from attar.support.model_folder import save_arrays, write_description
from attar.training.similarity import features_of, fit_distance


def build(output: Path) -> None:
    """Train and write the model's files."""
    pairs = rated_pairs()
    model = fit_distance(features_of(pairs), np.array([pair.distance for pair in pairs]))
    save_arrays(output / "model.safetensors", model._asdict())
    write_description(output, {"pairs": len(pairs)})
