"""How alike two formulas are predicted to smell, and in which notes they differ."""

from dataclasses import dataclass

import numpy as np

from attar.domain.descriptors import DESCRIPTORS
from attar.domain.remark import Remark
from attar.formula.formula import Formula
from attar.smell.distance import Mixture, distances, verdict
from attar.support.numeric import Floats
from attar.support.schema import Key, Serializable

_NOTICED = 0.1  # the least difference in a blend's note that is worth a mention


@dataclass(frozen=True)
class Comparison(Serializable):
    """The predicted `distance` between two smells, and what the second has `more` and `less` of."""

    first: str
    second: str
    distance: float
    more: tuple[str, ...]
    less: tuple[str, ...]
    remarks: tuple[Remark, ...] = ()

    json_keys = (
        Key("distance", about="0 smells the same, and 1 nothing alike.", decimals=4),
        Key("verdict", about="The distance in words."),
        *("first", "second", "more", "less", "remarks"),
    )

    def __float__(self) -> float:
        return self.distance

    @property
    def verdict(self) -> str:
        """The distance in words, from "very alike" to "different"."""
        return verdict(self.distance)


def stronger_notes(differences: Floats, least: float) -> tuple[str, ...]:
    """Up to three descriptors whose difference is over `least`, the greatest first."""
    return tuple(DESCRIPTORS[at] for at in np.argsort(-differences)[:3] if differences[at] > least)


def _mixture(formula: Formula) -> Mixture:
    return Mixture.of(formula.materials, formula.shares, formula.profiles.alone)


def compare_formulas(
    first: Formula, second: Formula, remarks: tuple[Remark, ...] = ()
) -> Comparison:
    """Compare two formulas as they smell half an hour onto a blotter."""
    (distance,) = distances(_mixture(first), [_mixture(second)])
    change = second.profile.array - first.profile.array
    more, less = stronger_notes(change, _NOTICED), stronger_notes(-change, _NOTICED)
    return Comparison(first.recipe.name, second.recipe.name, distance, more, less, remarks)
