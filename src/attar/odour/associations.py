"""How descriptors go together, and the profile of a material that is known only by its notes."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from attar.core.descriptors import INDEX, families_of
from attar.core.model_folder import SHIPPED
from attar.core.numeric import Floats

# Chosen so that a described material has about as many and as strong notes as a predicted one;
# with only its few listed notes it would win every search for having no off-notes.
_FIRST_NOTE = 0.92
_NEXT_NOTE = 0.87
_UNLISTED = 0.75


class Associations(NamedTuple):
    """Both (descriptors, descriptors). A row of `typical` is the mean profile of that note."""

    correlation: Floats
    typical: Floats

    def described(self, notes: Sequence[str]) -> Floats:
        """A profile in which `notes` lead, in their order, over the notes that go with them."""
        rows = [INDEX[note] for note in notes]
        strengths = _FIRST_NOTE * _NEXT_NOTE ** np.arange(len(rows))
        profile = _UNLISTED * (strengths @ self.typical[rows]) / strengths.sum()
        for note, strength in zip(notes, strengths, strict=True):
            implied = [INDEX[family] for family in families_of(note)]
            profile[implied] = np.maximum(profile[implied], _NEXT_NOTE * strength)
        profile[rows] = np.maximum(profile[rows], strengths)
        return np.asarray(profile, np.float32)


@cache
def shipped_associations() -> Associations:
    """The associations of the shipped model's predictions."""
    tables = load_file(SHIPPED / "odour" / "tables.safetensors")
    return Associations(tables["correlation"], tables["typical"])
