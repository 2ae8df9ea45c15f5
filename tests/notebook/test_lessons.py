import json
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

import attar
from attar.web.server import application

FIND = ("find", "rose and clove", "--with", "eugenol", "--with", "geraniol", "--max-materials", 2)


def eugenol(run, *options):
    found = json.loads(run(*FIND, "--json", *options)[1])
    percents = {line["name"]: line["percent"] for line in found["results"][0]["materials"]}
    return percents["Eugenol"], "personal_nose" in [remark["code"] for remark in found["remarks"]]


def test_find_follows_the_nose_until_it_is_switched_off_or_reset(run):
    plain = eugenol(run)
    assert "dose ×0.4" in run("nose", "too-loud", "eugenol")[2]
    percent, is_said = eugenol(run)
    assert is_said
    assert percent < 0.75 * plain[0]
    assert eugenol(run, "--no-nose") == plain
    shifts = json.loads(run("nose", "list", "--json")[1])["shifts"]
    assert [shift["smelled"] for shift in shifts[:2]] == [True, False]
    run("nose", "reset")
    assert eugenol(run) == plain


def test_a_rated_trial_teaches_until_its_note_is_deleted(run, book, rose):
    plain = eugenol(run)
    book.formulas.save("Rose", rose)
    assert run("notebook", "rate", "Rose", 3, "sharp", "--too-much", "clove")[0] == 0
    assert book.notes.list("Rose")[0].text == "sharp; too much clove"
    assert eugenol(run)[0] < plain[0]
    run("notebook", "delete", "--note", 1)
    assert eugenol(run) == plain


def test_a_bad_note_stores_nothing(run, book, rose):
    book.formulas.save("Rose", rose)
    for rest in (
        "rate Rose 6",
        "note Rose",
        "rate Rose 2 --too-loud nerol",
        "note Rose x --too-much zz",
    ):
        assert run("notebook", *rest.split())[0] == 2
    assert (book.notes.list("Rose"), book.nose.get().impressions) == ([], ())


def test_habits_come_from_what_was_typed_or_rated_well(run, book, rose):
    def habits():
        return {habit.name: habit.frequency for habit in attar.prepare(nose=True).habits.values()}

    assert run("find", "vanilla", "--max-materials", 1, "--save", "Found")[0] == 0
    found = book.formulas.get("Found")
    assert (found.comment, found.recipe.total, habits()) == ("vanilla", 100, {})
    attar.save({"Hedione": 1}, "Mine")
    attar.save({"Nerol": 1}, "Mine")
    assert habits() == {"Nerol": 1}
    book.notes.add("Found", stars=5)
    book.notes.add("Mine", stars=1)
    assert habits() == {"Hedione": 0.5, found.recipe.lines[0].name: 0.5}
    book.nose.reset()
    assert habits() == {}


def test_the_stateless_routes_never_open_the_notebook(filled, rose, monkeypatch):
    filled.formulas.save("Secret accord", rose)
    opened = []
    monkeypatch.setattr("attar.notebook.database.Database._connect", lambda *_: opened.append(1))
    client = TestClient(application("a secret that no request holds"), base_url="http://127.0.0.1")
    lines = [{"material": name, "amount": 1} for name in ("Secret accord", "Rose@1", "Hedione")]
    assert client.post("/api/find", json={"text": "rose"}).status_code == 200
    for route in ("blend", "sheet"):
        assert "Calone" not in client.post(f"/api/{route}", json={"lines": lines}).text
    assert client.post("/api/find", json={"text": "rose", "shelf": "Organ"}).status_code == 422
    assert not opened


def test_a_warm_search_with_a_nose_and_a_saved_shelf_stays_light(run, filled):
    run("find", "rose", "-i", "Organ")
    script = (
        "import sys; from attar.cli.main import main\n"
        "try: main(['find', 'rose', '-i', 'Organ', '--json'])\n"
        "finally: print(sorted({'rdkit', 'onnxruntime'} & set(sys.modules)))"
    )
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "personal_nose" in out
    assert out.endswith("[]\n")


@pytest.mark.parametrize(
    ("text", "taught"),
    [
        ("Nice, but the Calone is way too loud.", ["Calone: too loud"]),
        (
            "I can’t smell eugenol; geraniol too faint",
            ["Eugenol: cannot smell", "Geraniol: too faint"],
        ),
        ("I doubt that the Calone is too loud", []),
        ("Calone is not too loud", []),
        ("Calone too loud? Maybe", []),
        ("the opening is too strong, and Hedione is too weak", []),
    ],
)
def test_only_plain_verdicts_in_a_notes_text_teach(book, rose, text, taught):
    book.formulas.save("Rose", rose)
    note = book.notes.add("Rose", text)
    assert (note.text, list(note.taught)) == (text, taught)


def test_compose_follows_the_nose_and_saves_what_it_showed(run, book):
    def hedione(*options):
        command = ("compose", "jasmine", "--with", "hedione", "--top", 1, "--json", *options)
        lines = json.loads(run(*command)[1])["results"][0]["materials"]
        return next(line["percent"] for line in lines if line["name"] == "Hedione")

    plain = hedione("--save", "Jasmine")
    saved = {line.name: line.amount for line in book.formulas.get("Jasmine").recipe.lines}
    assert saved["Hedione"] == pytest.approx(plain)
    book.nose.tell("hedione", "too loud")
    assert hedione() < 0.85 * plain
    assert hedione("--no-nose") == plain
