"""What formulas are like: which materials go with which words, and at what doses.

Two linear models read an idea and what its accords call for. For each material, one gives the
chance that a perfumer's formula holds it, and the other its dose if so.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from attar.accords.accord import Choice, Role
from attar.composer.ideas import Idea
from attar.composer.needs import Need
from attar.materials.facts import facts
from attar.materials.table import entry
from attar.support.model_folder import SHIPPED, read_description
from attar.support.numeric import Floats, sigmoid

FOLDER = SHIPPED / "composer"
# A word that model-written formulas lack, so that the prior can tell their habits from perfumers'.
PUBLISHED = "by a perfumer"

# The prior's say in which lines a formula has and in their doses. An accord is its library's.
SAY_IN_LINES = {"accord": 0.35, "perfume": 0.85}
SAY_IN_DOSES = {"accord": 0.35, "perfume": 0.8}
UNLIKELY = {
    "accord": 0.35,
    "perfume": 0.08,
}  # a material with less chance than this is not worth a need of its own
LIKELY_LINES = {"accord": 12, "perfume": 28}
CONTRAST = 0.28
UNASKED_DOSES = 0.7
MOST_RAISED, LEAST_CHARACTER = 25.0, 0.9
DOUBT = 1.3  # a dose is scaled by its chance to this power


class Evidence(NamedTuple):
    """What the prior is told of an idea."""

    words: dict[str, float]
    own: Floats  # (materials, signs): what the accords say of each material
    percents: Floats  # (materials,): the dose that the accords add up to
    is_named: NDArray[np.bool_]  # (materials,): whether it makes the character of a named note


class Linear(NamedTuple):
    """`bias + own @ signs + words @ weights`: a number for each material."""

    bias: Floats  # (materials,)
    signs: Floats  # (signs,), shared by all materials
    weights: Floats  # (words, materials)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The table's materials that the prior knows."""

    materials: tuple[str, ...]

    @cached_property
    def columns(self) -> dict[str, int]:
        """Each material's place."""
        return {name: column for column, name in enumerate(self.materials)}

    @cached_property
    def usual_percents(self) -> Floats:
        """Each material's usual dose."""
        return np.array([entry(name).dose for name in self.materials], float)

    @cached_property
    def is_natural(self) -> NDArray[np.bool_]:
        """Whether each material is a natural."""
        return np.array([entry(name).kind == "natural" for name in self.materials])

    @cached_property
    def _same_group(self) -> Floats:
        groups = np.array([getattr(facts(name), "group", name) for name in self.materials])
        return np.asarray(groups[:, None] == groups, np.float32)

    def known_choice(self, need: Need) -> Choice | None:
        """The first of a need's choices that the prior knows."""
        return next((choice for choice in need.choices if choice.name in self.columns), None)

    def evidence(self, idea: Idea, needs: Sequence[Need]) -> Evidence:
        """An idea's accords and descriptors, and its needs summed for each material."""
        percents, essential, named = np.zeros((3, len(self.materials)))
        doubt, doubt_as_second = np.ones((2, len(self.materials)))
        for need in needs:
            known = [choice for choice in need.choices if choice.name in self.columns]
            for choice in known[1:]:
                doubt_as_second[self.columns[choice.name]] *= 1 - 0.7 * need.importance
            for name, percent in known[:1]:
                percents[self.columns[name]] += percent
                doubt[self.columns[name]] *= 1 - 0.9 * need.importance
                essential[self.columns[name]] = max(essential[self.columns[name]], need.essential)
                is_asked = need.component is not None and idea.components[need.component].asked
                named[self.columns[name]] += is_asked and need.role == "character"
        called = percents > 0
        ratio = np.log(np.where(called, percents / self.usual_percents, 1)).clip(-3, 3)
        of_group = np.minimum(self._same_group @ (1 - doubt), 1.5)
        signs = [called, 1 - doubt, essential, ratio, 1 - doubt_as_second, of_group]
        own = np.column_stack([*signs, *(sign * (idea.manner == "accord") for sign in signs)])
        return Evidence(_words(idea), own, percents, named > 0)


