"""A brief's levels on a rack."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from attar.devices.headspace import intensity_of
from attar.devices.quick import best_blend
from attar.devices.rack import Channel, Rack
from attar.domain.brief import Brief
from attar.domain.descriptors import INDEX
from attar.domain.profile import Profile
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark, warning
from attar.domain.valves import Valves
from attar.search.finder import Search
from attar.search.moves import Candidate
from attar.search.palette import Palette
from attar.search.ratios import blendable
from attar.search.space import Demands
from attar.search.targeting import obey
from attar.support.errors import AttarError
from attar.support.numeric import Floats, Indices
from attar.support.schema import Key, Serializable


@dataclass(frozen=True)
class Frame(Serializable):
    """What a display should do for one brief: a level for every channel, in the rack's order."""

    text: str
    levels: dict[str, float]
    coverage: float = 0.0
    intensity: float = 0.0
    score: float | None = None
    remarks: tuple[Remark, ...] = ()
    at_seconds: float | None = None

    json_keys = (
        Key("at_seconds", about="Its time in a script.", optional=True),
        "text",
        Key("levels", about="Each channel's duty, 0 to 1."),
        Key("silent", about="Whether every valve is shut."),
        Key("coverage", about="How much of the brief's leads the rack has, 0 to 1.", decimals=3),
        Key("intensity", about="Predicted, 0 to 10.", decimals=2),
        Key("score", about="As `find` scores it; null without a brief.", decimals=5),
        "remarks",
    )

    @property
    def silent(self) -> bool:
        """Whether every valve is shut."""
        return not any(self.levels.values())


class Opening(NamedTuple):
    """A channel and its level."""

    channel: Channel
    level: float


def coverage_of(brief: Brief, alone: Floats) -> float:
    """The mean over a brief's leads of the most that any of these profiles has of it."""
    return float(alone[:, [INDEX[name] for name in brief.lead]].max(axis=0, initial=0).mean())


def for_display(brief: Brief) -> Brief:
    """A brief without its goals: on a display the valves set loudness, and nothing is worn."""
    target = brief.target
    if not any(
        (target.loudness, target.tenacity, target.lift, target.cost, target.size, target.product)
    ):
        return brief
    plain = replace(target, loudness=0, tenacity=0, lift=0, cost=0, size=None, product=None)
    return replace(brief, target=plain)


def loudness_of(wanted: Brief | Profile, valves: Valves) -> float:
    """What the words and the options ask for together, from -1 to 1."""
    asked = wanted.target.loudness if isinstance(wanted, Brief) else 0
    return min(max(asked + valves.loudness, -1), 1)


def openings_for(
    rack: Rack, rows: Indices, shares: Floats, loudness: float, min_duty: float
) -> list[Opening]:
    """A valve and a level for each of these rows of the rack's palette."""
    strengths = rack.reach(rows, min_duty).strengths(np.arange(len(rows)), shares, loudness)
    both = zip(rows.tolist(), strengths.tolist(), strict=True)
    return [Opening(*rack.valve_for(row, strength, min_duty)) for row, strength in both]


def all_levels(rack: Rack, openings: list[Opening]) -> dict[str, float]:
    """Every channel's level, with 0 for those not opened."""
    return dict.fromkeys(rack.labels, 0.0) | {channel.label: level for channel, level in openings}


def silence_remark(coverage: float, valves: Valves) -> Remark:
    """Why a smell of this coverage is not played."""
    message = (
        f"Silent: the rack covers {coverage:.2f} of this smell, below {valves.silence_below:g}."
    )
    return warning("silenced", message, coverage=round(coverage, 3))


class RackSearch(Search):
    """A search whose blends the rack's valves can give."""

    def __init__(
        self,
        rack: Rack,
        valves: Valves,
        wanted: Brief | Profile,
        palette: Palette,
        demands: Demands,
    ) -> None:
        super().__init__(wanted, palette, demands)
        self.rack, self.min_duty, self.loudness = rack, valves.min_duty, valves.loudness
        self.reach = rack.reach(self.space.rows, valves.min_duty)

    def best(self) -> Candidate:
        """The one best blend, quickly."""
        rows = blendable(self.objective, self.space.constraints)
        return best_blend(self.objective, rows, self.space.max_materials, self.reach)

    def recipe(self, candidate: Candidate) -> Recipe:
        """A candidate from the bottles on the channels that would play it."""
        rows = self.space.rows[candidate.which]
        openings = openings_for(self.rack, rows, candidate.shares, self.loudness, self.min_duty)
        lines = []
        for line, (channel, _) in zip(super().recipe(candidate).portions(), openings, strict=True):
            bottle = line.bottle if self.space.constraints.binding else channel.bottle
            amount = line.amount * line.bottle.dilution / bottle.dilution
            material = replace(line.material, bottles=(bottle,))
            lines.append(replace(line, material=material, bottle=bottle, amount=amount))
        return Recipe(tuple(lines))

    def pool(self, count: int) -> list[Candidate]:
        """`find`'s formulas and the `best`, each as the valves would give it."""
        pool, constraints = super().pool(count), self.space.constraints
        if constraints.binding:  # pins and use limits outrank the valves
            return pool
        if set(constraints.fixed) <= set((best := self.best()).which.tolist()):
            pool.append(best)
        for at, (_, which, shares) in enumerate(pool):
            shares = self.reach.attainable(which, shares)
            score = self.objective.score(self.objective.blend(shares, which))
            pool[at] = Candidate(float(score), which, shares)
        return pool


def silence(rack: Rack, text: str = "", remarks: tuple[Remark, ...] = ()) -> Frame:
    """The frame in which every valve is shut."""
    return Frame(text, all_levels(rack, []), remarks=remarks)


def frame_for(text: str, brief: Brief, rack: Rack, valves: Valves) -> Frame:
    """The best levels for a brief. One that cannot be read or made gives silence, and says why."""
    if not brief.lead:
        remark = warning("not_understood", "Silent: no smell was found in this brief.")
        return silence(rack, text, (*brief.remarks, remark))
    plain, palette = for_display(brief), rack.palette
    try:
        demands = obey(plain.target, palette, Demands(valves.max_open))
        search = RackSearch(rack, valves, plain, palette, demands)
    except AttarError as error:
        return silence(rack, text, (warning("ruled_out", f"Silent: {error}"),))
    score, which, shares = search.best()
    rows = search.space.rows[which]
    coverage = coverage_of(brief, palette.profiles.alone[rows])
    remarks = (*brief.remarks, *(one for one in demands.remarks if one.code != "suits_compose"))
    if coverage < valves.silence_below:
        remarks += (silence_remark(coverage, valves),)
        return Frame(text, all_levels(rack, []), coverage, 0.0, score, remarks)
    openings = openings_for(rack, rows, shares, loudness_of(brief, valves), valves.min_duty)
    intensity = intensity_of(max(level / channel.normal_level for channel, level in openings))
    return Frame(text, all_levels(rack, openings), coverage, intensity, score, remarks)
