"""Filling needs with the shelf's bottles, and choosing the lines that a formula has room for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from attar.composer.needs import Need
from attar.composer.organ import Mask, Organ
from attar.materials.facts import facts
from attar.materials.table import entry
from attar.support.numeric import Floats

# The quality of an accord's second choice, in the first one's group and outside it.
_KIN_CHOICE, _OTHER_CHOICE, _NEXT_CHOICE = 0.9, 0.74, 0.03
_GOOD_ENOUGH = {"character": 0.5, "modifier": 0.66, "body": 0.58, "fixative": 0.56}
_TAKEN = 0.9  # of its quality, for a stand-in that already does another job in the accord
_REPEATED = 0.6  # of a dose, where one stand-in does a further job in the same accord
_MOST_FOREIGN_DOSES = 2.0
_SHARED = 0.4
_ROUGH, _ROUGH_DOSE = 0.68, 0.6  # a stand-in of less quality is used sparingly
_MOST_OF_A_GROUP = 3
_CANDIDATES = 4
# A stand-in that few formulas use is less to be trusted.
_UNCOMMON = 0.93
_MADE_UP, _MOST_MADE_UP = 0.6, 2.0


class Candidate(NamedTuple):
    """A row of the organ that can meet a need, at this percent. The very thing has quality 1."""

    row: int
    percent: float
    quality: float


@dataclass
class Line:
    """One material of a draft. `jobs` are the needs that it meets, each with its percent."""

    row: int
    jobs: list[tuple[Need, Candidate]] = field(default_factory=list)
    required: bool = False

    @property
    def percent(self) -> float:
        """The dose that its jobs add up to. One cedar can be the body of several accords."""
        support = [job.percent for need, job in self.jobs if need.role != "character"]
        shared = _SHARED * (sum(support) - max(support, default=0))
        return sum(job.percent for _, job in self.jobs) - shared

    def scale(self, factor: float) -> None:
        """Change its dose."""
        self.jobs = [(need, job._replace(percent=job.percent * factor)) for need, job in self.jobs]

    @property
    def main_job(self) -> tuple[Need, Candidate]:
        """The job that it is chiefly there for. An accord's comes before the prior's."""
        return max(
            self.jobs,
            key=lambda job: (job[0].essential, job[0].component is not None, job[0].importance),
        )

    @property
    def priority(self) -> float:
        """Lines of higher priority get into a formula first."""
        doubt = 1.0
        for need, candidate in self.jobs:
            doubt *= 1 - 0.95 * need.importance * candidate.quality**0.5
        telling = max(
            need.importance * (need.essential or 0.3 * (need.role == "character"))
            for need, _ in self.jobs
        )
        return 1 - doubt + telling + 10 * self.required


def candidates(
    need: Need, organ: Organ, allowed: Mask, taken: Iterable[int] = ()
) -> list[Candidate]:
    """The bottles that can meet a need, best first."""
    first, percent = need.choices[0]
    quality = organ.likeness(first).copy()
    ratios = organ.doses.usual / (entry(first).dose or 1)
    # Bulk is there for its weight as much as for its smell.
    percents = percent * (np.minimum(ratios, ratios**0.5) if need.role == "body" else ratios)
    is_trusted = organ.is_common | (quality > 0.95)
    group = getattr(facts(first), "group", None)
    for place, (name, parts) in enumerate(need.choices[1:]):
        # Another grade of a listed choice is as good as that choice, or nearly.
        likeness = organ.likeness(name)
        row = int((likeness * allowed).argmax())
        listed = _KIN_CHOICE if getattr(facts(name), "group", "") == group else _OTHER_CHOICE
        if (rated := (listed - _NEXT_CHOICE * place) * likeness[row]) > quality[row]:
            quality[row] = rated
        is_trusted[row] |= likeness[row] > 0.95
        if likeness[row] > 0.85 and quality[row] < 1:
            percents[row] = parts * organ.doses.usual[row] / (entry(name).dose or 1)
    if need.role != "body":
        percents *= np.where(quality < _ROUGH, _ROUGH_DOSE, 1)
        # Another smell at the first choice's strength would take over.
        most = np.maximum(percent, _MOST_FOREIGN_DOSES * organ.doses.usual)
        percents = np.where(organ.groups == group, percents, np.minimum(percents, most))
    ranked = quality * allowed * np.where(is_trusted, 1, _UNCOMMON)
    ranked[[row for row in taken if quality[row] < 0.9]] *= _TAKEN
    return [
        Candidate(row, float(percents[row]), min(float(quality[row]), 1))
        for row in np.argsort(-ranked, kind="stable")[:_CANDIDATES].tolist()
        if ranked[row] >= _GOOD_ENOUGH[need.role]
    ]


def best_candidate(
    need: Need, organ: Organ, allowed: Mask, taken: Iterable[int] = ()
) -> Candidate | None:
    """The first of `candidates`, found at once where the shelf has the first choice."""
    name, percent = need.choices[0]
    if (row := organ.rows.get(name)) is not None and allowed[row]:
        return Candidate(row, percent * organ.doses.usual[row] / (entry(name).dose or 1), 1.0)
    return next(iter(candidates(need, organ, allowed, taken)), None)


class Draft:
    """The lines of a formula in the making, by row of the organ."""

    def __init__(self) -> None:
        self.lines: dict[int, Line] = {}
        self.unmet: list[Need] = []

    def __iter__(self) -> Iterator[Line]:
        return iter(self.lines.values())

    @property
    def percents(self) -> Floats:
        """Each line's dose."""
        return np.array([line.percent for line in self])

    @property
    def components(self) -> set[int]:
        """The places in the idea of the components whose character some line brings."""
        needs = (need for line in self for need, _ in line.jobs if need.role == "character")
        return {need.component for need in needs if need.component is not None}

    def rows_of(self, component: int | None) -> list[int]:
        """The materials that already work for one component of the idea."""
        return [line.row for line in self if any(n.component == component for n, _ in line.jobs)]

    def add(self, need: Need, candidate: Candidate) -> Line:
        """Give a job to a material, which gets a line if it has none."""
        line = self.lines.setdefault(candidate.row, Line(candidate.row))
        if candidate.quality < 1 and any(n.component == need.component for n, _ in line.jobs):
            candidate = candidate._replace(percent=candidate.percent * _REPEATED)
        line.jobs.append((need, candidate))
        return line

    def keep(self, count: int, organ: Organ) -> None:
        """Keep the lines of highest priority, and no crowd of materials that smell alike."""
        kept: dict[int, Line] = {}
        of_group = Counter[str]()
        for line in sorted(self, key=lambda line: (-line.priority, line.row)):
            group = organ.facts[line.row].group
            crowded = group and of_group[group] >= _MOST_OF_A_GROUP and line.priority < 1
            if line.required or (len(kept) < count and not crowded):
                kept[line.row] = line
                of_group[group] += 1
        dropped = [job for row, line in self.lines.items() if row not in kept for job in line.jobs]
        self.lines = kept
        self._make_up_for([*self.unmet, *(need for need, _ in dropped)])

    def trim(self, count: int) -> None:
        """Drop the lines of lowest priority, but none that is required, until `count` are left."""
        ranked = sorted(self, key=lambda line: -line.priority)
        for line in ranked[count:]:
            if not line.required:
                del self.lines[line.row]

    def _make_up_for(self, lost: Sequence[Need]) -> None:
        """An accord that loses some of its voices speaks up with the rest."""
        lost_strength: dict[str, float] = defaultdict(float)
        kept_strength: dict[str, float] = defaultdict(float)
        for need in lost:
            lost_strength[need.accord] += need.strength
        for line in self:
            for need, _ in line.jobs:
                kept_strength[need.accord] += need.strength
        for line in self:
            for place, (need, candidate) in enumerate(line.jobs):
                if (
                    need.accord
                    and need.role == "character"
                    and need.strength
                    and not need.is_accent
                ):
                    ratio = 1 + lost_strength[need.accord] / kept_strength[need.accord]
                    raised = candidate.percent * min(ratio**_MADE_UP, _MOST_MADE_UP)
                    line.jobs[place] = need, candidate._replace(percent=raised)
