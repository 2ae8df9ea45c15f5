import csv
import io
import json
import subprocess
import sys

import pytest
import typer
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from attar.cli.inventory import inventory
from attar.shelf.cleaned import cleaned_bytes, cleaned_rows, write_cleaned
from attar.shelf.read import read_shelf, shelf_from_bytes, shelf_from_records
from attar.shelf.report import missing_families, unused_rows
from attar.shelf.starter import starter_shelf
from attar.support.errors import AttarError

HEADER = ["Product", "CAS #", "Dilution (%)", "Price per g", "Notes", "sku", "shelf"]
ROWS = [
    ["Vanillin", "121-33-5", "", "0.05", "", "A1", "top"],
    ["vanillin 1% in DPG", "", "", "", "", "A2", ""],
    ["Galaxolide", "1222-05-05", "50", "0.2", "reorder in May", "A3", "top"],
    ["House base 7", "", "", "", "smoky, leather", "A4", ""],
    ["House base 7 10%", "", "", "", "", "A5", ""],
    ["Lavendar oil", "", "neat", "", "", "A6", ""],
    ["Rose accord", "", "", "", "", "A7", ""],
    ["Propionic acid", "9/4/1979", "0,5", "", "", "", ""],
    ["Vanillin", "78-70-6", "", "", "", "A8", ""],
    ["Hedione", "", "lots", "", "", "", ""],
    ["DPG", "", "", "", "", "A9", ""],
    ["=1+1", "", "", "", "", "", ""],
    ["[red]x <b>y</b>", "", "", "", "mint", "", ""],
]


def as_csv(rows):
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue()


def shelf_of(text):
    return shelf_from_bytes(text.encode(), "shelf.csv")


def bottles(text):
    return [row.material.bottles[0] for row in shelf_of(text).rows]


@pytest.fixture(scope="module")
def shelf():
    return shelf_of(as_csv([HEADER, *ROWS]))


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "shelf.csv"
    path.write_text(as_csv([HEADER, *ROWS]))
    return path


def run(*arguments):
    app = typer.Typer()
    app.command()(inventory)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_two_bottles_are_one_material_and_keep_their_extra_columns(shelf):
    vanillin = shelf.rows[0].material
    assert shelf.rows[1].material == vanillin
    assert [(b.dilution, b.solvent, b.price, b.extra) for b in vanillin.bottles] == [
        (100, None, 0.05, (("shelf", "top"), ("sku", "A1"))),
        (1, "DPG", None, (("sku", "A2"),)),
    ]
    assert [bottle.dilution for bottle in shelf.rows[3].material.bottles] == [100, 10]
    assert [row.row for row in unused_rows(shelf)] == [10, 11, 13]
    assert len(shelf.materials) == 8


@given(rows=st.permutations(ROWS), order=st.permutations(range(len(HEADER))))
def test_the_order_of_rows_and_columns_does_not_matter(shelf, rows, order):
    shuffled = shelf_of(as_csv([[row[at] for at in order] for row in (HEADER, *rows)]))
    assert shuffled.materials == shelf.materials


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx", "a.json"])
def test_a_cleaned_copy_reads_back_as_the_same_shelf(shelf, name):
    again = shelf_from_bytes(cleaned_bytes(shelf, name), name)
    assert again.materials == shelf.materials
    assert [(r.name, r.status) for r in again.rows] == [(r.name, r.status) for r in shelf.rows]
    assert not any("repaired" in problem for row in again.rows for problem in row.problems)


def test_a_row_can_be_fixed_in_place(shelf):
    records = cleaned_rows(shelf)
    records[8]["cas"] = ""
    assert shelf_from_records(records).rows[8].status == "molecule"


def test_the_original_is_never_overwritten(shelf, file):
    before = file.read_bytes()
    with pytest.raises(AttarError, match="the inventory itself"):
        write_cleaned(shelf, file.parent / "." / file.name, original=file)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("header", "cells", "percents"),
    [
        ("dilution", ("100", "10", "0.5"), [100, 10, 0.5]),
        ("dilution", ("1", "0.1", "0.005"), [100, 10, 0.5]),
        ("dilution", ("", "1%", "0.1%"), [100, 1, 0.1]),
        ("log10 conc", ("0", "-2", "-4"), [100, 1, 0.01]),
        ("Purity", ("0", "10", "0"), [100, 10, 100]),
        ("Dilution %", ("1", "0.1", "1"), [1, 0.1, 1]),
        ("Active_%", ("", "10.00%", "0.5%"), [100, 10, 0.5]),
        ("Strength", ("High", "7", "10%"), [100, 100, 10]),
    ],
)
def test_dilution_columns(header, cells, percents):
    rows = zip(("Linalool", "Vanillin", "Indole"), cells, strict=True)
    assert [b.dilution for b in bottles(as_csv([("name", header), *rows]))] == percents


