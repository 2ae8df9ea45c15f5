"""POMMix's pairs of mixtures, each with a panel's perceptual distance, and its five folds."""

from functools import cache
from typing import NamedTuple

import numpy as np

from attar.datasets.catalogues import rows
from attar.datasets.location import data_file
from attar.support.numeric import Indices

FOLDS = (1, 2, 3, 4, 5)


class RatedPair(NamedTuple):
    """Two mixtures of equally intense molecules, as SMILES, and their `distance` from 0 to 1.

    Snitz's and Ravia's panels mostly rated likeness. Bushdid's figure is the share of people who
    picked the odd one out of three, so that guessing gives a third.
    """

    study: str
    first: tuple[str, ...]
    second: tuple[str, ...]
    distance: float


class Fold(NamedTuple):
    """Rows of `rated_pairs`."""

    training: Indices
    validation: Indices
    testing: Indices


@cache
def rated_pairs() -> list[RatedPair]:
    """All 865 pairs, in the order that the folds count them."""
    mixtures = {
        (row["Dataset"], float(row["Mixture Label"])): tuple(
            cell for column, cell in row.items() if column.startswith("smi_") and cell
        )
        for row in rows("pommix/mixture_smi_definitions_clean.csv")
    }
    return [
        RatedPair(
            row["Dataset"].split()[0],
            mixtures[row["Dataset"], float(row["Mixture 1"])],
            mixtures[row["Dataset"], float(row["Mixture 2"])],
            float(row["Experimental Values"]),
        )
        for row in rows("pommix/mixtures_combined.csv")
    ]


def fold(number: int) -> Fold:
    """One of POMMix's random folds, from 1 to 5."""
    with np.load(data_file(f"pommix/random_cv{number - 1}.npz")) as parts:
        return Fold(*(parts[name].astype(np.int64) for name in Fold._fields))
