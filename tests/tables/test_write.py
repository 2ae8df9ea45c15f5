import errno
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from attar.support.errors import AttarError
from attar.tables import NAME, Upload, read_table, table_bytes, write_table

NAMES = ["a.csv", "a.tsv", "a.xlsx", "a.json", "a.csv.gz"]
TEXT = st.text("=+-@'\",;|\t\n #`aé香1.", max_size=8).map(str.strip)


@pytest.mark.parametrize("name", NAMES)
@given(rows=st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=4))
def test_what_is_written_reads_back(name, rows):
    rows = [[*row, f"row {number}"] for number, row in enumerate(rows)]
    table = read_table(Upload(name, table_bytes(name, ["name", "other", "id"], rows)), [NAME])
    assert table.header == ("name", "other", "id")
    assert [list(row.cells) for row in table.rows] == rows


@given(cells=st.lists(TEXT.filter(bool), min_size=1, max_size=4))
def test_one_column_reads_back(cells):
    data = table_bytes("a.csv", ["name"], [[cell] for cell in cells])
    assert [row.cells[0] for row in read_table(Upload("a.csv", data), [NAME]).rows] == cells


def test_text_is_guarded_but_numbers_and_smiles_are_not():
    row = ["=1+1", "@x", "-1.5", -2, "C[C@@H](O)C=O", "(+)-carvone", float("nan")]
    lines = table_bytes("a.csv", list("abcdefg"), [row]).decode().splitlines()
    assert lines[1] == "'=1+1,'@x,-1.5,-2,C[C@@H](O)C=O,(+)-carvone,"
    sheet = load_workbook(io.BytesIO(table_bytes("a.xlsx", ["a", "b"], [["=1+1", 2.5]]))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [("=1+1", "s"), (2.5, "n")]


@pytest.mark.parametrize("name", NAMES)
def test_a_failed_write_leaves_the_old_file(tmp_path, name):
    def rows():
        yield ["one"]
        raise KeyboardInterrupt

    (tmp_path / name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_table(tmp_path / name, ["name"], rows())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(AttarError, match=r"end its name with \.csv"):
        write_table(tmp_path / "a.doc", ["name"], [])
    assert not list(tmp_path.iterdir())


def test_a_csv_for_people_tells_excel_its_encoding():
    assert table_bytes("a.csv", ["name"], [["Cèdre"]]).startswith(b"\xef\xbb\xbf")
    assert table_bytes("a.csv", ["name"], [["Cedar"]]).startswith(b'"name"')


@pytest.mark.parametrize("name", NAMES)
def test_a_full_disk_is_one_message_that_names_the_file(tmp_path, name):
    def rows():
        yield ["one"]
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(AttarError, match=f"Cannot write .*{name}: No space left"):
        write_table(tmp_path / name, ["name"], rows())
    assert not list(tmp_path.iterdir())
