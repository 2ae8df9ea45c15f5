"""Planning a rack for some scenes: its bottles, their dilutions, and how well it serves each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from attar.devices.choosing import Choice, Chooser, Scene
from attar.devices.columns import CHANNEL, NORMAL_LEVEL, column_of
from attar.devices.headspace import DESIGN_LEVEL, Reach, normal_percent
from attar.devices.levels import coverage_of
from attar.domain.brief import Brief
from attar.domain.descriptors import DESCRIPTORS
from attar.domain.material import Material, Shelf
from attar.domain.remark import Remark, info, warning
from attar.domain.valves import MAX_CHANNELS, Valves
from attar.materials.label import read_label
from attar.search.exclusions import ruled_out
from attar.search.palette import Palette
from attar.search.score import for_brief
from attar.search.space import Demands, SearchSpace, eligible_materials
from attar.shelf.cleaned import cleaned_rows
from attar.smell.associations import shipped_associations
from attar.support.errors import AttarError
from attar.support.numeric import Floats
from attar.support.schema import Key, Serializable
from attar.tables import Cell, table_bytes, write_table

_STEPS = np.array(
    [float(f"{lead}e{power}") for power in range(-6, 2) for lead in (1, 2, 5)] + [100]
)
_CARRIED = ("cas", "smiles", "odour description")  # from the shelf: they say what a bottle is


class Loading(NamedTuple):
    """What goes on a channel: a `dilution`, in percent, made from one of the shelf's bottles."""

    channel: int
    name: str
    dilution: float
    made_from: str
    scenes: int  # how many of them open it


@dataclass(frozen=True)
class SceneCoverage(Serializable):
    """How well the rack makes a scene, beside the whole shelf."""

    text: str
    coverage: float
    shelf_coverage: float
    score: float
    shelf_score: float
    channels: tuple[int, ...]

    json_keys = (
        "text",
        *(Key(name, decimals=3) for name in ("coverage", "shelf_coverage", "score", "shelf_score")),
        "channels",
    )


class NextChannel(NamedTuple):
    """What one more channel would add to the mean score and coverage, and where it helps most."""

    name: str
    score_gain: float
    coverage_gain: float
    scenes: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class RackPlan(Serializable):
    """A chosen rack. Its `rows` are an inventory, which `find` and `drive` take as it is."""

    channels: tuple[Loading, ...]
    scenes: tuple[SceneCoverage, ...]
    mean_score: float
    shelf_mean_score: float
    next_channel: NextChannel | None
    remarks: tuple[Remark, ...]
    rows: list[dict[str, Cell]] = field(hash=False)

    json_keys = (
        "channels",
        "scenes",
        Key("mean_score", decimals=4),
        Key("shelf_mean_score", about="With the whole shelf on valves.", decimals=4),
        Key("next_channel", about="Null if nothing on the shelf would help.", decimals=4),
        Key("rows", about="The rack as an inventory, to send as `shelf`."),
        "remarks",
    )

    def __repr__(self) -> str:
        return f"RackPlan({len(self.channels)} channels for {len(self.scenes)} scenes)"

    def _table(self) -> tuple[list[str], list[list[Cell]]]:
        # Bare numbers that are all 1 or less could be taken for fractions.
        in_doubt = max(loading.dilution for loading in self.channels) <= 1
        rows = [row | {"dilution": f"{row['dilution']}%"} if in_doubt else row for row in self.rows]
        return list(rows[0]), [list(row.values()) for row in rows]

    def save(self, path: Path | str) -> None:
        """Write the rack as CSV, TSV, XLSX or JSON, by suffix: `plan.save("rack.csv")`."""
        write_table(Path(path), *self._table())

    def as_bytes(self, filename: str) -> bytes:
        """What `save` would write to a file of this name."""
        return table_bytes(filename, *self._table())


def _dilutions(space: SearchSpace) -> Floats:
    """The round dilution nearest to each material's design strength, if its bottle allows."""
    ideal = normal_percent(space.constraints.doses) / DESIGN_LEVEL
    nearest = _STEPS[np.abs(np.log(ideal[:, None] / _STEPS)).argmin(axis=1)]
    return np.minimum(nearest, [material.bottles[0].dilution for material in space.materials])


def _general_smells() -> list[tuple[str, Brief, float]]:
    """Each descriptor as a scene, which counts for more the commoner it is."""
    weights = np.sqrt(shipped_associations().common).tolist()
    pairs = zip(DESCRIPTORS, weights, strict=True)
    return [(name, Brief((name,)), weight) for name, weight in pairs if name != "odorless"]


def _rows(shelf: Shelf, loaded: list[tuple[Loading, Material]]) -> list[dict[str, Cell]]:
    listed = {(record["name"], record["dilution %"]): record for record in cleaned_rows(shelf)}
    described = {
        row.material.key: notes
        for row in shelf.rows
        if row.material and (notes := listed.get((row.name, row.dilution), {}).get(_CARRIED[-1]))
    }
    rows = []
    for loading, material in loaded:
        bottle = material.bottles[0]
        record = listed.get((bottle.name, bottle.dilution), {})
        record = record | {_CARRIED[-1]: described.get(material.key)}
        row: dict[str, Cell] = {CHANNEL: loading.channel, "name": loading.name}
        row |= {"dilution": loading.dilution, NORMAL_LEVEL: None}
        row |= {header: record.get(header) or None for header in _CARRIED}
        rows.append(row | {key: cell for key, cell in bottle.extra if not column_of(key)})
    headers = [NORMAL_LEVEL, *(key for row in rows for key, cell in row.items() if cell)]
    ordered = dict.fromkeys([CHANNEL, "name", "dilution", *headers])
    return [{key: row.get(key) for key in ordered} for row in rows]


