"""A formula that is passed from one command to the next loses nothing on the way."""

from pathlib import Path

import pytest

import attar

SHELF = [
    {"name": "Hedione", "price per g": 0.1, "sku": "H1"},
    {"name": "Vanillin", "price per g": 0.5},
    {"name": "Base 7", "notes": "smoky", "price per g": 1, "IFRA cat 4 %": 1},
]


@pytest.fixture
def trial(book):
    """Saved without a shelf, so with no prices."""
    Path("trial.csv").write_text(
        "material,amount,descriptors\nHedione,6,\nVanillin 10%,2,\nBase 7,2,smoky\n"
    )
    attar.save("trial.csv", "Trial")


@pytest.mark.parametrize("formula", ["Trial", "outer.csv"])
def test_a_saved_formula_takes_the_shelfs_prices_and_limits(trial, formula):
    Path("outer.csv").write_text("material,amount\nTrial@1,10\n")
    made = attar.product(formula, "4", 10, "100g", SHELF)
    assert made.cost == pytest.approx(6 * 0.1 + 2 * 0.05 + 2 * 1)
    assert made.verdict == "over"
    assert attar.product(formula, "4", 10, "100g").verdict == "unknown"


def test_a_saved_formulas_sheet_has_the_shelfs_columns(trial):
    (analysis,) = attar.blend("Trial", SHELF)
    assert b"H1" in analysis.sheet("10g").as_bytes("sheet.csv")


def test_a_missing_price_is_named(trial):
    made = attar.product("Trial", "4", 10, "100g", SHELF[:2])
    assert made.cost is None
    assert any("No price for: Base 7" in remark.message for remark in made.remarks)


def test_a_file_with_its_accords_is_one_formula(book):
    Path("whole.csv").write_text(
        "formula,material,amount\nSpice,Eugenol,1\nSpice,Linalool,1\nAll,spice,2\nAll,Hedione,8\n"
    )
    Path("outer.csv").write_text("material,amount\nwhole.csv,5\n")
    flat = {"Eugenol": 1, "Linalool": 1, "Hedione": 8}
    for file in ("whole.csv", "outer.csv"):
        assert attar.compare(file, flat).distance == pytest.approx(0, abs=1e-6)
    Path("two.csv").write_text("formula,material,amount\nA,Eugenol,1\nB,Linalool,1\n")
    with pytest.raises(attar.AttarError, match=r"two\.csv holds 2 formulas"):
        attar.compare("two.csv", flat)


def test_lines_that_only_made_room_are_not_changes(book, run):
    first = {"Hedione": 5, "Linalool": 2, "Geraniol": 1, "Eugenol": 2}
    for formula in (first, first | {"Eugenol": 1}):
        attar.save(formula, "Trial")
    lines = attar.differences("Trial@1", "Trial@2").lines
    assert [(x.name, x.change) for x in lines if x.change != "same"] == [("Eugenol", "lowered")]
    assert "3 materials in the same proportions" in run("notebook", "compare", "Trial")[1]
    weaker = {f"{name} 10%": amount for name, amount in first.items()}
    assert {line.change for line in attar.differences(first, weaker).lines} == {"lowered"}


@pytest.mark.parametrize("file", ["sheet.csv", "sheet.xlsx", "sheet.json"])
def test_a_sheet_keeps_its_pins(book, file):
    found = attar.find("floral vanilla", SHELF, pins={"vanillin": 2}, batch="10g", top=1)
    found.results[0].sheet.save(file)
    assert [x.name for x in attar.read_recipe(file).recipe.lines if x.pinned] == ["Vanillin"]


def test_a_nested_formula_shows_its_version_and_dilution(trial, run):
    Path("outer.csv").write_text("material,amount,dilution\nTrial,2,10\nHedione,8,\n")
    assert "'Trial@1'" in run("notebook", "save", "outer.csv")[2]
    assert "Trial@1 10% in DPG" in run("notebook", "show", "outer")[1]


def test_a_batch_that_the_scale_weakens_says_so(book, run):
    attar.save({"Hedione": 989, "Rose oxide": 9, "Indole": 0.5, "Geosmin": 0.01}, "Traces")
    assert "as strong as" in run("notebook", "batch", "Traces", "--batch", "1g")[1]
    assert "as strong as" in run("notebook", "batches", "--batch", "1")[1]
    assert "as strong as" not in run("notebook", "batch", "Traces", "--batch", "1kg")[1]


def test_a_prohibition_is_told_by_every_command_that_reads_the_formula(book, run):
    Path("old.csv").write_text(
        "formula,material,amount\nMusk,Musk ambrette,1\nAll,Musk,2\nAll,Hedione,8\n"
    )
    for command in ("compare old.csv hedione", "find --like old.csv --top 1"):
        status, _, notices = run(*command.split())
        assert status == 0
        assert "Musk ambrette: prohibited" in notices


def test_a_line_may_be_poured_that_was_not_planned(book):
    Path("made.csv").write_text("material,grams,poured\nHedione,0.9,0.9\nEugenol,,0.1\n")
    (analysis,) = attar.blend("made.csv")
    assert analysis.limits.levels["4"].percent == pytest.approx(25)
    assert "unplanned" in [remark.code for remark in analysis.remarks]
    pouring = attar.pour("made.csv")
    assert [(line.planned, line.poured) for line in pouring.lines] == [(0.9, 0.9), (0, 0.1)]
    assert [remark.code for remark in pouring.slips] == ["unplanned"]


def test_guesses_in_a_file_reach_a_comparison_and_a_batch(book, run):
    Path("typed.csv").write_text("material,grams\nLinalol,5\nHedione,4\nZorblax,1\n")
    Path("other.csv").write_text("material,grams\nHedione,4\n")
    for command in ("notebook compare typed.csv other.csv", "notebook batch typed.csv --batch 10g"):
        printed = run(*command.split())[1]
        assert "read as Linalool" in printed
        assert "Zorblax: not in the table" in printed
