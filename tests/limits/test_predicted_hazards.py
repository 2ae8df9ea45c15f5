import csv
import io

import pytest

import attar
from attar.cli.main import main
from attar.screening import screen


def run(capfd, *arguments):
    with pytest.raises(SystemExit):
        main(["predict", *arguments])
    return capfd.readouterr()


def test_a_prediction_flags_a_hazard_and_marks_an_unknown_structure():
    texts = ["C=CC=O", "hydrogen sulfide", "CCCCCCCOC(=O)C1CC1", "linalool", "C1CC("]
    found = [each.to_dict() for each in attar.predict(texts)]
    assert [bool(each["hazard"]) for each in found] == [True, True, False, False, False]
    assert [each["known_material"] for each in found] == [False, True, False, True, None]
    assert found[0]["remark_details"][0]["severity"] == "danger"


def test_the_terminal_says_so(capfd):
    printed = run(capfd, "C=CC=O", "CCCCCCCOC(=O)C1CC1").out
    assert "acutely toxic" in printed
    assert "Not a known fragrance material" in printed


def test_a_tables_hazards_are_named_and_can_have_a_column(capfd, tmp_path, monkeypatch):
    path = tmp_path / "lab.csv"
    path.write_text("smiles\nCCO\nC=CC=O\nC1CC(\n")
    assert "C=CC=O: hazardous" in run(capfd, "--file", str(path)).err
    monkeypatch.setattr(screen, "_HAZARD_ROWS", 0)
    rows = csv.DictReader(io.StringIO(run(capfd, "--file", str(path), "--details").out))
    assert [row["hazard"] for row in rows] == ["", "hazardous: acutely toxic", ""]
