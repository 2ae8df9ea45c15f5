from pathlib import Path

import pytest

import attar
from attar.cli.main import main


@pytest.fixture
def book(tmp_path, monkeypatch):
    """A notebook of the test's own, which is also the default one."""
    monkeypatch.setenv("ATTAR_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return attar.Notebook()


@pytest.fixture
def run(book, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return (stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def rose():
    return attar.read_recipe({"Geraniol": 6, "Eugenol": 1, "Calone 10%": 3}).recipe


@pytest.fixture
def organ(book):
    """A saved shelf, Organ, with stock."""
    Path("organ.csv").write_text(
        "name,dilution,stock (g)\nGeraniol,100,20\nEugenol,100,1.125\nCalone,10,2\nCalone,10,5\n"
        "Hedione,100,\n"
    )
    return book.shelves.save("Organ", attar.read_shelf("organ.csv"))


@pytest.fixture
def filled(book, rose, organ):
    """A notebook with one of everything."""
    book.formulas.save("Rose", rose, "first try")
    book.formulas.save("Rose", attar.set_percent(rose, "Eugenol", 2))
    book.notes.add("Rose@1", "=watery", stars=2, materials={"calone": "too loud"})
    book.nose.tell("Galaxolide", "cannot smell")
    book.batches.record("Rose@1", attar.pour("Rose@1", {"eugenol": 0.13}, batch=1))
    return book
