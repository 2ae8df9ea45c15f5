import datetime
import gzip
import io
import json
import tracemalloc
import zipfile

import pytest
from openpyxl import Workbook
from rdkit import Chem

from attar.support.errors import AttarError
from attar.tables import (
    CAS,
    MOLECULE_COLUMNS,
    NAME,
    Column,
    Upload,
    is_number,
    open_table,
    read_number,
    read_table,
)

COLUMNS = (CAS, NAME, Column("amount", ("amount", "weight*"), is_number))
CLEAN = 'Name,CAS,Amount\nCèdre®,8000-27-9,1.5\n"2,3-Dimethylpyrazine",5910-89-4,0.25\n'
SEMICOLONS = "Name;CAS;Amount\nCèdre®;8000-27-9;1,5\n2,3-Dimethylpyrazine;5910-89-4;0,25\n"
EXPECTED = [("Cèdre®", "8000-27-9", 1.5), ("2,3-Dimethylpyrazine", "5910-89-4", 0.25)]


def read(data, name="a.csv", columns=COLUMNS, **options):
    return read_table(
        Upload(name, data.encode() if isinstance(data, str) else data), columns, **options
    )


def values(table):
    return [
        (table.text(r, "name"), table.text(r, "cas"), table.number(r, "amount")) for r in table.rows
    ]


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


SAVINGS = {
    "clean": CLEAN,
    "semicolons and decimal commas": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "pipes": SEMICOLONS.replace(";", "|"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "title": "My materials,,\nExported, 2024\n\n" + CLEAN,
    "title that is a header word": "Materials\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "header wording": CLEAN.replace("Name,CAS,Amount", "MATERIAL_NAME,CAS #,Weight (g)"),
    "no header": CLEAN.split("\n", 1)[1],
    "no header, semicolons": SEMICOLONS.split("\n", 1)[1],
    "no header, no quotes": CLEAN.split("\n", 1)[1].replace('"', ""),
    "name with unquoted commas": CLEAN.replace('"', ""),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "units and total": CLEAN.replace("Amount\n", "Amount\n,,(g)\n") + "Total,,1.75\n",
    "repeated header": CLEAN + "Name,CAS,Amount\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "cas kept as text": CLEAN.replace("8000-27-9", '="8000-27-9"'),
    "json": json.dumps([dict(zip(("Name", "CAS", "Amount"), r, strict=True)) for r in EXPECTED]),
    "json in an object": json.dumps({"rows": [["name", "cas", "amount"], *EXPECTED]}),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_saving_gives_the_clean_result(saving):
    assert values(read(SAVINGS[saving])) == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Olejek różany", "Piżmo białe"]),
        ("cp1251", ["Ванилин", "Розовое масло"]),
        ("cp1252", ["Nelkenöl", "Maiglöckchen"]),
        ("cp932", ["バニリン", "リナロール"]),
    ],
)
def test_a_file_from_excel_keeps_its_own_letters(encoding, names):
    table = read(("Name;Amount\n" + "".join(f"{name};1\n" for name in names)).encode(encoding))
    assert [table.text(row, "name") for row in table.rows] == names
    assert [remark.code for remark in table.remarks] == ["encoding_guessed"]


def test_utf_8_is_expected_after_a_long_plain_start():
    table = read("name\n" + f"{'Rose ' * 2000}\n" * 500 + "Cèdre\n")
    assert (table.sample[-1].cells, table.remarks) == (["Cèdre"], ())


def test_a_typed_number_is_not_parsed_again():
    table = read(json.dumps([{"name": "a", "amount": "0,5"}, {"name": "b", "amount": 1.234}]))
    assert [amount for _, _, amount in values(table)] == [0.5, 1.234]


def test_a_header_in_unknown_words_is_not_a_row():
    table = read(CLEAN.replace("Name,CAS,Amount", "Stuff,Registry,Lots"))
    assert table.header == ("Stuff", "Registry", "Lots")
    assert [table.text(row, "cas") for row in table.rows] == ["8000-27-9", "5910-89-4"]


