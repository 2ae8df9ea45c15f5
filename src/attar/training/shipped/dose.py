"""Builds the shipped dose model."""

import csv
import math
from collections import defaultdict
from pathlib import Path

import numpy as np

from attar.chemistry.features import Features
from attar.datasets import physical
from attar.datasets.official import molecule_key
from attar.dose.model import CLASS_PRESSURES
from attar.dose.structure import StructureModel
from attar.materials.table import entries
from attar.support.model_folder import write_description
from attar.training.dose import Evidence, measured_gains

_SMALLEST_CLASS = 3


def build(output: Path) -> None:
    """Write the model folder."""
    model = Evidence.gathered().fit()
    model.save(output)
    pressures = _write_entries(output / "entries.csv", model)
    labels = ["log10 vapour pressure (mmHg)", "log10 usual dose (percent)", "gain"]
    write_description(output, {"labels": labels, "classes": _classes(pressures)})


def _write_entries(path: Path, model: StructureModel) -> dict[str, float]:
    """Write the figures of the table's molecules; return their log vapour pressures."""
    molecules = sorted(row.smiles for row in entries() if row.smiles)
    predicted = model.predict(Features.of(molecules)).tolist()
    gains, pressures = measured_gains(), {}
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(["smiles", "log_pressure", "pressure_source", "gain", "gain_source"])
        for smiles, (pressure, _, gain) in zip(molecules, predicted, strict=True):
            key, pressure_source, gain_source = molecule_key(smiles), "", ""
            for name, measured in physical.vapour_pressures().items():
                if key in measured:
                    pressure, pressure_source = measured[key], name
            if key in gains:
                gain, gain_source = gains[key], "Wakayama 2019"
            pressures[smiles] = pressure
            writer.writerow(
                [smiles, f"{pressure:.2f}", pressure_source, f"{gain:.3f}", gain_source]
            )
    return pressures


def _classes(pressures: dict[str, float]) -> dict[str, list[float]]:
    """For each note, the median log pressure and log dose of the entries that it leads."""
    members = defaultdict(list)
    for row in entries():
        pressure = (
            CLASS_PRESSURES[row.volatility] if row.volatility else pressures.get(row.smiles or "")
        )
        if row.dose and pressure is not None:
            for note in ("any", *row.notes[:2]):
                members[note].append((pressure, math.log10(row.dose)))
    return {
        note: np.median(figures, axis=0).round(2).tolist()
        for note, figures in sorted(members.items())
        if len(figures) >= _SMALLEST_CLASS
    }
