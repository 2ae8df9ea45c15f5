"""Warnings reach every output and every saved file."""

import io

import pytest
from openpyxl import load_workbook

import attar
from attar.cli.main import main

FORMATS = ["csv", "tsv", "xlsx", "json", "html"]


def text_of(content):
    if not content.startswith(b"PK"):
        return content.decode("utf-8-sig")
    return str(list(load_workbook(io.BytesIO(content)).active.values))


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "musk.csv").write_text("Material,Grams\nMusk ambrette,1\nHedione,1\n")

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(arguments))
        assert not exit.value.code
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    "arguments",
    [
        *(("blend", "--sheet", f"out.{suffix}") for suffix in FORMATS),
        *(("blend", "-o", f"out.{suffix}") for suffix in FORMATS[:-1]),
        ("blend", "--plot", "out.svg"),
        ("blend", "--parfumvault", "out.csv"),
        *(("product", "--use", "edp", "-o", f"out.{suffix}") for suffix in FORMATS),
    ],
    ids=" ".join,
)
def test_a_prohibition_is_in_every_output(command, tmp_path, arguments):
    name, *options = arguments
    assert "prohibited" in command(name, "musk.csv", *options)
    assert "prohibited" in text_of((tmp_path / options[-1]).read_bytes())
    assert "prohibited" in command(name, "musk.csv", *options, "--json")


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_sheet_keeps_a_broken_limit_great_strength_and_a_weakened_batch(suffix):
    formula = {"Cinnamaldehyde": 10, "Skatole": 90, **dict.fromkeys(("Geosmin", "Indole"), 0.02)}
    (analysis,) = attar.blend(formula, use="eau de parfum")
    saved = text_of(analysis.sheet("2g", "10mg").as_bytes(f"sheet.{suffix}"))
    for words in ("limit in eau de parfum", "Very strong", "as strong as the formula"):
        assert words in saved


def test_a_sheet_with_warnings_reads_back_as_its_formula(tmp_path):
    (analysis,) = attar.blend({"Musk ambrette": 1, "Hedione": 3})
    analysis.sheet.save(tmp_path / "sheet.csv")
    (again,) = attar.blend(tmp_path / "sheet.csv")
    assert again.sheet.rows() == analysis.sheet.rows()


def test_a_found_batch_says_that_it_is_weaker():
    shelf = ["Hedione", "Geosmin", "Skatole"]
    pins = {"Geosmin": 0.01, "Skatole": 0.01}
    best = attar.find("jasmine", shelf, pins=pins, batch="2g", resolution="10mg").results[0]
    assert "weaker_batch" in [remark.code for remark in best.remarks]
    assert b"as strong as" in best.sheet.as_bytes("sheet.csv")
    assert best.sheet("1kg", "0.1mg").remarks == ()


@pytest.mark.parametrize("percent", [0.0007, 0.104, 0.115, 2, 7.77])
@pytest.mark.parametrize("resolution", ["1mg", "10mg"])
def test_a_sheet_keeps_a_pin_or_says_that_it_cannot(percent, resolution):
    options = {"pins": {"Vanillin": percent}, "batch": "10g", "resolution": resolution}
    best = attar.find("jasmine", ["Hedione", "Vanillin"], **options).results[0]
    (weighed,) = (line.active_percent for line in best.lines if line.name == "Vanillin")
    is_told = b"cannot keep its pin" in best.sheet.as_bytes("sheet.csv")
    assert is_told == (weighed != pytest.approx(percent, rel=0.02))


def test_the_limits_are_those_of_what_was_poured(tmp_path):
    (tmp_path / "batch.csv").write_text("material,grams,poured\nEugenol,1,1.25\nHedione,9,8.75\n")
    made = attar.product(tmp_path / "batch.csv", "4", 22)
    assert (made.verdict, made.ifra.max_percent) == ("over", 20)
    assert any("Eugenol" in r.message for r in made.remarks if r.code == "overpoured")
