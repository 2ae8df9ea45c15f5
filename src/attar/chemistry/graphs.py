"""Molecular graphs as plain arrays, for message passing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem

_ELEMENTS = {number: code for code, number in enumerate((6, 7, 8, 16, 9, 17, 35, 53, 15), 1)}
_BOND_ORDERS = {Chem.BondType.DOUBLE: 1, Chem.BondType.TRIPLE: 2, Chem.BondType.AROMATIC: 3}

# How many values each one-hot field has: element, degree, hydrogens, unsaturation, aromaticity,
# charge, smallest ring, number of rings.
_FIELD_SIZES = np.array([10, 5, 4, 3, 2, 3, 8, 3])
_FIELD_STARTS = np.cumsum(_FIELD_SIZES) - _FIELD_SIZES
ATOM_WIDTH = int(_FIELD_SIZES.sum())
BOND_KINDS = 16


class Graph(NamedTuple):
    """One molecule. Each bond stands twice in `edges`, once in each direction."""

    atoms: NDArray[np.float32]  # (atoms, ATOM_WIDTH)
    edges: NDArray[np.int64]  # (2 * bonds, 3): source atom, target atom, bond kind


def graph(molecule: Chem.Mol) -> Graph:
    """The graph of a molecule, with atoms in the molecule's own order."""
    rings = molecule.GetRingInfo()
    fields = []
    for index in range(molecule.GetNumAtoms()):
        atom = molecule.GetAtomWithIdx(index)
        ring = rings.MinAtomRingSize(index)
        fields.append(
            (
                _ELEMENTS.get(atom.GetAtomicNum(), 0),
                atom.GetDegree(),
                atom.GetTotalNumHs(),
                atom.GetTotalValence() - atom.GetTotalDegree(),
                atom.GetIsAromatic(),
                atom.GetFormalCharge() + 1,
                7 if ring > 12 else min(ring - 2, 6),
                rings.NumAtomRings(index),
            )
        )
    atoms = np.zeros((len(fields), ATOM_WIDTH), np.float32)
    np.put_along_axis(atoms, np.array(fields).clip(0, _FIELD_SIZES - 1) + _FIELD_STARTS, 1, axis=1)
    edges = []
    for index in range(molecule.GetNumBonds()):
        bond = molecule.GetBondWithIdx(index)
        begin, end = bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()
        order = _BOND_ORDERS.get(bond.GetBondType(), 0)
        kind = order + 4 * bond.IsInRing() + 8 * bond.GetIsConjugated()
        edges += [(begin, end, kind), (end, begin, kind)]
    return Graph(atoms, np.array(edges, np.int64).reshape(-1, 3))


def joined(graphs: Sequence[Graph]) -> dict[str, NDArray[np.generic]]:
    """Many graphs as one: `atoms`, `edges`, and `owners`, the molecule that each atom is in."""
    sizes = np.array([len(part.atoms) for part in graphs])
    edges = np.concatenate([part.edges for part in graphs])
    edges[:, :2] += np.repeat(sizes.cumsum() - sizes, [len(part.edges) for part in graphs])[:, None]
    return {
        "atoms": np.concatenate([part.atoms for part in graphs]),
        "edges": edges,
        "owners": np.repeat(np.arange(len(graphs), dtype=np.int64), sizes),
    }