@pytest.mark.parametrize("header", ["", "Name\n"])
@pytest.mark.parametrize(
    "names",
    [
        ["2,3-dimethylpyrazine", "2,5-dimethylpyrazine", "(E,Z)-2,6-nonadienal"],
        ["Cedarwood, Atlas", "Cedarwood, Virginia"],
        ["Vanillin", "Indole 0,5%", "Clove oil, 8000-34-8"],
    ],
)
def test_a_plain_list_keeps_its_commas(header, names):
    table = read(header + "\n".join(names), "list.txt")
    assert [table.text(row, "name") for row in table.rows] == names


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    table = read('Title\n\nname,notes,notes\nA1,"two\nlines"\n\nB2,x,y\nC3,x,y,z\n')
    assert table.header == ("name", "notes", "notes (2)")
    assert [(row.number, list(row.cells)) for row in table.rows] == [
        (4, ["A1", "two\nlines", ""]),
        (6, ["B2", "x", "y"]),
        (7, ["C3", "x", "y,z"]),
    ]
    assert [bool(row.problem) for row in table.rows] == [False, False, True]
    assert table.extra(table.sample[1]) == (("notes", "x"), ("notes (2)", "y"))


def test_a_number_column_is_not_the_name():
    table = read("Material No.,Product_ID,Is_Dilution,Product\n1,2,3,Vanillin\n")
    assert table.found == {"name": 3}


def test_an_ambiguous_number_names_its_row_and_value():
    with pytest.raises(AttarError, match=r"a\.csv, row 3, amount: '1,234' could be 1234 or 1\.234"):
        values(read("name;amount\nRose;2\nMusk;1,234\n"))
    assert values(read("name;amount\nRose;0,5\nMusk;1,234\n"))[1][2] == 1.234
    assert values(read("name;amount\nRose;0.5\nMusk;2,000.5\n"))[1][2] == 2000.5


