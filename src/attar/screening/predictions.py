"""Predictions for molecules that are held in memory, one for each input."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from rdkit import Chem

from attar.chemistry.structure import read_structure
from attar.domain.profile import Profile
from attar.domain.remark import Remark, warning
from attar.limits.levels import hazard_remark
from attar.limits.molecules import hazard_of, is_known_material
from attar.materials.reconcile import molecule_material
from attar.materials.table import known_notes
from attar.models.loading import load_model
from attar.screening.inputs import Inputs
from attar.screening.rows import run_inputs
from attar.support.display import MOST_ROWS, html_table
from attar.support.frames import Tabular
from attar.support.numeric import Floats
from attar.support.schema import Key, Serializable


@dataclass(frozen=True, eq=False)
class Prediction(Serializable):
    """What became of one input.

    `status` is "ok", "unfamiliar" (and `doubt` says why), or the reason that `profile` is None.
    `profile` is a `Profile`, or a plain mapping if the model has other labels. `uncertainty` is the
    standard deviation over the ensemble's networks. `name` is the materials table's. An oil or a
    base has no profile; it has the table's `notes`, and the `source` "table notes". `remarks` are
    the guesses made in reading a name, and any caveat about stereoisomers, beside which `notes`
    are the table's for this isomer. `score` is for the brief of `attar.rank`. `hazard` says why
    it is a gas, a poison, a corrosive or a carcinogen, if it is known to be.
    """

    text: str
    status: str
    smiles: str | None = None
    name: str | None = None
    doubt: str | None = None
    profile: Mapping[str, float] | None = None
    uncertainty: Mapping[str, float] | None = field(default=None, repr=False)
    source: str | None = None
    notes: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = field(default=(), repr=False)
    score: float | None = None
    hazard: str | None = None
    model: str | Path = field(default="default", repr=False)

    json_keys = (
        Key("input", "text"),
        *("name", "smiles", "status", "doubt", "source", "notes"),
        Key("in_training", about="Whether the model learned from it, or from a stereoisomer."),
        "hazard",
        Key("known_material", "is_known_material", "Whether it is a known fragrance material."),
        Key("remarks", "remark_messages"),
        Key("remark_details", "remarks"),
        Key("score", decimals=4, optional=True),
        Key("profile", figures=6),
        "uncertainty",
    )

    @property
    def remark_messages(self) -> tuple[str, ...]:
        """The words of each remark."""
        return tuple(remark.message for remark in self.remarks)

    @cached_property
    def in_training(self) -> bool | None:
        """Whether the model learned from this molecule or a stereoisomer; None without a result."""
        if self.smiles is None or self.profile is None:
            return None
        return load_model(self.model).learned_from([read_structure(self.smiles)])[0]

    @cached_property
    def is_known_material(self) -> bool | None:
        """Whether the materials table or a standard names it; None if nothing was identified."""
        if self.name or self.smiles is None:
            return True if self.name else None
        return is_known_material(read_structure(self.smiles))


class Predictions(list[Prediction], Tabular):
    """A list with a `Prediction` for each input, failed ones included; also a table or an array."""

    def __init__(self, items: Iterable[Prediction], inputs: Inputs, labels: Sequence[str]) -> None:
        super().__init__(items)
        self.labels, self._inputs = tuple(labels), inputs
        # The list may be sorted or filtered in place, and each item must keep its input's row.
        self._row_of = {item: row for row, item in enumerate(self)}

    def __repr__(self) -> str:
        ok = sum(item.status == "ok" for item in self)
        refused = sum(item.profile is None for item in self)
        return (
            f"Predictions({ok:,} ok, {len(self) - ok - refused:,} unfamiliar, {refused:,} refused)"
        )

    def _repr_html_(self) -> str:
        shown = ("input", "name", "status", "score", "profile", "in_training", "remarks")
        rows = [item.to_dict() for item in self[:MOST_ROWS]]
        return html_table([{key: row.get(key) for key in shown} for row in rows], len(self))

    @property
    def _own_inputs(self) -> Inputs:
        if all(item in self._row_of for item in self):
            return self._inputs.take([self._row_of[item] for item in self])
        return Inputs([item.text for item in self])

    def to_numpy(self) -> Floats:
        """The numbers, (inputs, `labels`), with NaN in the rows that have no result."""
        table = np.full((len(self), len(self.labels)), np.nan)
        for row, profile in zip(table, (item.profile for item in self), strict=True):
            if profile is not None:
                row[:] = profile.array if isinstance(profile, Profile) else [*profile.values()]
        return table

    def to_columns(self) -> dict[str, Any]:
        """The input's columns, `status`, any `score`, and a column for each label."""
        results: dict[str, Any] = {"status": [item.status for item in self]}
        if any(item.score is not None for item in self):
            results["score"] = np.array([item.score for item in self], float)
        for label, numbers in zip(self.labels, self.to_numpy().T, strict=True):
            results[f"{label} (predicted)" if label in results else label] = numbers
        return self._own_inputs.beside(results)

    def to_pandas(self) -> Any:
        """The table as a pandas frame, with the index that the input had."""
        frame, index = super().to_pandas(), self._own_inputs.index
        return frame if index is None else frame.set_axis(index)

    def ranked(self, scores: Floats, keep: int | None) -> "Predictions":
        """With these scores, best first and the untrusted last; or only the `keep` best trusted."""
        is_ok = np.array([item.status == "ok" for item in self], bool)
        order = np.lexsort([-scores, ~is_ok])
        rows = (order if keep is None else order[is_ok[order]][:keep]).tolist()
        scored = (
            replace(self[row], score=None if np.isnan(scores[row]) else float(scores[row]))
            for row in rows
        )
        return Predictions(scored, self._own_inputs.take(rows), self.labels)


def stereo_remark(caveat: str, name: str | None, notes: Sequence[str]) -> Remark:
    """A model's caveat about stereoisomers, with the table's notes for this one if it has any."""
    listed = f" The table's notes for {name} (model-labelled): {', '.join(notes)}."
    return warning("stereochemistry", caveat + listed * bool(notes), notes=", ".join(notes))


def predictions(inputs: Inputs, model: str | Path) -> Iterator[Prediction]:
    """A prediction for each input, in order."""
    loaded = load_model(model)
    for texts, rows, outputs in run_inputs(loaded, inputs):
        for at, (text, row, status) in enumerate(zip(texts, rows, outputs.statuses, strict=True)):
            smiles = None if row.molecule is None else Chem.MolToSmiles(row.molecule)
            material = row.material or (molecule_material(smiles, text) if smiles else None)
            name = material.entry if material else None
            found: dict[str, Any] = {"remarks": row.remarks}
            if row.molecule is not None and material and not outputs.refusals[at]:
                values = outputs.values[at]
                found["source"] = "predicted"
                found["profile"] = (
                    Profile(values)
                    if loaded.predicts_profiles
                    else dict(zip(loaded.labels, values.tolist(), strict=True))
                )
                if outputs.uncertainty is not None:
                    found["uncertainty"] = Profile(outputs.uncertainty[at])
                if caveat := loaded.stereo_caveat(row.molecule):
                    found["notes"] = notes = known_notes(material)
                    found["remarks"] += (stereo_remark(caveat, name, notes),)
            elif material and material.notes:
                found |= {"notes": material.notes, "source": "table notes"}
            if row.molecule is not None and (hazard := hazard_of(row.molecule)):
                found["hazard"] = hazard
                found["remarks"] += (hazard_remark(text, hazard),)
            yield Prediction(text, status, smiles, name, outputs.doubts[at], model=model, **found)
