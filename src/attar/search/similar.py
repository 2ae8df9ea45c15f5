"""Substitutes for a material."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from attar.domain.descriptors import DESCRIPTORS
from attar.domain.material import Material
from attar.dose.model import doses
from attar.search.palette import Palette
from attar.smell.profiles import profiles, source_of
from attar.support.errors import AttarError
from attar.support.numeric import Floats

_NOTICED = 0.15  # the least difference in a note's probability that is worth a mention


@dataclass(frozen=True)
class Substitute:
    """`similarity` is the cosine of two profiles; the other fields are against the original."""

    material: Material
    similarity: float
    more: tuple[str, ...]
    less: tuple[str, ...]
    dose_ratio: float  # parts of active material that stand in for one part
    lasting_ratio: float  # of the half-lives on a blotter

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "name": self.material.name,
            "smiles": self.material.smiles,
            "similarity": round(self.similarity, 4),
            "more": list(self.more),
            "less": list(self.less),
            "dose_ratio": float(f"{self.dose_ratio:.2g}"),
            "lasting_ratio": float(f"{self.lasting_ratio:.2g}"),
            "profile_source": source_of(self.material),
        }


def _strongest(differences: Floats) -> tuple[str, ...]:
    return tuple(
        DESCRIPTORS[at] for at in np.argsort(-differences)[:3] if differences[at] > _NOTICED
    )


def substitutes(material: Material, palette: Palette, count: int) -> tuple[Substitute, ...]:
    """The shelf's closest other materials, of those that a search could suggest."""
    if material.kind == "solvent":
        raise AttarError(f"{material.name} is a solvent: it has no smell to match.")
    if count < 1:
        raise AttarError(f"Ask for 1 or more substitutes, not {count}.")
    own, curve = profiles([material]), doses([material])
    if own.unfamiliar[0]:
        raise AttarError(
            f"{material.name} is unfamiliar: unlike the odorants the model learned from."
        )
    profile, table = own.alone[0], palette.profiles.alone
    cosines = table @ profile / np.linalg.norm(table, axis=1) / np.linalg.norm(profile)
    barred = palette.left_out(None, allow_unfamiliar=False)
    ranked = np.argsort(-cosines, kind="stable").tolist()
    rows = [
        row for row in ranked if row not in barred and palette.materials[row].key != material.key
    ]
    lasting = palette.doses.half_life / curve.half_life
    return tuple(
        Substitute(
            palette.materials[row],
            float(cosines[row]),
            _strongest(table[row] - profile),
            _strongest(profile - table[row]),
            float(palette.doses.usual[row] / curve.usual[0]),
            float(lasting[row]),
        )
        for row in rows[:count]
    )
