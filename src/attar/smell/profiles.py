"""The profiles of materials. Each molecule's is predicted once and cached."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from attar.domain.descriptors import DESCRIPTORS
from attar.domain.material import Material
from attar.materials.table import known_notes
from attar.smell.associations import shipped_associations
from attar.support.cache import Store
from attar.support.model_folder import SHIPPED, read_description
from attar.support.numeric import Floats, Indices, logit, sigmoid
from attar.support.terminal import progress

_COUNT = len(DESCRIPTORS)
_BATCH = 512
_OUTRANKED = 0.2  # what is left of a prediction beside the user's own notes
# The model predicts whether a catalogue lists a note; the table's order says which notes lead.
# Without it, guaiacol's faint vanilla would do for "vanilla and smoke".
_TABLE_PART = 0.8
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
        return {"user": "your notes", "name": "its name"}.get(
            material.notes_source or "", "table notes"
        )
    return "predicted + table notes" if material.entry else "predicted"


def _predict(smiles: list[str]) -> Floats:
    from safetensors.numpy import load_file

    from attar.chemistry.structure import read_structure
    from attar.models.pairs import PairCorrection
    from attar.models.predictor import shipped_model

    correction = PairCorrection(**load_file(SHIPPED / "pairs" / "correction.safetensors"))
    rows = []
    for start in progress(range(0, len(smiles), _BATCH), "Predicting"):
        some = smiles[start : start + _BATCH]
        found = shipped_model().predict([read_structure(one) for one in some])
        paired = correction.adjusted(found.probabilities, found.hidden)
        doubted = [doubt is not None for doubt in found.doubts]
        rows.append(np.column_stack([found.probabilities, paired, doubted]))
    return np.vstack(rows)


@cache
def _model_version() -> str:
    return "-".join(read_description(SHIPPED / name)["version"] for name in ("odour", "pairs"))


def profiles(materials: Sequence[Material], correction: bool = False) -> Profiles:
    """The profiles of these materials. Without the pair `correction`, `paired` is `alone`.

    The correction is off by default: it does not help with panel-rated mixtures (docs/mixtures.md).
    """
    structures = {
        row: material.smiles
        for row, material in enumerate(materials)
        if material.smiles and material.kind != "solvent"
    }
    table = np.full((len(materials), 2 * _COUNT + 1), _NO_SMELL, np.float32)
    store = Store(f"profiles-{_model_version()}", table.shape[1])
    table[list(structures)] = store.rows(list(structures.values()), _predict)
    alone, unfamiliar = table[:, :_COUNT].copy(), table[:, -1] == 1
    notes = [() if one.kind == "solvent" else known_notes(one) for one in materials]
    rows = [row for row, some in enumerate(notes) if some]
    described = shipped_associations().described([notes[row] for row in rows])
    alone[rows] = np.where(
        np.array([bool(materials[row].notes) for row in rows], bool)[:, None],
        np.maximum(described, _OUTRANKED * alone[rows]),
        _TABLE_PART * described + (1 - _TABLE_PART) * alone[rows],
    )
    unfamiliar[rows] = False  # what has notes is known to smell, whatever it looks like
    if not correction:
        return Profiles(alone, alone, unfamiliar)
    shift = logit(table[:, _COUNT:-1]) - logit(table[:, :_COUNT])
    return Profiles(alone, sigmoid(logit(alone) + shift), unfamiliar)
