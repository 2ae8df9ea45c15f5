import csv
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from attar.datasets import physical
from attar.datasets.official import molecule_key
from attar.domain.material import Material
from attar.dose import model
from attar.dose.model import doses
from attar.dose.structure import StructureModel
from attar.materials.table import Entry, entries, entry, material_of

THIOL, ESTER = "CCCCCCC(C)CS", "CCCCCCCCC(C)COC(=O)c1ccccc1"


def molecule(smiles):
    return Material(smiles, smiles, smiles=smiles)


def described(*notes):
    return Material("own:house base", "House base", "base", notes=notes, notes_source="user")


def test_each_kind_of_material_says_where_its_figures_come_from():
    oil = next(row for row in entries() if row.kind == "natural" and row.volatility == "top")
    found = doses(
        [material_of(entry("Linalool")), molecule(THIOL), material_of(oil), described("smoky")]
    )
    linalool, thiol, natural, own = found.sources
    assert "model-labelled" in linalool and "vapour pressure measured (" in linalool
    assert "dose predicted" in thiol and "measured" not in thiol
    assert "model-labelled" in natural and "class default (top note)" in natural
    assert "dose a class default" in own
    assert found.spread[0] < found.spread[1] < found.spread[3]


def test_unlisted_structures_get_plausible_figures():
    found = doses([molecule(THIOL), molecule(ESTER)])
    assert found.usual[0] < 0.05 < 1 < found.usual[1]
    assert found.log_pressure[1] < -3 < -2 < found.log_pressure[0]


def test_odd_structures_get_finite_shares():
    odd = ["S", "N", "CC(=O)[O-].[Na+]", "*OCOC", "C" * 120, "[U]"]
    shares = doses([molecule(one) for one in odd]).shares(np.arange(6), np.ones(6))
    assert shares.sum() == pytest.approx(1)


def test_notes_choose_the_class_default():
    found = doses([described("sulfurous"), described("musk"), described("citrus"), described()])
    assert 10 * found.usual[0] < found.usual[3] < found.usual[1]
    assert found.half_life[1] > 5 * found.half_life[2]


def test_a_solvent_takes_no_share():
    found = doses([material_of(entry(name)) for name in ("Ethanol", "Jojoba oil", "Hedione")])
    assert found.shares(np.arange(3), np.array([500, 499, 1]))[2] == pytest.approx(1)
    assert found.intensity(np.arange(2), np.ones(2)).max() < 0.001


def test_no_materials():
    assert len(doses([]).take([])) == 0


def test_a_listed_structure_needs_no_entry_name():
    row = entry("Eugenol")
    assert doses([molecule(row.smiles)]).sources == doses([material_of(row)]).sources


def test_edits_to_the_table_take_effect_without_a_rebuild(monkeypatch):
    rows = [replace(entry("Linalool"), dose=0.25), Entry("New", "chemical", smiles=ESTER, dose=7)]
    monkeypatch.setattr(model, "entry", {row.name: row for row in rows}.get)
    found = doses([material_of(row) for row in rows])
    assert found.usual.tolist() == [0.25, 7]
    assert found.log_pressure[1] == doses([molecule(ESTER)]).log_pressure[0]


def test_a_structure_is_predicted_once(monkeypatch):
    first = doses([molecule(THIOL)])
    monkeypatch.delattr(StructureModel, "predict")
    assert doses([molecule(THIOL)]).usual == first.usual


def test_table_entries_need_no_rdkit():
    script = (
        "import sys; from attar.dose.model import doses; from attar.materials.table import *;"
        "doses([material_of(row) for row in entries() if row in starters() or not row.smiles]);"
        "assert 'rdkit' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_measured_figures_agree_with_their_sources(public_data):
    with (model.FOLDER / "entries.csv").open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    pressures = [row for row in rows if row["pressure_source"]]
    assert len(pressures) > 250
    for row in pressures:
        measured = physical.vapour_pressures()[row["pressure_source"]][molecule_key(row["smiles"])]
        assert float(row["log_pressure"]) == pytest.approx(measured, abs=0.0051)
    by_height = sorted(
        (physical.curves()[molecule_key(row["smiles"])].top, float(row["gain"]))
        for row in rows
        if row["gain_source"]
    )
    assert len(by_height) > 150
    assert (np.diff([gain for _, gain in by_height]) >= 0).all()
