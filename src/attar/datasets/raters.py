"""Keller and Vosshall 2016: each of 49 people's own ratings of molecules at two dilutions."""

import csv
from typing import NamedTuple

import numpy as np

from attar.datasets.location import data_file
from attar.support.numeric import Floats, Indices

_FIRST_SCALE = 6


class Raters(NamedTuple):
    """`levels` (raters, bottles, scales) from 0 to 1, and the PubChem id of each bottle.

    The scales are intensity, pleasantness and 19 notes. All but the first are NaN where a rater
    smelled nothing.
    """

    molecules: Indices
    levels: Floats


def keller_raters() -> Raters:
    """The ratings, without the second smelling that some bottles had."""
    with data_file("keller_2016/TrainSet.txt").open(encoding="latin-1") as stream:
        header, *records = csv.reader(stream, delimiter="\t")
    rated = {
        (int(rater) - 1, (molecule, strength)): [float(cell or "nan") / 100 for cell in cells]
        for molecule, _, replicate, strength, _, rater, *cells in records
        if not replicate
    }
    bottles = {bottle: at for at, bottle in enumerate(sorted({bottle for _, bottle in rated}))}
    raters = 1 + max(rater for rater, _ in rated)
    levels = np.full((raters, len(bottles), len(header) - _FIRST_SCALE), np.nan)
    for (rater, bottle), cells in rated.items():
        levels[rater, bottles[bottle]] = cells
    return Raters(np.array([int(molecule) for molecule, _ in bottles]), levels)
