"""olBlend's score, in a form that is cheap for any blend of a shelf.

    mean log p(lead) + a · mean log p(ambient) + b · mean log(1 − p(absent)) − c · off-notes

Everything inside a logarithm, and the off-notes, pools linearly over a blend's materials. So each
material is reduced once to a few columns, and a blend's score needs only its blended columns.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attar.domain.brief import Brief
from attar.domain.descriptors import DESCRIPTORS, FAMILIES, INDEX
from attar.domain.profile import Profile
from attar.smell.blending import Blender
from attar.smell.profiles import Profiles
from attar.support.numeric import Floats, Indices

_TINY = 1e-5
# A material's best share follows its note's weight, so no ambient note may weigh more than this
# part of a lead.
_MAX_AMBIENT_WEIGHT = 0.35
# A material serves a note when it has this part of the shelf's best, and a noticeable amount.
_SERVING = 0.3
_NOTICEABLE = 0.1
_CLEARLY_PRESENT = 0.4  # of an excluded note, for a material to count as having it
# A material is there for the background when it serves the leads less than this part as well.
_BACKGROUND = 0.7
_MATCHED_NOTES = 32  # of a formula to rebuild; the others are matched as one sum


class Service(IntEnum):
    """What a material does for a brief."""

    HAS_EXCLUDED_NOTE = 0  # it smells more of an excluded note than of any wanted one
    SERVES_NO_NOTE = 1
    SERVES_AMBIENT = 2
    SERVES_LEAD = 3


class Weights(NamedTuple):
    """a, b and c. `attar bench retrieval` chooses them on validation molecules."""

    ambient: float = 0.15
    absent: float = 5.0
    off_notes: float = 0.2


@dataclass(frozen=True, eq=False)
class Objective(Blender):
    """score = Σ weights · log(columns[:-1]) − columns[-1] + constant.

    It blends materials' columns. `roles` names the term that each weight is in.
    """

    weights: Floats
    roles: tuple[str, ...]
    service: NDArray[np.int64]  # each material's `Service`
    constant: float = 0.0

    @property
    def serving(self) -> NDArray[np.bool_]:
        """The materials that bring a wanted note."""
        return self.service >= Service.SERVES_AMBIENT

    @property
    def background(self) -> NDArray[np.bool_]:
        """The materials that serve ambient notes rather than leads."""
        return np.equal(self.service, Service.SERVES_AMBIENT)

    def take(self, rows: Indices | Sequence[int]) -> "Objective":
        """The objective over some of the materials."""
        taken = super().take(rows)
        return replace(
            self,
            alone=taken.alone,
            paired=taken.paired,
            service=self.service[np.asarray(rows, int)],
        )

    def with_column(self, values: Floats, weight: float, role: str) -> "Objective":
        """The objective with one more term: `weight` times the log of the blend's mean value."""
        alone = np.insert(self.alone, -1, values.clip(_TINY), axis=1)
        same = self.paired is self.alone
        return replace(
            self,
            alone=alone,
            paired=alone if same else np.insert(self.paired, -1, alone[:, -2], axis=1),
            weights=np.append(self.weights, weight),
            roles=(*self.roles, role),
        )

    def score(self, columns: Floats) -> Floats:
        """The scores of blends with these columns."""
        return np.log(columns[..., :-1]) @ self.weights - columns[..., -1] + self.constant

    def slopes(self, columns: Floats) -> Floats:
        """The score's gradient with respect to the columns."""
        slopes = np.empty_like(columns)
        slopes[..., :-1], slopes[..., -1] = self.weights / columns[..., :-1], -1
        return slopes

    def terms(self, columns: Floats) -> dict[str, float]:
        """One blend's score, split into the parts that add up to it."""
        terms = {"lead": self.constant, "ambient": 0.0, "absent": 0.0}
        for role, part in zip(self.roles, np.log(columns[:-1]) * self.weights, strict=True):
            terms[role] = terms.get(role, 0.0) + float(part)
        return {**terms, "off_notes": -float(columns[-1])}


def excluded_descriptors(brief: Brief) -> list[list[int]]:
    """For each absent descriptor, itself and those members of its family that are not wanted."""
    wanted = {*brief.lead, *brief.ambient}
    return [
        [INDEX[name] for name in (absent, *FAMILIES.get(absent, ())) if name not in wanted]
        for absent in brief.absent
    ]


def off_note_weights(brief: Brief, correlation: Floats) -> Floats:
    """1 for each unrequested descriptor, less its strongest correlation with a wanted one."""
    wanted = [INDEX[name] for name in (*brief.lead, *brief.ambient)]
    weights = 1 - correlation[wanted].max(axis=0).clip(0, 1)
    weights[[*wanted, *(INDEX[name] for name in brief.absent)]] = 0
    return np.asarray(weights, np.float32)


