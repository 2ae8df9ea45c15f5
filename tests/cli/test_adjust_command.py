import json

import pytest

import attar
from attar.cli.main import main

FORMULA = "material,amount\nHedione,500\nIso E Super,380\nLinalool,100\nCalone 10%,20\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ATTAR_HOME", str(tmp_path / "home"))
    (tmp_path / "sea.csv").write_text(FORMULA)

    def command(*arguments, code=0):
        with pytest.raises(SystemExit, match=f"^{code}$"):
            main(list(arguments))
        return capsys.readouterr()

    return command


def test_the_json_is_that_of_compose_with_changes(run):
    (composed, *_) = json.loads(run("compose", "rose", "--json").out)["results"]
    (result, *_) = json.loads(run("adjust", "sea.csv", "add smoke", "--json").out)["results"]
    assert composed.keys() - result.keys() <= {"verdict"}
    assert all(line["role"] and line["stage"] for line in result["materials"])
    assert {change["action"] for change in result["changes"]} == {"added"}


def test_saving_keeps_the_parts_and_teaches_the_nose_once(run):
    wish = "the Calone is too loud"
    run("adjust", "sea.csv", wish)
    run("adjust", "sea.csv", wish, "--save", "Quiet", "--no-nose")
    assert not attar.Notebook().nose.get().impressions
    assert "Learned of your nose" in run("adjust", "sea.csv", wish, "--save", "Sea").err
    run("adjust", "Sea", wish, "--save", "Sea")
    assert [x.said for x in attar.Notebook().nose.get().impressions] == ["too loud"]
    saved = attar.read_recipe("Sea@2").recipe
    assert [line.amount for line in saved.lines] == [500, 380, 100, 5]


def test_each_line_of_a_file_gets_an_answer_and_no_input_is_overwritten(run, tmp_path):
    (tmp_path / "wishes.txt").write_text("more lift\nzxqv\nless Calone\n")
    answers = run("adjust", "sea.csv", "--lines", "wishes.txt", "--json").out.splitlines()
    assert [bool(json.loads(answer)["results"]) for answer in answers] == [True, False, True]
    run("adjust", "sea.csv", "more lift", "-o", "sea.csv", code=2)
    assert (tmp_path / "sea.csv").read_text() == FORMULA


def test_blend_scores_a_formula_against_a_brief(run):
    def judged(brief):
        (formula,) = json.loads(run("blend", "sea.csv", "--brief", brief, "--json").out)["formulas"]
        return formula["score"], {remark["code"] for remark in formula["remarks"]}

    (near, heard), (far, missed) = judged("jasmine"), judged("coffee, no calone")
    assert near > far
    assert "note_heard" in heard
    assert {"note_faint", "material_unwanted"} <= missed


def test_a_formula_that_find_wrote_gets_finds_score():
    best = attar.find("smoky and sweet").results[0]
    assert attar.blend(best, brief="smoky and sweet")[0].score == pytest.approx(
        best.score, abs=1e-3
    )