def _bare_name(material: Material) -> str:
    label = read_label(material.name)
    return label.name if label.dilution is not None and label.name else material.name


class _Planner:
    """The materials that a palette allows, at the dilutions that they would be loaded at."""

    def __init__(self, palette: Palette, valves: Valves) -> None:
        self.palette, self.valves = palette, valves
        self.space = eligible_materials(palette, Demands(valves.max_open))
        self.profiles = palette.profiles.take(self.space.rows)
        self.dilutions = _dilutions(self.space)

    def chooser(self, scenes: Sequence[tuple[str, Brief, float]]) -> Chooser:
        doses, materials = self.space.constraints.doses, self.space.materials
        normal = normal_percent(doses) / self.dilutions
        made = []
        for _, brief, weight in scenes:
            refused = ruled_out(brief.target, materials)
            allows = np.array([material.key not in refused for material in materials])
            objective = for_brief(brief, self.profiles, shipped_associations().correlation)
            made.append(Scene(objective, allows, weight))
        reach = Reach.of(doses, normal, normal, self.valves.min_duty)
        return Chooser(made, reach, self.valves.max_open)

    def coverages(self, scenes: Sequence[tuple[str, Brief, float]], choice: Choice) -> Floats:
        return np.array([
            coverage_of(brief, self.profiles.alone[blend.which]) if len(blend.which) else 0.0
            for (_, brief, _), blend in zip(scenes, choice.blends, strict=True)
        ])  # fmt: skip


def _size_remarks(asked: int, needed: int, loaded: int) -> Iterator[Remark]:
    if needed < loaded:
        message = (
            f"{needed} channels do all that the shelf can; the rest are for smells in general."
        )
        yield info("spare_channels", message, needed=needed)
    if loaded < asked:
        message = f"The shelf has only {loaded} usable materials, for {asked} channels."
        yield warning("too_few_materials", message, count=loaded)


def plan_rack(
    briefs: Sequence[tuple[str, Brief]], count: int, palette: Palette, valves: Valves
) -> RackPlan:
    """The best `count` channels for these texts and their briefs; without any, for any smell."""
    if not 1 <= count <= MAX_CHANNELS:
        raise AttarError(f"A rack has 1 to {MAX_CHANNELS} channels, not {count}.")
    unread = [text for text, brief in briefs if not brief.lead]
    if briefs and len(unread) == len(briefs):
        raise AttarError(f"No smell was found in any scene, such as {unread[0][:60]!r}.")
    scenes = [(text, brief, 1.0) for text, brief in briefs if brief.lead] or _general_smells()
    planner = _Planner(palette, valves)
    materials, chooser = planner.space.materials, planner.chooser(scenes)
    members = needed = chooser.best(count).members
    if len(members) < count:
        general = planner.chooser(_general_smells())
        members = general.filled(general.scored(members), count).members
        members |= set(
            [r for r in range(len(materials)) if r not in members][: count - len(members)]
        )
    choice, whole = chooser.scored(members), chooser.scored(range(len(materials)))
    uses = np.bincount(np.hstack([b.which for b in choice.blends]), minlength=len(materials))
    order = sorted(members, key=lambda row: (-uses[row], materials[row].name.lower()))
    loadings = [
        Loading(
            channel,
            _bare_name(materials[row]),
            float(planner.dilutions[row]),
            materials[row].bottles[0].name,
            int(uses[row]),
        )
        for channel, row in enumerate(order, 1)
    ]
    covered, possible = planner.coverages(scenes, choice), planner.coverages(scenes, whole)
    reports = tuple(
        SceneCoverage(
            scenes[at][0],
            float(covered[at]),
            float(possible[at]),
            blend.score,
            max(blend.score, whole.blends[at].score),
            tuple(sorted(order.index(row) + 1 for row in blend.which)),
        )
        for at, blend in enumerate(choice.blends)
    )
    next_channel = None
    if larger := chooser.grown(choice):
        gains = np.array([b.score for b in larger.blends]) - [b.score for b in choice.blends]
        next_channel = NextChannel(
            materials[min(larger.members - members)].name,
            larger.mean_score - choice.mean_score,
            float(chooser.weights @ (planner.coverages(scenes, larger) - covered)),
            tuple(scenes[at][0] for at in np.argsort(-gains)[:3] if gains[at] > 0),
        )
    remarks = (
        *palette.remarks(planner.space.left_out),
        *(warning("not_understood", f"No smell was found in {t[:60]!r}.", text=t) for t in unread),
        *_size_remarks(count, len(needed), len(members)),
    )
    return RackPlan(
        tuple(loadings),
        reports,
        choice.mean_score,
        float(chooser.weights @ [report.shelf_score for report in reports]),
        next_channel,
        remarks,
        _rows(
            palette.shelf, [(one, materials[row]) for one, row in zip(loadings, order, strict=True)]
        ),
    )
