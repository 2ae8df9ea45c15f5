"""A recipe that is being worked on: what is predicted and checked of each of its own lines."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from attar.domain.product import Product
from attar.domain.profile import Profile
from attar.domain.recipe import Premix, Recipe
from attar.domain.target import STAGES, Stage
from attar.dose.evaporation import half_life_of_hours
from attar.formula.analysis import Analysis
from attar.formula.formula import Formula, Line
from attar.formula.timeline import Timeline
from attar.formula.use import screening, use_limits
from attar.limits import Standards
from attar.support.schema import Key, Serializable

_STAGE_HALF_LIVES = half_life_of_hours(np.array([14.0, 150.0]))  # where heart and base begin
_LEAST_PART = 0.05  # of a broken limit, for a line to be blamed for it


class LineFacts(NamedTuple):
    """One line's `percent` by weight, `share` of the smell, leading `note`, and `alerts`."""

    percent: float
    share: float
    stage: Stage | None
    note: str | None
    profile_source: str
    alerts: tuple[str, ...]


def alerts_by_line(
    recipe: Recipe, product: Product | None, standards: Standards
) -> list[tuple[str, ...]]:
    """For each of a recipe's portions, its bans and hazards, and the limits that it helps break."""
    alerts: dict[str, list[str]] = defaultdict(list)
    checked = screening(recipe, product, standards) if product else None
    for remark in (*use_limits(recipe, standards).remarks, *(checked.remarks if checked else ())):
        if remark.severity == "danger" and remark.code != "over_limit":
            alerts[str(remark.fields.get("name"))].append(remark.message)
    for whose, ruling in (("IFRA's", checked.ifra), ("the EU's", checked.eu)) if checked else ():
        for limit in (limit for limit in ruling.limits if limit.is_broken):
            times = f"{limit.used:.3g} times" if limit.used >= 1.01 else "Just over"
            for place, (name, part) in enumerate(limit.lines):
                blame = "" if part > 1 - _LEAST_PART else f"; {part:.0%} of it is from this line"
                if part >= _LEAST_PART or not place:
                    alerts[name].append(f"{times} {whose} limit on {limit.name}{blame}.")
    return [
        tuple(dict.fromkeys((*alerts[line.name], *alerts[line.material.name])))
        for line in recipe.portions()
    ]


def _portion_facts(line: Line, formula: Formula, alerts: tuple[str, ...]) -> LineFacts:
    if not line.material.has_known_smell:
        return LineFacts(line.percent, 0.0, None, None, line.profile_source, alerts)
    row = [material.key for material in formula.materials].index(line.material.key)
    stage = line.stage or STAGES[int((formula.doses.half_life[row] >= _STAGE_HALF_LIVES).sum())]
    note = Profile(formula.profiles.alone[row]).telling(1)[0]
    return LineFacts(line.percent, line.share, stage, note, line.profile_source, alerts)


@dataclass(frozen=True, eq=False)
class Worksheet(Serializable):
    """An `analysis` with its facts by line. A recipe that has nothing to smell yet has neither."""

    analysis: Analysis | None = None
    lines: tuple[LineFacts, ...] = ()
    stage_percents: dict[Stage, float] | None = None
    stage_notes: dict[Stage, tuple[str, ...]] | None = None
    aromatics_percent: float = 0.0

    json_keys = (
        Key("analysis", omit=("materials", "drivers", "panel", "versions")),
        Key("lines", figures=5),
        Key("stage_percents", about="Each stage's part of the aromatic material.", figures=3),
        "stage_notes",
        "aromatics_percent",
    )


def worksheet_of(analysis: Analysis) -> Worksheet:
    """The facts of each line of an analysed recipe. A premix sums up its own lines."""
    formula = analysis.formula
    alerts = alerts_by_line(analysis.recipe, analysis.product, analysis.standards)
    portions = [
        _portion_facts(line, formula, own) for line, own in zip(formula.lines, alerts, strict=True)
    ]
    active = dict.fromkeys(STAGES, 0.0)
    for line, facts in zip(formula.lines, portions, strict=True):
        if facts.stage:
            active[facts.stage] += line.active_percent
    lines, remaining = [], iter(portions)
    for written in analysis.recipe.lines:
        count = len([*written.recipe.portions()]) if isinstance(written, Premix) else 1
        inner = [*islice(remaining, count)]
        lines.append(
            max(inner, key=lambda facts: facts.share)._replace(
                percent=sum(facts.percent for facts in inner),
                share=sum(facts.share for facts in inner),
                alerts=tuple(alert for facts in inner for alert in facts.alerts),
            )
        )
    percents = {stage: 100 * percent / sum(active.values()) for stage, percent in active.items()}
    return Worksheet(
        analysis, tuple(lines), percents, analysis.stage_notes, analysis.recipe.aromatics_percent
    )


def matched_timelines(*timelines: Timeline) -> list[dict[str, object]]:
    """The timelines' curves for the same notes: those that are main in any of them."""
    notes = dict.fromkeys(note for timeline in timelines for note in timeline.main_notes(5))
    return [
        {
            "hours": timeline.hours,
            "strength": timeline.strength,
            "notes": {note: timeline.curve(note) for note in notes},
        }
        for timeline in timelines
    ]