def test_a_label_shows_that_a_percent_column_holds_fractions():
    text = "name,Active %\nVanillin 10%,0.1\nIndole,0.01\nLinalool,\n"
    assert [bottle.dilution for bottle in bottles(text)] == [10, 1, 100]


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("name,Price_US/g\nVanillin,0.120", 0.12),
        ("name;Preis (€/kg)\nVanillin;45,50", 0.0455),
        ("name,Cost per 10g\nVanillin,$2.50", 0.25),
        ("name,price\nVanillin,£3/100 g", 0.03),
        ("name,price,size\nVanillin,5,25 g", 0.2),
        ("name,price,Size (g)\nVanillin,5,25", 0.2),
        ("name,price\nVanillin 50g,5", 0.1),
        ("name,price\nVanillin,5", None),
        ("name,price,size\nVanillin,5,10 ml", None),
        ("name,price/ml,size\nVanillin,5,10 g", None),
        ("name,price per g\nVanillin,ask", None),
    ],
)
def test_prices_are_per_gram_or_unknown(text, price):
    assert bottles(text)[0].price == price


def test_parfumvault_export():
    shelf = shelf_of(
        "Name,INCI,CAS,FEMA,Type,Strength,Profile,Physical State,Allergen,Odor Description\n"
        "Hedione,Methyldihydrojasmonate,24851-98-7,3408,AC,Low,Heart,1,0,\n"
        "Base 9,,,,Other,High,Base,1,0,Woody amber\n"
    )
    assert [(row.status, row.dilution) for row in shelf.rows] == [
        ("molecule", 100),
        ("described", 100),
    ]
    assert shelf.rows[0].material.notes == ()
    assert {"woody", "amber"} <= {*shelf.rows[1].material.notes}


def test_a_bare_list_may_mix_names_numbers_and_structures():
    for lines in (["CCO", "CCCCCC=O", "BB", "Hedione"], ["Hedione", "Vanillin", "78-70-6", "CCO"]):
        assert unused_rows(shelf_of("\n".join(lines))) == ()


def test_too_many_rows_or_none():
    with pytest.raises(AttarError, match="more than 100,000 rows"):
        shelf_of("name\n" + "Vanillin\n" * 100_001)
    with pytest.raises(AttarError, match="no materials"):
        shelf_of("name,cas\n")


def test_missing_families(shelf):
    assert "citrus" in missing_families(shelf)
    assert "musk" not in missing_families(shelf)
    assert missing_families(starter_shelf()) == ()


def test_the_starter_shelf_imports_nothing_heavy():
    code = (
        "import sys; from attar.shelf.starter import starter_shelf;"
        "assert starter_shelf().materials;"
        "assert not {'rdkit', 'rapidfuzz', 'numpy', 'attar.tables'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(("name", "floor"), [("perfumer.csv", 0.85), ("laboratory.tsv", 0.95)])
def test_public_inventories(public_data, name, floor):
    shelf = read_shelf(public_data / "inventories" / name)
    assert 1 - len(unused_rows(shelf)) / len(shelf.rows) >= floor
    again = shelf_from_bytes(cleaned_bytes(shelf, "a.csv"), "a.csv")
    assert [(m.key, m.notes, m.bottles) for m in again.materials] == [
        (m.key, m.notes, m.bottles) for m in shelf.materials
    ]


def test_command_json(file):
    rows = json.loads(run(file, "--json").stdout)["rows"]
    assert {key: rows[1][key] for key in ("row", "name", "status", "dilution", "problems")} == {
        "row": 3,
        "name": "vanillin 1% in DPG",
        "status": "molecule",
        "dilution": 1.0,
        "problems": [],
    }
    assert (rows[0]["smiles"], rows[3]["smiles"]) == ("COc1cc(C=O)ccc1O", None)


def test_command_report_and_copy(file):
    output = run(file, "-o", file.with_name("clean.csv")).stdout
    for part in ("[red]x <b>y</b>", "repaired to 1222-05-5", "is Linalool", "10 of 13", "citrus"):
        assert part in output
    assert "'=1+1" in file.with_name("clean.csv").read_text()


@pytest.mark.parametrize("header", ["Stuff", "Description"])
def test_names_under_an_unusual_header(header):
    (row,) = shelf_of(f"SKU,{header},CAS\nAB123,Vanillin 10%,121-33-5\n").rows
    assert (row.name, row.dilution, row.material.notes) == ("Vanillin 10%", 10, ())
