import json
import sqlite3
import xml.etree.ElementTree as ElementTree
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem

import attar
from attar.api.predicting import atom_weights, highlighted_svg, nearest_known
from attar.chemistry import fingerprints
from attar.chemistry.structure import read_structure
from attar.datasets import neighbours
from attar.materials.table import entries
from attar.support.errors import StructureError
from attar.support.files import cache_dir
from attar.support.model_folder import SHIPPED, read_description

KNOWN = [entry.smiles for entry in entries() if entry.smiles]
both_models = pytest.mark.parametrize("model", ["default", "fast"])


def numbers(prediction):
    return prediction.profile.array.tobytes()


@both_models
def test_a_bad_row_keeps_its_place_and_harms_no_other(model):
    first, bad, hexanal = attar.predict(["CCO", "C1CC(", "CCCCCC=O"], model)
    assert (first.text, first.status, first.source) == ("CCO", "ok", "predicted")
    assert (bad.status, bad.profile, bad.smiles) == ("not a valid SMILES", None, None)
    assert numbers(hexanal) == numbers(attar.predict("CCCCCC=O", model)[0])
    assert "green" in hexanal.profile.leading(3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no structure"),
        (None, "no structure"),
        (float("nan"), "no structure"),
        ("NO sweet", "spaces"),
        ("CCO₂", "special characters"),
        ("CCO\nCCC", "more than one line"),
        ("C10H18O", "fits many molecules"),
        ("Vanillin, 78-70-6", "is Linalool"),
        pytest.param("C" * 300, "heavy atoms", id="huge"),
    ],
)
def test_refusals_name_their_cause(text, reason):
    (refused,) = attar.predict([text])
    assert reason in refused.status
    assert json.loads(json.dumps(refused.to_dict()))["profile"] is None


@both_models
def test_two_spellings_are_one_molecule_and_the_mirror_image_another(model):
    spellings = ["C=C(C)[C@@H]1CC=C(C)C(=O)C1", "O=C1C[C@H](C(=C)C)CC=C1C"]
    one, other, mirror = attar.predict([*spellings, "C=C(C)[C@H]1CC=C(C)C(=O)C1"], model)
    assert (one.smiles, numbers(one)) == (other.smiles, numbers(other))
    assert mirror.smiles != one.smiles and mirror.name != one.name


@both_models
def test_every_identifier_of_ethanol(model):
    texts = ["CCO", "InChI=1S/C2H6O/c1-2-3/h3H,2H2,1H3", "64-17-5", "ethanol", "[H]OCC"]
    found = attar.predict(texts, model)
    assert len({(one.smiles, one.name, numbers(one)) for one in found}) == 1
    (labelled,) = attar.predict("[2H]O[13CH2]C", model)
    assert labelled.profile.array == pytest.approx(found[0].profile.array, abs=1e-5)


@both_models
@pytest.mark.parametrize("text", ["S", "N", "[He]", "[H][H]"])
def test_molecules_without_bonds(model, text):
    (found,) = attar.predict(text, model)
    assert found.status in ("ok", "unfamiliar") and np.isfinite(found.profile.array).all()


@both_models
def test_what_is_no_ordinary_odorant_is_never_ok(model):
    drugs = ["CN1C(=O)CN=C(c2ccccc2)c2cc(Cl)ccc21", "Cn1cnc2c1c(=O)n(C)c(=O)n2C"]
    odd = ["CC(=O)[O-].[Na+]", "*OCOC", "C" * 22 + "C(=O)O" + "C" * 22, *drugs]
    for found in attar.predict(odd, model):
        assert found.status == "unfamiliar" and found.doubt, found.text


def test_an_oil_shows_its_table_notes_and_is_never_one_molecule():
    (oil,) = attar.predict("Clove oil")
    assert (oil.smiles, oil.profile, oil.source) == (None, None, "table notes")
    assert "mixture" in oil.status and "clove" in oil.notes


def test_a_guess_at_a_name_is_recorded():
    (found,) = attar.predict("Hedoine")
    assert found.name == "Hedione" and "guess" in found.remarks[0].message
    assert 0 < found.to_dict()["uncertainty"]["jasmin"] < 0.5


def test_no_molecules_and_no_such_model():
    assert attar.predict(iter([])) == []
    for model in ("quick", SHIPPED / "pairs", SHIPPED):
        with pytest.raises(attar.AttarError, match="model"):
            attar.predict("CCO", model)


