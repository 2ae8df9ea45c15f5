"""Files as each release wrote them. They are never regenerated: they must go on opening."""

import shutil
from pathlib import Path

import pytest

import attar


def releases_with(name):
    folders = [path.parent for path in sorted(Path(__file__).parent.glob(f"[0-9]*/{name}"))]
    assert folders
    return pytest.mark.parametrize("release", folders, ids=lambda folder: folder.name)


@releases_with("model")
def test_a_model_folder_predicts(release):
    (thiol,) = attar.predict("CC(C)CCCS", model=release / "model")
    assert max(thiol.profile, key=thiol.profile.get) == "sulfurous"


@releases_with("shelf.csv")
def test_a_cleaned_shelf_is_whole(release):
    rows = attar.read_shelf(release / "shelf.csv").rows
    assert [(row.status, row.dilution) for row in rows] == [
        ("molecule", 10),
        ("molecule", 100),
        ("described", 100),
    ]
    assert rows[2].material.notes[:2] == ("smoky", "leathery")
    assert rows[0].material.bottles[0].extra == (("sku", "A1"),)


@releases_with("sheet.csv")
def test_a_weighing_sheet_keeps_its_doses(release):
    (found,) = attar.blend(release / "sheet.csv")
    active = {line.name: line.active_percent for line in found.formula.lines}
    assert active == pytest.approx({"House base 7": 79.6, "Vanillin": 2, "Indole": 0.004})


@releases_with("notebook.sqlite")
@pytest.mark.parametrize("is_export", [False, True])
def test_a_notebook_and_its_export_open_whole(release, tmp_path, is_export):
    book = attar.Notebook(tmp_path)
    if is_export:
        book.import_from(release / "notebook.json")
    else:
        shutil.copy(release / "notebook.sqlite", tmp_path)
        assert book.trash.undo().what == "the formula 'Scrap'"
    assert [(x.number, x.stars) for x in book.formulas.history("Rose")] == [(2, None), (1, 2)]
    lines = book.formulas.get("Final").recipe.portions()
    assert {x.name: x.amount for x in lines} == {"Geraniol": 18, "Eugenol": 2, "House base 7": 80}
    assert book.notes.list("Rose")[0].text == "sharp; Eugenol: too loud"
    assert [remark.code for remark in book.batches.get(1).pouring.slips] == ["overpoured"]
    assert book.shelves.get("Organ").stock_grams() == [11, 3.8, None]
    (eugenol,) = (shift for shift in book.nose.report().shifts if shift.name == "Eugenol")
    assert eugenol.dose_factor < 0.6
    assert book.formulas.save("Rose", book.formulas.get("Rose@1").recipe).number == 3
