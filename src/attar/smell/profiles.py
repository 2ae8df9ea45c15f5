"""The profiles of materials: a model's predictions, joined with the notes known of each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from attar.domain.descriptors import DESCRIPTORS
from attar.domain.material import Material
from attar.materials.table import known_notes
from attar.smell.associations import shipped_associations
from attar.smell.blending import Blender
from attar.smell.mixing import shipped_mixing
from attar.smell.model import DEFAULT_MODEL, SmellModel
from attar.support.numeric import Floats, Indices, logit, sigmoid

_COUNT = len(DESCRIPTORS)
_OUTRANKED = 0.2  # what is left of a prediction beside the user's own notes
# The model predicts whether a catalogue lists a note; the table's order says which notes lead.
# Without it, guaiacol's faint vanilla would do for "vanilla and smoke".
_TABLE_PART = 0.8
_NO_SMELL = 1e-4  # not 0, since scores take logarithms


@dataclass(frozen=True, eq=False)
class Profiles(Blender):
    """Materials' profiles, ready to blend, and the `model` that made them."""

    unfamiliar: NDArray[np.bool_]
    model: SmellModel = DEFAULT_MODEL

    @classmethod
    def plain(cls, table: Floats) -> "Profiles":
        """Profiles (materials, descriptors) that blend as a mean, all of them familiar."""
        return cls(table, table, np.zeros(len(table), bool))

    def take(self, rows: Indices | Sequence[int]) -> "Profiles":
        """The profiles of some of the materials."""
        taken = super().take(rows)
        return Profiles(taken.alone, taken.paired, self.unfamiliar[list(rows)], self.model)


def source_of(material: Material) -> str:
    """Where a material's profile comes from, in words for the user."""
    if material.kind == "solvent":
        return "solvent"
    if material.is_opaque:
        return "unknown"
    if material.notes:
        return {"user": "your notes", "name": "its name"}.get(
            material.notes_source or "", "table notes"
        )
    is_listed = material.entry and material.notes_source != "model"
    return "predicted + table notes" if is_listed else "predicted"


def profiles(materials: Sequence[Material], model: SmellModel = DEFAULT_MODEL) -> Profiles:
    """The profiles of these materials. Each molecule is predicted once, and then cached."""
    structures = {
        row: material.smiles
        for row, material in enumerate(materials)
        if material.smiles and material.kind != "solvent"
    }
    table = np.full((len(materials), 2 * _COUNT + 1), _NO_SMELL, np.float32)
    table[list(structures)] = model.default_rows(list(structures.values()))
    alone, unfamiliar = table[:, :_COUNT].copy(), table[:, -1] == 1
    from_own_model = np.zeros_like(alone, bool)
    if model.model != "default":
        chosen = np.full_like(alone, np.nan)
        chosen[list(structures)] = model.chosen_rows(list(structures.values()))
        known = np.isfinite(chosen)
        alone[known] = chosen[known].clip(_NO_SMELL, 1 - _NO_SMELL)
        from_own_model = known & model.is_own
        unfamiliar[known.any(axis=1)] = False

    notes = [() if material.kind == "solvent" else known_notes(material) for material in materials]
    rows = [row for row, listed in enumerate(notes) if listed]
    described = shipped_associations().described([notes[row] for row in rows])
    has_own_notes = np.array([bool(materials[row].notes) for row in rows], bool)[:, None]
    alone[rows] = np.select(
        [has_own_notes, from_own_model[rows]],
        [np.maximum(described, _OUTRANKED * alone[rows]), alone[rows]],
        _TABLE_PART * described + (1 - _TABLE_PART) * alone[rows],
    )
    unfamiliar[rows] = False  # what has notes is known to smell, whatever it looks like
    if model.pair_correction:
        shift = logit(table[:, _COUNT:-1]) - logit(table[:, :_COUNT])
        return Profiles(alone, sigmoid(logit(alone) + shift), unfamiliar, model)
    paired = shipped_mixing().in_a_blend(alone, [material.smiles for material in materials])
    # The panel overrules neither the user's notes nor their model, and gives no solvent a smell.
    moves = [m.has_known_smell and m.notes_source != "user" for m in materials]
    kept = from_own_model | ~np.array(moves, bool)[:, None]
    return Profiles(alone, np.where(kept, alone, paired), unfamiliar, model)
