import pytest

import attar
from attar.notebook.bottles import bottles_of, edited_rows, merged_rows
from attar.shelf.cleaned import cleaned_rows


@pytest.fixture
def keep(tmp_path):
    return lambda rows: attar.Notebook(tmp_path).shelves.save("Organ", attar.inventory(rows).shelf)


def read(rows):
    return attar.inventory(rows).shelf.rows


@pytest.mark.parametrize(
    ("row", "cells", "cas", "dilution"),
    [
        ({"name": "Ambroxan 10% in DPG"}, {"name": "Linalool"}, ("78-70-6",), 100),
        ({"name": "Hedione", "dilution %": 50}, {"name": "Linalool"}, ("78-70-6",), 50),
        ({"name": "Hedione"}, {"name": "Qwertyl"}, (), 100),
        ({"name": "Bottle 3", "cas": "78-70-6"}, {"name": "Bottle 4"}, ("78-70-6",), 100),
        ({"name": "Bottle 3", "cas": "78-70-6"}, {"cas": "121-33-5"}, ("121-33-5",), 100),
    ],
)
def test_what_attar_filled_in_follows_an_edit_and_the_rest_stays(keep, row, cells, cas, dilution):
    saved = keep([row])
    (edited,) = read(edited_rows(saved, cells, 0, saved.rows[0]))
    assert (edited.known.cas[:1], edited.dilution) == (cas, dilution)


def test_an_edit_finds_its_row_after_others_have_gone(keep):
    was = keep(["citral", "nerol", "hedione"]).rows[2]
    rows = edited_rows(keep(["nerol", "hedione"]), {"stock": "12"}, 2, was)
    assert [row.bottle.stock_grams for row in read(rows)] == [None, 12]
    with pytest.raises(attar.StaleError):
        edited_rows(keep(["nerol"]), {"stock": "12"}, 2, was)


def test_stock_goes_into_the_shelfs_own_column(keep):
    saved = keep([{"name": "nerol", "in stock": "yes"}, {"name": "citral", "in stock": "no"}])
    rows = edited_rows(saved, {"stock": "12"}, 0, saved.rows[0])
    assert [row.bottle.stock_grams for row in read(rows)] == [12, 0]
    assert bottles_of(saved)[0]["cells"]["stock"] == "yes"


def test_merging_keeps_fixes_takes_prices_and_adds_each_new_bottle_once(keep):
    mine = [{"name": "House base 7", "notes": "smoky"}, {"name": "Hedione", "price per g": 1}]
    theirs = [
        {"name": "House base 7", "price per g": 3},
        {"name": "methyl dihydrojasmonate", "price per g": 2},
        {"name": "Hedione 10%"},
    ]
    incoming = cleaned_rows(attar.inventory(theirs).shelf)
    merged, remark = merged_rows(keep(mine).rows, incoming)
    assert [(row.name, row.status, row.bottle.price) for row in read(merged)] == [
        ("House base 7", "described", 3),
        ("Hedione", "molecule", 2),
        ("Hedione 10%", "molecule", None),
    ]
    assert remark.fields == {"added": 1, "updated": 2}
    assert merged_rows(merged, incoming)[0] == merged
