"""Which atoms drive a descriptor: hide each one from every network, and see what is lost."""

import numpy as np
from rdkit import Chem

from attar.chemistry import fingerprints, graphs
from attar.chemistry.features import Feed
from attar.domain.descriptors import INDEX
from attar.models.ensemble import shipped_ensemble
from attar.support.numeric import Floats


def _feed_without_each_atom(molecule: Chem.Mol) -> Feed:
    """The networks' inputs without each atom in turn, and last for the whole molecule."""
    whole = graphs.graph(molecule)
    parts = []
    for atom in range(molecule.GetNumAtoms()):
        edges = whole.edges[(whole.edges[:, :2] != atom).all(axis=1)]
        edges[:, :2] -= edges[:, :2] > atom
        parts.append(graphs.Graph(np.delete(whole.atoms, atom, axis=0), edges))
    counts = fingerprints.counts_without_each_atom(molecule), fingerprints.counts([molecule])
    groups = fingerprints.properties_without_each_atom(molecule)
    return {
        **graphs.joined([*parts, whole]),
        "counts": np.vstack(counts),
        "properties": np.vstack([groups, fingerprints.properties([molecule])]),
    }


def occlusion(molecule: Chem.Mol, descriptor: str) -> Floats:
    """The fall in the descriptor's probability when each atom is hidden: (atoms,).

    The atom leaves the graph, the fingerprints and the group counts. The molecule keeps its size
    and polarity, so that the weights show which parts matter, not that it became smaller.
    """
    model, feed = shipped_ensemble(), _feed_without_each_atom(molecule)
    members = np.stack([network.run(feed)[0] for network in model.networks])
    probabilities = model.calibration.probabilities(members)[:, INDEX[descriptor]]
    return np.asarray(probabilities[-1] - probabilities[:-1])
