"""POM+, the teacher of the default model: networks with calibrated descriptor probabilities."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from rdkit import Chem
from safetensors.numpy import load_file

from attar.chemistry.features import Features
from attar.chemistry.structure import in_canonical_order
from attar.models.calibration import Calibration
from attar.models.familiarity import OdorantClassifier
from attar.models.predictor import Outputs, Predictor
from attar.models.runtime import Network
from attar.support.model_folder import SHIPPED, read_description


class Ensemble(Predictor):
    """The networks in a model folder. Running them takes 20 kB of memory a molecule."""

    has_uncertainty = True

    def __init__(self, folder: Path) -> None:
        description = read_description(folder)
        self.networks = [Network(folder / f"{name}.onnx") for name in description["members"]]
        tables = load_file(folder / "tables.safetensors")
        self.calibration = Calibration(tables["slope"], tables["offset"])
        self.familiarity = OdorantClassifier(tables["unlike_weights"], tables["unlike_intercept"])

    def run(self, molecules: Sequence[Chem.Mol], with_sentences: bool = False) -> Outputs:
        if not molecules:
            return Outputs.empty(self)
        features = Features([in_canonical_order(molecule) for molecule in molecules])
        logits, hidden = zip(*(network(features) for network in self.networks), strict=True)
        members = np.stack(logits)
        return Outputs(
            self.calibration.probabilities(members),
            self.familiarity.doubts(molecules, features.counts),
            [None] * len(molecules),
            self.calibration.uncertainty(members),
            np.mean(hidden, axis=0),
        )


load = Ensemble


@cache
def shipped_ensemble() -> Ensemble:
    """The shipped ensemble, for code that needs its networks and not only its outputs."""
    return Ensemble(SHIPPED / "ensemble")
