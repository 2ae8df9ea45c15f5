"""Sizes, ratios, dilutions and prices in the places and forms where people put them."""

import pytest

from attar.limits import load_standards
from attar.shelf.cleaned import cleaned_rows
from attar.shelf.read import shelf_from_bytes, shelf_from_records
from attar.shelf.report import columns_line
from attar.shelf.row import identify
from attar.smell.profiles import source_of

STANDARDS = load_standards()


def shelf_of(text):
    shelf = shelf_from_bytes(text.encode(), "shelf.csv")
    again = shelf_from_records(cleaned_rows(shelf))
    assert [(r.status, r.dilution) for r in again.rows] == [
        (r.status, r.dilution) for r in shelf.rows
    ]
    return shelf


def strengths(text):
    return [row.dilution if row.material else None for row in shelf_of(text).rows]


def prices(text):
    return [row.bottle.price for row in shelf_of(text).rows]


@pytest.mark.parametrize(
    "size",
    ["1/2 oz", "½ oz", "1½oz", "1 1/2 ounces", "2 dram", "#2", "No. 3", "2 x 10g", "10g x 2", "1L"],
)
def test_a_size_or_number_leaves_the_material_alone(size):
    row = identify(f"Musk ambrette {size}")
    assert (row.material.key, row.dilution) == (identify("Musk ambrette").material.key, 100)


def test_numbered_bases_stay_apart():
    assert identify("Rose accord #1").material.key != identify("Rose accord #2").material.key


@pytest.mark.parametrize(
    ("name", "percent"),
    [
        ("Indole 1:9", 10),
        ("Coumarin 1+9", 10),
        ("Indole (1:99 in DPG)", 1),
        ("Indole 20:80 DPG", 20),
        ("Rose oxide 70:30", 100),
        ("Ethyl maltol (10)", 10),
        ("Ethyl maltol (2)", 100),
    ],
)
def test_a_ratio_or_a_bare_number_is_read_and_reported(name, percent):
    row = identify(name)
    assert (row.status, row.dilution, len(row.problems)) == ("molecule", percent, 1)


@pytest.mark.parametrize("notes", ["", "sweet, musk"])
@pytest.mark.parametrize(
    "name",
    [
        "Musk ambrette xy",
        "Musk ambrette 7",
        "Musk ambrette in oil",
        "Sweet musk ambrette",
        "Musk ambrette synthetic 3 scoops",
        "Grandma's musk xylene",
        "Costus root 3 scoops",
        "Woody costus",
    ],
)
def test_unknown_words_never_free_a_material_of_its_standards(name, notes):
    row = identify(name, notes=notes)
    assert STANDARDS.prohibition(row.material) if row.material else row.problems


def test_the_chemical_in_an_unknown_name_is_suggested():
    assert identify("Sweet musk ambrette").suggestions[0] == "Musk ambrette"


@pytest.mark.parametrize("name", ["Musk ambrette replacer", "Musk xylene type", "Costus accord"])
def test_an_imitation_stays_free(name):
    assert not STANDARDS.prohibition(identify(name, notes="musk").material)


def test_notes_from_a_name_are_not_called_the_users():
    assert source_of(identify("Smoky raspberry accord").material) == "its name"
    assert source_of(identify("Smoky raspberry accord", notes="tar").material) == "your notes"


@pytest.mark.parametrize(
    "header", ["Dilution in ethanol (%)", "% in DPG", "Diluted", "My dilution"]
)
def test_dilution_headers(header):
    assert strengths(f"name,{header}\nVanillin,10\nIndole,1\nHedione,\n") == [10, 1, 100]


def test_a_header_may_name_the_solvent():
    assert shelf_of("name,% in DPG\nVanillin,10\n").rows[0].bottle.solvent == "DPG"


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), ("1", "0"), ("TRUE", "")])
@pytest.mark.parametrize("header", ["Diluted", "Is_Dilution"])
def test_a_column_of_yes_and_no(header, yes, no):
    text = f"name,{header}\nVanillin,{yes}\nIndole 1%,{yes}\nHedione,{no}\n"
    assert strengths(text) == [None, 1, 100]


