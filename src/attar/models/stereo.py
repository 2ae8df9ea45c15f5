"""The shift that stereochemistry adds to a prediction, and what to tell users of its worth."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from rdkit import Chem

from attar.chemistry.stereo import StereoKind, environment_keys, stereo_kinds
from attar.support.numeric import Floats, Indices

_ISOMERS: dict[StereoKind, str] = {
    "double bond": "E and Z isomers",
    "centre": "mirror images and diastereomers",
}
_DEPENDABLE = 0.7  # the share of right answers that would need no caveat
_BLIND = "This model does not see stereochemistry: all isomers of this molecule get these numbers."


class StereoShift(NamedTuple):
    """The `logits` (keys, descriptors) that each of the sorted environment `keys` adds."""

    keys: Indices
    logits: Floats

    def __call__(self, molecules: Sequence[Chem.Mol]) -> Floats:
        """Each molecule's shift, in logits: 0 if its structure states no stereochemistry."""
        shifts = np.zeros((len(molecules), self.logits.shape[1]), np.float32)
        for row, molecule in enumerate(molecules):
            if stereo_kinds(molecule):
                keys = np.array(environment_keys(molecule))
                places = self.keys.searchsorted(keys)
                known = places[self.keys.take(places, mode="clip") == keys]
                shifts[row] = self.logits[known].sum(axis=0, dtype=np.float32)
        return shifts


def stereo_caveat(molecule: Chem.Mol, measured: Mapping[str, Any] | None) -> str | None:
    """Why a prediction may not tell this molecule from its isomers, if it may not.

    `measured` is how the model did on left-out isomers of each kind; None if it cannot see them.
    """
    if not (kinds := stereo_kinds(molecule)):
        return None
    if measured is None:
        return _BLIND
    caveats = []
    for kind in kinds:
        lowest, right = measured[kind]["interval"][0], measured[kind]["accuracy"]
        if lowest < _DEPENDABLE:
            how = "no better" if lowest <= 0.5 else "only a little better"
            caveats.append(
                f"How {_ISOMERS[kind]} differ is predicted {how} than chance "
                f"({right:.0%} right, where guessing gets 50%)."
            )
    return " ".join(caveats) or None
