"""A shelf made ready for searching."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from attar.domain.material import Material, Shelf
from attar.domain.profile import Profile
from attar.dose.model import Doses, doses
from attar.limits import AMENDMENT, Standards, load_standards
from attar.smell.profiles import Profiles, profiles, source_of


class LeftOut(NamedTuple):
    """A material that is on the shelf but is not suggested."""

    name: str
    reason: str


@dataclass(frozen=True, eq=False)
class Palette:
    """A shelf's smelling materials with their profiles and doses. Keep one for many searches."""

    shelf: Shelf
    materials: tuple[Material, ...]
    profiles: Profiles
    doses: Doses
    standards: Standards
    correction: bool
    prohibited: dict[int, str]  # the reason, by row
    barred: dict[int, tuple[str, ...]]  # the IFRA categories that allow none of it, by row

    def left_out(self, category: str | None, allow_unfamiliar: bool) -> dict[int, str]:
        """By row, why each material that must not be suggested is not."""
        reasons = {}
        if not allow_unfamiliar:
            for row in self.profiles.unfamiliar.nonzero()[0].tolist():
                reasons[row] = "unfamiliar: unlike the odorants that the model learned from"
        for row, categories in self.barred.items():
            if category is None or category in categories:
                names = " and ".join(categories)
                reasons[row] = f"prohibited by the {AMENDMENT} in category {names}"
        return reasons | self.prohibited

    def reported(self, reasons: dict[int, str]) -> tuple[LeftOut, ...]:
        """What `left_out` gives, by name."""
        return tuple(LeftOut(self.materials[row].name, reasons[row]) for row in sorted(reasons))

    def listing(self) -> list[dict[str, object]]:
        """The JSON form of the materials, each with its strongest bottle and its leading notes."""
        reasons = self.left_out(None, allow_unfamiliar=False)
        return [
            {
                "name": material.name,
                "smiles": material.smiles,
                "dilution": material.bottles[0].dilution,
                "usual_percent": float(f"{self.doses.usual[row]:.3g}"),
                "notes": list(Profile(self.profiles.alone[row]).leading(4)),
                "profile_source": source_of(material),
                "left_out": reasons.get(row),
            }
            for row, material in enumerate(self.materials)
        ]


def palette_of(shelf: Shelf, ifra_sheet: Path | None = None, correction: bool = False) -> Palette:
    """Predict, or read from the cache, everything about a shelf that no brief changes."""
    materials = tuple(material for material in shelf.materials if material.kind != "solvent")
    standards = load_standards(ifra_sheet)
    return Palette(
        shelf,
        materials,
        profiles(materials, correction),
        doses(materials),
        standards,
        correction,
        {row: why for row, one in enumerate(materials) if (why := standards.prohibition(one))},
        {row: where for row, one in enumerate(materials) if (where := standards.barred_in(one))},
    )
