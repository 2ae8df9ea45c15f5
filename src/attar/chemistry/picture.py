"""Chemception's view of a molecule: its 2D layout on a grid, with a channel for each property."""

import copy
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem, rdBase
from rdkit.Chem import rdDepictor, rdPartialCharges

from attar.chemistry.features import Features, Feed
from attar.support.errors import AttarError
from attar.support.numeric import Floats, Indices

CHANNELS = ("bond order", "atomic number", "hybridisation", "Gasteiger charge")
RESOLUTION = 0.5
MAX_SIDE = 512

_HYBRIDISATIONS = {
    Chem.HybridizationType.SP: 1,
    Chem.HybridizationType.SP2: 2,
    Chem.HybridizationType.SP3: 3,
    Chem.HybridizationType.SP3D: 4,
    Chem.HybridizationType.SP3D2: 5,
}


class Layout(NamedTuple):
    """A molecule laid flat about the origin, in ångströms."""

    positions: Floats  # (atoms, 2)
    atoms: Floats  # (atoms, 3): atomic number, hybridisation, charge
    bonds: Indices  # (bonds, 2)
    orders: Floats  # (bonds,)

    @property
    def radius(self) -> float:
        """How far the molecule reaches from its centre, at any angle."""
        return float(np.linalg.norm(self.positions, axis=1).max())


@dataclass(frozen=True)
class Grid:
    """A square that reaches `extent` Å from its centre, in pixels of `resolution` Å."""

    extent: float
    resolution: float = RESOLUTION

    def __post_init__(self) -> None:
        if not 0.05 <= self.resolution <= 1:
            raise AttarError(
                "The resolution must be from 0.05 to 1 Å a pixel: coarser pixels merge atoms."
            )
        if not 8 <= self.extent / self.resolution <= MAX_SIDE / 2:
            raise AttarError(
                f"A picture must be 16 to {MAX_SIDE} pixels wide (2 × extent / resolution); "
                f"an extent of {self.extent:g} Å at {self.resolution:g} Å a pixel is not."
            )

    @classmethod
    def holding(cls, radius: float, resolution: float = RESOLUTION) -> "Grid":
        """The smallest grid, in steps of 16 pixels, that holds a molecule of this radius."""
        step = 8 * max(resolution, 0.05)
        return cls(step * max(2, int(radius / step) + 1), resolution)

    @property
    def side(self) -> int:
        """The width and height in pixels."""
        return int(np.ceil(round(2 * self.extent / self.resolution, 6)))

    def misfit(self, layout: Layout) -> str:
        """Why a molecule cannot be drawn, or nothing if it fits at every angle."""
        if layout.radius < self.extent:
            return ""
        return f"does not fit the picture: it reaches {layout.radius:.1f} Å, past {self.extent:g} Å"


def lay_flat(molecule: Chem.Mol) -> Layout:
    """The layout of a molecule, which is the same however its SMILES was spelled."""
    with rdBase.BlockLogs():
        flat = Chem.MolFromSmiles(Chem.MolToSmiles(molecule)) or Chem.Mol(molecule)
        rdDepictor.Compute2DCoords(flat, forceRDKit=True)
        rdPartialCharges.ComputeGasteigerCharges(flat)
    positions = flat.GetConformer().GetPositions()[:, :2]
    positions -= (positions.max(axis=0) + positions.min(axis=0)) / 2
    atoms = []
    for atom in flat.GetAtoms():
        # Gasteiger's method has no parameters for many elements, and gives NaN all round them.
        charge = atom.GetDoubleProp("_GasteigerCharge")
        charge = charge if np.isfinite(charge) else atom.GetFormalCharge()
        atoms.append((atom.GetAtomicNum(), _HYBRIDISATIONS.get(atom.GetHybridization(), 0), charge))
    bonds = list(flat.GetBonds())
    ends = [(bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()) for bond in bonds]
    orders = np.array([bond.GetBondTypeAsDouble() for bond in bonds])
    return Layout(positions, np.array(atoms), np.array(ends, np.int64).reshape(-1, 2), orders)


def draw(
    layout: Layout, grid: Grid, angle: float = 0.0, mirrored: bool = False
) -> NDArray[np.float32]:
    """The picture (channels, side, side), after turning the coordinates by `angle` radians."""
    if reason := grid.misfit(layout):
        raise AttarError(f"The molecule {reason}. Choose a larger extent.")
    cosine, sine = np.cos(angle), np.sin(angle)
    turned = (layout.positions * (1, -1 if mirrored else 1)) @ [[cosine, sine], [-sine, cosine]]
    points = turned / grid.resolution + grid.side / 2
    picture = np.zeros((len(CHANNELS), grid.side, grid.side), np.float32)
    begin, end = points[layout.bonds.T]
    along = np.linspace(0, 1, int(2 * np.abs(end - begin).max(initial=0)) + 2)[:, None, None]
    line = (begin + along * (end - begin)).astype(int)
    picture[0, line[..., 1], line[..., 0]] = layout.orders
    across, down = points.astype(int).T
    picture[1:, down, across] = layout.atoms.T
    return picture


class Pictures(Features):
    """Features with one more input, `picture`: each molecule drawn at its own angle."""

    def __init__(self, molecules: Sequence[Chem.Mol], grid: Grid) -> None:
        super().__init__(molecules)
        self.grid = grid
        self.angles = np.zeros(len(molecules))
        self.mirrored = np.zeros(len(molecules), bool)

    @cached_property
    def layouts(self) -> list[Layout]:
        """One layout for each molecule."""
        return [lay_flat(molecule) for molecule in self.molecules]

    def views(self, count: int) -> list["Pictures"]:
        """The same molecules at evenly spaced angles, with every second view mirrored."""
        views = [copy.copy(self) for _ in range(count)]
        for number, view in enumerate(views):
            view.layouts = self.layouts
            view.angles = np.full(len(self), 2 * np.pi * number / count)
            view.mirrored = np.full(len(self), number % 2 == 1)
        return views

    def feed(self, names: Collection[str], rows: Indices) -> Feed:
        if "picture" not in names:
            return super().feed(names, rows)
        drawn = [draw(self.layouts[r], self.grid, self.angles[r], self.mirrored[r]) for r in rows]
        return {"picture": np.stack(drawn)}
