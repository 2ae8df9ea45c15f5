"""Planning a rack for some scenes, and reporting how well it serves each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from attar.devices.choosing import Choice, Chooser, Scene
from attar.devices.headspace import Reach, normal_percent
from attar.devices.levels import coverage_of
from attar.devices.loading import dilutions, inventory_rows, loading_of
from attar.devices.plan import NextChannel, RackPlan, SceneCoverage
from attar.domain.brief import Brief
from attar.domain.descriptors import DESCRIPTORS
from attar.domain.remark import Remark, info, warning
from attar.domain.valves import MAX_CHANNELS, Valves
from attar.search.exclusions import ruled_out
from attar.search.palette import Palette
from attar.search.score import for_brief
from attar.search.space import Demands, eligible_materials
from attar.smell.associations import shipped_associations
from attar.support.errors import AttarError
from attar.support.numeric import Floats

_HELPED_SCENES_NAMED = 3


class Wanted(NamedTuple):
    """A scene's text, how it was read, and how much it counts."""

    text: str
    brief: Brief
    weight: float = 1.0


def _general_smells() -> list[Wanted]:
    """Each descriptor as a scene, which counts for more the commoner it is."""
    weights = zip(DESCRIPTORS, np.sqrt(shipped_associations().common).tolist(), strict=True)
    return [Wanted(name, Brief((name,)), weight) for name, weight in weights if name != "odorless"]


class _Planner:
    """Some scenes, and the materials that a palette allows, diluted as they would be loaded."""

    def __init__(self, scenes: Sequence[Wanted], palette: Palette, valves: Valves) -> None:
        self.scenes = scenes
        self.space = eligible_materials(palette, Demands(valves.max_open))
        self.profiles = palette.profiles.take(self.space.rows)
        doses = self.space.constraints.doses
        self.dilutions = dilutions(self.space.materials, doses)
        normal_levels = normal_percent(doses) / self.dilutions
        reach = Reach.of(doses, normal_levels, normal_levels, valves.min_duty)
        self.chooser = Chooser([*map(self._scene, scenes)], reach, valves.max_open)

    def _scene(self, wanted: Wanted) -> Scene:
        refused = ruled_out(wanted.brief.target, self.space.materials)
        allows = np.array([material.key not in refused for material in self.space.materials])
        objective = for_brief(wanted.brief, self.profiles, shipped_associations().correlation)
        return Scene(objective, allows, wanted.weight)

    def _coverages(self, choice: Choice) -> Floats:
        both = zip(self.scenes, choice.blends, strict=True)
        return np.array([coverage_of(x.brief, self.profiles.alone[b.which]) for x, b in both])

    def reports(self, choice: Choice, order: list[int]) -> Iterator[SceneCoverage]:
        """Each scene on the rack whose channels hold the materials in this order."""
        whole = self.chooser.scored(range(len(self.profiles)))
        covered, possible = self._coverages(choice).tolist(), self._coverages(whole).tolist()
        for at, (score, which, _) in enumerate(choice.blends):
            channels = tuple(sorted(order.index(row) + 1 for row in which))
            text, best = self.scenes[at].text, max(score, whole.blends[at].score)
            yield SceneCoverage(text, covered[at], possible[at], score, best, channels)

    def next_channel(self, choice: Choice) -> NextChannel | None:
        """The best material to add to a choice, if any helps."""
        if not (larger := self.chooser.grown(choice)):
            return None
        (row,) = larger.members - choice.members
        gains = np.array([b.score for b in larger.blends]) - [b.score for b in choice.blends]
        helped = np.argsort(-gains)[:_HELPED_SCENES_NAMED]
        return NextChannel(
            self.space.materials[row].name,
            larger.mean_score - choice.mean_score,
            float(self.chooser.weights @ (self._coverages(larger) - self._coverages(choice))),
            tuple(self.scenes[at].text for at in helped if gains[at] > 0),
        )


def _topped_up(members: frozenset[int], count: int, palette: Palette, valves: Valves) -> set[int]:
    """Materials for the channels that the scenes do not need: the best for smells in general."""
    general = _Planner(_general_smells(), palette, valves)
    useful = general.chooser.filled(general.chooser.scored(members), count).members
    others = [row for row in range(len(general.profiles)) if row not in useful]
    return {*useful, *others[: count - len(useful)]}


def _remarks(unread: list[str], asked: int, needed: int, loaded: int) -> Iterator[Remark]:
    for text in unread:
        yield warning("not_understood", f"No smell was found in {text[:60]!r}.", text=text)
    if needed < loaded:
        message = f"The scenes need only {needed} channels; the rest are for smells in general."
        yield info("spare_channels", message, needed=needed)
    if loaded < asked:
        message = f"The shelf has only {loaded} usable materials, for {asked} channels."
        yield warning("too_few_materials", message, count=loaded)


def plan_rack(wanted: Sequence[Wanted], count: int, palette: Palette, valves: Valves) -> RackPlan:
    """The best `count` channels for these scenes; without any, for smells in general."""
    if not 1 <= count <= MAX_CHANNELS:
        raise AttarError(f"A rack has 1 to {MAX_CHANNELS} channels, not {count}.")
    scenes = [scene for scene in wanted if scene.brief.lead]
    unread = [scene.text for scene in wanted if not scene.brief.lead]
    if unread and not scenes:
        raise AttarError(f"No smell was found in any scene, such as {unread[0][:60]!r}.")
    planner = _Planner(scenes or _general_smells(), palette, valves)
    choice = planner.chooser.best(count)
    if (needed := len(choice.members)) < count:
        choice = planner.chooser.scored(_topped_up(choice.members, count, palette, valves))
    materials = planner.space.materials
    uses = np.bincount(np.hstack([b.which for b in choice.blends]), minlength=len(materials))
    order = sorted(choice.members, key=lambda row: (-uses[row], materials[row].name.lower()))
    loadings = tuple(
        loading_of(channel, materials[row], float(planner.dilutions[row]), int(uses[row]))
        for channel, row in enumerate(order, 1)
    )
    reports = tuple(planner.reports(choice, order))
    return RackPlan(
        loadings,
        reports,
        choice.mean_score,
        float(planner.chooser.weights @ [report.shelf_score for report in reports]),
        planner.next_channel(choice),
        (*palette.remarks(planner.space.left_out), *_remarks(unread, count, needed, len(order))),
        inventory_rows(loadings, [materials[row] for row in order], palette.shelf),
    )
