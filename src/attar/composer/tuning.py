"""Tuning a draft's doses until each note is predicted to be heard at its own time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from attar.composer.draft import Line
from attar.composer.focus import FULL_WEIGHT
from attar.composer.ideas import Component, Idea
from attar.composer.organ import Organ, note_vector
from attar.domain.target import Target
from attar.dose.curves import JUDGING_HOURS, shares_of
from attar.formula.timeline import STAGE_HOURS
from attar.support.numeric import Floats

# How much of the smell a stage's notes should make together, if the brief puts them there.
_STAGE_LEVEL = {"top": 0.4, "heart": 0.48, "base": 0.85}
_FEW_NOTES = 5
_UNSTAGED_LEVEL, _ACCORD_LEVEL = 0.25, 0.4
# How far a note may be off its share before it moves, times the square of the number of notes.
_TOLERANCE = {"accord": 0.015, "perfume": 0.009}
_PART = {"character": 0.9, "modifier": 0.45, "body": 0.1, "fixative": 0.1}  # of a job, in its note
_STEPS, _STIFFNESS, _RETURN = 8, 0.3, 0.1
_ALONE, _TOGETHER = 1.0, 0.7
_BULK = 0.2
_MOST_MOVED = np.log(3)  # from the drafted dose
_TILT = 0.55  # the most that a wish for tenacity, lift or loudness moves a dose, as a logarithm
_SHUNNED = 2.5  # the same for a material that smells wholly of an excluded note


class Goals(NamedTuple):
    """A row for each note that is listened for."""

    components: list[int]
    hours: Floats
    parts: Floats  # the note's part among those that share its time
    levels: Floats  # the least that the notes of its time should add up to


def listening_time(component: Component, idea: Idea) -> tuple[float, float]:
    """The hours after which a note is judged, and the level that the notes of that time need."""
    if stage := component.note.stage:
        return STAGE_HOURS[stage], _STAGE_LEVEL[stage]
    if idea.manner == "accord":
        return JUDGING_HOURS, _ACCORD_LEVEL
    stage = component.accord.stage if component.accord else None
    return STAGE_HOURS[stage or "heart"], _UNSTAGED_LEVEL


def goals_of(idea: Idea) -> Goals:
    """Every note that the brief asks for. A family is a structure, and is not listened for."""
    asked = [
        (place, component)
        for place, component in enumerate(idea.components)
        if component.asked and not (component.accord and component.accord.kind == "family")
    ]
    hours, levels = np.array([listening_time(c, idea) for _, c in asked]).reshape(-1, 2).T
    levels = levels * min(_FEW_NOTES / max(len(asked), 1), 1) ** 0.5  # a crowd blurs its stages
    # A spice or a civet is an accent even when it is named beside a wood or a musk.
    weights = np.array(
        [c.percent**0.3 * c.note.weight ** (1 if c.note.weight >= 1 else 1.3) for _, c in asked]
    )
    if any(c.note.share for _, c in asked):
        weights = np.array([c.note.weight for _, c in asked])
    plain = np.array([c.note.weight for _, c in asked])
    together = (hours[:, None] == hours) @ weights
    return Goals(
        [place for place, _ in asked],
        hours,
        weights / together,
        levels * ((hours[:, None] == hours) @ plain).clip(0, 1),
    )


def matches(lines: Sequence[Line], idea: Idea, goals: Goals, organ: Organ) -> Floats:
    """(notes, lines): how much each line smells of each note, by its profile or by its job."""
    rows = [line.row for line in lines]
    vectors = np.array([note_vector(idea.components[c].note.descriptors) for c in goals.components])
    by_smell = (vectors.reshape(-1, organ.smells.shape[1]) @ organ.directions[rows].T) ** 3
    by_job = np.zeros((len(idea.components), len(lines)))
    for column, line in enumerate(lines):
        for need, candidate in line.jobs:
            if need.component is not None:
                part = _PART[need.role] * candidate.quality
                by_job[need.component, column] = max(by_job[need.component, column], part)
    # In "bright bergamot" the bergamot is not turned down for being more than a hint of bright.
    is_hint = [idea.components[c].note.weight < FULL_WEIGHT for c in goals.components]
    is_main = [any(n.role == "character" and not n.is_accent for n, _ in x.jobs) for x in lines]
    return np.maximum(by_smell, by_job[goals.components]) * ~np.outer(is_hint, is_main).astype(bool)


def tilted(
    lines: Sequence[Line], percents: Floats, target: Target, organ: Organ, shunned: Floats
) -> Floats:
    """Doses that lean towards the tenacity, lift and loudness asked for, and from exclusions."""
    rows = [line.row for line in lines]
    lasting = np.log10(organ.doses.half_life[rows] / 3).clip(-1, 1)
    character = np.array([line.main_job[0].role == "character" for line in lines])
    lean = (
        target.tenacity * lasting.clip(-0.5)
        - target.lift * lasting.clip(None, 0.5)
        + target.loudness * character
    )
    lean += target.tenacity * np.array([line.main_job[0].role == "fixative" for line in lines])
    # A strong voice that the brief did not name is no way to make it last.
    lean = np.where(character | organ.is_mild[rows], lean, lean.clip(max=0))
    return np.asarray(percents * np.exp(_TILT * lean - _SHUNNED * shunned[rows]))


def heard(lines: Sequence[Line], doses: Floats, goals: Goals, organ: Organ) -> Floats:
    """(notes, lines): each line's share of the smell at each note's time."""
    rows = np.array([line.row for line in lines])
    return shares_of(organ.doses.over_time(rows, doses, goals.hours))


def shortfalls(levels: Floats, goals: Goals, idea: Idea) -> Floats:
    """For each note, the logarithm of how far it is under its share, or (negative) over it."""
    together = np.maximum((goals.hours[:, None] == goals.hours) @ levels, goals.levels)
    short = np.log(together * goals.parts / levels.clip(1e-4))
    tolerance = np.log(1 + _TOLERANCE[idea.manner] * len(levels) ** 2)
    short = np.sign(short) * (np.abs(short) - tolerance).clip(0)
    if idea.manner == "perfume":  # there only a hint or a stated share can be too loud
        notes = [idea.components[place].note for place in goals.components]
        short = short.clip([-np.inf if n.share or n.weight < 0.35 else 0 for n in notes])
    return np.asarray(short)


def tuned(
    lines: Sequence[Line],
    drafted: Floats,
    idea: Idea,
    organ: Organ,
    allowed: Callable[[Floats], Floats],
) -> Floats:
    """Fractions near the `drafted` ones at which the notes have their shares, as `allowed`."""
    goals = goals_of(idea)
    doses = allowed(drafted)
    if not goals.components:
        return doses
    match = matches(lines, idea, goals, organ)
    # The lines of one note tend to move together, so that its accord keeps its balance.
    freedom = _ALONE * np.eye(len(lines)) + _TOGETHER * match.T @ match
    moved = np.zeros(len(lines))
    for _ in range(_STEPS):
        shares = heard(lines, doses, goals, organ)
        levels = (shares * match).sum(axis=1)
        short = shortfalls(levels, goals, idea).clip(-1, 1)
        if np.abs(short).max() < 0.03:
            break
        # A Gauss-Newton step: how each note's level answers each dose, then the least move.
        slopes = (shares * match / levels.clip(1e-4)[:, None] - shares) * (short != 0)[:, None]
        # Bulk is not raised further to make a note, and nor is a line that is at its bound.
        granted = doses / (drafted * np.exp(moved))
        is_bound = granted < 0.9 * np.median(granted)
        ease = np.where(short @ slopes > 0, ~is_bound / (1 + (doses / _BULK) ** 2), 1)
        spread = (ease[:, None] * freedom * ease) @ slopes.T
        step = spread @ np.linalg.solve(slopes @ spread + _STIFFNESS * np.eye(len(short)), short)
        moved = (moved + step - _RETURN * moved).clip(-_MOST_MOVED, _MOST_MOVED)
        doses = allowed(drafted * np.exp(moved))
    return doses
