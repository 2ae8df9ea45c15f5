"""Leaning towards the materials and doses that a person's own formulas use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from attar.accords.accord import Choice, Role
from attar.composer.ideas import Idea
from attar.composer.needs import Need
from attar.materials.facts import facts
from attar.nose.habits import Habit

_LEAST_FORMULAS, _LEAST_FREQUENCY = 2, 0.3  # for a material to be a habit
_HALF_SURE = 4  # formulas, at which a habit has half of its say
_SAY_IN_DOSES = 0.7
_SUPPORT = ("body", "fixative")


def firm_habits(habits: Mapping[str, Habit]) -> list[Habit]:
    """The table's materials that the person reaches for often, the commonest first."""
    return [
        habit
        for habit in habits.values()
        if habit.formulas >= _LEAST_FORMULAS and habit.frequency >= _LEAST_FREQUENCY
        if facts(habit.name)
    ]


def _group(name: str) -> str | None:
    return fact.group if (fact := facts(name)) else None


def with_habits(idea: Idea, needs: Sequence[Need], habits: Sequence[Habit]) -> list[Need]:
    """Supporting jobs go to the person's favourite of each group, nearer to their usual dose.

    A perfume also gains the bulk and the fixatives that they put in most things.
    """
    favourites = {_group(habit.name): habit for habit in reversed(habits)}
    totals = dict.fromkeys(favourites, 0.0)
    places = [
        place
        for place, need in enumerate(needs)
        if need.choices and need.role in _SUPPORT and _group(need.choices[0].name) in favourites
    ]
    for place in places:
        totals[_group(needs[place].choices[0].name)] += needs[place].choices[0].parts
    revised = list(needs)
    for place in places:
        name, percent = needs[place].choices[0]
        habit, total = favourites[_group(name)], totals[_group(name)]
        say = _SAY_IN_DOSES * habit.formulas / (habit.formulas + _HALF_SURE)
        if total and idea.manner == "perfume":
            percent *= (habit.percent / total) ** say
        choices = (Choice(habit.name, min(percent, 2 * habit.percent)), *needs[place].choices)
        revised[place] = replace(needs[place], choices=choices)
    for group, habit in favourites.items():
        fact = facts(habit.name)
        if idea.manner == "perfume" and fact and fact.role in _SUPPORT:
            sure = habit.frequency * habit.formulas / (habit.formulas + _HALF_SURE)
            choice = Choice(habit.name, 0 if totals[group] else habit.percent * sure)
            revised.append(Need((choice,), cast(Role, fact.role), f"{group}, as you like it", sure))
    return revised
