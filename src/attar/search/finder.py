"""The search for a smell's best materials and doses. It knows nothing of scales or batches."""

from collections.abc import Iterator

import numpy as np

from attar.domain.brief import Brief
from attar.domain.descriptors import INDEX
from attar.domain.profile import Profile
from attar.domain.recipe import Portion, Recipe
from attar.formula.formula import Formula
from attar.search.moves import Candidate
from attar.search.pairs import best_pairs
from attar.search.palette import Palette
from attar.search.ratios import as_candidates, search
from attar.search.score import for_brief, for_profile
from attar.search.space import Demands, eligible_materials
from attar.search.targeting import with_goals
from attar.search.variety import varied
from attar.smell.associations import shipped_associations
from attar.support.errors import AttarError

_WEAK = 0.25  # a lead that no material has more of is reported as lacking


class Search:
    """One search of a palette: for a brief, or for the closest match to a profile."""

    def __init__(self, wanted: Brief | Profile, palette: Palette, demands: Demands) -> None:
        self.palette, self.demands = palette, demands
        self.space = eligible_materials(palette, demands)
        self.profiles = palette.profiles.take(self.space.rows)
        if isinstance(wanted, Brief):
            self.brief = wanted
            smell = for_brief(wanted, self.profiles, shipped_associations().correlation)
            if palette.dislike.any():
                smell = smell.with_column(np.exp(-palette.dislike[self.space.rows]), 1.0, "liking")
            self.objective = with_goals(smell, wanted.target, self.space, demands)
        else:
            notes = wanted.leading(6)
            self.brief = Brief(notes[:3], notes[3:])
            self.objective = for_profile(wanted, self.profiles)

    def pool(self, count: int) -> list[Candidate]:
        """Allowed formulas, enough to choose `count` different ones from."""
        return search(self.objective, self.space.constraints, self.space.max_materials, count)

    def recipe(self, candidate: Candidate) -> Recipe:
        """A candidate as fractions of each material's strongest bottle."""
        constraints, which = self.space.constraints, candidate.which
        amounts = constraints.weights(which, candidate.shares)
        lines = []
        for at, (row, amount) in enumerate(zip(which, amounts.tolist(), strict=True)):
            material, pinned = self.space.materials[row], at < len(constraints.pins)
            lines.append(Portion(material, material.bottles[0], amount, pinned=pinned))
        return Recipe(tuple(lines))

    def recipes(self, count: int, raw: bool = False) -> Iterator[Recipe]:
        """About `count` or more recipes, the best first."""
        constraints, most = self.space.constraints, self.space.max_materials
        candidates = (
            as_candidates(best_pairs(self.objective, count, constraints, singles_only=most == 1))
            if raw
            else varied(self.pool(count))
        )
        return map(self.recipe, candidates)

    def terms(self, formula: Formula) -> dict[str, float]:
        """The parts of the score of a formula of this search's materials."""
        rows = [self.palette.row_of[material.key] for material in formula.materials]
        which = np.searchsorted(self.space.rows, rows)
        return self.objective.terms(self.objective.blend(formula.shares, which))

    def lacking(self) -> tuple[str, ...]:
        """The leads that no material has much of."""
        table = self.profiles.alone
        return tuple(name for name in self.brief.lead if table[:, INDEX[name]].max() < _WEAK)

    def nothing_allowed(self) -> AttarError:
        """The error for a search in which no recipe kept the product's limits."""
        space, product = self.space, self.demands.product
        required = ", ".join(space.materials[at].name for at in space.constraints.fixed)
        within = product and f" within the limits for {product}. Lower the strength"
        return AttarError(
            f"No formula of up to {space.max_materials} of the shelf's materials"
            f"{f' with {required}' if required else ''} was found{within or ''}"
            f"{', or loosen the requirement' if required else ''}."
        )
