"""A formula laid out beside a shelf, so that many next trials can be predicted at once."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from attar.composer.organ import Mask, Organ
from attar.domain.material import Material, Shelf
from attar.domain.recipe import Portion, Premix, Recipe
from attar.dose.curves import JUDGING_HOURS, JUDGING_LEVEL, shares_of
from attar.formula.timeline import STAGE_HOURS
from attar.formula.weighing import Scale
from attar.search.palette import Palette, palette_of
from attar.support.numeric import Floats, Indices

HOURS = {"top": STAGE_HOURS["top"], None: JUDGING_HOURS} | STAGE_HOURS
TIME = {stage: at for at, stage in enumerate(HOURS)}  # None is the time of a formula's profile
SOLVENT = -1  # in place of a row of the organ

_WEAK_BOTTLE_ROOM = 0.05  # of the formula: the most that a dilution of a trace may take


class Edit(NamedTuple):
    """A slot's new amount. `wish` is the label of the aim that it is for, if any."""

    amount: float
    reason: str
    wish: str = ""


Edits = Mapping[int, Edit]  # by slot


class Smelled(NamedTuple):
    """Some trials as predicted. `rows` are the organ's rows of the materials that they hold."""

    amounts: Floats  # (trials, slots)
    rows: Indices
    active: Floats  # (trials, materials), as fractions of the weight
    shares: Floats  # (trials, times, materials)
    strength: Floats  # (trials, times)
    notes: Floats  # (trials, times, descriptors)


@lru_cache(maxsize=4)
def _widened(palette: Palette, others: tuple[Material, ...]) -> Palette:
    materials = sorted((*palette.shelf.materials, *others), key=lambda material: material.key)
    shelf = Shelf(tuple(materials), palette.shelf.rows, palette.shelf.remarks)
    return palette_of(shelf, palette.standards, palette.model, palette.nose)


def with_materials(palette: Palette, materials: Sequence[Material]) -> Palette:
    """A palette that also has these materials."""
    owned = {material.key for material in palette.shelf.materials}
    others = {m.key: m for m in materials if m.key not in owned and m.kind != "solvent"}
    return _widened(palette, tuple(others.values())) if others else palette


def _owners(recipe: Recipe) -> Iterator[int]:
    for at, line in enumerate(recipe.lines):
        yield from [at] * (len(list(line.recipe.portions())) if isinstance(line, Premix) else 1)


