"""How descriptors go together, and the profile of a material that is known only by its notes."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from attar.domain.descriptors import FAMILIES, INDEX
from attar.support.model_folder import SHIPPED
from attar.support.numeric import Floats

# By place in a list of notes; any further ones get the last. The fall is steep because a blend
# halves each of two materials: a fourth note must not do as well as another material's first.
_LEVELS = (0.95, 0.62, 0.38, 0.24, 0.2)
_IMPLIED = 0.8  # of a note's strength, for its family
_UNLISTED = 0.8  # of the typical profile of the listed notes
# Catalogues call a third of everything sweet, so co-occurrence counts above part of that level.
_COMMON = 0.5
_MIN_COOCCURRENCE = 0.2


class Associations(NamedTuple):
    """Both (descriptors, descriptors). A row of `typical` is the mean profile of that note."""

    correlation: Floats
    typical: Floats

    @property
    def common(self) -> Floats:
        """Each descriptor's median level, over the typical profiles of all notes."""
        return np.sort(self.typical, axis=0)[len(self.typical) // 2]

    def described(self, notes: Sequence[Sequence[str]]) -> Floats:
        """For each list of notes, a profile that they lead in order, above co-occurring notes."""
        listed = np.zeros((len(notes), len(INDEX)), np.float32)
        for row, ranked in zip(listed, notes, strict=True):
            for rank, note in enumerate(ranked):
                row[INDEX[note]] = _LEVELS[min(rank, len(_LEVELS) - 1)]
        cooccurring = np.maximum(
            self.typical - _COMMON * self.common, _MIN_COOCCURRENCE * self.typical
        )
        profiles = _UNLISTED * (listed @ cooccurring) / listed.sum(axis=1, keepdims=True)
        for family, members in FAMILIES.items():
            implied = _IMPLIED * listed[:, [INDEX[member] for member in members]].max(axis=1)
            profiles[:, INDEX[family]] = np.maximum(profiles[:, INDEX[family]], implied)
        return np.maximum(profiles, listed)


@cache
def shipped_associations() -> Associations:
    """The associations of the shipped model's predictions."""
    tables = load_file(SHIPPED / "ensemble" / "tables.safetensors")
    return Associations(tables["correlation"], tables["typical"])
