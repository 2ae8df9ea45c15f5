import json

import pytest

pytest.importorskip("psutil", reason="needs the train extra")

import attar
from attar.benchmarks import speed, speed_inputs
from attar.benchmarks.speed_programs import Program


def test_a_baseline_runs_its_own_code_with_its_own_cache(tmp_path):
    package = tmp_path / "checkout" / "src" / "attar"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text("parse = len")
    (package / "__main__.py").write_text(
        "import os, pathlib; pathlib.Path('ran').write_text(os.environ['ATTAR_CACHE'])"
    )
    program = Program("old", package.parent, tmp_path)
    assert "cpu_s" in program.command("find")
    assert (tmp_path / "ran").read_text() == str(tmp_path / "old" / "cache")
    assert {*program.library("", {"call": "attar.parse(brief)"}, ["a", "b"])} == {"call"}
    with pytest.raises(attar.AttarError, match="no attribute 'find'"):
        program.library("", {"call": "attar.find(brief)"}, ["a", "b"])
    with pytest.raises(attar.AttarError, match="no checkout"):
        Program("other", package, tmp_path)


def test_one_part_keeps_the_figures_of_the_others(tmp_path, monkeypatch):
    (tmp_path / "speed.json").write_text(json.dumps({"features": 1, "commits": {"features": "a"}}))
    monkeypatch.setattr(speed, "search_speed", lambda: {"5000": {"times_faster_than_scan": 9}})
    figures = attar.run_benchmark("speed", tmp_path, part="search")
    assert (figures["features"], figures["commits"]["features"], figures["headline"]) == (1, "a", 9)
    with pytest.raises(attar.AttarError, match="with --baseline"):
        attar.run_benchmark("speed", tmp_path, part="calls")


def test_no_long_input_repeats_a_row(public_data):
    for make in (speed_inputs.structures, speed_inputs.names, speed_inputs.briefs):
        assert len({*make(1000, seed=0)}) == 1000
