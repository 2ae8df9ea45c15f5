"""From an idea to its needs: the jobs that a formula has to fill, whatever the shelf."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from attar.accords.accord import Accord, Choice, Role
from attar.accords.library import Library
from attar.composer.focus import FULL_WEIGHT
from attar.composer.ideas import Component, Idea, is_refused
from attar.domain.target import Target
from attar.materials.facts import facts
from attar.materials.table import entry

# A line's importance falls down an accord's list: slowly among its character, then among the rest.
_NEXT_CHARACTER, _FIRST_SUPPORT, _NEXT_SUPPORT = 0.8, 0.5, 0.9
_FAMILY_SUPPORT = 1.25  # a family's supporting lines are its structure, and count for more
_ADDED = 0.75  # the importance of a component that the brief did not ask for
_THE_REAL_THING = 0.75
_ACCENT_JOBS = 5  # times its weight: an accord has few lines, and they belong to its subject
_BORROWED, _WEAK_USUAL_PERCENT = 0.4, 5
_FEATURED = 2.0  # usual doses of a material that is itself a note


@dataclass(frozen=True)
class Need:
    """A job, and the table's materials that can do it, best first, with their percents.

    Without `choices`, any material that smells of the component's note will do. `importance` runs
    from 0 to 1, and an `essential` need is the very thing that the brief names.
    """

    choices: tuple[Choice, ...]
    role: Role
    reason: str
    importance: float
    component: int | None = None  # its place in the idea; None for the prior's own
    essential: bool = False
    accord: str = ""  # the innermost accord that it is a line of
    stands_in: bool = False  # for a line of a formula that is being rebuilt
    is_accent: bool = False  # of a note that is only a hint, an adjective or a setting
    helps: int | None = None  # the row of a limited material whose job it takes part of

    @property
    def strength(self) -> float:
        """How much it adds to its accord's smell, in usual doses. Bulk and fixatives add none."""
        if not self.choices or self.role in ("body", "fixative"):
            return 0.0
        name, percent = self.choices[0]
        return percent / (entry(name).dose or 1)

    def scaled(self, factor: float) -> "Need":
        """The same need at another dose."""
        return replace(self, choices=tuple(Choice(n, p * factor) for n, p in self.choices))


def _accord_needs(
    accord: Accord, percent: float, target: Target, library: Library
) -> Iterator[Need]:
    total = sum(slot.choices[0].parts for slot in accord.slots)
    is_family = accord.kind == "family"
    character, support = 1.0, _FIRST_SUPPORT * (_FAMILY_SUPPORT if is_family else 1)
    for place, slot in enumerate(accord.slots):
        if slot.role == "character":
            importance = character
            character *= 1 if is_family else _NEXT_CHARACTER
        else:
            importance = support
            support *= _NEXT_SUPPORT ** (0.5 if is_family else 1)
        essential = slot.role == "character" and (is_family or place == 0)
        for name, parts in slot.choices:
            if not name.startswith("@"):
                choices = tuple(choice for choice in slot.choices if choice.name[0] != "@")
                need = Need(
                    choices, slot.role, slot.reason, importance, None, essential, accord.name
                )
                yield need.scaled(percent / total)
                break
            inner = library.get(name[1:])
            if inner and not is_refused(inner, target):
                for need in _accord_needs(inner, percent * parts / total, target, library):
                    yield replace(
                        need,
                        role=slot.role if need.role == "character" else need.role,
                        reason=f"{need.reason} ({inner.subject})",
                        importance=need.importance * importance,
                        essential=essential and need.essential,
                    )
                break


