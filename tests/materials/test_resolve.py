import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem
from rdkit.Chem.rdMolDescriptors import CalcMolFormula

from attar.materials.resolve import resolve, resolve_molecule
from attar.support.errors import StructureError


@pytest.mark.parametrize(
    "text", ["InChI=1S/C2H6O/c1-2-3/h3H,2H2,1H3", "64-17-5", "ethanol", " OCC "]
)
def test_every_kind_of_identifier(text):
    assert (resolve(text).key, resolve(text).entry) == ("CCO", "Ethanol")
    assert Chem.MolToSmiles(resolve_molecule(text)) == "CCO"


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("Helional", "C11H12O3"),
        ("Osyrol", "C11H24O2"),
        ("hedione", "C13H22O3"),
        ("aldehyde c14 (so-called)", "C11H20O2"),
        ("CO", "CH4O"),
        ("NO", "H3NO"),
        ("S", "H2S"),
        ("BB", "C14H12O2"),
        ("IPM", "C17H34O2"),
        ("PEA", "C8H10O"),
    ],
)
def test_names_and_texts_that_are_also_smiles(name, formula):
    assert CalcMolFormula(resolve_molecule(name)) == formula


def test_two_spellings_are_one_material_and_the_mirror_image_is_another():
    carvone = resolve("C=C(C)[C@@H]1CC=C(C)C(=O)C1")
    assert carvone.key == resolve("O=C1C[C@H](C(=C)C)CC=C1C").key
    assert carvone.key != resolve("C=C(C)[C@H]1CC=C(C)C(=O)C1").key


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no structure"),
        ("C1CC(", "not a valid SMILES"),
        ("NO sweet", "spaces"),
        ("CCO₂", "special characters"),
        ("CCO\nCCC", "more than one line"),
        ("C10H18O", "fits many molecules"),
        ("CIS", "not a known name"),
        ("hedi", "did you mean Hedione"),
        ("78-70-5", "check digit"),
        ("1234-56-6", "not in the materials table"),
        ("Vanillin, 78-70-6", "is Linalool"),
        ("Vanillin (Eugenol)", "both"),
        ("Vanillin replacer", "not a known name"),
        ("Clove oil", "mixture"),
        ("Rose accord", "mixture"),
        ("C" * 300, "heavy atoms"),
        ("x" * 5000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals_name_their_cause(text, reason):
    with pytest.raises(StructureError) as refusal:
        resolve_molecule(text)
    assert reason in refusal.value.reason


def test_an_oil_has_notes_and_no_structure():
    oil = resolve("Bergamot EO")
    assert (oil.name, oil.smiles, oil.notes_source) == ("Bergamot EO", None, "table")
    assert "bergamot" in oil.notes
    assert resolve("Linalool").notes == ()


def test_guesses_come_back_as_remarks_and_nothing_is_printed(capsys):
    guessed, heard = resolve("Hedoine"), []
    resolve_molecule("Hedoine", heard)
    (remark,) = guessed.remarks
    assert (guessed.key, heard) == (resolve("Hedione").key, [remark])
    assert (remark.code, remark.fields["entry"]) == ("guessed_spelling", "Hedione")
    assert capsys.readouterr() == ("", "")


def test_a_cas_number_beside_a_name_must_agree():
    assert resolve("Pinene", "127-91-3").entry == "beta-Pinene"
    with pytest.raises(StructureError, match="is Linalool"):
        resolve("Vanillin", "78-70-6")


def test_a_smiles_meets_no_name_matching(monkeypatch):
    monkeypatch.delattr("attar.materials.resolve.read_label")
    assert resolve_molecule("[Na+].CC(=O)[O-]").GetNumAtoms() == 5
    assert resolve("ClCCBr").entry is None


@given(st.text(max_size=30))
def test_any_text_gives_a_material_or_a_reason(text):
    try:
        assert resolve(text).key
    except StructureError as error:
        assert error.reason
