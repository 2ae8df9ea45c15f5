import csv
import json

import pytest

import attar
from attar.cli.main import main

ROSE = {"phenethyl alcohol": 50, "citronellol": 30, "geraniol": 20}


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, amounts in (("rose", ROSE), ("smoke", {"guaiacol": 1, "vanillin": 9})):
        lines = [f"{material},{amount}" for material, amount in amounts.items()]
        (tmp_path / f"{name}.csv").write_text("\n".join(["material,amount", *lines]))

    def command(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(list(arguments))
        return stopped.value.code or 0, *capsys.readouterr()

    return command


def test_the_command_compares_files_and_materials(run):
    same, other, one = (
        json.loads(run("compare", "rose.csv", second, "--json")[1])
        for second in ("rose.csv", "smoke.csv", "CC(C)=CCC/C(C)=C/CO")
    )
    assert 0 == same["distance"] < one["distance"] < other["distance"] <= 1
    assert "vanilla" in other["more"] and "rose" in other["less"]
    assert other["distance"] == round(attar.compare(ROSE, "smoke.csv").distance, 4)


@pytest.mark.parametrize("wrong", ["missing.csv", "qzxvk", "Rose@3"])
def test_what_is_neither_a_formula_nor_a_material_is_named(run, wrong):
    status, _, error = run("compare", "rose.csv", wrong)
    assert status == 2 and wrong.partition("@")[0] in error


def test_scale_order_and_solvent_leave_a_formula_the_same():
    restated = {name: 3 * amount for name, amount in reversed(ROSE.items())}
    assert attar.compare(ROSE, restated).distance == 0
    assert attar.compare(ROSE, {**ROSE, "DPG": 20}).distance < 0.05


def test_substitutes_and_rebuilt_formulas_have_the_distance_that_compare_gives():
    substitutes = attar.similar("geraniol")
    assert [x.distance for x in substitutes] == sorted(x.distance for x in substitutes)
    closest = substitutes[0]
    assert closest.distance == pytest.approx(
        attar.compare("geraniol", closest.material.name).distance
    )
    (original,) = attar.blend(ROSE)
    found = attar.find(original, top=2, exclude=["geraniol"])
    compared = [attar.compare(original, result).distance for result in found.results]
    assert found.distances == pytest.approx(compared, abs=0.01)


def test_embed_writes_a_row_for_each_row_and_each_formula(run, tmp_path):
    def rows(*arguments):
        assert run("embed", *arguments, "-o", "out.csv")[0] == 0
        with (tmp_path / "out.csv").open(newline="") as file:
            return list(csv.reader(file))

    (tmp_path / "in.csv").write_text("id,smiles\n=1,CCO\n2,C1CC(\n3,CCCCCC=O\n")
    header, first, refused, hexanal = rows("--file", "in.csv")
    assert header == ["id", "smiles", "status", *(f"e{at}" for at in range(256))]
    assert first[0] != "=1" and refused[2:] == ["not a valid SMILES", *[""] * 256]
    assert [*map(float, hexanal[3:])] == pytest.approx(attar.embed("hexanal")[0], rel=1e-5)
    header, rose, smoke = rows("--formula", "rose.csv", "--formula", "smoke.csv")
    assert header[:3] == ["formula", "status", "e0"] and rose[0] != smoke[0]
    assert [*map(float, rose[2:])] == pytest.approx(attar.embed(ROSE)[0], rel=1e-4, abs=1e-6)
    assert run("embed", "--formula", "rose.csv", "-o", "rose.csv")[0] == 2


def test_details_say_what_was_learned_and_what_is_doubtful(run):
    _, table, _ = run("predict", "l-carvone", "CCCCC(C)(CC)CC(C)CC(C)=O", "--details", "-o", "-")
    carvone, new = csv.DictReader(table.splitlines())
    assert (carvone["in_training"], new["in_training"], new["stereochemistry"]) == ("yes", "no", "")
    assert "chance" in carvone["stereochemistry"] and carvone["table_notes"].startswith("mint")
    assert "stereochemistry: 1." in run("predict", "nerol", "CCO", "-o", "-")[2]


def test_a_rebuilt_formula_keeps_the_lines_that_are_owned():
    fougere = {"lavender oil": 20, "coumarin": 15, "geranium oil": 10, "evernyl": 2}
    shelf = [*list(fougere)[:3], "linalool", "linalyl acetate", "geraniol", "patchouli oil"]
    (original,) = attar.blend(fougere)
    for result in attar.find(original, shelf).results:
        assert set(shelf[:3]) <= {line.name for line in result.lines}
    short = attar.find(original, shelf, max_materials=2)
    assert "lines_not_kept" in [remark.code for remark in short.remarks]
