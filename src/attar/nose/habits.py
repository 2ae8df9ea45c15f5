"""Which materials a person's own formulas use, and how much of each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attar.domain.recipe import Recipe

Usage = Mapping[str, tuple[str, float]]  # by material key: its name, and percent of the aromatics


class Habit(NamedTuple):
    """A material's place in a person's formulas.

    It is in `formulas` of them, which is the part `frequency` of all. `percent` is its median
    percent of the aromatic material, solvents apart, where it is used.
    """

    name: str
    frequency: float
    percent: float
    formulas: int


def usage_of(recipe: Recipe) -> Usage:
    """Each smelling material's percent of a recipe's aromatic material."""
    names: dict[str, str] = {}
    active: dict[str, float] = defaultdict(float)
    for line in recipe.portions():
        if line.amount and (material := line.material).kind != "solvent":
            names[material.key] = (not material.is_own and material.entry) or material.name
            active[material.key] += line.amount * line.bottle.dilution
    total = sum(active.values())
    return {key: (names[key], 100 * amount / total) for key, amount in active.items()}


def habits_of(formulas: Sequence[Usage]) -> dict[str, Habit]:
    """The habits in some formulas, by material key, the commonest first."""
    uses = defaultdict(list)
    for usage in formulas:
        for key, (name, percent) in usage.items():
            uses[key].append((percent, name))
    habits = {}
    for key in sorted(uses, key=lambda key: (-len(uses[key]), key)):
        ranked, count = sorted(uses[key]), len(uses[key])
        median = (ranked[(count - 1) // 2][0] + ranked[count // 2][0]) / 2
        habits[key] = Habit(ranked[0][1], count / len(formulas), median, count)
    return habits
