"""A shelf as the composer sees it, and which of its bottles can stand in for a material."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from attar.composer.prior import load_prior
from attar.domain.descriptors import INDEX
from attar.domain.material import Material
from attar.dose.curves import Doses
from attar.materials.facts import Facts, facts
from attar.materials.namesakes import plant_name
from attar.materials.precious import is_precious
from attar.materials.table import entry
from attar.smell.associations import shipped_associations
from attar.support.numeric import Floats

Mask = NDArray[np.bool_]

# What a material outside the table is taken to be: its doses as multiples of the predicted usual
# one, and its hours on a blotter as a multiple of its half-life.
_GUESSED_LOW, _GUESSED_HIGH, _HOURS_PER_HALF_LIFE = 0.1, 3.0, 12.0

# The likeness of a stand-in is made of these parts. Outside the table there is only the smell.
_SMELL, _GROUP, _PLANT, _SMELL_ALONE = 0.62, 0.28, 0.08, 0.92
_OTHER_GRADE = 0.96  # of the same plant and group
_PER_TENFOLD_HOURS = 0.1
_MILD_USUAL_PERCENT = 5
_FORMS = frozenset(
    [
        "oil",
        "absolute",
        "resinoid",
        "co2",
        "extract",
        "tincture",
        "concrete",
        "butter",
        "leaf",
        "seed",
        "bark",
        "root",
        "flower",
        "peel",
        "berry",
        "bud",
        "balsam",
        "sweet",
        "bitter",
        "black",
        "white",
        "red",
        "green",
        "blue",
        "pink",
        "base",
    ]
)
_BY_RANK = np.array([1.0, 0.45, 0.25, 0.15, 0.1, 0.1], np.float32)


def _plant_words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", name.lower())) - _FORMS


@cache
def _distinctness() -> Floats:
    """A weight for each descriptor: half of everything is sweet, so that word says little."""
    common = shipped_associations().common
    return np.asarray(1 / (1 + 4 * common), np.float32)


def _directions(smells: Floats) -> Floats:
    weighted = smells * _distinctness()
    return weighted / np.linalg.norm(weighted, axis=-1, keepdims=True)


def note_vector(descriptors: Sequence[str]) -> Floats:
    """Weights over the descriptors: a profile times these is how much it smells of a note."""
    vector = np.zeros(len(INDEX), np.float32)
    listed = [INDEX[name] for name in descriptors[: len(_BY_RANK)]]
    vector[listed] = _BY_RANK[: len(listed)] * _distinctness()[listed]
    return vector / max(float(np.linalg.norm(vector)), 1e-9)


class Organ:
    """The smelling materials of a shelf. Every array has a row for each."""

    def __init__(self, materials: Sequence[Material], smells: Floats, doses: Doses) -> None:
        self.materials, self.smells, self.doses = tuple(materials), smells, doses
        self.facts = [
            (None if material.is_own else facts(material.entry))
            or Facts(
                _GUESSED_LOW * usual,
                min(_GUESSED_HIGH * usual, 50),
                min(_HOURS_PER_HALF_LIFE * half_life, 400),
                *("liquid", "", 100, "modifier", ""),
            )
            for material, usual, half_life in zip(
                materials, doses.usual.tolist(), doses.half_life.tolist(), strict=True
            )
        ]
        self.low = np.array([fact.low_percent for fact in self.facts])
        self.high = np.array([fact.high_percent for fact in self.facts])
        self.hours = np.array([fact.hours for fact in self.facts])
        self.groups = np.array([fact.group for fact in self.facts], str)
        self.strength = np.array([material.bottles[0].dilution / 100 for material in materials])
        self.is_natural = np.array([material.kind == "natural" for material in materials], bool)
        self.is_base = np.array([material.kind == "base" for material in materials], bool)
        roles = [fact.role in ("body", "fixative") or not fact.group for fact in self.facts]
        self.is_mild = np.array(roles, bool) & (doses.usual >= _MILD_USUAL_PERCENT)
        prior = load_prior()
        common = dict(zip(prior.vocabulary.materials, prior.usual_chances.tolist(), strict=True))
        self.popularity = np.array([common.get(material.entry or "", 0) for material in materials])
        self.is_common = np.array([m.entry in common or not m.entry for m in materials], bool)
        self.rows = {m.entry: row for row, m in enumerate(materials) if m.entry and not m.is_own}
        self.directions = _directions(smells)
        # A tincture or a floral water is mostly its carrier, and no stand-in for a neat material.
        self._watered = np.array(
            [(m.entry or "").endswith((" tincture", " water")) for m in materials], bool
        )
        self._plants: dict[str, list[int]] = {}
        for name, row in self.rows.items():
            for word in _plant_words(name) if materials[row].kind == "natural" else ():
                self._plants.setdefault(word, []).append(row)
        self._likeness: dict[str, Floats] = {}

    def __len__(self) -> int:
        return len(self.materials)

    @cached_property
    def is_precious(self) -> Mask:
        """The absolutes and the dear oils."""
        return np.array([is_precious(material) for material in self.materials], bool)

    def likeness(self, name: str) -> Floats:
        """How well each material stands in for a table entry: 1 for the entry itself."""
        if name not in self._likeness:
            listed, fact = entry(name), facts(name)
            smell = shipped_associations().described([listed.notes])[0]
            likeness = self._alike(_directions(smell), fact)
            if listed.kind == "natural":
                kin = {row for word in _plant_words(name) for row in self._plants.get(word, ())}
                likeness[list(kin)] += _PLANT
                for row in kin:
                    is_grade = plant_name(self.materials[row].entry or "") == plant_name(name)
                    if (
                        is_grade
                        and fact
                        and self.groups[row] == fact.group
                        and not self._watered[row]
                    ):
                        likeness[row] = max(likeness[row], _OTHER_GRADE)
            if name in self.rows:
                likeness[self.rows[name]] = 1
            self._likeness[name] = likeness
        return self._likeness[name]

    def likeness_to(self, smell: Floats) -> Floats:
        """`likeness` for a material that is known by its profile."""
        return self._alike(_directions(smell), None)

    def _alike(self, direction: Floats, fact: Facts | None) -> Floats:
        cosine = self.directions @ direction
        if fact is None:
            return np.asarray(_SMELL_ALONE * cosine)
        likeness = np.where(
            self.groups == "",
            _SMELL_ALONE * cosine,
            _SMELL * cosine + _GROUP * (self.groups == fact.group),
        )
        likeness -= _PER_TENFOLD_HOURS * np.abs(np.log10(self.hours / fact.hours))
        return np.asarray(likeness - 0.3 * self._watered)
