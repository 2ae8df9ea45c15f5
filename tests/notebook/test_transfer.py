import json
from pathlib import Path

import pytest

import attar
from attar import AttarError


def test_an_export_imports_whole_and_only_once(run, filled):
    assert run("notebook", "export", "copy")[0] == 0
    other = attar.Notebook("other")
    assert other.import_from("copy") == (2, 1, 1, 1, 3, ())
    assert other.export_json() == filled.export_json()
    assert other.nose.report() == filled.nose.report()
    assert not any(other.import_from("copy/notebook.json"))


def test_the_tables_read_back_and_stay_in_their_folder(filled, rose):
    for name in ("../../up", "a/b", "a?b"):
        filled.formulas.save(name, rose)
    filled.export_folder("copy")
    files = list(Path("copy/formulas").iterdir())
    assert len(files) == 5
    changed = attar.differences("Rose@2", "copy/formulas/Rose@2.csv")
    assert {line.change for line in changed.lines} == {"same"}
    rows = attar.read_shelf("copy/shelves/Organ.csv").rows
    assert [row.bottle.stock_grams for row in rows] == filled.shelves.get("Organ").stock_grams()
    assert "'=watery" in Path("copy/notes.csv").read_text()
    with pytest.raises(AttarError, match="already"):
        filled.export_folder("copy")


def test_an_import_adds_later_versions_and_replaces_nothing(filled, rose):
    other = attar.Notebook("other")
    other.formulas.save("Rose", rose)
    other.shelves.save("Organ", attar.inventory(["Hedione"]).shelf)
    assert other.import_from(filled.export_json()).renamed == (
        "Rose (imported)",
        "Organ (imported)",
    )
    filled.formulas.save("Rose", rose)
    assert other.import_from(filled.export_json())[:5] == (1, 0, 0, 0, 0)
    assert {x.name: x.versions for x in other.formulas.list()} == {"Rose": 1, "Rose (imported)": 3}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: whole.update(format=2),
        lambda whole: whole.pop("format"),
        lambda whole: whole["trials"][1]["version"].update(number=-1),
        lambda whole: whole["trials"][1]["version"].update(saved="yesterday"),
        lambda whole: whole["trials"][1]["version"]["recipe"]["lines"][0].update(amount=-1),
        lambda whole: whole["trials"][1]["version"]["recipe"]["lines"][0].update(
            amount=float("nan")
        ),
        lambda whole: whole["trials"][0]["notes"][0].update(stars=9),
        lambda whole: whole["trials"][0]["batches"][0]["record"].update(planned_grams=[]),
        lambda whole: whole["shelves"][0].update(rows=[]),
        lambda whole: whole["impressions"][0]["impression"].update(shares=[]),
    ],
)
def test_a_spoiled_export_adds_nothing(filled, spoil):
    whole, other = json.loads(filled.export_json()), attar.Notebook("other")
    spoil(whole)
    with pytest.raises(AttarError):
        other.import_from(json.dumps(whole).encode())
    assert (other.formulas.list(), other.shelves.list()) == ([], [])
