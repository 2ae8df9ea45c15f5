import csv
import json
import os
import subprocess
import sys

import pytest

from attar.cli.main import COMMANDS, main
from attar.domain.descriptors import DESCRIPTORS


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(arguments))
        return (stop.value.code, *capsys.readouterr())

    return run


def test_find_follows_the_contract(run):
    code, out, _ = run("find", "a pine forest after rain, nothing sweet", "--top", "3", "--json")
    found = json.loads(out)
    assert (code, found["brief"]["absent"], len(found["results"])) == (0, ["sweet"], 3)
    for result in found["results"]:
        assert sum(one["percent"] for one in result["materials"]) == pytest.approx(100)
        assert all(one["name"] and "smiles" in one for one in result["materials"])
        assert tuple(result["profile"]) == DESCRIPTORS
        assert sum(result["terms"].values()) == pytest.approx(result["score"], abs=1e-4)


def test_find_shows_the_reading_the_bars_and_the_reasons(run):
    _, out, _ = run("find", "vanilla", "and", "smoke", "zzqx", "--top", "1", "--batch", "10g")
    for part in (
        "lead     vanilla, smoky",
        "ignored  zzqx",
        "█",
        "off-notes",
        "Weighing sheet",
        "predictions",
    ):
        assert part in out


def test_descriptors_go_on_top_of_the_text(run):
    _, out, _ = run(
        "parse", "rose, musk and vanilla", "--lead", "Lemon,hay", "--absent", "musk", "--json"
    )
    brief = json.loads(out)
    assert (brief["lead"], brief["absent"]) == (["lemon", "hay", "rose"], ["musk"])
    assert brief["ambient"][0] == "vanilla"


def test_a_brief_may_start_with_a_minus(run):
    assert json.loads(run("parse", "-sweet +rose", "--json")[1])["absent"] == ["sweet"]