def _words(idea: Idea) -> dict[str, float]:
    words = {f"size {idea.manner}": 2.0, PUBLISHED: 2.0}
    if idea.product:
        words |= {"for a product": 1.5, f"for {idea.product}": 1.0}
    for accord, note, percent, asked, _ in idea.components:
        if not asked:
            continue
        if note.stage:
            words["staged"] = 1.5
        if accord and accord.kind == "family":
            words[f"family {accord.subject}"] = words[f"style {accord.name}"] = min(note.weight, 1)
        elif accord:
            words[f"note {accord.subject}"] = min(note.weight, 1)
        for rank, name in enumerate(accord.descriptors if accord else note.descriptors):
            key = f"smell {name}"
            words[key] = min(words.get(key, 0) + (percent / 50) ** 0.5 * 0.7**rank, 1.5)
    return words


@dataclass(frozen=True, eq=False)
class Prior:
    """`presence` gives logits, and `dose` the logarithm of a dose over the usual one."""

    vocabulary: Vocabulary
    words: dict[str, int]
    presence: Linear
    dose: Linear
    usual_chances: Floats  # the share of all formulas that hold each material

    def predict(self, evidence: Evidence) -> tuple[Floats, Floats]:
        """Each material's chance of being in the formula, and its percent if it is."""
        known = [word for word in evidence.words if word in self.words]
        rows, values = [self.words[w] for w in known], np.array([evidence.words[w] for w in known])
        logits, ratios = (
            model.bias + evidence.own @ model.signs + values @ model.weights[rows]
            for model in (self.presence, self.dose)
        )
        return sigmoid(logits), np.exp(ratios) * self.vocabulary.usual_percents

    def revise(self, idea: Idea, needs: Sequence[Need]) -> list[Need]:
        """The accords' needs, moved towards what formulas are like, and those that they lack."""
        evidence = self.vocabulary.evidence(idea, needs)
        chances, percents = self.predict(evidence)
        # A material that tells this brief from others gains on one that every formula has.
        telling = (chances / self.usual_chances) ** CONTRAST
        percents = percents * chances**DOUBT * telling
        percents *= 100 / percents[np.argsort(-chances)[: LIKELY_LINES[idea.manner]]].sum()
        chances = np.minimum(chances * telling, 1)
        say, dose_say = SAY_IN_LINES[idea.manner], SAY_IN_DOSES[idea.manner]
        # The fewer the notes, the more each must be heard, whatever other formulas do.
        least = LEAST_CHARACTER * 9 / (8 + len(idea.components))
        if not any(word.startswith(("family", "staged", "for ")) for word in evidence.words):
            # A bare list of notes has not asked for a classic's opening.
            most = UNASKED_DOSES * self.vocabulary.usual_percents
            is_unasked = self.vocabulary.is_natural & ~evidence.is_named
            percents = np.where(is_unasked, np.minimum(percents, most), percents)
        revised = []
        for need in needs:
            if choice := self.vocabulary.known_choice(need):
                column = self.vocabulary.columns[choice.name]
                ratio = percents[column] / evidence.percents[column]
                factor = 1 - dose_say + dose_say * min(ratio, MOST_RAISED)
                need = need.scaled(max(factor, least) if need.role == "character" else factor)
            if not need.essential:
                need = replace(need, importance=need.importance * (1 - say))
            revised.append(need)
        for column in np.flatnonzero(chances > UNLIKELY[idea.manner]).tolist():
            name = self.vocabulary.materials[column]
            if fact := facts(name):
                own = (
                    0.0
                    if evidence.percents[column]
                    else float(percents[column]) * (1 + dose_say) / 2
                )
                if fact.role == "character":  # a voice that nobody asked for must not lead
                    own = min(own, UNASKED_DOSES * float(self.vocabulary.usual_percents[column]))
                role = cast(Role, "modifier" if fact.role == "character" else fact.role)
                importance = say * float(chances[column])
                revised.append(Need((Choice(name, own),), role, fact.group, importance))
        return revised


@cache
def load_prior(folder: Path = FOLDER) -> Prior:
    """The prior in a model folder."""
    description, arrays = read_description(folder), load_file(folder / "model.safetensors")
    presence, dose = (
        Linear(*(arrays[f"{model}.{part}"] for part in Linear._fields))
        for model in ("presence", "dose")
    )
    words = {word: row for row, word in enumerate(description["words"])}
    return Prior(
        Vocabulary(tuple(description["materials"])), words, presence, dose, arrays["usual_chances"]
    )
