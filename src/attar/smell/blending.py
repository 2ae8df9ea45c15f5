"""The one blend function.

    p = Σ share_i · (alone_i + mixedness · (paired_i − alone_i))

One material gives its own profile; two at equal shares give MixPOM's. The last axis of `shares`
runs over a formula's distinct materials.
"""

import numpy as np

from attar.support.numeric import Floats


def mixedness(shares: Floats) -> Floats:
    """4 Σ share_i share_j over pairs, at most 1: 0 for one material, 1 for an equal pair."""
    return np.minimum(1, 2 * (1 - np.vecdot(shares, shares)))


def contributions(shares: Floats, alone: Floats, paired: Floats) -> Floats:
    """Each material's part of the blend: (..., materials, columns)."""
    return shares[..., None] * (alone + mixedness(shares)[..., None, None] * (paired - alone))


def blended(shares: Floats, alone: Floats, paired: Floats) -> Floats:
    """The sum of `contributions`, which this reaches faster: (..., columns)."""
    plain = (shares[..., None, :] @ alone)[..., 0, :]
    if paired is alone:
        return plain
    corrected = (shares[..., None, :] @ paired)[..., 0, :]
    return plain + mixedness(shares)[..., None] * (corrected - plain)