@pytest.mark.parametrize(
    ("text", "percents"),
    [
        ("Vanillin,10\nIndole,1\n", [10, 1]),
        ("Vanillin,37\nIndole,250\n", [100, 100]),
        ("name,solvent\nVanillin,DPG\n", [100]),
        ("name,notes\nVanillin,creamy at 10% in DPG\n", [100]),
    ],
)
def test_a_doubtful_strength_is_reported(text, percents):
    assert strengths(text) == percents
    assert all(row.problems for row in shelf_of(text).rows)


@pytest.mark.parametrize(
    ("note", "percent"),
    [
        ("10% in DPG", 10),
        ("diluted to 1%", 1),
        ("animalic, 0,5% in alcohol; reorder", 0.5),
        ("10% solution", 10),
        ("10%", 10),
        ("diluted", None),
        ("use at 1%", 100),
        ("dilute to 1% in DPG", 100),
        ("best diluted to 1%", 100),
        ("use sparingly, 1% in DPG", 100),
        ("floral when diluted", 100),
        ("2% in the base", 100),
        ("99%", 100),
    ],
)
def test_a_dilution_in_the_notes(note, percent):
    assert strengths(f'name,notes\nIndole,"{note}"\nHedione,\n') == [percent, 100]


def test_a_solvent_in_the_notes_is_no_smell():
    assert identify("Indole", notes="10% in alcohol").material.notes == ()


@pytest.mark.parametrize("name", ["Indole (diluted)", "Vanillin dil.", "Calone solution"])
def test_a_dilution_of_unknown_strength_is_left_out(name):
    assert "not by how much" in identify(name).problems[0]
    assert identify(name).material is None
    assert identify(name, dilution=10).status == "molecule"


def test_numbers_that_may_be_fractions_are_refused():
    rows = shelf_of("name,dilution\nVanillin,0.1\nIndole,0.01\nHedione,\nLinalool,1\nCitral,1").rows
    assert [row.material is None for row in rows] == [True, True, False, True, True]
    assert "may mean 100%" in rows[3].problems[0]


def test_the_columns_are_named():
    assert columns_line(shelf_of("Product,% in DPG,cas,sku\nVanillin,10,,A1\n").columns) == (
        "Columns used: Product as name, % in DPG as dilution, cas. Only carried along: sku."
    )


@pytest.mark.parametrize(
    ("price", "size", "per_gram"),
    [
        ("$5", "1/2 oz", 5 / 14.17475),
        ("$20", "2 x 10g", 1),
        ("5", "1 oz (28 g)", 5 / 28.3495),
        ("10g for $5", "", 0.5),
        ("10g/$5", "", 0.5),
        ("5/10g", "", 0.5),
        ("$3/4 oz", "", 3 / 113.398),
        ("1/2 oz for $5", "", 5 / 14.17475),
        ("5 per 10 g", "10 ml", 0.5),
        ("1 200.50 per kg", "", 1.2005),
        ("12c", "1 g", 0.12),
        ("45p/g", "", 0.45),
        ("5", "15ml", None),
        ("5", "1,000 g", None),
        ("5", "10-20 g", None),
        ("5", "", None),
        ("0.10-0.20", "1 g", None),
    ],
)
def test_a_price_is_read_or_reported(price, size, per_gram):
    (row,) = shelf_of(f'name,price,size\nVanillin,"{price}","{size}"\n').rows
    assert row.bottle.price == (per_gram and pytest.approx(per_gram))
    assert bool(row.problems) == (per_gram is None)


def test_prices_in_another_currency_are_dropped():
    text = "name,price per g\nHedione,€1\nVanillin,$2\nIndole,50c\nCitral,3 USD\nLinalool,4\n"
    assert prices(text) == [None, 2, 0.5, 3, 4]
    assert "in EUR" in shelf_of(text).rows[0].problems[0]
    assert prices("name,cost/g,currency\nHedione,1,GBP\nIndole,2,EUR\nCitral,3,EUR") == [None, 2, 3]
