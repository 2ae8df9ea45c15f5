"""The dose model: for each material, the best figures there are, and where they came from."""

import csv
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from attar.domain.material import Material
from attar.dose.curves import JUDGING_HOURS, JUDGING_LEVEL, TYPICAL_GAIN, Doses
from attar.materials.facts import facts
from attar.materials.table import Entry, by_smiles, entry
from attar.support.model_folder import SHIPPED, read_description
from attar.support.numeric import Floats

if TYPE_CHECKING:
    from attar.dose.structure import StructureModel

__all__ = ["JUDGING_HOURS", "JUDGING_LEVEL", "Doses", "doses"]

FOLDER = SHIPPED / "dose"

# log10 mmHg: about that of a monoterpene, of geraniol, and of a sesquiterpene alcohol.
CLASS_PRESSURES = {"top": -0.1, "middle": -1.6, "base": -3.2}

# log10 half-widths of the trial range: a factor of 2, 4 and 5.
TABLE_SPREAD = 0.3
PREDICTED_SPREAD = 0.6
CLASS_SPREAD = 0.7

_SOLVENT_DOSE_PERCENT = (
    1e18  # finite, so that `masses` stays defined, but with no share worth the name
)
_BATCH = 512  # molecules whose features are held at once
_PREDICTED = "predicted from structure"


class _Figures(NamedTuple):
    log_pressure: float
    usual: float
    gain: float
    spread: float
    source: str


def doses(materials: Sequence[Material]) -> Doses:
    """The curves of these materials. Only a structure outside the shipped table needs RDKit."""
    listed = [_entry_of(material) for material in materials]
    new = [
        material.smiles
        for material, row in zip(materials, listed, strict=True)
        if material.smiles
        and material.kind != "solvent"
        and not (material.smiles in _known() and row and row.dose)
    ]
    predicted = dict(zip(new, _predictions(new).tolist(), strict=True)) if new else {}
    figures = [
        _figures(material, row, predicted.get(material.smiles or ""))
        for material, row in zip(materials, listed, strict=True)
    ]
    pressure, usual, gain, spread = np.array([own[:4] for own in figures]).reshape(-1, 4).T.copy()
    known = (facts(row.name) if row else None for row in listed)
    hours = np.array([fact.hours if fact else np.nan for fact in known])
    return Doses(pressure, usual, gain, spread, tuple(own.source for own in figures), hours)


def _figures(material: Material, row: Entry | None, predicted: list[float] | None) -> _Figures:
    pressure, gain, physical = _physical(material, row, predicted)
    if material.kind == "solvent":
        return _Figures(pressure, _SOLVENT_DOSE_PERCENT, gain, 0.0, "a solvent: taken as odourless")
    if row and row.dose:
        usual, spread, source = row.dose, TABLE_SPREAD, "from the table (model-labelled)"
    elif predicted:
        usual, spread, source = 10 ** predicted[1], PREDICTED_SPREAD, _PREDICTED
    else:
        usual, spread, source = (
            10 ** _typical_of_notes(material.notes)[1],
            CLASS_SPREAD,
            "a class default",
        )
    return _Figures(pressure, usual, gain, spread, f"dose {source}; {physical}")


def _physical(
    material: Material, row: Entry | None, predicted: list[float] | None
) -> tuple[float, float, str]:
    """Log vapour pressure, gain, and their source."""
    if known := _known().get(material.smiles or ""):
        pressure, pressure_source, gain, gain_source = known
        return float(pressure), float(gain), _describe_sources(pressure_source, gain_source)
    if predicted:
        return predicted[0], predicted[2], _describe_sources("", "")
    if row and row.volatility:
        source = f"volatility and curve a class default ({row.volatility} note)"
        return CLASS_PRESSURES[row.volatility], TYPICAL_GAIN, source
    notes = row.notes if row else material.notes
    return _typical_of_notes(notes)[0], TYPICAL_GAIN, "volatility and curve a class default"


def _describe_sources(*sources: str) -> str:
    pressure, gain = (f"measured ({source})" if source else _PREDICTED for source in sources)
    if pressure == gain:
        return f"vapour pressure and curve {gain}"
    return f"vapour pressure {pressure}; curve {gain}"


def _typical_of_notes(notes: Sequence[str]) -> list[float]:
    """The log pressure and log dose typical of materials with these two leading notes."""
    classes = _description()["classes"]
    typical = [classes[note] for note in notes if note in classes][:2] or [classes["any"]]
    return [sum(column) / len(typical) for column in zip(*typical, strict=True)]


def _entry_of(material: Material) -> Entry | None:
    if material.entry:
        return entry(material.entry)
    return by_smiles().get(material.smiles) if material.smiles else None


@cache
def _description() -> dict[str, Any]:
    return read_description(FOLDER)


@cache
def _known() -> dict[str, list[str]]:
    """By SMILES: log vapour pressure and gain, each followed by its source if it is measured."""
    with (FOLDER / "entries.csv").open(encoding="utf-8", newline="") as stream:
        _, *rows = csv.reader(stream)
    return {row[0]: row[1:] for row in rows}


@cache
def _structure_model() -> "StructureModel":
    from attar.dose.structure import StructureModel

    return StructureModel.load(FOLDER)


def _predictions(smiles: list[str]) -> Floats:
    from attar.support.cache import Cache

    def compute(missing: list[str]) -> Floats:
        from attar.chemistry.features import Features

        model, starts = _structure_model(), range(0, len(missing), _BATCH)
        return np.vstack([model.predict(Features.of(missing[at : at + _BATCH])) for at in starts])

    return Cache(f"dose-{_description()['version']}").rows(smiles, 3, compute)
