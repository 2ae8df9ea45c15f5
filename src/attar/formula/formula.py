"""A recipe's predicted smell: each line's share of it, and its profile."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from attar.domain.material import Material
from attar.domain.profile import Profile
from attar.domain.recipe import Portion, Recipe, own_fields
from attar.dose.model import Doses, doses
from attar.smell.model import DEFAULT_MODEL, SmellModel
from attar.smell.profiles import Profiles, profiles, source_of
from attar.support.errors import AttarError
from attar.support.numeric import Floats
from attar.support.schema import Key, Serializable

_OVERDOSE = 200  # usual doses, in all, that a concentrate may hold before it needs diluting


@dataclass(frozen=True, kw_only=True, repr=False)
class Line(Portion, Serializable):
    """A bottle's line in a recipe, with what is predicted of it."""

    percent: float
    share: float
    dose_source: str
    trial_range: tuple[float, float]
    channel: int | str | None = None
    level: float | None = None

    json_keys = (
        Key("name", about="As the user wrote it."),
        Key("smiles", "material.smiles"),
        Key("percent", about="Of the bottle's contents, by weight; the lines sum to 100."),
        Key("dilution", "bottle.dilution"),
        "active_percent",
        Key("share", about="Its predicted part of the smell, 0 to 1.", decimals=4),
        Key("trial_range", about="Percents between which the right dose should lie.", figures=3),
        "profile_source",
        "dose_source",
        "pinned",
        Key("channel", about="On a rack, the channel that holds it.", optional=True),
        Key("level", about="On a rack, its valve's duty, 0 to 1.", optional=True),
        *(Key(mark, optional=True) for mark in ("stage", "role", "reason")),
    )

    def __repr__(self) -> str:
        return f"Line({self.name!r}, percent={self.percent:.3g}, share={self.share:.2f})"

    @property
    def active_percent(self) -> float:
        """The percent of the formula that is this material, without its solvent."""
        return self.percent * self.bottle.dilution / 100

    @property
    def profile_source(self) -> str:
        """Where the material's profile comes from, in words for the user."""
        return source_of(self.material)

    @property
    def bare_name(self) -> str:
        """The bottle's name without any dilution that it states."""
        from attar.materials.label import read_label

        label = read_label(self.name)
        return label.name if label.dilution is not None and label.name else self.name


@dataclass(frozen=True, eq=False, repr=False)
class Formula:
    """The smell of a `recipe`: its `lines` with their shares, and its `profile`.

    The other fields have a row for each distinct material, in the order of their keys.
    `active_fractions` are of the whole mass, solvents included.
    """

    recipe: Recipe
    lines: tuple[Line, ...]
    materials: tuple[Material, ...]
    active_fractions: Floats
    shares: Floats
    profiles: Profiles
    doses: Doses

    def __repr__(self) -> str:
        return f"Formula({self.recipe!r}, {self.profile!r})"

    def _repr_html_(self) -> str:
        from attar.support.display import html_page

        lines = [line.to_dict() for line in self.lines]
        return html_page("Formula", {"profile": self.profile.to_dict(), "materials": lines})

    @cached_property
    def contributions(self) -> Floats:
        """Each material's part of the profile: (materials, descriptors)."""
        return self.profiles.contributions(self.shares)

    @property
    def profile(self) -> Profile:
        """The predicted smell, half an hour onto a blotter."""
        return Profile(self.contributions.sum(axis=0))

    @property
    def smelling_strength(self) -> float:
        """The percent, a power of ten, to dilute it to so that it is like a usual concentrate."""
        usual_doses = float((100 * self.active_fractions / self.doses.usual).sum())
        return 100 / 10 ** math.ceil(math.log10(max(usual_doses / _OVERDOSE, 1)))


def _trial_range(percent: float, spread: float) -> tuple[float, float]:
    """The percents that result from weighing `10 ** spread` times less, and more, of one line."""
    low, high = (percent * 10**power for power in (-spread, spread))
    return 100 * low / (100 - percent + low), 100 * high / (100 - percent + high)


def distinct_materials(portions: Iterable[Portion]) -> tuple[Material, ...]:
    """Each material once, in the order of their keys."""
    # Where lines of one material differ, the one with notes speaks for it, whatever their order.
    materials = (portion.material for portion in portions)
    ranked = sorted(materials, key=lambda material: (material.key, material.notes))
    return tuple({material.key: material for material in ranked}.values())


def predict_formula(recipe: Recipe, model: SmellModel = DEFAULT_MODEL) -> Formula:
    """Predict a recipe's smell. Lines of one material count as one, whatever their bottles."""
    materials = distinct_materials(recipe.portions())
    return assemble(recipe, profiles(materials, model), doses(materials))


def assemble(recipe: Recipe, known: Profiles, curves: Doses) -> Formula:
    """`predict_formula`, given the profiles and dose curves of the `distinct_materials`."""
    portions = list(recipe.portions())
    if not any(portion.amount and portion.material.has_known_smell for portion in portions):
        raise AttarError(
            "The formula has nothing to smell: only solvents, unknown names or amounts of 0."
        )
    materials = distinct_materials(portions)
    row_of = {material.key: row for row, material in enumerate(materials)}
    rows = np.array([row_of[portion.material.key] for portion in portions])
    amounts = np.array([portion.amount for portion in portions], float)
    amounts /= amounts.max()
    percents = 100 * amounts / amounts.sum()
    line_fractions = percents * [portion.bottle.dilution for portion in portions] / 1e4
    fractions = np.bincount(rows, line_fractions).astype(float)
    smells = np.array([material.has_known_smell for material in materials])
    shares = curves.shares(np.arange(len(materials)), fractions * smells)
    lines = tuple(
        Line(
            **own_fields(portion),
            percent=percent,
            share=float(shares[row] * fraction / fractions[row]) if fraction else 0.0,
            dose_source=curves.sources[row],
            trial_range=_trial_range(percent, float(curves.spread[row])),
        )
        for portion, row, percent, fraction in zip(
            portions, rows, percents.tolist(), line_fractions, strict=True
        )
    )
    return Formula(recipe, lines, materials, fractions, shares, known, curves)
