"""Which atoms drive a descriptor: hide each one from the default model, and see what is lost."""

import numpy as np
from rdkit import Chem

from attar.chemistry.environments import Environments
from attar.chemistry.fingerprints import pair_counts, pair_counts_without_each_atom
from attar.domain.descriptors import INDEX
from attar.models.familiarity import bulk
from attar.models.loading import load_model
from attar.models.student import Student
from attar.support.numeric import Floats, sigmoid


def occlusion(molecule: Chem.Mol, descriptor: str) -> Floats:
    """The fall in the descriptor's probability when each atom is hidden: (atoms,).

    The atom's environments and pairs are left out. The molecule keeps its weight and polarity, so
    that the weights show which parts matter, not that it became smaller.
    """
    model, sizes, column = load_model("default"), bulk([molecule]), INDEX[descriptor]
    assert isinstance(model, Student)
    if molecule.GetNumAtoms() == 1:  # without its one atom, nothing is left to smell
        return model.run([molecule]).values[:, column]
    whole = model.forward(Environments.of([molecule]), pair_counts([molecule]), sizes)[0]
    without = model.forward(
        Environments.without_each_atom(molecule),
        pair_counts_without_each_atom(molecule),
        np.repeat(sizes, molecule.GetNumAtoms(), axis=0),
    )[0]
    return np.asarray(sigmoid(whole[:, column]) - sigmoid(without[:, column]))
