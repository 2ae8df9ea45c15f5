"""Everything that is predicted or checked of a recipe, whether it was found or typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from attar.domain.descriptors import INDEX
from attar.domain.product import Product
from attar.domain.profile import Profile
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark, warning
from attar.domain.target import Stage
from attar.formula.formula import Formula, Line
from attar.formula.panel import PanelRatings, panel_ratings
from attar.formula.sheet import Sheet
from attar.formula.timeline import STAGE_HOURS, Timeline, timeline
from attar.formula.use import screening, use_limits
from attar.formula.warnings import safety_remarks, weighing_remarks
from attar.formula.weighing import Scale
from attar.limits import Standards, UseLimits
from attar.limits.verdict import Screening, Verdict
from attar.support.errors import AttarError
from attar.support.model_folder import SHIPPED, read_description
from attar.support.schema import Key, Serializable

_EXPLAINED_NOTES = 8


class Driver(NamedTuple):
    """The material that gives most of a note, and the `part` of the note that it gives."""

    name: str
    part: float


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Serializable):
    """What is predicted and checked of one recipe. Each costly part is worked out on first use.

    `terms` are the parts of its `score`, if it was found for a brief. `weighed_for` is the scale
    that the recipe is already in whole steps of, if any, and `planned` the recipe before that
    rounding. `product` is what it is meant for. If it was found on a rack, `levels` has each
    channel's duty, and `coverage` says how much of the brief's leads its materials have.
    """

    formula: Formula
    standards: Standards
    terms: Mapping[str, float] | None = None
    weighed_for: Scale | None = None
    input_remarks: tuple[Remark, ...] = ()
    product: Product | None = None
    planned: Recipe | None = None
    levels: Mapping[str, float] | None = None
    coverage: float | None = None

    json_keys = (
        Key("formula", "id"),
        Key("status", about="`ok`, or `unfamiliar` if the models know nothing like a material."),
        Key("score", about="Higher is better; 0 is a perfect match.", decimals=5, optional=True),
        Key("terms", about="The parts that add up to the score.", decimals=5, optional=True),
        Key("materials", "lines"),
        Key("levels", about="On a rack, each channel's duty, 0 to 1.", optional=True),
        Key(
            "coverage", about="On a rack, how much of the leads it has.", decimals=3, optional=True
        ),
        Key("profile", about="Each descriptor's predicted probability."),
        Key("stages", about="The profile of the top, the heart and the base."),
        Key("drivers", "_drivers", "The material behind each leading note.", decimals=3),
        Key("panel", "panel.terms", "Predicted ratings on DREAM's terms, 0 to 5.", decimals=4),
        Key("intensity", "panel.intensity", decimals=2),
        Key("pleasantness", "panel.pleasantness", decimals=2),
        "timeline",
        "limits",
        Key("verdict", about="On the product, if one was named.", optional=True),
        Key("cost_per_gram", about="Null unless every bottle has a price.", figures=4),
        Key("sheet", "_asked_sheet", "Only if a batch was given.", optional=True),
        "remarks",
        Key("versions", about="Of the models and the rules that were used."),
    )

    def __repr__(self) -> str:
        score = "" if self.score is None else f", score={self.score:.2f}"
        return f"Analysis({self.recipe!r}, {self.profile!r}{score})"

    @property
    def recipe(self) -> Recipe:
        """What is weighed."""
        return self.formula.recipe

    @property
    def id(self) -> str:
        """The recipe's name."""
        return self.recipe.name

    @property
    def lines(self) -> tuple[Line, ...]:
        """Each bottle, with its percent by weight and its share of the smell."""
        return self.formula.lines

    @property
    def profile(self) -> Profile:
        """The predicted smell, half an hour onto a blotter."""
        return self.formula.profile

    @property
    def score(self) -> float | None:
        """How well it meets the brief that it was found for: higher is better, and 0 is perfect."""
        return None if self.terms is None else sum(self.terms.values())

    @property
    def status(self) -> str:
        """`unfamiliar` if the models know nothing like one of the materials, else `ok`."""
        present = self.formula.active_fractions > 0
        return "unfamiliar" if self.formula.profiles.unfamiliar[present].any() else "ok"

    @cached_property
    def stages(self) -> dict[Stage, Profile]:
        """The predicted smell of the top, the heart and the base, each at its `STAGE_HOURS`."""
        course = self.timeline_at(list(STAGE_HOURS.values()))
        return {stage: course.profile(time) for time, stage in enumerate(STAGE_HOURS)}

    @property
    def stage_notes(self) -> dict[Stage, tuple[str, ...]]:
        """The most telling predicted notes of the top, the heart and the base."""
        return {stage: profile.telling() for stage, profile in self.stages.items()}

    @cached_property
    def panel(self) -> PanelRatings:
        """The ratings that DREAM's panel is predicted to give, with intensity and pleasantness."""
        return panel_ratings(self.formula)

    @cached_property
    def timeline(self) -> Timeline:
        """The change from the first minutes to the dry-down."""
        return timeline(self.formula)

    def timeline_at(self, hours: Sequence[float]) -> Timeline:
        """The timeline at times of your own choosing, in hours after dipping."""
        return timeline(self.formula, hours)

    @cached_property
    def limits(self) -> UseLimits:
        """The highest use level in each category, under IFRA and under the EU's annexes."""
        return use_limits(self.recipe, self.standards)

    @cached_property
    def screening(self) -> Screening | None:
        """IFRA's and the EU's verdicts on the `product`, if there is one."""
        return screening(self.recipe, self.product, self.standards) if self.product else None

    @property
    def verdict(self) -> Verdict | None:
        """`within`, `over`, `prohibited` or `unknown`, if it is meant for a `product`."""
        return self.screening.verdict if self.screening else None

    @cached_property
    def sheet(self) -> Sheet:
        """The weighing sheet for the batch that was asked for, or 10 g; `sheet("5g")` for 5 g."""
        scale = self.weighed_for
        return Sheet(
            self.formula, scale or Scale(), self.standards, bool(scale), self.product, self.planned
        )

    @property
    def cost_per_gram(self) -> float | None:
        """What a gram costs, in the shelf's currency, if every bottle has a price."""
        used = [line for line in self.lines if line.percent]
        if any(line.bottle.price is None for line in used):
            return None
        return sum((line.bottle.price or 0) * line.percent / 100 for line in used)

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """The guesses made in reading the recipe, and every warning about it."""
        remarks = list(self.input_remarks)
        if self.status == "unfamiliar":
            message = "It holds a molecule unlike the training set, so trust this less."
            remarks.append(warning("unfamiliar", message))
        remarks += safety_remarks(self.formula, self.limits, self.screening)
        if self.planned:
            remarks += weighing_remarks(self.planned, self.recipe)
        return tuple(remarks)

    @property
    def versions(self) -> dict[str, str]:
        """The version of each model, and of the rules, behind these results."""
        shipped = {name: _shipped_version(name) for name in ("dose", "panel")}
        rules = {"ifra": self.limits.amendment, "eu": self.limits.eu.date}
        return {**self.formula.profiles.model.versions, **shipped, **rules}

    def drivers(self) -> dict[str, Driver]:
        """For each leading note, the material that gives most of it."""
        drivers = {}
        for note in self.profile.leading(_EXPLAINED_NOTES):
            parts = self.formula.contributions[:, INDEX[note]]
            name = self.formula.materials[parts.argmax()].name
            drivers[note] = Driver(name, float(parts.max() / parts.sum()))
        return drivers

    _drivers = property(drivers)

    @property
    def _asked_sheet(self) -> Sheet | None:
        return self.sheet if self.weighed_for else None


# The keys that a long list of analyses does without, since they take time.
COSTLY_KEYS = ("drivers", "panel", "intensity", "pleasantness", "timeline", "versions")


@cache
def _shipped_version(model: str) -> str:
    return str(read_description(SHIPPED / model)["version"])


@dataclass(frozen=True)
class Unreadable(Serializable):
    """A formula without an analysis. Asking for any part of one raises `status`, the reason."""

    id: str
    status: str
    remarks: tuple[Remark, ...] = ()
    formula: None = None

    json_keys = (Key("formula", "id"), "status", "remarks")

    def __getattr__(self, name: str) -> Any:
        if name in vars(Analysis) and not name.startswith("_"):
            raise AttarError(self.status)
        raise AttributeError(name)


Blend = Analysis | Unreadable  # what `attar.blend` gives for each of a file's formulas