@both_models
@given(st.lists(st.sampled_from(KNOWN), min_size=1, max_size=24), st.randoms())
def test_numbers_depend_on_neither_company_nor_spelling(model, batch, chance):
    at = chance.randrange(len(batch))
    molecule = Chem.MolFromSmiles(batch[at])
    (respelt,) = Chem.MolToRandomSmilesVect(molecule, 1, chance.randrange(1, 10**6))
    together, alone = attar.predict(batch, model)[at], attar.predict(respelt, model)[0]
    assert (together.status, numbers(together)) == (alone.status, numbers(alone))


@given(st.text("CNOSclrB()[]=#12@H+-/. \n₂", max_size=12))
def test_any_text_has_numbers_or_a_reason(text):
    (found,) = attar.predict(text)
    assert (found.profile is not None) == (found.status in ("ok", "unfamiliar"))


@pytest.mark.parametrize(("model", "folder"), [("default", "odour"), ("fast", "fast")])
def test_a_student_is_small_and_follows_the_shipped_ensemble(model, folder):
    assert sum(path.stat().st_size for path in (SHIPPED / folder).iterdir()) <= 3_500_000
    teacher = read_description(SHIPPED / folder)["teacher"]
    assert teacher == read_description(SHIPPED / "ensemble")["version"], f"rebuild {folder}"
    # Edited here, so that most were not among its lessons.
    molecules = [f"CC(C)C({smiles})C" for smiles in KNOWN[::8] if smiles.startswith("CC")]
    slow, fast = (attar.predict(molecules, name) for name in ("ensemble", model))
    assert [one.doubt for one in slow] == [one.doubt for one in fast]
    tables = [np.ravel([x.profile.array for x in found if x.profile]) for found in (slow, fast)]
    assert np.corrcoef(tables)[0, 1] > 0.93


def test_the_featurisers_short_cuts_change_nothing():
    for smiles in (*KNOWN[::5], "C[N+](=O)[O-]", "*OCOC", "ClC#N", "CN(=O)=O", "C1=CC=CC=C1"):
        molecule = read_structure(smiles)
        plain = [len(molecule.GetSubstructMatches(group)) for group in fingerprints._GROUPS]
        assert fingerprints._group_counts(molecule) == plain
        assert Chem.MolToSmiles(molecule) == Chem.MolToSmiles(Chem.MolFromSmiles(smiles))
    for smiles in ("C(C)(C)(C)(C)C", "c1cccc1"):
        with pytest.raises(StructureError, match="not a valid"):
            read_structure(smiles)


@pytest.mark.parametrize(
    ("smiles", "descriptor", "atoms"),
    [("CCCCCS", "sulfurous", {5}), ("SCCCCC", "Sulfurous", {0}), ("S", "sulfurous", {0})],
)
def test_the_atom_that_carries_a_note_weighs_most(smiles, descriptor, atoms):
    weights = atom_weights(smiles, descriptor)
    assert len(weights) == len(smiles) and np.argmax(weights) in atoms and max(weights) > 0.2


def test_a_large_molecules_picture_holds_every_atom():
    picture = ElementTree.fromstring(highlighted_svg("C" * 22 + "C(=O)O" + "C" * 22, "waxy"))
    discs = [shape for shape in picture if shape.tag.endswith("ellipse")]
    assert len(discs) == 47
    assert all(0 < float(d.get("cx")) < 360 and 0 < float(d.get("cy")) < 260 for d in discs)
    with pytest.raises(attar.AttarError, match="not a descriptor"):
        highlighted_svg("CCO", "roze")


def test_neighbours_are_cached_and_a_damaged_cache_is_rebuilt(public_data, monkeypatch):
    itself, *others = found = nearest_known("vanillin", 4)
    assert (itself.name, itself.similarity, itself.notes[0]) == ("Vanillin", 1, "vanilla")
    assert len(others) == 3 and 1 > others[0].similarity >= others[-1].similarity
    path = cache_dir() / "neighbours.sqlite"
    with closing(sqlite3.connect(path)) as database:
        built = list(database.execute("SELECT row FROM rows").fetchone())
    monkeypatch.setattr(neighbours, "_build_index", built.pop)
    for damaged in (False, True, False):
        if damaged:
            path.write_bytes(path.read_bytes()[:5000])
        neighbours._index.cache_clear()
        assert nearest_known("vanillin", 4) == found
    assert not built


def test_neighbours_need_the_data(monkeypatch, tmp_path):
    monkeypatch.setenv("ATTAR_DATA", str(tmp_path))
    with pytest.raises(attar.AttarError, match="attar data fetch"):
        nearest_known("CCO")
