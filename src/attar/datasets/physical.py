"""Volatility and strength as the public data records them, by `molecule_key`."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from functools import cache
from statistics import median
from typing import NamedTuple

from openpyxl import load_workbook

from attar.chemistry.structure import read_structure
from attar.datasets.catalogues import rows, structures
from attar.datasets.location import data_file
from attar.datasets.official import molecule_key
from attar.materials.table import entries
from attar.support.errors import StructureError

Figures = dict[str, float]

_ELEMENTS = {"H", "C", "N", "O", "S", "F", "Cl", "Br", "I"}
_LEVELS = {"low": 0.0, "medium": 1.0, "high": 2.0, "very high": 3.0}


class Curve(NamedTuple):
    """Intensity is `top / (1 + exp(-(log10 gas - middle) / width))`, with gas in µg/L."""

    top: float
    middle: float
    width: float


class Sniff(NamedTuple):
    """A molecule at a fraction of a liquid, and the intensity from 0 to 10 that a panel gave it."""

    molecule: str
    fraction: float
    intensity: float


class Mixture(NamedTuple):
    """Two odorants as rated alone, and the first one's share of their ratings in the mixture."""

    first: Sniff
    second: Sniff
    share: float


@cache
def _organic_key(smiles: str) -> str | None:
    """The key of one neutral organic molecule; None for anything else."""
    try:
        atoms = list(read_structure(smiles).GetAtoms())
    except StructureError:
        return None
    elements = {atom.GetSymbol() for atom in atoms}
    neutral = "." not in smiles and sum(atom.GetFormalCharge() for atom in atoms) == 0
    return molecule_key(smiles) if neutral and "C" in elements and elements <= _ELEMENTS else None


def _medians(records: Iterable[tuple[str, float]]) -> Figures:
    by_key = defaultdict(list)
    for smiles, value in records:
        if key := _organic_key(smiles):
            by_key[key].append(value)
    return {key: median(values) for key, values in by_key.items()}


@cache
def _smiles_by_cas() -> dict[str, str]:
    # The table comes last and wins: GoodScents gives some numbers a wrong isomer.
    listed = {row.cas[0]: row.smiles for row in entries() if row.cas and row.smiles}
    return structures("goodscents", "CID") | listed


def _episuite(name: str) -> list[tuple[str, dict[str, str]]]:
    smiles = _smiles_by_cas()
    return [(smiles.get(row["CAS"], ""), row) for row in rows(f"episuite/{name}_PhysChem.csv")]


def _mayhew(column: str) -> list[tuple[str, float]]:
    table = rows("mayhew_2022/behavior_1.csv")
    return [(row["Stimulus"], float(row[column])) for row in table if row[column]]


@cache
def vapour_pressures() -> dict[str, Figures]:
    """Measured log10 mmHg by source, the more trusted last.

    EPI Suite's are those for 25 °C. Mayhew's are for room temperature, not stated row by row.
    """
    mayhew = _mayhew("vapor.pressure.experimental")
    return {
        "Mayhew 2022": _medians((smiles, math.log10(value)) for smiles, value in mayhew),
        "EPI Suite": _medians(
            (smiles, math.log10(float(row["VP (mm Hg)"])))
            for smiles, row in _episuite("Vapor_Pressure")
            if row["VP temp (degC)"] == "25"
        ),
    }


def best_vapour_pressures() -> Figures:
    """Each molecule's log10 mmHg from its most trusted source."""
    return {key: value for source in vapour_pressures().values() for key, value in source.items()}


@cache
def boiling_points() -> Figures:
    """Measured boiling points in °C, leaving out bounds and ranges."""
    column = "Boiling Pt (deg C)"
    return _medians(_mayhew("boiling.point.experimental")) | _medians(
        (smiles, float(row[column]))
        for smiles, row in _episuite("Boiling_Point")
        if re.fullmatch(r"-?\d+\.?\d*", row[column])
    )


@cache
def curves() -> dict[str, Curve]:
    """Wakayama's intensity curves."""
    smiles = structures("wakayama_2019", "CID")
    return {
        key: Curve(float(row["I_max"]), float(row["C"]), float(row["D"]))
        for row in rows("wakayama_2019/behavior.csv")
        if (key := _organic_key(smiles.get(row["Stimulus"], "")))
    }


@cache
def thresholds() -> Figures:
    """Abraham's detection thresholds, as log10 ppm in air."""
    smiles = structures("abraham_2012")
    return _medians(
        (smiles.get(row["Stimulus"], ""), -float(row["Log (1/ODT)"]))
        for row in rows("abraham_2012/behavior.csv")
    )


@cache
def _goodscents() -> list[tuple[str, dict[str, str]]]:
    smiles = _smiles_by_cas()
    by_id = {row["TGSC ID"]: smiles[row["Stimulus"]] for row in rows("goodscents/stimuli.csv")}
    return [(by_id.get(row["TGSC ID"], ""), row) for row in rows("goodscents/data_rw_odor.csv")]


@cache
def smelling_concentrations() -> Figures:
    """log10 of the percent at which GoodScents advises smelling a molecule, or describes it."""
    return _medians(
        (smiles, math.log10(min(float(percent), 100)))
        for smiles, row in _goodscents()
        if (percent := row["Recommended Max Concentration %"] or row["Concentration %"])
    )


@cache
def strength_classes() -> Figures:
    """GoodScents' strength, from 0 (low) to 3 (very high)."""
    return _medians(
        (smiles, _LEVELS[row["Strength"]]) for smiles, row in _goodscents() if row["Strength"]
    )


@cache
def blotter_hours() -> Figures:
    """GoodScents' hours on a blotter, for neat molecules. Its tests stop at 400."""
    return _medians(
        (smiles, float(row["Substantivity (Hours)"]))
        for smiles, row in _goodscents()
        if row["Substantivity (Hours)"] and float(row["Substantivity Concentration %"] or 0) == 100
    )


def dream_singles() -> list[Sniff]:
    """DREAM 2025's single molecules at known dilutions."""
    smiles = {row["molecule"]: row["SMILES"] for row in rows("dream2025/CID.csv")}
    return [
        Sniff(key, float(row["dilution"]), float(row["Intensity"]))
        for row in rows("dream2025/Task2_single_RATA.csv")
        if (key := _organic_key(smiles.get(row["molecule"], "")))
    ]


def ma_mixtures() -> list[Mixture]:
    """Ma 2021's binary mixtures. A millilitre of solution is taken as a gram."""
    book = load_workbook(data_file("ma_2021/data_in_brief_V2.xlsx"), read_only=True, data_only=True)

    def sheet(index: int) -> list[dict[str, str]]:
        # The sheets space some headings and names differently.
        cells = book.worksheets[index].values
        header, *body = (["".join(str(cell).split()) for cell in row] for row in cells if any(row))
        return [dict(zip(header, row, strict=True)) for row in body]

    with closing(book):
        stocks, trials = sheet(0), sheet(1)
    smiles = _smiles_by_cas()
    odorants = {
        row["Odorant"]: (molecule_key(smiles[row["CAS."]]), float(row["Cons.(mg/mL)"]) / 1000)
        for row in stocks
    }
    return [
        Mixture(
            Sniff(*odorants[row["odorA"]], float(row["IA"])),
            Sniff(*odorants[row["odorB"]], float(row["IB"])),
            float(row["IAmix"]) / (float(row["IAmix"]) + float(row["IBmix"])),
        )
        for row in trials
    ]
