import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import attar
from attar.formula.weighing import LEAST_READINGS
from attar.shelf.read import shelf_from_records


def shelf(*names, **columns):
    return shelf_from_records([{"name": name, **columns} for name in names])


def row_of(sheet, material):
    return next(row for row in sheet.rows() if row["material"] == material)


def test_a_pinned_dose_from_a_dilution():
    owned = shelf("Vanillin 10% in DPG", "Guaiacol", "Hedione", "Iso E Super")
    for result in attar.find("smoky jasmine", owned, pins={"vanillin": 2}, batch="10g").results:
        row = row_of(result.sheet, "Vanillin")
        assert (row["grams"], row["solvent grams"], row["active percent"]) == (2.0, 1.8, 2.0)


def test_a_dose_under_the_scale_takes_a_weaker_bottle_or_says_what_to_make():
    def row(*bottles):
        found = attar.find("jasmine", shelf("Hedione", *bottles), pins={"indole": 0.004}, batch=10)
        return row_of(found.results[0].sheet, "Indole")

    owned = row("Indole", "Indole 10%", "Indole 1%")
    assert (owned["bottle"], owned["grams"], owned["prepare"]) == ("Indole 1%", 0.04, None)
    made = row("Indole")
    assert (made["dilution"], made["grams"]) == (1, 0.04)
    assert made["prepare"] == "Make 1% first: 0.100 g of the neat bottle in 9.900 g of DPG."


@given(
    st.sampled_from(["coffee and musk", "rain on roses", "blackcurrant, cedar and smoke"]),
    st.sampled_from([(2, 0.001), (10, 0.001), (5, 0.01), (100, 0.05), (1000, 0.1)]),
)
def test_every_line_can_be_weighed_and_they_make_the_batch(text, scale):
    batch, resolution = scale
    for result in attar.find(text, top=3, batch=batch, resolution=resolution).results:
        steps = np.array([row["grams"] for row in result.sheet.rows()]) / resolution
        np.testing.assert_allclose(steps, steps.round(), atol=1e-6)
        assert steps.min().round() >= LEAST_READINGS
        assert steps.sum() * resolution == pytest.approx(batch)


@pytest.fixture(scope="module")
def result():
    rows = [
        {
            "name": "=1+1",
            "notes": "smoky, leather",
            "sku": "<b>x</b>",
            "price per g": "2",
            "amount": "5",
        },
        {"name": "Furfuryl mercaptan 10% in TEC", "sku": "F1", "price per g": "1", "shelf": "top"},
        {"name": "Eugenol zork", "notes": "minty", "price per g": "1"},
        {"name": "Cedarwood EO", "sku": "C1", "price per g": "0.5"},
        {"name": "My musk", "smiles": "O=C1CCCCCCCCCCCCC(C)CO1", "price per g": "0.1"},
    ]
    owned = shelf_from_records(rows)
    return attar.find("coffee", owned, include=[row["name"] for row in rows], batch="5g").results[0]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".json"])
def test_blend_reads_a_sheet_back_to_the_same_profile(result, tmp_path, suffix):
    path = tmp_path / f"sheet{suffix}"
    path.write_bytes(result.sheet.as_bytes(path.name))
    np.testing.assert_allclose(
        attar.blend(path)[0].profile.array, result.formula.profile.array, atol=1e-6
    )


def test_the_shelfs_columns_and_prices_are_carried(result):
    row = row_of(result.sheet, "Furfuryl mercaptan")
    assert (row["sku"], row["shelf"]) == ("F1", "top")
    cedar = row_of(result.sheet, "Cedarwood EO")
    assert cedar["cost"] == pytest.approx(cedar["grams"] / 2, abs=1e-4)
    assert cedar["trial from grams"] < cedar["grams"] < cedar["trial to grams"]
    assert result.sheet.total_cost == pytest.approx(sum(row["cost"] for row in result.sheet.rows()))


def test_users_text_stays_text(result):
    assert b"'=1+1" in result.sheet.as_bytes("sheet.csv")
    page = result.sheet.as_bytes("sheet.html", "<script>").decode()
    assert "&lt;b&gt;x" in page
    assert "<script>" not in page


def test_a_users_own_formula_gets_a_sheet():
    (one,) = attar.blend({"hedione": 900, "DPG": 100, "indole": 0.01})
    sheet = one.sheet("20 g")
    assert row_of(sheet, "indole")["prepare"].startswith("Make 1% first")
    assert row_of(sheet, "DPG")["solvent grams"] == row_of(sheet, "DPG")["grams"]
    np.testing.assert_allclose(sheet.formula.profile.array, one.profile.array, atol=1e-3)


def test_dilutions_take_their_room_from_the_solvent_or_say_that_they_weaken_it():
    lines = {"eugenol": 5, "indole": 0.02, "damascenone": 0.01}
    (dissolved,) = attar.blend({**lines, "ethanol": 94.97})
    assert row_of(dissolved.sheet("5g", "10mg"), "eugenol")["active percent"] == 5
    assert not dissolved.sheet("5g", "10mg").remarks
    (remark,) = attar.blend({**lines, "hedione": 94.97})[0].sheet("5g", "10mg").remarks
    assert remark.code == "weaker_batch"
    assert remark.fields["percent"] < 98


def test_a_pin_takes_the_bottle_whose_strength_it_names():
    owned = ["Vanillin", "Vanillin 10% in DPG", "Hedione"]
    found = attar.find("jasmine", owned, pins={"vanillin 10%": 2}, batch=10)
    assert row_of(found.results[0].sheet, "Vanillin")["grams"] == 2


def test_a_potent_formula_says_how_far_to_dilute_it():
    strengths = [
        attar.blend({name: 1})[0].formula.smelling_strength for name in ("hedione", "geosmin")
    ]
    assert strengths == [100, 0.1]
