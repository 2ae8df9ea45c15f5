"""Starting from the shipped model: its layers stay as they are, and a new last one is fitted."""

import shutil
from pathlib import Path

import numpy as np

from attar.chemistry.features import Features
from attar.custom.examples import Examples
from attar.custom.members import tanimoto
from attar.custom.pretrained import BASE_FOLDER, PretrainedLayer, kernel, starting_values, view
from attar.support.model_folder import save_arrays
from attar.support.numeric import Floats
from attar.training.custom.classical import kernel_ridge

_STRUCTURE_PARTS = (0.0, 0.3, 0.8)
_SHIFTS = np.linspace(-4, 4, 33)
_SHIFT_PENALTY = 1.0


def _shifts(examples: Examples, profiles: Floats) -> Floats:
    """For each label, the shift in logits that best fits its descriptor to how often it is used."""

    def loss(shift: float) -> Floats:
        start = starting_values(examples, profiles, np.full(len(examples.labels), shift))
        start = start.clip(1e-6, 1 - 1e-6)
        likelihood = np.log(np.where(examples.values > 0, start, 1 - start))
        return np.asarray(_SHIFT_PENALTY * shift**2 - (examples.known * likelihood).sum(axis=0))

    return np.asarray(_SHIFTS[np.argmin([*map(loss, _SHIFTS)], axis=0)])


def write_pretrained(
    examples: Examples, features: Features, similarity: Floats, base: Path, path: Path
) -> None:
    """Copy the model in `base` beside `path`, so that no upgrade changes it, and fit the layer."""
    from attar.models.student import Student

    shutil.copytree(base, path.parent / BASE_FOLDER, dirs_exist_ok=True)
    outputs = Student(base).run(features.molecules)
    shifts, views = _shifts(examples, outputs.values), view(outputs)
    start = starting_values(examples, outputs.values, shifts)
    residuals = np.nan_to_num((examples.values - start) / examples.scale)
    width = 2 * views.var(axis=0).sum().clip(1e-6)
    fits = {}
    for part in _STRUCTURE_PARTS:
        likeness = kernel(views, views, width, tanimoto(similarity), part)
        fits[part] = kernel_ridge(likeness, residuals, examples.known)
    part, (_, coefficients) = min(fits.items(), key=lambda fit: fit[1][0])
    layer = PretrainedLayer(views, coefficients, shifts, np.array([width, part]))
    save_arrays(path, layer._asdict())
