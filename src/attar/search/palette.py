"""A shelf made ready for searching and analysing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from attar.domain.material import Material, Shelf
from attar.domain.profile import Profile
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark, info, warning
from attar.dose.model import Doses, doses
from attar.formula.analysis import Analysis
from attar.formula.formula import Formula, assemble, distinct_materials, predict_formula
from attar.limits import AMENDMENT, Standards
from attar.smell.model import SmellModel
from attar.smell.profiles import Profiles, profiles, source_of
from attar.support.schema import Key, Serializable

_LEFT_OUT_NAMED = 8


class LeftOut(NamedTuple):
    """A material that is on the shelf but is not suggested."""

    name: str
    reason: str


@dataclass(frozen=True)
class ShelfMaterial(Serializable):
    """One of a shelf's materials, with what is predicted of it."""

    name: str
    smiles: str | None
    dilution: float
    usual_percent: float
    notes: tuple[str, ...]
    profile_source: str
    left_out: str | None

    json_keys = (
        "name",
        "smiles",
        Key("dilution", about="Of its strongest bottle."),
        Key("usual_percent", about="The active percent at which it is one clear note.", figures=3),
        "notes",
        "profile_source",
        Key("left_out", about="Why searches do not suggest it, if they do not."),
    )


@dataclass(frozen=True, eq=False, repr=False)
class Palette:
    """A prepared shelf: its smelling materials, with their profiles and dose curves."""

    shelf: Shelf
    materials: tuple[Material, ...]
    profiles: Profiles
    doses: Doses
    standards: Standards
    model: SmellModel
    prohibited: dict[int, str]  # the reason, by row
    barred: dict[int, tuple[str, ...]]  # the IFRA categories that allow none of it, by row

    def __repr__(self) -> str:
        return f"Palette({len(self.materials)} materials)"

    @cached_property
    def row_of(self) -> dict[str, int]:
        """Each material's row, by its key."""
        return {material.key: row for row, material in enumerate(self.materials)}

    @cached_property
    def unused_rows(self) -> int:
        """How many rows of the inventory gave no material."""
        return sum(row.material is None for row in self.shelf.rows)

    def predict(self, recipe: Recipe) -> Formula:
        """A recipe's smell. If it holds only this palette's materials, nothing is looked up."""
        rows = []
        for material in distinct_materials(recipe.portions()):
            row = self.row_of.get(material.key)
            if row is None or self.materials[row].notes != material.notes:
                return predict_formula(recipe, self.model)
            rows.append(row)
        return assemble(recipe, self.profiles.take(rows), self.doses.take(rows))

    def analyse(self, recipe: Recipe) -> Analysis:
        """A recipe's analysis, by this palette's models and standards."""
        return Analysis(self.predict(recipe), self.standards)

    def left_out(
        self, category: str | None = None, allow_unfamiliar: bool = False
    ) -> dict[int, str]:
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

    def remarks(self, left_out: Sequence[LeftOut]) -> Iterator[Remark]:
        """What to say of the shelf and the model, and of what a search could not use."""
        yield from (*self.shelf.remarks, *self.model.remarks)
        if count := self.unused_rows:
            rows = "1 row" if count == 1 else f"{count:,} rows"
            message = f"{rows} of the inventory could not be used; `attar inventory` says why."
            yield warning("unused_rows", message, count=count)
        for name, reason in left_out[:_LEFT_OUT_NAMED]:
            yield info("left_out", f"Not suggested: {name}, {reason}.", name=name)
        if (more := len(left_out) - _LEFT_OUT_NAMED) > 0:
            message = f"Not suggested: {more:,} more, which `attar find --json` lists."
            yield info("left_out", message, count=more)

    def listing(self) -> list[ShelfMaterial]:
        """The materials, each with its strongest bottle and its leading notes."""
        reasons = self.left_out()
        return [
            ShelfMaterial(
                material.name,
                material.smiles,
                material.bottles[0].dilution,
                float(self.doses.usual[row]),
                Profile(self.profiles.alone[row]).leading(4),
                source_of(material),
                reasons.get(row),
            )
            for row, material in enumerate(self.materials)
        ]


def palette_of(shelf: Shelf, standards: Standards, model: SmellModel) -> Palette:
    """Predict, or read from the cache, everything about a shelf that no brief changes."""
    materials = tuple(material for material in shelf.materials if material.kind != "solvent")
    prohibitions = enumerate(map(standards.prohibition, materials))
    bars = enumerate(map(standards.barred_in, materials))
    return Palette(
        shelf,
        materials,
        profiles(materials, model),
        doses(materials),
        standards,
        model,
        {row: reason for row, reason in prohibitions if reason},
        {row: categories for row, categories in bars if categories},
    )
