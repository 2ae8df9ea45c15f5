"""The official GS-LF and pair folds, as AROMMA published them."""

import csv
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from attar.chemistry.structure import without_stereo
from attar.datasets.location import data_file
from attar.domain.descriptors import DESCRIPTORS, INDEX

FOLDS = (1, 2, 3, 4, 5)
Part = Literal["train", "valid", "test"]

# Molecules are matched between data sets by this spelling.
molecule_key = cache(without_stereo)


class Singles(NamedTuple):
    """Molecules (as `molecule_key` spells them) and their labels: (molecules, descriptors)."""

    smiles: list[str]
    labels: NDArray[np.float32]


class Pairs(NamedTuple):
    """`members` (pairs, 2) index into `smiles`; `labels` is (pairs, descriptors)."""

    smiles: list[str]
    members: NDArray[np.int64]
    labels: NDArray[np.float32]


def _read_labelled(name: str) -> tuple[list[str], NDArray[np.float32]]:
    with data_file(f"aromma/{name}.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    labels = np.zeros((len(rows), len(DESCRIPTORS)), np.float32)
    marks = np.frombuffer("".join("".join(row[1:]) for row in rows).encode(), np.uint8)
    labels[:, [INDEX[label] for label in header[1:]]] = marks.reshape(len(rows), -1) == ord("1")
    return [row[0] for row in rows], labels


def _mask(name: str) -> NDArray[np.bool_]:
    return np.isin(DESCRIPTORS, data_file(f"aromma/{name}.txt").read_text("utf-8").splitlines())


def gslf_descriptors() -> NDArray[np.bool_]:
    """Which descriptors are the 138 of the published single-molecule figures."""
    return _mask("gslf_138")


def pair_descriptors() -> NDArray[np.bool_]:
    """Which descriptors are the 74 that the pair files have a column for."""
    return _mask("bp_74")


def gslf(part: Part, fold: int = 1) -> Singles:
    """One part of a GS-LF fold. All folds share one test set."""
    smiles, labels = _read_labelled("gslf/test" if part == "test" else f"gslf/fold{fold}/{part}")
    return Singles([molecule_key(text) for text in smiles], labels)


def whole_gslf() -> Singles:
    """Every GS-LF molecule."""
    parts = gslf("train"), gslf("valid"), gslf("test")
    return Singles(
        [text for part in parts for text in part.smiles], np.vstack([part.labels for part in parts])
    )


def pairs(part: Part, fold: int) -> Pairs:
    """One part of a pair fold."""
    names, labels = _read_labelled(f"bp/fold{fold}/{part}")
    keys = [molecule_key(text) for name in names for text in name.split(";")]
    smiles, members = np.unique(keys, return_inverse=True)
    return Pairs(smiles.tolist(), members.reshape(-1, 2), labels)
