"""POM+ as it runs: structures in, calibrated descriptor probabilities out."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rdkit import Chem
from safetensors.numpy import load_file

from attar.chemistry.features import Features
from attar.models.calibration import Calibration
from attar.models.familiarity import Familiarity
from attar.models.runtime import Network
from attar.support.model_folder import SHIPPED, read_description
from attar.support.numeric import Floats


class Predicted(NamedTuple):
    """A row for each molecule. `doubts` says why one is unfamiliar, or is None."""

    probabilities: Floats
    uncertainty: Floats
    hidden: Floats
    doubts: list[str | None]


def in_canonical_order(molecule: Chem.Mol) -> Chem.Mol:
    """The molecule without stereo marks or isotopes, its atoms in one order for all spellings."""
    # Sums depend on their order in the last digits; two spellings must give identical numbers.
    return Chem.MolFromSmiles(Chem.MolToSmiles(molecule, isomericSmiles=False)) or molecule


class OdourModel:
    """The ensemble in a model folder."""

    def __init__(self, folder: Path) -> None:
        description = read_description(folder)
        self.networks = [Network(folder / f"{name}.onnx") for name in description["members"]]
        tables = load_file(folder / "tables.safetensors")
        self.calibration = Calibration(tables["slope"], tables["offset"])
        self.familiarity = Familiarity(tables["unlike_weights"], tables["unlike_intercept"])

    def predict(self, molecules: Sequence[Chem.Mol]) -> Predicted:
        """Predict one or more molecules. Memory grows with their number: 20 kB each."""
        features = Features([in_canonical_order(molecule) for molecule in molecules])
        logits, hidden = zip(*(network(features) for network in self.networks), strict=True)
        members = np.stack(logits)
        return Predicted(
            self.calibration.probabilities(members),
            self.calibration.uncertainty(members),
            np.mean(hidden, axis=0),
            self.familiarity.doubts(molecules, features.counts),
        )


@cache
def shipped_model() -> OdourModel:
    """The model that ships in the package."""
    return OdourModel(SHIPPED / "odour")
