import csv
import gzip
import io
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from rdkit import Chem

import attar
from attar.cli.main import main
from attar.tables import read_table

MIXED = (
    'id,SMILES\n1,CCO\n2,C1CC(\n=1+1,CCCCCC=O\n4,\n5,NO sweet\n6,"CCO\nCC"\n7,*OCOC\né,C/C=C/C=O\n'
)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ATTAR_DATA", str(tmp_path / "no data"))

    def run(*arguments, code=0, command="predict"):
        with pytest.raises(SystemExit) as stopped:
            main([command, *arguments])
        out, err = capsys.readouterr()
        assert stopped.value.code == code, err
        return SimpleNamespace(out=out, err=err)

    return run


@pytest.fixture
def screened(run):
    def screened(text, *options, name="in.csv"):
        Path(name).write_text(text, "utf-8")
        return list(csv.DictReader(io.StringIO(run("--file", name, *options).out, newline="")))

    return screened


def test_bars_show_uncertainty_doubts_and_refusals(run):
    out = run("vanillin", "CC(=O)[O-].[Na+]", "[red]x\x1b[2J", "clove oil").out
    assert "vanilla ███" in out and "±" in out and "Unfamiliar: a salt" in out
    assert "[red]x" in out and "\x1b" not in out and "model-labelled" in out


def test_json_is_the_apis(run):
    results = json.loads(run("hedione", "C1CC(", "--json").out)["results"]
    expected = attar.predict(["hedione", "C1CC("])
    assert results == [{**one.to_dict(), "neighbours": []} for one in expected]


def test_neighbours_appear_once_the_data_is_there(run, public_data, monkeypatch):
    monkeypatch.setenv("ATTAR_DATA", str(public_data))
    assert "1.00 Eugenol: " in run("eugenol").out
    assert "Nearest" not in run("eugenol", "--neighbours", "0").out


def test_why_draws_the_atoms(run):
    answer = json.loads(run("CCCCCS", "--why", "sulfurous", "--json").out)["results"][0]
    assert len(answer["why"]["atoms"]) == 6
    assert Path("why-sulfurous.svg").read_text().startswith("<svg")
    assert "rose" in run("CCCCCS", "--why", "rose", "-o", "a.PNG").out
    assert Path("a.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "one or more molecules"),
        ("C1CC(", "not a valid SMILES"),
        ("C1CC( -o out.csv", "not a valid SMILES"),
        ("CCO --file in.csv", "not both"),
        ("CCO --model quick", "default, fast"),
        ("CCO --why roze", "rose"),
        ("CCO CCC --why rose", "one molecule"),
        ("CCO --why rose -o out.csv", ".svg or .png"),
        ("CCO --neighbours 2", "attar data fetch"),
        ("CCO --sentences", "attar train"),
        ("--file in.csv -o ./in.csv", "inputs"),
        ("--file in.csv -o out.docx", ".parquet"),
        ("--file in.csv -o none/out.csv", "no folder"),
        ("--file missing.csv -o out.csv", "Cannot read"),
        ("--file in.csv --column mol", "no column 'mol'"),
        ("--file in.csv --column id -o out.csv", "Nothing in in.csv"),
        ("--file in.csv --keep 3", "--brief"),
        ("--file in.csv --brief qqq", "qqq"),
        ("--file in.csv --model fast --uncertainty", "default model"),
        ("--file in.csv --json", ".json"),
    ],
)
def test_bad_requests_get_a_message_and_change_nothing(run, arguments, message):
    Path("in.csv").write_text(MIXED, "utf-8")
    Path("out.csv").write_text("earlier")
    assert message in run(*arguments.split(), code=2).err
    assert {path.name: path.read_text("utf-8") for path in Path().iterdir()} == {
        "in.csv": MIXED,
        "out.csv": "earlier",
    }


@pytest.mark.parametrize("text", ["", "smiles\n", 'id,smiles\n1,CCO\n"2,CCC\n'])
def test_a_broken_file_leaves_nothing_behind(run, text):
    Path("in.csv").write_text(text)
    assert "in.csv" in run("--file", "in.csv", "-o", "out.csv", code=2).err
    assert [path.name for path in Path().iterdir()] == ["in.csv"]


@pytest.mark.parametrize("model", ["default", "fast"])
def test_one_row_out_for_each_row_in(screened, model):
    rows = screened(MIXED, "--model", model)
    assert list(rows[0]) == ["id", "SMILES", "status", *attar.DESCRIPTORS]
    assert [row["id"] for row in rows] == ["1", "2", "'=1+1", "4", "5", "6", "7", "é"]
    assert [row["status"] for row in rows].count("ok") == 3
    for row, one in zip(rows, attar.predict([row["SMILES"] for row in rows], model), strict=True):
        found = {label: float(row[label]) for label in attar.DESCRIPTORS if row[label]}
        assert (row["status"], found) == (one.status, one.to_dict()["profile"] or {})


def test_an_empty_line_of_a_single_column_is_a_row(screened):
    assert [row["status"] for row in screened("smiles\nCCO\n\nCCC\n")][1] == "no structure"


