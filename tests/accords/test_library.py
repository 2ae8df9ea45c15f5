import csv
from collections import Counter

import pytest

import attar
from attar.accords.accord import FIELDS, ROLES
from attar.accords.library import fold_name, load_library, shipped_library
from attar.accords.user_files import check_references
from attar.materials.facts import facts
from attar.materials.table import entry

LIBRARY = shipped_library()
ACCORDS = list(LIBRARY.accords.values())

QUINCE = """
# Mine
[Quince Paste]
Also: membrillo
notes: Apple, jammy
character: the fruit = verdox 25 | Fructone 20
modifier: a rosy skin = @Rose 10
body: air = methyl dihydrojasmonate 60,5
"""


def test_every_accord_is_whole():
    for accord in ACCORDS:
        keys = {line.partition(":")[0] for line in accord.text.splitlines() if line[:1].isalpha()}
        assert keys <= {*FIELDS, *ROLES}, accord.name
        assert accord.about and set(accord.descriptors) <= set(attar.DESCRIPTORS), accord.name
        assert accord.kind != "note" or accord.stage in ("top", "heart", "base"), accord.name
        assert accord.subject in LIBRARY.accords
        assert 75 <= sum(slot.choices[0].parts for slot in accord.slots) <= 125, accord.name
        assert all(map(LIBRARY.get, accord.companions)), accord.name
        check_references(accord, LIBRARY.get)


def test_accords_are_made_of_the_tables_raw_materials():
    names = {c.name for a in ACCORDS for slot in a.slots for c in slot.choices if c.name[0] != "@"}
    assert [n for n in names if entry(n).kind not in ("chemical", "natural") or not facts(n)] == []


def test_no_name_stands_in_two_accords():
    names = Counter(name for a in ACCORDS for name in {*map(fold_name, (a.name, *a.aliases))})
    assert [name for name, count in names.items() if count > 1] == []


def test_there_are_families_in_several_styles():
    families = Counter(accord.subject for accord in ACCORDS if accord.kind == "family")
    assert len(families) >= 30
    assert min(families[name] for name in ("chypre", "fougere", "cologne", "oriental")) >= 3


def test_the_commonest_notes_each_have_an_accord(public_data):
    path = public_data / "formulas" / "notes.csv"
    if not path.is_file():
        pytest.skip("needs formulas/notes.csv, which cannot be fetched")
    with path.open(encoding="utf-8") as stream:
        notes = [row["note"] for row in csv.DictReader(stream)][:300]
    assert [n for n in notes if not all(x.accord for x in attar.parse(n).target.notes)] == []


@pytest.fixture
def own_accords(tmp_path, monkeypatch):
    def write(text):
        (tmp_path / "mine.txt").write_text(text, "utf-8")
        monkeypatch.setenv("ATTAR_ACCORDS", str(tmp_path))

    return write


def test_a_users_accord_is_known_to_briefs_and_composed(own_accords):
    own_accords(QUINCE)
    lines = attar.compose("membrillo", top=1).results[0].lines
    assert {"Verdox", "Hedione", "Phenethyl alcohol"} <= {line.name for line in lines}


def test_a_users_accord_replaces_the_shipped_one(own_accords):
    own_accords(QUINCE.replace("Quince Paste", "fig"))
    assert load_library().get("fig").slots[0].choices[0] == ("Verdox", 25)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("verdox 25", "verdox", "line 6: write 'verdox' as a material and its parts"),
        ("verdox", "zzqx", "line 6: 'zzqx'"),
        ("Apple", "appel", "line 5: 'appel' is not a descriptor"),
        ("body:", "bulk:", "line 8: begin the line with one of"),
        ("@Rose", "@membrillo", "holds itself"),
        ("@Rose", "@nothing", "no such accord"),
        ("notes: Apple, jammy", "", "needs its notes"),
        ("[Quince Paste]", "", "line 4: begin with an accord's name"),
    ],
)
def test_a_fault_in_a_users_file_is_named(own_accords, old, new, message):
    own_accords(QUINCE.replace(old, new))
    with pytest.raises(attar.AttarError, match=message):
        load_library()
