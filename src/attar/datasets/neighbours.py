"""The catalogued molecules that are most like a given one, and what is recorded of them."""

import hashlib
import io
import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rdkit.Chem import rdFingerprintGenerator

from attar.chemistry.structure import read_structure
from attar.datasets.catalogues import PROSE, catalogues, rows
from attar.datasets.location import data_file
from attar.datasets.official import molecule_key
from attar.support.cache import Cache
from attar.support.errors import StructureError
from attar.support.progress import log
from attar.support.schema import Serializable

_MORGAN = rdFingerprintGenerator.GetMorganGenerator(radius=2)
# Files with names, and their columns of structures and of names. A later file's name wins.
_FILES_WITH_NAMES = (
    ("leffingwell/leffingwell_data.csv", "smiles", "chemical_name"),
    *(
        (f"{folder}/molecules.csv", "IsomericSMILES", "name")
        for folder in ("ifra_2019", "flavornet", "arctander_1960", "sigma_2014", "goodscents")
    ),
)
_MOST_NOTES = 8


@dataclass(frozen=True)
class Neighbour(Serializable):
    """`similarity` is Tanimoto's, of Morgan counts. The notes that most catalogues give lead."""

    smiles: str
    name: str | None
    notes: tuple[str, ...]
    similarity: float


def _environments(smiles: str) -> dict[int, int]:
    return dict(_MORGAN.GetSparseCountFingerprint(read_structure(smiles)).GetNonzeroElements())


def _names() -> dict[str, str]:
    names = {}
    for file, structure, name in _FILES_WITH_NAMES:
        for row in rows(file):
            with suppress(StructureError):
                if row[name]:
                    names[molecule_key(row[structure])] = row[name]
    return names


def _build_index() -> bytes:
    """Each molecule's record, and a table of (molecule, environment, count), as an NPZ file."""
    log.info("Indexing the catalogues, this once.")
    notes: dict[str, Counter[str]] = defaultdict(Counter)
    for source, catalogue in catalogues().items():
        if source not in PROSE:
            for smiles, words in catalogue.items():
                notes[smiles].update(sorted(words))
    names = _names()
    records = [
        (smiles, names.get(smiles), [word for word, _ in notes[smiles].most_common(_MOST_NOTES)])
        for smiles in sorted(notes)
    ]
    table = [
        (row, key, count)
        for row, (smiles, _, _) in enumerate(records)
        for key, count in _environments(smiles).items()
    ]
    encoded = np.frombuffer(json.dumps(records).encode(), np.uint8)
    np.savez(file := io.BytesIO(), records=encoded, environments=np.array(table, np.uint32).T)
    return file.getvalue()


@lru_cache(maxsize=1)
def _index(version: str) -> tuple[list[Any], NDArray[np.uint32]]:
    index = np.load(io.BytesIO(Cache("neighbours").value(version, _build_index)))
    return json.loads(index["records"].tobytes()), index["environments"]


def nearest(smiles: str, count: int) -> list[Neighbour]:
    """The `count` nearest molecules, nearest first. The first call indexes the fetched data."""
    sizes = [data_file(file).stat().st_size for file, _, _ in _FILES_WITH_NAMES]
    version = hashlib.sha256(repr(sizes).encode() + Path(__file__).read_bytes()).hexdigest()[:16]
    records, (owners, keys, counts) = _index(version)
    wanted = _environments(smiles)
    shared = np.zeros(len(records))
    for key, times in wanted.items():
        holders = keys == key
        shared[owners[holders]] += np.minimum(counts[holders], times)
    similarity = shared / (np.bincount(owners, counts) + sum(wanted.values()) - shared)
    return [
        Neighbour(records[row][0], records[row][1], tuple(records[row][2]), round(value, 3))
        for row in np.argsort(-similarity, kind="stable")[: max(count, 0)]
        if (value := float(similarity[row]))
    ]