@pytest.mark.parametrize("command", ["parse", "find"])
def test_lines_keep_their_order_and_never_fail(run, tmp_path, command):
    lines = ["rose", "quarterly tax report", "", "rose " * 1001, "crème brûlée"]
    (tmp_path / "briefs.txt").write_text("\r\n".join(lines), "utf-8-sig")
    code, out, _ = run(command, "--lines", "briefs.txt", "--json")
    found = [json.loads(line) for line in out.splitlines()]
    assert code == 0
    assert [bool(one.get("lead") or one.get("results")) for one in found] == [1, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["find", "quarterly tax report"], "smell"),
        (["find"], "smell"),
        (["find", "rose " * 1001], "5,000"),
        (["find", "--lead", "rse"], "not a descriptor"),
        (["find", "rose", "--inventory", "missing.csv"], "missing.csv"),
        (["find", "rose", "--inventory", "empty.csv"], "empty"),
        (["find", "rose", "--pin", "vanillin"], "vanillin=2"),
        (["find", "rose", "--batch", "plenty"], "not a weight"),
        (["find", "rose", "-o", "sheet.doc"], ".html"),
        (["find", "rose", "-o", "nowhere/sheet.csv"], "no folder"),
        (["find", "rose", "-i", "mine.csv", "-o", "mine.csv"], "inputs"),
        (["parse", "--lines", "empty.csv"], "empty"),
        (["blend", "mine.csv", "-o", "mine.csv"], "inputs"),
        (["blend", "mine.csv", "-o", "a.csv", "--sheet", "a.csv"], "file of their own"),
        (["find", "rose", "--without", "guaiacol,house base"], "'house base'"),
        (["similar", "C1CC("], "not a valid SMILES"),
        (["rebuild", "odour", "-o", "."], "not a model folder"),
    ],
)
def test_bad_input_gets_one_message_and_loses_nothing(run, tmp_path, arguments, message):
    (tmp_path / "empty.csv").touch()
    (tmp_path / "mine.csv").write_text("material,amount\ngeraniol,1\n")
    code, out, err = run(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert sorted(path.stat().st_size for path in tmp_path.iterdir()) == [0, 27]


def test_names_stay_text_and_left_out_rows_are_told(run, tmp_path):
    rows = "name,notes\n[red]x\x1b[2J,musk\nMusk ambrette,\nHouse base 7,\n"
    (tmp_path / "shelf.csv").write_text(rows)
    _, out, err = run("find", "musk", "-i", "shelf.csv")
    assert "[red]x" in out
    assert "\x1b" not in out
    assert "1 row of the inventory could not be used" in err
    assert "Musk ambrette, prohibited" in err


@pytest.mark.parametrize(("scale", "columns"), [("descriptors", 152), ("panel", 51)])
def test_blend_writes_a_row_for_each_formula(run, tmp_path, scale, columns):
    (tmp_path / "f.csv").write_text(
        "formula,material,amount,dilution\nA,citral,1,10\nB,nonsense,1,\n"
    )
    assert run("blend", "f.csv", "--scale", scale, "-o", "out.csv")[0] == 0
    header, good, bad = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    assert (header[:2], len(header), good[:2]) == (["formula", "status"], columns + 2, ["A", "ok"])
    assert max(map(float, good[2:])) > 0.5
    assert "row 3" in bad[1]
    assert set(bad[2:]) == {""}


def test_a_saved_sheet_is_blended_plotted_and_rebuilt(run, tmp_path):
    assert run("find", "lemon and $\\cedar$", "--pick", "2", "-o", "sheet.xlsx")[0] == 0
    code, out, _ = run("blend", "sheet.xlsx", "--plot", "plot.png")
    assert (code, (tmp_path / "plot.png").read_bytes()[1:4]) == (0, b"PNG")
    for part in ("Predicted notes", "pleasantness", "dry-down", "IFRA"):
        assert part in out
    assert (
        json.loads(run("find", "--like", "sheet.xlsx", "--json")[1])["results"][0]["score"] > -0.01
    )


@pytest.mark.parametrize(
    ("pin", "doses"),
    [
        ("vanillin=2,linalool=3", {"Vanillin": 2, "Linalool": 3}),
        ("vanillin=2,5%", {"Vanillin": 2.5}),
        ("citral=1,2,3,5-trimethylpyrazine=0.1", {"Citral": 1, "2,3,5-Trimethylpyrazine": 0.1}),
        ("COc1cc(C=O)ccc1O=4", {"Vanillin": 4}),
    ],
)
def test_pins_as_people_type_them(run, pin, doses):
    result = json.loads(run("find", "rose", "--pin", pin, "--top", "1", "--json")[1])["results"][0]
    found = {one["name"]: one["percent"] for one in result["materials"] if one["name"] in doses}
    assert found == pytest.approx(doses)


def test_limits_and_prohibitions_are_told(run, tmp_path):
    assert "without limits" in run("find", "clove", "--use", "4", "--strength", "20%")[2]
    (tmp_path / "f.csv").write_text("material,amount\nmusk ambrette,1\nhedione,5\n")
    assert "prohibited" in run("blend", "f.csv", "-o", "out.csv")[2]
    assert "prohibited" in run("similar", "exaltolide", "-i", "f.csv")[2]


def imported(*arguments):
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules))\n"
    script += "from attar.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, check=True
    )
    return set(done.stdout.decode().splitlines()[-1].split())


def test_help_and_a_warm_find_import_nothing_heavy(run):
    heavy = {
        "rdkit",
        "onnxruntime",
        "torch",
        "pandas",
        "matplotlib",
        "httpx",
        "fastapi",
        "rapidfuzz",
    }
    assert not imported("--help") & {*heavy, "numpy"}
    run("find", "rose")
    assert not imported("find", "a pine forest after rain, nothing sweet") & heavy


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(run, command):
    code, out, _ = run(command, "--help")
    assert (code, f"attar {command}" in out) == (0, True)


@pytest.mark.parametrize("options", [["--json"], []])
def test_a_closed_pipe_ends_quietly(options):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "attar", "find", "rose", *options]
    assert subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False).stderr == b""
    os.close(writer)
