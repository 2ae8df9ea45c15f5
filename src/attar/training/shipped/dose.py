"""Builds the shipped dose model."""

import csv
import math
import shutil
from collections import defaultdict
from pathlib import Path
from statistics import median

import numpy as np

from attar.chemistry.features import Features
from attar.core.model_folder import write_description
from attar.datasets import physical
from attar.datasets.official import molecule_key
from attar.dose.curves import TYPICAL_GAIN
from attar.dose.model import CLASS_PRESSURES
from attar.dose.structure import StructureModel
from attar.materials.table import entries
from attar.training.dose import Evidence

_SMALLEST_CLASS = 3


def build(output: Path) -> None:
    """Write the model folder."""
    output.mkdir(parents=True, exist_ok=True)
    model = Evidence().fit()
    model.save(output)
    pressures = _write_entries(output / "entries.csv", model)
    labels = ["log10 vapour pressure (mmHg)", "log10 usual dose (percent)"]
    write_description(output, {"labels": labels, "classes": _classes(pressures)})
    shutil.copyfile(Path(__file__).with_name("dose_card.md"), output / "CARD.md")


def measured_gains() -> physical.Figures:
    """Gains from the heights of Wakayama's curves, drawn towards the typical one."""
    tops = {key: curve.top for key, curve in physical.curves().items()}
    typical = median(tops.values())
    return {
        key: TYPICAL_GAIN * float(np.clip((top / typical) ** 0.25, 0.85, 1.15))
        for key, top in tops.items()
    }


def _write_entries(path: Path, model: StructureModel) -> dict[str, float]:
    """Write the figures of the table's molecules; return their log vapour pressures."""
    molecules = sorted(row.smiles for row in entries() if row.smiles)
    predicted = model.predict(Features.of(molecules))[:, 0].tolist()
    gains, pressures = measured_gains(), {}
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(["smiles", "log_pressure", "measured_by", "gain"])
        for smiles, pressure in zip(molecules, predicted, strict=True):
            key, measurer = molecule_key(smiles), ""
            pressures[smiles] = pressure
            for name, source in physical.vapour_pressures().items():
                if key in source:
                    pressures[smiles], measurer = source[key], name
            gain = f"{gains[key]:.3f}" if key in gains else ""
            writer.writerow([smiles, f"{pressures[smiles]:.2f}", measurer, gain])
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
