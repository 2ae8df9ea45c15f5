"""Files as each release wrote them. They are never regenerated: they must go on opening."""

from pathlib import Path

import pytest

import attar

RELEASES = pytest.mark.parametrize("release", sorted(Path(__file__).parent.glob("[0-9]*")))


@RELEASES
def test_a_model_folder_predicts(release):
    (thiol,) = attar.predict("CC(C)CCCS", model=release / "model")
    assert max(thiol.profile, key=thiol.profile.get) == "sulfurous"


@RELEASES
def test_a_cleaned_shelf_is_whole(release):
    rows = attar.read_shelf(release / "shelf.csv").rows
    assert [(row.status, row.dilution) for row in rows] == [
        ("molecule", 10),
        ("molecule", 100),
        ("described", 100),
    ]
    assert rows[2].material.notes[:2] == ("smoky", "leathery")
    assert rows[0].material.bottles[0].extra == (("sku", "A1"),)


@RELEASES
def test_a_weighing_sheet_keeps_its_doses(release):
    (found,) = attar.blend(release / "sheet.csv")
    active = {line.name: line.active_percent for line in found.formula.lines}
    assert active == pytest.approx({"House base 7": 79.6, "Vanillin": 2, "Indole": 0.004})
