import pytest
from hypothesis import given
from hypothesis import strategies as st

from attar.shelf.row import identify

LINALOOL = identify("Linalool").material.key


@pytest.mark.parametrize(
    ("name", "entry", "dilution", "solvent"),
    [
        ("Aldehyde C-14", "gamma-Undecalactone", 100, None),
        ("ISO E SUPER® (IFF)", "Iso E Super", 100, None),
        ("Ambroxan 10% in DPG", "Ambroxan", 10, "DPG"),
        ("vanillin (10% TEC)", "Vanillin", 10, "TEC"),
        ("Eugenol 98%", "Eugenol", 100, None),
        ("Benzyl benzoate (BB)", "Benzyl benzoate", 100, None),
    ],
)
def test_a_name_gives_the_material_and_its_bottle(name, entry, dilution, solvent):
    row = identify(name)
    (bottle,) = row.material.bottles
    assert (row.status, row.name, row.material.entry, row.problems) == ("molecule", name, entry, ())
    assert (row.dilution, bottle.dilution, bottle.solvent) == (dilution, dilution, solvent)


@pytest.mark.parametrize(
    ("name", "cas", "note"),
    [
        ("Clove oil", "8000-34-8", "clove"),
        ("Clove oil, 8000-34-8", "", "clove"),
        ("Bergamot EO", "", "bergamot"),
        ("Rose accord", "", "rose"),
        ("Vanillin replacer", "121-33-5", "vanilla"),
        ("Heliotrope Base", "120-57-0", "powdery"),
        ("Yuzu fragrance oil", "", "citrus"),
        ("Smoky raspberry accord", "", "raspberry"),
    ],
)
def test_a_mixture_is_described_and_never_one_molecule(name, cas, note):
    row = identify(name, cas)
    assert (row.status, row.material.smiles) == ("described", None)
    assert note in row.material.notes


def test_an_accord_is_neither_the_natural_nor_another_makers_accord():
    names = ("Rose oil", "Rose accord", "Rose fragrance oil", "Lime oil", "Lime zest accord")
    assert len({identify(name).material.key for name in names}) == len(names)


@pytest.mark.parametrize(
    "name", ["House base 7", "Zorblatone", "Lemon zorbonitrile", "COCO", "=1+1", ""]
)
def test_an_unknown_name_is_unresolved(name):
    row = identify(name)
    assert (row.status, row.material) == ("unresolved", None)
    assert row.problems


def test_the_users_notes_describe_and_outrank():
    base = identify("House base 7", notes="smoky, leather; reorder in May")
    assert (base.status, base.material.notes) == ("described", ("smoky", "leathery"))
    own = identify("Linalool", notes="soapy, not floral")
    assert (own.status, own.material.notes, own.material.notes_source) == (
        "molecule",
        ("soapy",),
        "user",
    )


@pytest.mark.parametrize(
    "remark",
    [
        "reorder in May",
        "top shelf",
        "amber bottle",
        "keep cool and dry",
        "blends well with rose, musk",
    ],
)
def test_a_remark_is_not_a_smell(remark):
    assert identify("Linalool", notes=remark).material.notes == ()


@pytest.mark.parametrize(
    ("name", "cas", "number"),
    [
        ("Galaxolide", "1222-05-05", "1222-05-5"),
        ("", "0000078-70-6", "78-70-6"),
        ("Propionic acid", "1979-09-04 00:00:00", "79-09-4"),
        ("Propionic acid, 1979-09-04 00:00:00", "", "79-09-4"),
    ],
)
def test_a_damaged_cas_number_is_repaired_and_reported(name, cas, number):
    row = identify(name, cas)
    assert row.status == "molecule"
    assert f"repaired to {number}" in row.problems[0]


def test_a_date_is_not_repaired_against_the_name():
    assert identify("Zorblatone", "9/4/1979").status == "unresolved"
    assert "not used" in identify("Vanillin", "9/4/1979").problems[0]


@pytest.mark.parametrize(
    "cells",
    [
        ("Vanillin", "78-70-6"),
        ("Clove oil", "97-53-0"),
        ("Lavender oil", "8000-34-8"),
        ("Zorbyl acetate", "78-70-6"),
        ("Vanillin", "", "CCO"),
        ("Mystery", "78-70-6", "CCO"),
        ("Vanillin 10%", "", "", "1"),
    ],
)
def test_disagreement_is_a_conflict_and_nothing_is_picked(cells):
    row = identify(*cells)
    assert (row.status, row.material) == ("conflict", None)


def test_what_is_no_conflict():
    assert identify("Limonene", "5989-27-5").material.entry == "d-Limonene"
    assert identify("Pinene", "127-91-3").material.entry == "beta-Pinene"
    assert identify("Geraniol", smiles="CC(C)=CCCC(C)=CCO").material.entry == "Geraniol"
    assert identify("Linalool 10% in DPG", "78-70-6 / 25265-71-8").material.key == LINALOOL
    assert identify("Zorblatone", "78-70-6").material.key == LINALOOL
    own = identify("Sample 12", smiles="OCCCCC(C)CCCCCCS")
    assert (own.status, own.material.entry, own.problems) == ("molecule", None, ())


def test_a_diluted_unknown_is_not_its_solvent():
    assert identify("Zorblatone IPM", "110-27-0").status == "unresolved"


def test_a_number_that_the_table_lacks_stays_with_the_material():
    assert "1234-56-6" in identify("Linalool", "1234-56-6").material.cas


@pytest.mark.parametrize("name", ["Lavendar oil", "Linalol", "Galaxolide 50", "Ambroxan in DPG"])
def test_guesses_are_reported(name):
    assert identify(name).material
    assert identify(name).problems


@pytest.mark.parametrize("name", ["Dipropylene glycol", "DPG", "Ethanol", "Marula carrier oil"])
def test_solvents(name):
    assert identify(name, notes="sweet").status == "solvent"


@pytest.mark.parametrize(
    ("cell", "percent"),
    [("10", 10), ("0,5 %", 0.5), ("10% in DPG", 10), ("Neat", 100), ("n/a", 100), (2.5, 2.5)],
)
def test_dilution_cells(cell, percent):
    assert identify("Vanillin", dilution=cell).dilution == percent


@pytest.mark.parametrize("cell", ["0", "-5", "150", "lots", "1,234", float("nan")])
def test_a_bottle_of_unknown_strength_is_left_out(cell):
    row = identify("Vanillin", dilution=cell)
    assert row.status == "unresolved"
    assert row.problems[0].startswith("dilution: ")


PIECES = [
    "Rose",
    "oil",
    "Vanillin",
    "10%",
    "in",
    "DPG",
    "(",
    ")",
    ",",
    "-",
    "cis",
    "3",
    "78-70-6",
    "ß",
    "CC",
]
CELL = st.text(max_size=12) | st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join)


@given(CELL, CELL, CELL, st.none() | CELL, CELL)
def test_any_cells_give_a_status(name, cas, smiles, dilution, notes):
    row = identify(name, cas, smiles, dilution, notes)
    assert (row.material is None) == (row.status in ("conflict", "unresolved"))
    assert 0 < row.dilution <= 100


def test_a_structure_outranks_a_nickname_but_not_an_oil():
    assert identify("banana", smiles="CC(=O)OCCC(C)C").material.entry == "Isoamyl acetate"
    assert identify("Clove oil", smiles="C=CCc1ccc(O)c(OC)c1").status == "described"


def test_suggestions_share_more_than_a_generic_word():
    assert identify("House base 7").suggestions == ()
    assert "Rose base" in identify("Rose accord").problems[0]