def objective_of(
    profiles: Profiles,
    reduce: Callable[[Floats], list[Floats]],
    weights: list[float],
    roles: tuple[str, ...],
    constant: float = 0.0,
) -> Objective:
    """The objective whose columns `reduce` makes of a table of profiles."""

    def columns(table: Floats) -> Floats:
        stacked = np.column_stack(reduce(table)).astype(np.float64)
        stacked[:, :-1] = stacked[:, :-1].clip(_TINY)
        return stacked

    table, parts = profiles.mapped(columns), np.full(len(profiles), Service.SERVES_LEAD)
    return Objective(table.alone, table.paired, np.array(weights), roles, parts, constant)


def _lead_weights(brief: Brief) -> dict[str, float]:
    """The descriptors that lead a blend, with weights that add up to 1.

    They are the brief's leads, equally, unless its notes have stages or stated shares: each of
    those notes then counts by its own weight.
    """
    weights = dict.fromkeys(brief.lead, 1.0)
    if any(note.stage or note.share for note in brief.target.notes):
        stated: dict[str, float] = {}
        for note in brief.target.notes:
            name = note.descriptors[0]
            if name in (*brief.lead, *brief.ambient) and (note.share or note.weight > 0.5):
                stated[name] = stated.get(name, 0) + note.weight
        weights = stated or weights
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def _service_of_each(alone: Floats, leads: int, wanted: int) -> Indices:
    columns = np.ascontiguousarray(alone.T)
    notes, excluded = columns[:wanted], 1 - columns[wanted:-1].min(axis=0, initial=1)
    has_excluded = excluded > np.maximum(notes.max(axis=0), _CLEARLY_PRESENT)
    has_excluded &= ~has_excluded.all()  # a shelf of nothing else still has a least bad
    notes = notes * ~has_excluded
    best = notes.max(axis=1, keepdims=True)
    enough = np.maximum(_SERVING * best, _NOTICEABLE)
    enough[:leads] = np.minimum(enough, best)[:leads]  # for a lead, the nearest thing will do
    support = notes / best * (notes >= enough)
    lead, ambient = support[:leads].max(axis=0), support[leads:].max(axis=0, initial=0)
    return np.select(
        [has_excluded, lead < _BACKGROUND * ambient, lead > 0],
        [Service.HAS_EXCLUDED_NOTE, Service.SERVES_AMBIENT, Service.SERVES_LEAD],
        Service.SERVES_NO_NOTE,
    )


def for_brief(
    brief: Brief, profiles: Profiles, correlation: Floats, weights: Weights | None = None
) -> Objective:
    """The objective of a brief over some materials."""
    weights = weights or Weights()
    leads = _lead_weights(brief)
    ambient = [name for name in (*brief.lead, *brief.ambient) if name not in leads]
    wanted = [INDEX[name] for name in (*leads, *ambient)]
    families = excluded_descriptors(brief)
    off_notes = weights.off_notes * off_note_weights(brief, correlation)

    def reduce(table: Floats) -> list[Floats]:
        absent = [1 - table[:, family].max(axis=1) for family in families]
        return [table[:, wanted], *absent, table @ off_notes]

    behind = min(weights.ambient / max(len(ambient), 1), _MAX_AMBIENT_WEIGHT * min(leads.values()))
    each = {
        "lead": [*leads.values()],
        "ambient": [behind] * len(ambient),
        "absent": [weights.absent / len(brief.absent) for _ in brief.absent],
    }
    roles = tuple(role for role in each for _ in each[role])
    objective = objective_of(profiles, reduce, [w for role in each for w in each[role]], roles)
    if not profiles.model.pair_correction:
        # The mixing model trades some minor notes for others. Counted as off-notes, that would be
        # a toll on blending, and guaiacol alone would win "vanilla and smoke".
        objective.paired[:, -1] = objective.alone[:, -1]
    return replace(objective, service=_service_of_each(objective.alone, len(leads), len(wanted)))


def among(objective: Objective, rows: Indices) -> Objective:
    """What `for_brief` would have given for only these rows: "the shelf's best" is now theirs."""
    table, roles = Blender.take(objective, rows), objective.roles
    leads = roles.count("lead")
    service = _service_of_each(table.alone, leads, leads + roles.count("ambient"))
    return Objective(table.alone, table.paired, objective.weights, roles, service)


def for_profile(target: Profile, profiles: Profiles) -> Objective:
    """Minus the generalised KL divergence from `target`, per unit of it: 0 is an exact match."""
    matched = [INDEX[name] for name in target.leading(_MATCHED_NOTES)]
    others = np.ones(len(DESCRIPTORS), np.float32)
    others[matched] = 0
    total = float(target.array.sum())

    def reduce(table: Floats) -> list[Floats]:
        return [table[:, matched], table @ others, table.sum(axis=1) / total]

    levels = np.append(target.array[matched], target.array @ others)
    constant = 1 - float(levels @ np.log(levels)) / total
    return objective_of(profiles, reduce, list(levels / total), ("lead",) * len(levels), constant)
