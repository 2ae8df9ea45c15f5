"""Telling ordinary odorants from molecules that the odour models know nothing about."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdMolDescriptors

from attar.chemistry.fingerprints import MORGAN_BITS
from attar.support.numeric import Floats

MAX_DALTONS = 350.0  # the heaviest odorants in use are near 310

_BULK = rdMolDescriptors.Properties(["amw", "tpsa", "lipinskiHBD", "NumHeteroatoms", "NumRings"])
_BULK_SCALE = np.array([40.0, 15.0, 1.0, 1.5, 1.0], np.float32)
_ODD_ATOM = Chem.MolFromSmarts(
    "[!#6&!#7&!#8&!#16&!#1&!#9&!#17&!#35&!#53,#6&v{0-3}&+0,#7&v{0-2}&+0,#8&v{0-1}&+0,#16&v{0-1}&+0]"
)


def bulk(molecules: Sequence[Chem.Mol]) -> Floats:
    """Weight and polarity, which keep a molecule out of the air, each in a handy unit."""
    table = np.array([list(_BULK.ComputeProperties(mol)) for mol in molecules], np.float32)
    return table / _BULK_SCALE


def _out_of_bounds(molecule: Chem.Mol) -> str | None:
    if len(Chem.GetMolFrags(molecule)) > 1 or Chem.GetFormalCharge(molecule):
        return "a salt, an ion or a mixture"
    if molecule.HasSubstructMatch(_ODD_ATOM):
        return "a polymer fragment, a radical or an unusual element"
    return None


class OdorantClassifier(NamedTuple):
    """A logistic regression of drugs and odourless solids against odorants; above 0 is unlike."""

    weights: Floats  # Morgan counts, then `bulk`
    intercept: Floats

    def doubts(self, molecules: Sequence[Chem.Mol], counts: Floats) -> list[str | None]:
        """Why each molecule is unfamiliar, or None. `counts` starts with its Morgan counts."""
        # Not a matrix product, whose last digits may depend on the other rows.
        morgan = (counts[:, :MORGAN_BITS] * self.weights[:MORGAN_BITS]).sum(axis=1)
        return self.doubts_from_parts(molecules, morgan, bulk(molecules))

    def doubts_from_parts(
        self, molecules: Sequence[Chem.Mol], morgan: Floats, sizes: Floats
    ) -> list[str | None]:
        """`doubts`, from the Morgan counts' part of the regression and the molecules' `bulk`."""
        unlike = morgan + self.intercept + (sizes * self.weights[MORGAN_BITS:]).sum(axis=1)
        heavy = sizes[:, 0] * _BULK_SCALE[0] > MAX_DALTONS
        return [
            _out_of_bounds(molecule)
            or ("too heavy to be an odorant" if too_heavy else None)
            or ("more like a drug or an odourless solid than an odorant" if score > 0 else None)
            for molecule, too_heavy, score in zip(molecules, heavy, unlike, strict=True)
        ]
