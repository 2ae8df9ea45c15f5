"""Whether the shipped models learned from a molecule, known from a digest of each structure."""

import zlib
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem, rdBase
from safetensors.numpy import load_file

from attar.support.model_folder import SHIPPED

SEEN_FILE = "seen.safetensors"


def digests(molecules: Sequence[Chem.Mol]) -> NDArray[np.uint32]:
    """A checksum of the part of each InChIKey that all stereoisomers share."""
    with rdBase.BlockLogs():
        # InChI cannot spell a wildcard atom.
        keys = [Chem.MolToInchiKey(mol)[:14] or Chem.MolToSmiles(mol, False) for mol in molecules]
    return np.array([zlib.crc32(key.encode()) for key in keys], np.uint32)


@cache
def _shipped_digests() -> frozenset[int]:
    return frozenset(load_file(SHIPPED / "ensemble" / SEEN_FILE)["digests"].tolist())


def seen_by_shipped_models(molecules: Sequence[Chem.Mol]) -> list[bool]:
    """Whether each molecule, or a stereoisomer of it, had labels in the training data."""
    return [digest in _shipped_digests() for digest in digests(molecules).tolist()]
