"""Shelves as people keep them."""

import json

import pytest

import attar
from attar.shelf.cached import cached_shelf
from attar.shelf.cleaned import cleaned_bytes
from attar.shelf.read import read_shelf, shelf_from_bytes
from attar.shelf.row import identify


def shelf_of(text, name="shelf.csv"):
    return shelf_from_bytes(text.replace(" / ", "\n").encode(), name)


def names(shelf):
    return [row.name for row in shelf.rows]


@pytest.mark.parametrize(
    "note",
    ["white powder", "powder", "pale yellow oily liquid", "yellow, waxy", "amber resin; reorder"],
)
def test_appearance_is_no_smell(note):
    assert identify("Vanillin", notes=note).material.notes == ()


def test_a_smell_beside_an_appearance_is_kept():
    assert (
        identify("Vanillin", notes="white powder with a smoky odour").material.notes[0] == "smoky"
    )
    assert "powdery" in identify("House 7", notes="iris, powder").material.notes


@pytest.mark.parametrize(
    "text",
    [
        "Name,Dilution / HEART NOTES, / Jasmine, / Nerol,100 / Spices, / Clove oil,10 / Total,",
        "Florals & greens / Nerol / --- / Kitchen: / Clove oil / Wishlist / Orris butter",
        "# Mine /  / ## Florals / - [x] Nerol / - [ ] Citral / - [X] Clove oil / - ~~Indole~~",
    ],
)
def test_headings_and_wishes_are_reported_not_owned(text):
    shelf = shelf_of(text)
    assert names(shelf) == ["Nerol", "Clove oil"]
    assert "headings_skipped" in [remark.code for remark in shelf.remarks]


def test_a_bare_plant_is_a_bottle_where_blank_means_neat():
    assert names(shelf_of("Name,Dilution / Herbs, / Lavender, / Nerol,10")) == ["Lavender", "Nerol"]


def test_stock_is_in_grams_and_empty_bottles_are_not_searched():
    text = "Name,Dilution,Left (kg) / Nerol,100,0 / Nerol,10,0.05 / Citral,100,empty / Indole,1,5 g"
    shelf = shelf_of(text)
    stocks = {m.name: [(b.dilution, b.stock_grams) for b in m.bottles] for m in shelf.materials}
    assert stocks == {"Nerol": [(10, 50)], "Indole": [(1, 5)]}
    assert [row.remarks[0].code for row in shelf.rows if row.remarks] == ["empty_bottle"] * 2
    assert shelf_from_bytes(cleaned_bytes(shelf, "a.csv"), "a.csv").materials == shelf.materials


def test_a_stock_column_that_was_never_filled_in_is_not_believed():
    shelf = shelf_of("Name,Stock / Nerol,0 / Citral,0")
    assert (len(shelf.materials), shelf.remarks[0].code) == (2, "column_unused")


def test_a_suppliers_limit_is_no_dilution():
    (bottle,) = shelf_of("Name,IFRA limit %,cat5a / Nerol,10,5").materials[0].bottles
    assert (bottle.dilution, dict(bottle.extra)) == (100, {"IFRA limit %": "10", "cat5a": "5"})


@pytest.mark.parametrize(
    "text",
    [
        "Dear Sam / Thank you for the parcel. / It came on Monday. / Rose",
        "Date,Description,Amount / 2024-01-02,Coffee,-3 / 2024-01-03,Rent,-800 / 2024-01-04,Pay,9",
    ],
)
def test_a_file_that_is_no_inventory_is_refused(text):
    with pytest.raises(attar.AttarError, match="no inventory"):
        shelf_of(text)


def test_parfumvault_ingredients_have_their_suppliers_prices():
    export = {
        "ingredients": [
            {"id": n, "name": x, "purity": 0} for n, x in enumerate(["Nerol", "Citral"])
        ],
        "suppliers": [
            {"name": "A", "ingID": 0, "price": 6.0, "size": 20, "mUnit": "g", "preferred": 1},
            {"name": "B", "ingID": 0, "price": 9.0, "size": 10, "mUnit": "g", "preferred": 0},
            {"name": "A", "ingID": 1, "price": 4.0, "size": 10, "mUnit": "ml"},
        ],
    }
    bottles = [row.bottle for row in shelf_of(json.dumps(export), "vault.json").rows]
    assert [(bottle.dilution, bottle.price) for bottle in bottles] == [(100, 0.3), (100, None)]


def test_a_cxsmiles_block_is_not_the_name():
    assert names(shelf_of("CC(O)CC |&1:1| 2-butanol", "a.smi")) == ["2-butanol"]


@pytest.mark.parametrize("smiles", ["CC\u200bCCCC=O", "\u200bCCCCCC=O"])
def test_an_invisible_character_is_named(smiles):
    assert "U+200B zero width space" in attar.predict(smiles)[0].status


@pytest.mark.parametrize(
    ("name", "entry", "dilution"),
    [
        ("Coumarin Signature", "Coumarin", 100),
        ("Cèdre Atlas EO", "Atlas cedarwood oil", 100),
        ("Nerol Pur 123456B", "Nerol", 100),
        ("Patchouli Sulawesi Dark PA31 P&N", "Patchouli oil", 100),
        ("Lime Superior Oil, distilled", "Lime oil distilled", 100),
        ("Myrrh Res 50 DIPG", "Myrrh resinoid", 50),
        ("Galaxolide 50 MIP @ 10%", "Galaxolide", 5),
        ("Indole 10% (diluted to 0.5%)", "Indole", 0.5),
        ("Mimosa Absolute, France 10%", "Mimosa absolute", 10),
    ],
)
def test_a_suppliers_grades_and_codes(name, entry, dilution):
    row = identify(name)
    assert (row.material.entry, row.material.is_own, row.dilution) == (entry, False, dilution)


@pytest.mark.parametrize(
    "name", ["Mimosa Royale 123456", "Tuberose Supreme", "Sandexol", "Cuir Noir"]
)
def test_a_house_base_has_a_smell_but_is_neither_a_plant_nor_a_molecule(name):
    material = identify(name).material
    assert (material.kind, material.is_own, bool(material.notes)) == ("base", True, True)


def test_a_folded_oil_is_not_a_bottle_of_the_plain_one():
    assert len(shelf_of("Lime oil expressed / Lime oil 5 fold / Lime oil 10x").materials) == 3


def test_a_cached_shelf_is_the_same_until_its_file_changes(tmp_path, monkeypatch):
    path = tmp_path / "shelf.csv"
    path.write_text("name,notes,sku\nMusks,,\nHedoine,green,1\nMystery,,2\nRose oil 10%,,3\n")
    first = cached_shelf(path)
    with monkeypatch.context() as patch:
        patch.delattr("attar.shelf.read.read_shelf")
        again = cached_shelf(path)
    assert (again, again.remarks, again.columns) == (first, first.remarks, first.columns)
    path.write_text("name\nNerol\n")
    assert cached_shelf(path) == read_shelf(path) != first


def test_a_bullet_is_no_part_of_a_name(tmp_path):
    path = tmp_path / "shelf.md"
    path.write_text("- [x] Hedione\n- Ambroxan 10%\n* Linalool\n(-)-Carvone\n- ~~Cedramber~~\n")
    shelf = read_shelf(path)
    names = ["Hedione", "Ambroxan 10%", "Linalool", "(-)-Carvone"]
    assert [row.name for row in shelf.rows] == names
    assert shelf.remarks[-1].message.endswith(": Cedramber.")
