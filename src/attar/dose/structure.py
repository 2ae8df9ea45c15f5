"""Vapour pressure, usual dose and gain from a structure: Gaussian processes, run on NumPy."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from attar.chemistry.features import Features
from attar.dose.curves import GAINS
from attar.support.model_folder import save_arrays
from attar.support.numeric import Floats

STEPS = 16  # standardised descriptors are held as int8, in this many steps to the unit

# A molecule far from all the training data is kept within what odorants can be.
_LOWEST = np.array([-10.0, -4.0, GAINS[0]])
_HIGHEST = np.array([4.5, 1.5, GAINS[1]])
_BATCH = 512


def places(features: Features, mean: Floats, deviation: Floats) -> NDArray[np.int8]:
    """The molecules' standardised descriptors, in `STEPS`."""
    standard = (features.properties - mean) / deviation
    return np.rint(standard * STEPS).clip(-127, 127).astype(np.int8)


def distances(these: NDArray[np.int8], those: NDArray[np.int8]) -> Floats:
    """Root mean square differences between two sets of places."""
    a, b = these.astype(np.float32), those.astype(np.float32)
    squares = (a * a).sum(1)[:, None] + (b * b).sum(1) - 2 * a @ b.T
    return np.sqrt(squares.clip(0) / a.shape[1]) / STEPS


def similarity(apart: Floats, reach: float) -> Floats:
    """The Matérn 3/2 kernel."""
    scaled = apart / np.float32(reach)
    return (1 + scaled) * np.exp(-scaled)


def additive_terms(features: Features) -> Floats:
    """The inputs of the linear part: raw descriptors, since groups add up, and fingerprints."""
    return np.hstack([np.sinh(features.properties), features.counts])


@dataclass(frozen=True, eq=False)
class StructureModel:
    """Three outputs: log10 vapour pressure in mmHg, log10 usual dose in percent, and gain."""

    mean: Floats
    deviation: Floats
    centres: NDArray[np.int8]  # the training molecules' places
    reach: Floats  # (3,)
    local: Floats  # (centres, 3)
    linear: Floats  # (additive terms, 3)
    offset: Floats  # (3,)

    @classmethod
    def load(cls, folder: Path) -> "StructureModel":
        """The model in a model folder."""
        return cls(**load_file(folder / "model.safetensors"))

    def save(self, folder: Path) -> None:
        """Write the weights into a model folder."""
        save_arrays(folder / "model.safetensors", vars(self))

    def predict(self, features: Features) -> Floats:
        """The three outputs for each molecule: (molecules, 3)."""
        figures = additive_terms(features) @ self.linear + self.offset
        where = places(features, self.mean, self.deviation)
        for start in range(0, len(features), _BATCH):
            rows = slice(start, start + _BATCH)
            apart = distances(where[rows], self.centres)
            for output, reach in enumerate(self.reach):
                figures[rows, output] += similarity(apart, reach) @ self.local[:, output]
        return figures.clip(_LOWEST, _HIGHEST)
