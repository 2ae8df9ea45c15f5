"""What is weighed: bottles and amounts, with no predictions."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from attar.domain.material import Bottle, Material
from attar.domain.target import Stage
from attar.support.errors import AttarError
from attar.support.schema import Serializable, from_json


@dataclass(frozen=True, kw_only=True)
class Marks:
    """What any line of a recipe may carry. No edit moves the dose of a `pinned` line."""

    pinned: bool = False
    stage: Stage | None = None
    role: str | None = None  # such as "character" or "fixative"
    reason: str | None = None  # why the line is there, in words for the user


@dataclass(frozen=True)
class Portion(Marks):
    """An amount, by weight and in any unit, of one bottle's contents.

    Where the user has to make `bottle` first, `diluted_from` is the one to make it from.
    """

    material: Material
    bottle: Bottle
    amount: float
    diluted_from: Bottle | None = None

    @property
    def name(self) -> str:
        """The bottle's name, as the user wrote it."""
        return self.bottle.name


def own_fields(line: Marks) -> dict[str, Any]:
    """The fields that a line has as a `Portion`, without any that a subclass adds."""
    return {name: getattr(line, name) for name in Portion.__dataclass_fields__}


@dataclass(frozen=True)
class Premix(Marks):
    """An amount of another recipe, such as an accord that is kept ready mixed."""

    recipe: "Recipe"
    amount: float

    @property
    def name(self) -> str:
        """The name of the recipe that it is made by."""
        return self.recipe.name


@dataclass(frozen=True)
class Recipe(Serializable):
    """Lines of a bottle, or of another recipe, and an amount. All amounts are in one unit.

    Its JSON holds each material's whole identity, so it reopens the same whatever becomes of the
    shelf: `Recipe.from_dict(recipe.to_dict()) == recipe`.
    """

    lines: tuple[Portion | Premix, ...]
    name: str = ""

    def __post_init__(self) -> None:
        # An analysis's lines are portions too, but their predictions are no part of a recipe.
        lines = (
            x if type(x) in (Portion, Premix) else Portion(**own_fields(x)) for x in self.lines
        )
        object.__setattr__(self, "lines", tuple(lines))
        for line in self.lines:
            if not 0 <= line.amount < math.inf:
                raise AttarError(f"{line.name}: an amount cannot be {line.amount:g}.")
            if isinstance(line, Portion) and not 0 < line.bottle.dilution <= 100:
                raise AttarError(f"{line.name}: a dilution cannot be {line.bottle.dilution:g}%.")
            if isinstance(line, Premix) and not line.recipe.total:
                raise AttarError(f"{line.name or 'A premix'} holds nothing: its amounts are 0.")

    def __repr__(self) -> str:
        shown = [f"{line.name} {line.amount:.4g}" for line in self.lines[:6]]
        return f"Recipe({', '.join(shown)}{', ...' * (len(self.lines) > 6)})"

    @classmethod
    def from_dict(cls, stored: object) -> "Recipe":
        """The recipe that `to_dict` wrote."""
        return from_json(cls, stored)

    @property
    def total(self) -> float:
        """The sum of the amounts."""
        return sum(line.amount for line in self.lines)

    @property
    def aromatics_percent(self) -> float:
        """The percent that is aromatic material: neither a solvent nor the solvent in a bottle."""
        smelling = (line for line in self.portions() if line.material.kind != "solvent")
        return sum(line.amount * line.bottle.dilution for line in smelling) / self.total

    def portions(self) -> Iterator[Portion]:
        """Every bottle's line, with each premix opened into its own, which inherit its marks."""
        for line in self.lines:
            if isinstance(line, Portion):
                yield line
                continue
            for inner in line.recipe.portions():
                yield replace(
                    inner,
                    amount=inner.amount / line.recipe.total * line.amount,
                    pinned=line.pinned,
                    stage=inner.stage or line.stage,
                    role=inner.role or line.role,
                    reason=inner.reason or line.reason,
                )

    def flattened(self) -> "Recipe":
        """The same mixture without premixes, and with one line for each bottle."""
        merged: dict[tuple[str, Bottle], Portion] = {}
        for line in self.portions():
            if same := merged.get(bottle := (line.material.key, line.bottle)):
                pinned = same.pinned or line.pinned
                merged[bottle] = replace(same, amount=same.amount + line.amount, pinned=pinned)
            else:
                merged[bottle] = line
        return Recipe(tuple(merged.values()), self.name)
