"""The profiles of materials. Each molecule's is predicted once and cached."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from attar.core.descriptors import DESCRIPTORS
from attar.core.material import Material
from attar.core.model_folder import SHIPPED, read_description
from attar.core.numeric import Floats, Indices
from attar.core.store import Store
from attar.core.terminal import progress
from attar.odour.associations import shipped_associations

_COUNT = len(DESCRIPTORS)
_BATCH = 512
_OUTRANKED = 0.25  # what is left of a prediction beside the user's own notes
_NO_SMELL = 1e-4  # not 0, since scores take logarithms


@dataclass(frozen=True, eq=False)
class Profiles:
    """A row for each material: its profile `alone`, and as a member of a pair (`paired`)."""

    alone: Floats
    paired: Floats
    unfamiliar: NDArray[np.bool_]

    def take(self, rows: Indices | Sequence[int]) -> "Profiles":
        """The profiles of some of the materials."""
        at = np.asarray(rows, np.int64)
        alone = self.alone[at]
        paired = alone if self.paired is self.alone else self.paired[at]
        return Profiles(alone, paired, self.unfamiliar[at])


def source_of(material: Material) -> str:
    """Where a material's profile comes from, in words for the user."""
    if material.kind == "solvent":
        return "solvent"
    if material.notes:
        return "your notes" if material.notes_source == "user" else "table notes"
    return "predicted"


def _predict(smiles: list[str]) -> Floats:
    from safetensors.numpy import load_file

    from attar.chemistry.structure import read_structure
    from attar.odour.pairs import PairCorrection
    from attar.odour.predictor import shipped_model

    correction = PairCorrection(**load_file(SHIPPED / "pairs" / "correction.safetensors"))
    rows = []
    for start in progress(range(0, len(smiles), _BATCH), "Predicting"):
        found = shipped_model().predict([read_structure(one) for one in smiles[start:][:_BATCH]])
        paired = correction.adjusted(found.probabilities, found.hidden)
        doubted = [doubt is not None for doubt in found.doubts]
        rows.append(np.column_stack([found.probabilities, paired, doubted]))
    return np.vstack(rows)


@cache
def _model_version() -> str:
    return "-".join(read_description(SHIPPED / name)["version"] for name in ("odour", "pairs"))


def profiles(materials: Sequence[Material], correction: bool = False) -> Profiles:
    """The profiles of these materials. Without the pair `correction`, `paired` is `alone`."""
    structures = {
        row: material.smiles
        for row, material in enumerate(materials)
        if material.smiles and material.kind != "solvent"
    }
    table = np.full((len(materials), 2 * _COUNT + 1), _NO_SMELL, np.float32)
    store = Store(f"profiles-{_model_version()}", table.shape[1])
    table[list(structures)] = store.rows(list(structures.values()), _predict)
    alone, paired = table[:, :_COUNT].copy(), table[:, _COUNT:-1].copy()
    unfamiliar = table[:, -1] == 1
    for row, material in enumerate(materials):
        if material.notes and material.kind != "solvent":
            described = shipped_associations().described(material.notes)
            alone[row] = paired[row] = np.maximum(described, _OUTRANKED * alone[row])
        # What the table lists or the user describes is known to smell, whatever it looks like.
        if material.notes or material.entry:
            unfamiliar[row] = False
    return Profiles(alone, paired if correction else alone, unfamiliar)
