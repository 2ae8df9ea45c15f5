"""Dose curves that are predicted only if they are read.

A dose costs more to predict than a smell, and most searches need only their results' doses.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from attar.domain.material import Material
from attar.dose.model import Doses, doses
from attar.support.numeric import Indices

_LONG_SHELF = 2000
_FEW = 16  # materials that are sooner looked up by themselves


def _figure(name: str) -> Any:
    return property(lambda self: getattr(self.predict_all(), name))


class _Deferred(Doses):
    log_pressure, usual, gain = map(_figure, ("log_pressure", "usual", "gain"))
    spread, sources, blotter_hours = map(_figure, ("spread", "sources", "blotter_hours"))

    def __init__(self, materials: Sequence[Material], predict_all: Callable[[], Doses]) -> None:
        self.materials, self.predict_all = materials, cache(predict_all)

    def __len__(self) -> int:
        return len(self.materials)

    def take(self, indices: Sequence[int] | Indices) -> Doses:
        taken = [self.materials[row] for row in np.asarray(indices, np.int64).tolist()]
        if len(taken) <= _FEW and not self.predict_all.cache_info().currsize:
            return doses(taken)
        return _Deferred(taken, lambda: self.predict_all().take(indices))


def deferred_doses(materials: Sequence[Material]) -> Doses:
    """`doses`, but a very long shelf's are predicted only once more than a few are read."""
    if len(materials) <= _LONG_SHELF:
        return doses(materials)
    return _Deferred(materials, lambda: doses(materials))
