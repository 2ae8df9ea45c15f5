import csv
from itertools import product

import pytest

from attar.cli.main import main

_GROUPS = {
    "C(=O)OC": "fruity,sweet",
    "C(=O)OCC": "fruity,apple,sweet",
    "S": "sulfurous,onion",
    "SC": "sulfurous,green",
    "C=O": "green,fatty",
    "O": "floral",
}
_CHAINS = (
    "CC",
    "CCC",
    "CCCC",
    "CC(C)C",
    "CCCCC",
    "C=CC",
    "c1ccccc1C",
    "C1CCCC1",
    "C1CCCCC1",
    "c1ccoc1",
)


@pytest.fixture(scope="session")
def molecules():
    """Sixty small molecules whose labels follow from their functional group."""
    return [
        {
            "SMILES": chain + group,
            "SENTENCE": sentence,
            "act": "Active" if "S" in group else "Inactive",
            "ester": int("(=O)O" in group),
            "sulfur": "" if number % 7 == 3 else int("S" in group),
            "value": 1000 + 50 * ("S" in group) + len(chain),
            "is_valid": number % 5 == 0,
        }
        for number, (chain, (group, sentence)) in enumerate(product(_CHAINS, _GROUPS.items()))
    ]


@pytest.fixture(scope="session")
def write(molecules):
    """Write some columns of some rows as a CSV file."""

    def written(path, *columns, rows=molecules, delimiter=","):
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file, delimiter=delimiter)
            writer.writerows([columns, *([row[name] for name in columns] for row in rows)])
        return path

    return written


@pytest.fixture
def attar(capsys):
    """Run the command line; gives the exit status, standard output and standard error."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return stopped.value.code or 0, *capsys.readouterr()

    return run
