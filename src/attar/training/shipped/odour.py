"""The shipped default model: a student of the shipped ensemble, with a shift for stereoisomers."""

from pathlib import Path

from attar.datasets.isomers import isomer_pairs
from attar.models.student import STEREO_FILE
from attar.support.model_folder import save_arrays
from attar.training.distil import DEFAULT
from attar.training.shipped.students import distil_shipped
from attar.training.stereo import fit_stereo


def build(output: Path) -> None:
    """Train and write the model's files."""
    shift, measured = fit_stereo(isomer_pairs())
    save_arrays(output / STEREO_FILE, shift._asdict())
    distil_shipped(DEFAULT, output, stereo_accuracy=measured)