def _with_named_material(component: Component, needs: list[Need], target: Target) -> list[Need]:
    """Where the brief asks for a raw material, that material is a first choice, and essential."""
    name = component.note.material
    if not name:
        return needs
    if needs and name not in target.wanted_materials:
        # "Rose" asks for a smell, but a perfumer who owns the real thing uses some.
        plant = name.partition(" ")[0]
        return [
            replace(need, importance=max(need.importance, _THE_REAL_THING))
            if need.choices[0].name.startswith(plant)
            and entry(need.choices[0].name).kind == "natural"
            else need
            for need in needs
        ]
    for place, need in enumerate(needs):
        if named := [choice for choice in need.choices if choice.name == name]:
            others = [choice for choice in need.choices if choice.name != name]
            leading = replace(need, choices=(*named, *others), importance=1.0, essential=True)
            return [*needs[:place], leading, *needs[place + 1 :]]
    doses = min(component.percent / 10, _FEATURED) * (1 if needs else 2)
    choice = Choice(name, doses * (entry(name).dose or 1))
    return [Need((choice,), "character", "the very thing", 1.0, essential=True), *needs]


def _is_bulk(need: Need) -> bool:
    return need.role in ("body", "fixative") and _is_weak(need)


def _is_weak(need: Need) -> bool:
    return (entry(need.choices[0].name).dose or 0) >= _WEAK_USUAL_PERCENT


def _within_top_doses(needs: list[Need], share: float) -> list[Need]:
    """An accord as it could be made alone, of which a formula holds this `share`.

    Accords are written as bases for perfumes, many with their character far over its top dose.
    Unless that is cut first, a tenth of one would smell as strong as the whole.
    """
    factors = []
    for need in needs:
        name, percent = need.choices[0]
        most = fact.high_percent * share**0.8 if (fact := facts(name)) else percent
        factors.append(min(most / percent, 1))
    voices = [(n.strength, f) for n, f in zip(needs, factors, strict=True) if n.role == "character"]
    kept = sum(strength * f for strength, f in voices) / (sum(s for s, _ in voices) or 1) or 1
    cut = [
        need.scaled(min(factor, max(kept, 0.2) ** 0.6) if need.role == "modifier" else factor)
        for need, factor in zip(needs, factors, strict=True)
    ]
    lost = sum(n.choices[0].parts for n in needs) - sum(n.choices[0].parts for n in cut)
    bulk = sum(need.choices[0].parts for need in cut if _is_bulk(need))
    return [need.scaled(1 + min(lost / bulk, 2)) if _is_bulk(need) else need for need in cut]


def needs_of(idea: Idea, target: Target, library: Library) -> list[Need]:
    """Every job of every accord in an idea."""
    needs, heaviest = [], max(component.note.weight for component in idea.components)
    for place, component in enumerate(idea.components):
        own = []
        if component.accord:
            own = list(_accord_needs(component.accord, component.percent, target, library))
        if component.accord and component.accord.kind == "family":
            # Notes crowd a family's skeleton, but what makes it that family gives way less.
            raised = (100 / component.percent) ** 0.5
            if component.note.weight >= FULL_WEIGHT:
                own = [need.scaled(raised) if need.role == "character" else need for need in own]
            else:  # "citrus, for a candle" wants a candle's bulk, and little of its smell
                own = [need if _is_weak(need) else need.scaled(_BORROWED) for need in own]
        elif component.note.weight < FULL_WEIGHT:
            # An accent brings its smell, and leaves the bulk to the subject.
            own = [need for need in own if need.role in ("character", "modifier")] or own
            own = own if idea.is_dressed else own[: ceil(component.note.weight * _ACCENT_JOBS)]
        elif not idea.is_dressed and component.note.weight < heaviest:
            # The subject's own bulk suits it best.
            own = [n.scaled(_BORROWED) if n.role in ("body", "fixative") else n for n in own]
        if not idea.is_dressed:
            own = _within_top_doses(own, component.percent / 100)
        own = _with_named_material(component, own, target)
        weight = min(component.note.weight, 1) ** 0.6 if component.asked else _ADDED
        is_accent = component.note.weight < FULL_WEIGHT and not component.is_of_subject
        needs += [
            replace(need, component=place, importance=need.importance * weight, is_accent=is_accent)
            for need in own
        ]
    return needs
