"""Substitutes for a material."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from attar.domain.material import Material
from attar.domain.remark import Remark
from attar.formula.comparison import stronger_notes
from attar.search.palette import Palette
from attar.shelf.lookup import look_up
from attar.smell.distance import Mixture, distances, verdict
from attar.smell.profiles import source_of
from attar.support.errors import AttarError
from attar.support.schema import Key, Serializable

_SHORTLIST = 12  # by profile: the distance says little about the order of unlike smells
_NOTICED = 0.15  # the least difference in a note's probability that is worth a mention


@dataclass(frozen=True)
class Substitute(Serializable):
    """A material that could stand in for another, and how it differs from that one."""

    material: Material
    distance: float
    similarity: float
    more: tuple[str, ...]
    less: tuple[str, ...]
    dose_ratio: float
    lasting_ratio: float
    profile_source: str

    json_keys = (
        Key("name", "material.name"),
        Key("smiles", "material.smiles"),
        Key("distance", about="As `attar compare` predicts it: 0 smells the same.", decimals=4),
        "verdict",
        Key("similarity", about="The cosine of the two profiles.", decimals=4),
        "more",
        "less",
        Key("dose_ratio", about="Parts of active material that stand in for one part.", figures=2),
        Key("lasting_ratio", about="Of the half-lives on a blotter.", figures=2),
        "profile_source",
    )

    def __repr__(self) -> str:
        return f"Substitute({self.material.name!r}, distance={self.distance:.2f})"

    @property
    def verdict(self) -> str:
        """The distance in words, from "very alike" to "different"."""
        return verdict(self.distance)


@dataclass(frozen=True)
class Substitutes(Serializable, Sequence[Substitute]):
    """The substitutes for the `material` that was named, closest first."""

    material: str
    substitutes: tuple[Substitute, ...]
    remarks: tuple[Remark, ...]

    def __getitem__(self, at: Any) -> Any:
        return self.substitutes[at]

    def __len__(self) -> int:
        return len(self.substitutes)


def substitutes(name: str, palette: Palette, count: int) -> Substitutes:
    """The shelf's closest other materials, of those that a search could suggest."""
    material = look_up(palette.shelf, name)
    if material.kind == "solvent":
        raise AttarError(f"{material.name} is a solvent: it has no smell to match.")
    if count < 1:
        raise AttarError(f"Ask for 1 or more substitutes, not {count}.")
    own, curve = palette.perceive([material])
    if own.unfamiliar[0]:
        raise AttarError(
            f"{material.name} is unfamiliar: unlike the odorants the model learned from."
        )
    profile, table = own.alone[0], palette.profiles.alone
    cosines = table @ profile / np.linalg.norm(table, axis=1) / np.linalg.norm(profile)
    barred = palette.left_out()
    ranked = np.argsort(-cosines, kind="stable").tolist()
    rows = [
        row for row in ranked if row not in barred and palette.materials[row].key != material.key
    ][: max(count, _SHORTLIST)]
    whole = np.ones(1)
    others = [Mixture.of([palette.materials[row]], whole, table[[row]]) for row in rows]
    distance = dict(
        zip(rows, distances(Mixture.of([material], whole, own.alone), others), strict=True)
    )
    lasting = palette.doses.half_life / curve.half_life
    closest = tuple(
        Substitute(
            palette.materials[row],
            distance[row],
            float(cosines[row]),
            stronger_notes(table[row] - profile, _NOTICED),
            stronger_notes(profile - table[row], _NOTICED),
            float(palette.doses.usual[row] / curve.usual[0]),
            float(lasting[row]),
            source_of(palette.materials[row]),
        )
        for row in sorted(rows, key=distance.__getitem__)[:count]
    )
    remarks = (*material.remarks, *palette.remarks(palette.reported(barred)))
    return Substitutes(name, closest, remarks)
