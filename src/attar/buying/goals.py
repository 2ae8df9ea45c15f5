"""What a shelf is for, as weighted jobs: those of some briefs, or of every note in the library."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from attar.accords.library import Library
from attar.composer.ideas import Component, Idea, ideas
from attar.composer.needs import Need, needs_of
from attar.composer.prior import load_prior
from attar.composer.sizing import implied_size
from attar.domain.target import Note, Target

_ROLE_WEIGHT = {"character": 1.0, "modifier": 0.35, "body": 0.5, "fixative": 0.5}
_ESSENTIAL = 2.0
_FAMILY_MENTIONS = 8  # a family counts as much as a note that so many accords go with


class Job(NamedTuple):
    """A need, its `weight` in its goal, and the `note` that it is for, if any."""

    need: Need
    weight: float
    note: str


class Goal(NamedTuple):
    """A brief, or a note of the library. The weights of its `jobs` add up to 1."""

    name: str
    target: Target
    jobs: list[Job]
    weight: float = 1.0


def _jobs(idea: Idea, needs: Sequence[Need]) -> list[Job]:
    jobs = []
    for need in (need for need in needs if need.choices):
        weight = need.importance * _ROLE_WEIGHT[need.role] * (_ESSENTIAL if need.essential else 1)
        note = "" if need.component is None else idea.components[need.component].note.name
        jobs.append(Job(need, weight, note.partition(" (")[0]))
    total = sum(job.weight for job in jobs)
    return [job._replace(weight=job.weight / total) for job in jobs]


def brief_goal(name: str, target: Target, library: Library) -> Goal:
    """The jobs of the formula that `compose` would write first."""
    idea = next(ideas(target, implied_size(target, library), library))
    needs = load_prior().revise(idea, needs_of(idea, target, library))
    asked = [
        need
        for need in needs
        if not (need.choices and need.choices[0].name in target.refused_materials)
    ]
    return Goal(name, target, _jobs(idea, asked))


def range_goals(library: Library) -> list[Goal]:
    """Every note and family in its classic form. Those that more accords go with weigh more."""
    accords = [x for x in library.accords.values() if x.name == x.subject and x.kind != "scene"]
    suited = (library.get(name) for x in library.accords.values() for name in x.companions)
    mentions = Counter(accord.subject for accord in suited if accord)
    goals, anything = [], Target()
    for accord in accords:
        note = Note(accord.name, accord.descriptors, accord=accord.name)
        idea = Idea("", "accord", (Component(accord, note, 100),))
        count = _FAMILY_MENTIONS if accord.kind == "family" else mentions[accord.name]
        jobs = _jobs(idea, needs_of(idea, anything, library))
        goals.append(Goal(accord.name, anything, jobs, (1 + count) ** 0.75))
    return goals
