"""A shelf made ready for searching and analysing."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from attar.domain.descriptors import INDEX
from attar.domain.material import Material, Shelf
from attar.domain.product import Product, ProductKind
from attar.domain.profile import Profile
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark, info, warning
from attar.dose.deferred import deferred_doses
from attar.dose.model import Doses, doses
from attar.formula.analysis import Analysis
from attar.formula.formula import Formula, assemble, distinct_materials
from attar.limits import Standards
from attar.search.eligibility import Refusal, limit_loads, refusal, without_refused_bottles
from attar.smell.model import SmellModel
from attar.smell.profiles import Profiles, profiles, source_of
from attar.support.numeric import Floats
from attar.support.schema import Key, Serializable

if TYPE_CHECKING:
    from attar.nose.habits import Habit
    from attar.nose.personal import Nose

_LEFT_OUT_NAMED = 8
_MISSED = 0.25  # of a wanted note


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
    """A prepared shelf: its smelling materials, with their profiles and dose curves.

    With a `nose`, those are as that person smells them.
    """

    shelf: Shelf
    materials: tuple[Material, ...]
    profiles: Profiles
    doses: Doses
    standards: Standards
    model: SmellModel
    dislike: Floats  # what each material costs in a score, if the person rated it poorly
    nose: "Nose | None" = None

    def __repr__(self) -> str:
        return f"Palette({len(self.materials)} materials)"

    @cached_property
    def row_of(self) -> dict[str, int]:
        """Each material's row, by its key."""
        return {material.key: row for row, material in enumerate(self.materials)}

    @cached_property
    def _names(self) -> list[str]:
        return [material.name for material in self.materials]

    @cached_property
    def unused_rows(self) -> int:
        """How many rows of the inventory gave no material."""
        return sum(row.material is None for row in self.shelf.rows)

    @property
    def habits(self) -> "Mapping[str, Habit]":
        """By material key, how the person's own formulas use it; empty without a nose."""
        return self.nose.habits if self.nose else {}

    def perceive(self, materials: Sequence[Material]) -> tuple[Profiles, Doses]:
        """The profiles and dose curves of any materials, by this palette's model and nose."""
        return _perceive(materials, self.model, self.nose)[:2]

    def predict(self, recipe: Recipe) -> Formula:
        """A recipe's smell. If it holds only this palette's materials, nothing is looked up."""
        rows, materials = [], distinct_materials(recipe.portions())
        for material in materials:
            row = self.row_of.get(material.key)
            if row is None or self.materials[row].notes != material.notes:
                return assemble(recipe, *self.perceive(materials))
            rows.append(row)
        return assemble(recipe, self.profiles.take(rows), self.doses.take(rows))

    def analyse(self, recipe: Recipe, product: Product | None = None) -> Analysis:
        """A recipe's analysis, by this palette's models and standards, for any `product`."""
        return Analysis(self.predict(recipe), self.standards, product=product)

    def left_out(
        self,
        product: Product | None = None,
        allow_unfamiliar: bool = False,
        asked: Collection[str] = (),
    ) -> dict[int, str]:
        """By row, why each material that must not be suggested is not.

        `asked` are the keys of materials that the user named, which lets in those that are only
        hazardous, banned where the product is no cosmetic, or of unknown composition.
        """
        reasons = {}
        if not allow_unfamiliar:
            for row in self.profiles.unfamiliar.nonzero()[0].tolist():
                reasons[row] = "unfamiliar: unlike the odorants that the model learned from"
        for row, refused in self._refusals(product).items():
            reasons[row] = refused.reason
            if not refused.is_final and self.materials[row].key in asked:
                del reasons[row]
        return reasons

    @cached_property
    def _refusals_by_use(self) -> dict[ProductKind | None, dict[int, Refusal]]:
        return {}

    def _refusals(self, product: Product | None) -> dict[int, Refusal]:
        use = product.kind if product else None
        if use not in self._refusals_by_use:
            each = (refusal(material, self.standards, product) for material in self.materials)
            self._refusals_by_use[use] = {row: why for row, why in enumerate(each) if why}
        return self._refusals_by_use[use]

    @cached_property
    def _loads_by_use(self) -> dict[ProductKind, Floats]:
        return {}

    def loads(self, product: Product) -> Floats:
        """The matrix of `limit_loads` for all the materials: (limits, materials)."""
        if product.kind not in self._loads_by_use:
            _, matrix = limit_loads(self.materials, self.standards, product)
            self._loads_by_use[product.kind] = matrix
        return self._loads_by_use[product.kind]

    def reported(self, reasons: dict[int, str]) -> tuple[LeftOut, ...]:
        """What `left_out` gives, by name."""
        return tuple(LeftOut(self.materials[row].name, reasons[row]) for row in sorted(reasons))

    def remarks(self, left_out: Sequence[LeftOut], notes: Sequence[str] = ()) -> Iterator[Remark]:
        """What to say of the shelf and the model, and of what a search for `notes` left out."""
        yield from (*self.shelf.remarks, *self.model.remarks)
        yield from self.nose.remarks if self.nose else ()
        if count := self.unused_rows:
            rows = "1 row" if count == 1 else f"{count:,} rows"
            message = f"{rows} of the inventory could not be used; `attar inventory` says why."
            yield warning("unused_rows", message, count=count)
        left_out = self._most_missed(left_out, notes)
        for name, reason in left_out[:_LEFT_OUT_NAMED]:
            yield info("left_out", f"Not suggested: {name}, {reason}.", name=name)
        if (more := len(left_out) - _LEFT_OUT_NAMED) > 0:
            message = f"Not suggested: {more:,} more, which --json lists."
            yield info("left_out", message, count=more)

    def _most_missed(self, left_out: Sequence[LeftOut], notes: Sequence[str]) -> list[LeftOut]:
        """Those with most of the notes first. Of the starter shelf, only those that have one."""
        levels = self.profiles.alone[:, [INDEX[note] for note in notes]].max(axis=1, initial=0)
        level_of = dict(zip(self._names, levels.tolist(), strict=True))
        least = 0 if self.shelf.rows else _MISSED
        missed = (each for each in left_out if level_of.get(each.name, 0) >= least)
        return sorted(missed, key=lambda each: -level_of.get(each.name, 0))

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


def _perceive(
    materials: Sequence[Material], model: SmellModel, nose: "Nose | None"
) -> tuple[Profiles, Doses, Floats]:
    known = profiles(materials, model)
    if nose and nose.impressions:
        return nose.perceive(materials, known, doses(materials))
    return known, deferred_doses(materials), np.zeros(len(known))


def palette_of(
    shelf: Shelf, standards: Standards, model: SmellModel, nose: "Nose | None" = None
) -> Palette:
    """Predict, or read from the cache, everything about a shelf that no brief changes."""
    standards.coverage.match_structures(shelf.materials)
    materials = tuple(
        without_refused_bottles(material, standards)
        for material in shelf.materials
        if material.kind != "solvent"
    )
    known, curves, dislike = _perceive(materials, model, nose)
    return Palette(shelf, materials, known, curves, standards, model, dislike, nose)
