"""How materials' profiles blend. Searches, analyses and timelines all blend here.

    p = Σ share_i · (alone_i + mixedness · (paired_i − alone_i))

One material gives its own profile. `paired` comes from the mixing model, or from MixPOM's
correction, with which two materials at equal shares give the paper's profile. The last axis of
`shares` runs over a formula's distinct materials.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from attar.support.numeric import Floats, Indices


def mixedness(shares: Floats, axis: int = -1) -> Floats:
    """4 Σ share_i share_j over pairs, at most 1: 0 for one material, 1 for an equal pair."""
    return np.minimum(1, 2 * (1 - np.add.reduce(shares * shares, axis)))


@dataclass(frozen=True, eq=False)
class Blender:
    """Tables (materials, columns) of each material `alone`, and `paired` with others in a blend.

    Where the two are one array, a blend is the share-weighted mean.
    """

    alone: Floats
    paired: Floats

    def __len__(self) -> int:
        return len(self.alone)

    def mapped(self, function: Callable[[Floats], Floats]) -> "Blender":
        """A blender of `function(table)`, such as a few columns computed from each profile."""
        alone = function(self.alone)
        return Blender(alone, alone if self.paired is self.alone else function(self.paired))

    def take(self, rows: Indices | Sequence[int]) -> "Blender":
        """A blender of some of the materials. With rows (..., materials), of many formulas."""
        return self.mapped(lambda table: table[np.asarray(rows, np.int64)])

    def blend(self, shares: Floats, which: Indices | None = None) -> Floats:
        """Blends (..., columns) of the materials `which`, or of all, at these shares."""
        rows = slice(None) if which is None else which
        plain = (shares[..., None, :] @ self.alone[rows])[..., 0, :]
        if self.paired is self.alone:
            return plain
        corrected = (shares[..., None, :] @ self.paired[rows])[..., 0, :]
        return plain + mixedness(shares)[..., None] * (corrected - plain)

    def contributions(self, shares: Floats) -> Floats:
        """Each material's part of the blend of all: (..., materials, columns)."""
        shift = mixedness(shares)[..., None, None] * (self.paired - self.alone)
        return shares[..., None] * (self.alone + shift)