class Desk:
    """A recipe as slots: one for each of its bottles, then one for each that might be added.

    The palette and its organ hold all of the recipe's materials. `usable` are those to add,
    and `caps` the fraction of each that a formula could hold.
    """

    def __init__(
        self, recipe: Recipe, palette: Palette, organ: Organ, usable: Mask, caps: Floats
    ) -> None:
        self.recipe, self.palette, self.organ, self.usable = recipe, palette, organ, usable
        self.caps = caps
        self.slots = list(recipe.portions())
        self.owners = list(_owners(recipe))  # for each of the recipe's own slots, its line
        self.rows = [palette.row_of.get(slot.material.key, SOLVENT) for slot in self.slots]
        self.total = recipe.total
        self.aromatic = self.total * recipe.aromatics_percent / 100
        self.locked: set[int] = set()  # rows that a wish names, and that no other may touch
        self.first = self.smell([{}])
        usual = organ.doses.usual[self.first.rows]
        # How loud the formula is, as a count of usual doses.
        self.doses = float(100 * self.first.active[0] @ (1 / usual) * self.total / self.aromatic)

    def line_of(self, slot: int) -> int:
        """A number for the line that a slot is in, or would be."""
        return self.owners[slot] if slot < len(self.owners) else slot

    def premix_of(self, slot: int) -> Premix | None:
        """The nested accord that a slot is in, if any."""
        line = self.recipe.lines[self.owners[slot]] if slot < len(self.owners) else None
        return line if isinstance(line, Premix) else None

    def slots_of(self, rows: Sequence[int]) -> list[int]:
        """The recipe's own slots that hold any of these materials."""
        own = range(len(self.owners))
        return [at for at in own if self.rows[at] in rows and self.slots[at].amount]

    def solvent_slots(self, entries: Sequence[str]) -> list[int]:
        """The recipe's own slots that hold any of these solvents of the table."""
        return [at for at in self.slots_of([SOLVENT]) if self.slots[at].material.entry in entries]

    def free_lines(self) -> list[list[int]]:
        """The slots of each smelling line that may change. A nested accord changes as a whole."""
        lines: dict[int, list[int]] = {}
        for slot, owner in enumerate(self.owners):
            if self.slots[slot].amount and not self.slots[slot].pinned:
                lines.setdefault(owner, []).append(slot)
        return [
            slots
            for slots in lines.values()
            if any(self.slots[slot].material.has_known_smell for slot in slots)
            and self.locked.isdisjoint(self.rows[slot] for slot in slots)
        ]

    def active(self, slot: int) -> float:
        """The aromatic material that the recipe has in a slot."""
        line = self.slots[slot]
        return line.amount * line.bottle.dilution / 100 * (self.rows[slot] != SOLVENT)

    def weight_of(self, row: int, doses: float) -> float:
        """The active amount of a material that makes so many usual doses in this formula."""
        return float(doses * self.organ.doses.usual[row] / 100 * self.aromatic)

    def more_of(self, row: int, active: float, reason: str, wish: str) -> dict[int, Edit]:
        """The edit that adds an active amount of a material, on its own line if it has one."""
        own = [at for at in self.slots_of([row]) if not self.premix_of(at)]
        own += [at for at in range(len(self.owners), len(self.slots)) if self.rows[at] == row]
        slot = own[0] if own else self.new_slot(self._bottled(row, active))
        line = self.slots[slot]
        return {slot: Edit(line.amount + active * 100 / line.bottle.dilution, reason, wish)}

    def _bottled(self, row: int, active: float) -> Portion:
        """An empty line of the strongest bottle from which an active amount can be weighed."""
        material = self.organ.materials[row]
        bottle = material.bottles[0]
        for weaker in material.bottles[1:]:
            is_trace = active * 100 / bottle.dilution < 2 * Scale().least * self.total
            if is_trace and active * 100 / weaker.dilution < _WEAK_BOTTLE_ROOM * self.total:
                bottle = weaker
        return Portion(material, bottle, 0)

    def new_slot(self, line: Portion) -> int:
        """The slot for a bottle that the recipe lacks."""
        for at in range(len(self.owners), len(self.slots)):
            if (self.slots[at].material.key, self.slots[at].bottle) == (
                line.material.key,
                line.bottle,
            ):
                return at
        self.slots.append(replace(line, amount=0))
        self.rows.append(self.palette.row_of.get(line.material.key, SOLVENT))
        return len(self.slots) - 1

    def amounts(self, edits: Edits) -> Floats:
        """Each slot's amount after some edits."""
        amounts = np.array([slot.amount for slot in self.slots], float)
        amounts[list(edits)] = [edit.amount for edit in edits.values()]
        return amounts

    def smell(self, trials: Sequence[Edits]) -> Smelled:
        """Predict the recipe after each set of edits."""
        amounts = np.array([self.amounts(edits) for edits in trials])
        held = [
            at
            for at in np.flatnonzero(amounts.any(axis=0)).tolist()
            if self.slots[at].material.has_known_smell
        ]
        rows, columns = np.unique([self.rows[at] for at in held], return_inverse=True)
        rows, strength = rows.astype(int), np.zeros((len(self.slots), len(rows)))
        strength[held, columns] = [self.slots[at].bottle.dilution / 100 for at in held]
        active = shares_of(amounts) @ strength
        levels = self.organ.doses.over_time(rows, active, list(HOURS.values()))
        shares = shares_of(levels)
        notes = self.palette.profiles.take(rows).blend(shares)
        return Smelled(amounts, rows, active, shares, levels.sum(axis=-1) / JUDGING_LEVEL, notes)

    def kept(self, amounts: Floats) -> Floats:
        """The part of the weight that each trial has in common with the recipe."""
        return np.asarray(np.minimum(shares_of(amounts), self.amounts({}) / self.total).sum(-1))
