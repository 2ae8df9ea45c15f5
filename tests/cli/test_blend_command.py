import io
import json

import pytest

from attar.cli.main import main

TWO = "Day\nCèdre Atlas EO 5\nCitral 2\n\nNight\nNerol 1\nEugenol 10% 3\n"


def run(monkeypatch, *arguments, text=TWO):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode()), "cp1252"))
    with pytest.raises(SystemExit) as ended:
        main([*arguments])
    return ended.value.code


def test_pasted_text_comes_from_standard_input(monkeypatch, capsys):
    assert run(monkeypatch, "blend", "-", "--json") == 0
    day, night = json.loads(capsys.readouterr().out)["formulas"]
    assert (day["materials"][0]["name"], night["formula"]) == ("Cèdre Atlas EO", "Night")


def test_standard_input_is_utf_8_whatever_the_systems_code_page(monkeypatch, capsys):
    run(monkeypatch, "parse", "--lines", "-", "--json", text="rose and zörblax\n")
    assert json.loads(capsys.readouterr().out)["ignored"] == ["zörblax"]


def test_one_of_several_formulas_is_chosen_for_a_file(monkeypatch, capsys, tmp_path):
    arguments = ("blend", "-", "--parfumvault", str(tmp_path / "vault.csv"))
    assert run(monkeypatch, *arguments) == 2
    assert "--formula" in capsys.readouterr().err
    assert run(monkeypatch, *arguments, "--formula", "night") == 0
    assert "Eugenol,10,None,3" in (tmp_path / "vault.csv").read_text()


def test_a_found_sheet_says_when_it_draws_more_than_the_stock(monkeypatch, capsys, tmp_path):
    (shelf := tmp_path / "shelf.csv").write_text("name,stock (g)\nVanillin,2\nNerol,50\n")
    assert run(monkeypatch, "find", "vanilla", "-i", str(shelf), "--batch", "10g") == 0
    assert "only 2 g is in stock" in capsys.readouterr().err