@pytest.mark.parametrize(
    ("text", "value"),
    [("1.234", 1.234), ("0,125", 0.125), ("1 234,5", 1234.5), ("1.234,5", 1234.5), ("1e-3", 0.001)],
)
def test_numbers(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize("text", ["inf", "1e999", "1_000", "1,2,3", "about 2"])
def test_not_numbers(text):
    with pytest.raises(AttarError, match="not a number"):
        read_number(text)


@pytest.mark.parametrize(
    "text", ["smiles\nCCO\n\nCCC\n\n", 'smiles\nCCO\n""\nCCC\n', "id,smiles\n1,CCO\n2,\n,\n3,CCC\n"]
)
def test_an_empty_structure_cell_stays_a_row(text):
    table = read(text, columns=MOLECULE_COLUMNS, keep_empty=True)
    assert [table.text(row, "structure") for row in table.rows] == ["CCO", "", "CCC"]


def test_a_last_cell_written_as_empty_stays_a_row():
    table = read('smiles\nCCO\n""\n', columns=MOLECULE_COLUMNS, keep_empty=True)
    assert [list(row.cells) for row in table.rows] == [["CCO"], [""]]


def test_a_bare_list_of_structures_loses_no_row():
    cells = ["C1CC(", "CCO", "InChI=1S/C2H6O/c1-2-3/h3H,2H2,1H3"]
    table = read("\n".join(cells), columns=MOLECULE_COLUMNS)
    assert [table.text(row, "structure") for row in table.rows] == cells


def test_the_second_field_of_a_smi_file_is_a_name():
    data = gzip.compress(b"SMILES Name\nNO sweet\nCCO\tethyl alcohol\nCCC\n")
    table = read(data, "a.SMI.gz", MOLECULE_COLUMNS)
    assert [list(row.cells) for row in table.rows] == [
        ["NO", "sweet"],
        ["CCO", "ethyl alcohol"],
        ["CCC", ""],
    ]


def test_sdf_keeps_unreadable_records_and_late_fields():
    block = Chem.MolToMolBlock(Chem.MolFromSmiles("CCO"))
    text = f"first{block}$$$$\n\nnonsense\n$$$$\n{block}>  <odour>  (3)\nwiney\n\n$$$$\n"
    table = read(text, "a.sdf", MOLECULE_COLUMNS)
    assert table.header == ("smiles", "name", "odour")
    assert [(list(row.cells), row.problem) for row in table.rows] == [
        (["CCO", "first", ""], ""),
        (["", "", ""], "not a valid SDF record"),
        (["CCO", "", "winey"], ""),
    ]


def test_a_workbook_gives_what_its_cells_show():
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Shelf")
    for row in (["My shelf"], [], [None, "Name", "CAS", "Amount"]):
        sheet.append(row)
    sheet.append([None, "Propionic acid", datetime.datetime(1979, 9, 4), 0.1])
    sheet.append([None, "Vanillin", "121-33-5", 5])
    sheet["D4"].number_format = "0%"
    book.create_sheet("Wanted").append(["Name"])
    table = read(saved(book), "a.xlsx")
    assert [(row.number, row.cells[1:]) for row in table.rows] == [
        (4, ["Propionic acid", "1979-09-04", "10%"]),
        (5, ["Vanillin", "121-33-5", "5"]),
    ]
    assert [(r.code, r.fields["unread"]) for r in table.remarks] == [("sheets_unread", "'Wanted'")]


def test_ods():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(x)}</table:table-row>" for x in ("Name", "Iris"))
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{rows}</table:table>')
    assert values(read(stream.getvalue(), "a.ods")) == [("Iris", "", None)]


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"", "a.csv", "is empty"),
        (b'name,cas\n"Rose,1\nMusk,2\n', "a.csv", "row 2: a quotation mark is never closed"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01", "a.csv", "not a table"),
        (b"name,cas\nRo\0se,1\n", "a.csv", "NUL"),
        (b"PK\x03\x04 and no more", "a.xlsx", "damaged"),
        (b'[{"name": ', "a.json", "not valid JSON"),
        (gzip.compress(CLEAN.encode())[:-12], "a.csv.gz", "cut short"),
        (b"x" * 1_000_001, "a.csv", "has a line of"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause_named(data, name, message):
    with pytest.raises(AttarError, match=message):
        read(data, name)


def test_a_missing_file_or_column_is_named(tmp_path):
    with pytest.raises(AttarError, match="Cannot read"):
        read_table(tmp_path / "none.csv")
    with pytest.raises(AttarError, match=r"no amount column \(its columns: name\)"):
        read("name\nRose\n").require("amount")


def test_limits():
    assert len(read(CLEAN, max_rows=2).sample) == 2
    with pytest.raises(AttarError, match="more than 1 rows"):
        read(CLEAN, max_rows=1)
    with pytest.raises(AttarError, match="larger than 1 MB unpacked"):
        read(gzip.compress(b"a\n" * 600_000), max_bytes=1_000_000)
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "name"
    with pytest.raises(AttarError, match="cells"):
        read(saved(book), "a.xlsx")


def test_a_workbook_is_judged_by_its_unpacked_size(monkeypatch):
    monkeypatch.setattr("attar.tables.grid.MAX_BYTES", 100_000)
    book = Workbook()
    for number in range(20):
        book.active.append([f"{number}" + "a" * 30_000])
    with pytest.raises(AttarError, match="unpacked"):
        read(saved(book), "a.xlsx")


def test_a_stream_holds_no_rows(tmp_path):
    path = tmp_path / "many.csv.gz"
    path.write_bytes(gzip.compress(b"id,smiles\n" + b"1,CCCCCC=O\n" * 20_000))
    with open_table(path, MOLECULE_COLUMNS) as table:
        tracemalloc.start()
        count = sum(1 for _ in table.rows)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert count == 20_000
    assert peak < 500_000