def test_input_columns_give_way_to_the_results(screened):
    (row,) = screened("smiles,rose,status,rose (input),rose_sd\nCCO,1,old,x,y\n", "--uncertainty")
    assert list(row.values())[:6] == ["CCO", "1", "old", "x", "y", "ok"]
    assert list(row)[1:3] == ["rose (input)", "status (input)"]
    expected = attar.predict("CCO")[0].to_dict()
    assert float(row["rose"]) == expected["profile"]["rose"]
    assert float(row["rose_sd"]) == expected["uncertainty"]["rose"]


def test_names_are_checked_against_cas_numbers_and_guesses_reported(screened, run):
    rows = screened("Name,CAS\nLinalol,78-70-6\nVanillin,78-70-6\n,64-17-5\nHedoine,\n")
    assert [row["status"] == "ok" for row in rows] == [True, False, True, True]
    assert "read as Hedione" in run("--file", "in.csv").err


def test_another_column_can_be_chosen(screened):
    text = "smiles,Product SMILES\nCCO,COc1cc(C=O)ccc1O\n"
    assert float(screened(text, "--column", "product smiles")[0]["vanilla"]) > 0.5


def test_resavings_give_the_same_numbers(screened, run):
    expected = screened("smiles\nCCCCCC=O\n")[0]["green"]
    block = Chem.MolToMolBlock(Chem.MolFromSmiles("CCCCCC=O"))
    for name, text in {
        "a.smi": "CCCCCC=O sweet name\n",
        "a.sdf": f"{block}$$$$\n",
        "a.txt": "hexanal\n",
        "a.csv": "\ufeffMy list\nid;Smiles\n1; O=CCCCCC \n",
    }.items():
        assert [row["green"] for row in screened(text, name=name)] == [expected]
    Path("a.csv.gz").write_bytes(gzip.compress(b"smiles\nCCCCCC=O\n"))
    assert run("--file", "a.csv.gz").out == run("--file", "in.csv").out


@pytest.mark.parametrize("suffix", ["csv", "csv.gz", "tsv", "xlsx", "json", "parquet"])
def test_every_format_holds_the_same_table(screened, run, suffix):
    expected = screened(MIXED)
    path = Path(f"out.{suffix}")
    if suffix == "parquet":
        parquet = pytest.importorskip("pyarrow.parquet", reason="needs the parquet extra")
    assert run("--file", "in.csv", "-o", path.name).out == ""
    assert {one.name for one in Path().iterdir()} == {"in.csv", path.name}
    if suffix == "parquet":
        rows = parquet.read_table(path).to_pylist()
    else:
        table = read_table(path, attar.tables.MOLECULE_COLUMNS)
        rows = [dict(zip(table.header, row.cells, strict=True)) for row in table.rows]
    for row, wanted in zip(rows, expected, strict=True):
        assert list(row) == list(wanted)
        assert (row["id"], row["SMILES"]) == (wanted["id"].lstrip("'"), wanted["SMILES"])
        assert float(row["green"] or "-1") == float(wanted["green"] or "-1")


def test_a_missing_extra_is_named_before_any_work(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "parquet extra" in run("CCO", "-o", "out.parquet", code=2).err


def test_keep_leaves_the_best_familiar_rows(screened, run):
    salt = "COc1cc(C=O)ccc1[O-].[Na+]"
    text = f"smiles\nCCO\n{salt}\nC1CC(\nCOc1ccccc1O\nvanillin\nCCCCS\n"
    scored = screened(text, "--brief", "vanilla")
    assert [bool(row["score"]) for row in scored] == [True, True, False, True, True, True]
    kept = screened(text, "--brief", "vanilla", "--keep", "2")
    assert kept == [scored[4], scored[3]]
    run("--file", "in.csv", "--brief", "vanilla", "--keep", "9", "-o", "best.csv.gz")
    assert len(gzip.decompress(Path("best.csv.gz").read_bytes()).splitlines()) == 1 + 4


def train(run, header, cells):
    smiles = [f"{'C' * length}{end}" for length in range(2, 14) for end in ("O", "S", "C=O")]
    Path("train.csv").write_text("\n".join([header, *(f"{x},{cells(x)}" for x in smiles)]))
    run("train.csv", "--model", "knn", "-o", "own", command="train")


def test_a_users_model_of_sentences(screened, run):
    train(run, "SMILES,SENTENCE", lambda x: '"garlic,sharp"' if "S" in x else '"fresh,waxy"')
    text = "SMILES\nCCCCC(C)CS\nC1CC(\n"
    good, bad = screened(text, "--model", "own", "--sentences")
    assert list(good) == ["SMILES", "PREDICTIONS"] and good["PREDICTIONS"].startswith("garlic")
    assert bad == {"SMILES": "C1CC(", "PREDICTIONS": ""}
    assert float(screened(text, "--model", "own")[0]["garlic"]) > 0.5


def test_a_users_model_of_numbers_is_reloaded_when_trained_again(screened, run):
    for sign in (1, -1):
        train(run, "smiles,boiling", lambda x, sign=sign: sign * 30.5 * len(x))
        (found,) = attar.predict("CCCCCCCS", "own")
        assert list(found.profile) == ["boiling"] and sign * found.profile["boiling"] > 100
    good, bad = screened("smiles\nCCCCCCCS\nC1CC(\n", "--model", "own")
    assert (float(good["boiling"]), bad["boiling"]) == (found.to_dict()["profile"]["boiling"], "")
    assert "boiling -" in run("CCCCCCCS", "--model", "own").out
