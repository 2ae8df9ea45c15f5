"""How a material's notes change in a blend, as learned from DREAM 2025's panel.

Each note that the panel rated moves by some logits. The move is a sum over the panel's molecules,
by how like them the material's profile is, with a part of its own if it is one of them. A material
unlike all of them does not move. `attar.training.mixing` learns the coefficients.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.support.model_folder import SHIPPED, read_description, save_arrays, write_description
from attar.support.numeric import Floats, logit, sigmoid

# Chosen by cross-validation on the training mixtures.
MAX_SHIFT_LOGITS = 5.0
_SHARPNESS = 0.5  # how fast likeness falls with squared distance

_BATCH = 256  # materials at a time, which keeps a long shelf's likenesses out of memory


def likeness(alone: Floats, centres: Floats) -> Floats:
    """(materials, centres), 0 to 1. The `centres` are the square roots of profiles."""
    roots = np.sqrt(alone, dtype=float)
    apart = np.vecdot(roots, roots)[:, None] + np.vecdot(centres, centres) - 2 * roots @ centres.T
    return np.exp(-_SHARPNESS * apart)


def shifted(notes: Floats, pull: Floats) -> Floats:
    """Notes after a `pull` in logits. The stronger a note, the less it moves: a lead stays one."""
    return sigmoid(logit(notes) + (1 - notes) * MAX_SHIFT_LOGITS * np.tanh(pull / MAX_SHIFT_LOGITS))


@dataclass(frozen=True, eq=False)
class MixingModel:
    """`molecules` gives the rows of `centres` that a SMILES stands for."""

    molecules: dict[str, list[int]]
    columns: list[int]  # of the descriptors that move
    centres: Floats  # (the panel's molecules, descriptors)
    coefficients: Floats  # (the panel's molecules, columns)

    @classmethod
    def load(cls, folder: Path) -> "MixingModel":
        """The model in a model folder."""
        description, arrays = read_description(folder), load_file(folder / "model.safetensors")
        columns = [INDEX[name] for name in description["labels"]]
        centres, coefficients = (arrays[name].astype(float) for name in ("centres", "coefficients"))
        return cls(description["molecules"], columns, centres, coefficients)

    def save(self, folder: Path) -> None:
        """Write the weights and their description into a folder."""
        arrays = {"centres": self.centres, "coefficients": self.coefficients}
        halved = {name: array.astype(np.float16) for name, array in arrays.items()}
        save_arrays(folder / "model.safetensors", halved)
        labels = [DESCRIPTORS[column] for column in self.columns]
        write_description(folder, {"labels": labels, "molecules": self.molecules})

    def in_a_blend(self, alone: Floats, smiles: Sequence[str | None]) -> Floats:
        """The profiles that materials have in a blend, given those that they have `alone`."""
        if len(alone) > _BATCH:
            batches = (slice(at, at + _BATCH) for at in range(0, len(alone), _BATCH))
            return np.vstack([self.in_a_blend(alone[rows], smiles[rows]) for rows in batches])
        weights = likeness(alone, self.centres)
        for row, structure in enumerate(smiles):
            if same := self.molecules.get(structure or ""):
                weights[row, same] += 1 / len(same)
        paired = alone.copy()
        notes = alone[:, self.columns].astype(float)
        paired[:, self.columns] = shifted(notes, weights @ self.coefficients)
        return paired


@cache
def shipped_mixing() -> MixingModel:
    """The model that every search and analysis blends with, unless MixPOM's is asked for."""
    return MixingModel.load(SHIPPED / "mixing")
