"""DREAM 2025: single molecules and mixtures, as a trained panel rated them."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from attar.datasets.catalogues import rows

Recipe = tuple[tuple[str, float], ...]


class Stimulus(NamedTuple):
    """Equal parts of some stocks, each a SMILES and its dilution as a fraction.

    `ratings` holds the panel's mean for each term, and for Intensity and Pleasantness if asked.
    """

    id: str
    recipe: Recipe
    ratings: dict[str, float]


def _table(name: str) -> list[dict[str, str]]:
    return rows(f"dream2025/{name}.csv")


@cache
def _recipes() -> dict[str, Recipe]:
    smiles = {row["molecule"]: row["SMILES"].strip() for row in _table("CID")}

    def stock(row: dict[str, str]) -> tuple[str, float]:
        return smiles[row["molecule"]], float(row["dilution"])

    stocks = {row["id"]: stock(row) for row in _table("TASK2_Components_definition")}
    mixed = {
        row["id"]: tuple(sorted(stocks[part] for part in row["components"].split(";")))
        for row in _table("TASK2_Stimulus_definition")
    }
    alone = (*_table("TASK1_Stimulus_definition"), *_table("Task2_single_RATA"))
    return mixed | {row["stimulus"]: (stock(row),) for row in alone}


def _stimuli(rated: Iterable[dict[str, str]]) -> list[Stimulus]:
    other = ("stimulus", "components", "molecule", "dilution", "NoOdor")
    by_id = {
        row["stimulus"]: Stimulus(
            row["stimulus"],
            _recipes()[row["stimulus"]],
            {name: float(cell) for name, cell in row.items() if name not in other},
        )
        for row in rated
    }
    return [stimulus for stimulus in by_id.values() if all(smiles for smiles, _ in stimulus.recipe)]


def singles() -> list[Stimulus]:
    """One molecule at one dilution. About half have Intensity and Pleasantness."""
    return _stimuli([*_table("TASK1_training_All"), *_table("Task2_single_RATA")])


def training_mixtures() -> list[Stimulus]:
    """The training mixtures, but for those with a component whose structure is not given."""
    return _stimuli(_table("TASK2_Train_mixture_Dataset"))


def leaderboard() -> list[Stimulus]:
    """The 130 leaderboard mixtures, which have neither Intensity nor Pleasantness."""
    return _stimuli(_table("TASK2_Leaderboard_ActualValue"))
