"""From a trial's fractions to a recipe: bottles, a carrier for the solids, and round numbers."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from attar.accords.library import Library
from attar.composer.draft import Line
from attar.composer.organ import Organ
from attar.composer.trial import Trial
from attar.composer.workbench import Workbench
from attar.domain.material import Bottle, Material
from attar.domain.recipe import Portion, Recipe
from attar.domain.target import STAGES, Stage
from attar.formula.weighing import weighable
from attar.materials.facts import facts
from attar.materials.table import entry, known_notes, material_of

_TOP_HOURS, _BASE_HOURS = 14, 150  # on a blotter
_MOST_SOLIDS = 0.3  # of a concentrate; a resin counts half
_MIXED = 1.5  # a mixture of aromatic liquids dissolves this much more than a plain carrier
_LEAST_CARRIER = 0.05
_CARRIERS = {
    "DPG": "Dipropylene glycol",
    "IPM": "Isopropyl myristate",
    "TEC": "Triethyl citrate",
    "ethanol": "Ethanol",
}
_NEAR_BOUND = 0.9
_BULK_PERCENT = 10


def stage_by_hours(blotter_hours: float) -> Stage:
    """The last stage in which a material that lasts so long is plainly smelled."""
    return STAGES[int(blotter_hours >= _TOP_HOURS) + int(blotter_hours >= _BASE_HOURS)]


def _stage(line: Line, trial: Trial, organ: Organ, library: Library) -> Stage:
    """The stage that a line is there for, as far as its lasting power allows."""
    lasts = STAGES.index(stage_by_hours(organ.hours[line.row]))
    need = line.main_job[0]
    note = None if need.component is None else trial.idea.components[need.component].note
    if note and note.stage and need.role in ("character", "modifier"):
        return STAGES[int(np.clip(STAGES.index(note.stage), lasts - 1, lasts + 1))]
    notes = known_notes(organ.materials[line.row])
    usual = library.for_descriptor(notes[0]) if notes and need.role != "fixative" else None
    by_smell = STAGES.index(usual.stage) if usual and usual.stage else lasts
    return STAGES[max(min(by_smell, lasts), lasts - 1)]


def _reason(line: Line, trial: Trial, organ: Organ) -> str:
    need, candidate = line.main_job
    reason, components = need.reason, trial.idea.components
    if need.component is not None and len(components) > 1 and not reason.endswith(")"):
        reason += f" ({components[need.component].note.name.partition(' (')[0]})"
    if need.helps is not None:
        return f"{reason}; helps {organ.materials[need.helps].name}, which is held back"
    is_other = candidate.quality < (0.9 if need.essential else 0.8) and not need.stands_in
    if need.choices and need.role == "character" and is_other:
        return f"{reason}; stands in for {need.choices[0].name}"
    return reason


def _carrier_needed(lines: Sequence[Portion]) -> tuple[float, str]:
    """The solvent that neat solids need beyond the liquid around them, and the best one for it."""
    total, solids, needs = sum(line.amount for line in lines), 0.0, [(0.0, "DPG")]
    for line in lines:
        fact = None if line.material.is_own else facts(line.material.entry)
        if fact and line.bottle.dilution > 90 and fact.state in ("solid", "resin"):
            part = 1 if fact.state == "solid" else 0.5
            solids += part * line.amount
            needs.append(
                (part * line.amount * 100 / (_MIXED * fact.solubility_percent), fact.solvent)
            )
    whole, solvent = max(needs)
    return max(whole, solids / _MOST_SOLIDS) - total, solvent


def carrier(solvent: str, owned: Sequence[Material]) -> Material:
    """The shelf's bottle of this solvent, or of another usual one; else one to buy."""
    best = _CARRIERS.get(solvent, _CARRIERS["IPM"])
    by_entry = {material.entry: material for material in owned if material.kind == "solvent"}
    held = [by_entry[name] for name in (best, *_CARRIERS.values()) if name in by_entry]
    return held[0] if held else replace(material_of(entry(best)), bottles=(Bottle(best),))


def _with_carrier(
    lines: list[Portion], share: float, solvent: str, reason: str, owned: Sequence[Material]
) -> list[Portion]:
    """Lines that add up to 1, of which a carrier takes this `share` of what is not pinned."""
    free = 1 - sum(line.amount for line in lines if line.pinned)
    if share * free < 1e-3:
        return lines
    lines = [x if x.pinned else replace(x, amount=x.amount * (1 - share)) for x in lines]
    if held := next((line for line in lines if line.role == "carrier"), None):
        return [replace(x, amount=x.amount + share * free) if x is held else x for x in lines]
    material = carrier(solvent, owned)
    added = Portion(material, material.bottles[0], share * free, role="carrier", stage="base")
    return [*lines, replace(added, reason=reason)]


def _rounded(recipe: Recipe, at_bound: set[str]) -> Recipe:
    """Percents to two figures, which a large line brings to 100. None `at_bound` is raised."""
    lines = [replace(line, amount=100 * line.amount / recipe.total) for line in recipe.portions()]
    free = [line for line in lines if not (line.pinned or line.material.key in at_bound)]
    # Not a carrier, where there is a choice: that would change every share of the aromatic part.
    bulk = [line for line in free if line.role != "carrier" and line.amount > _BULK_PERCENT]
    largest = max(bulk or free, key=lambda line: line.amount, default=None)
    rounded = []
    for line in lines:
        if not line.pinned and line is not largest:
            step = 10.0 ** (math.floor(math.log10(line.amount)) - 1)
            steps = line.amount / step + (1e-9 if line.material.key in at_bound else 0.5)
            line = replace(line, amount=round(math.floor(steps) * step, 12))
        rounded.append(line)
    gap = 100 - sum(line.amount for line in rounded)
    if largest is None or abs(gap) > 0.1 * largest.amount + 1e-9:
        return Recipe(tuple(lines))
    rounded[lines.index(largest)] = replace(largest, amount=round(largest.amount + gap, 9))
    return Recipe(tuple(sorted(rounded, key=lambda line: -line.amount)))


def bottled(trial: Trial, bench: Workbench, owned: Sequence[Material], library: Library) -> Recipe:
    """A trial as percents of the user's bottles. `owned` includes the shelf's solvents."""
    organ, rows = bench.organ, [line.row for line in trial.lines]
    amounts = trial.fractions / organ.strength[rows]
    pins = np.array([bench.rules.pins.get(row, 0.0) for row in rows]) / organ.strength[rows]
    free = amounts * (pins == 0)
    unfilled = 1 - float(free.sum()) / max(1 - float(pins.sum()), 1e-9)
    amounts = pins + free / (free.sum() or 1) * (1 - pins.sum())
    lines = [
        Portion(
            organ.materials[line.row],
            organ.materials[line.row].bottles[0],
            amount,
            pinned=line.row in bench.rules.pins,
            stage=_stage(line, trial, organ, library),
            role=line.main_job[0].role,
            reason=_reason(line, trial, organ),
        )
        for line, amount in zip(trial.lines, amounts.tolist(), strict=True)
        if amount > 0
    ]
    thinning, solvent = max(unfilled, trial.solvent_share), _carrier_needed(lines)[1]
    if bench.target.kinds == ("natural",):
        solvent, owned = "ethanol", [material for material in owned if material.entry == "Ethanol"]
    lines = _with_carrier(lines, thinning, solvent, "thins the strong materials", owned)
    lines = list(weighable(Recipe(tuple(lines))).portions())
    if (needed := _carrier_needed(lines)[0]) > 1e-3:
        share = max(needed / (1 + needed), _LEAST_CARRIER)
        lines = _with_carrier(lines, share, solvent, "keeps the solids dissolved", owned)
    cost = sum((line.bottle.price or 0) * line.amount for line in lines)
    if (ceiling := bench.rules.max_cost) and cost > ceiling:
        share = 1 - 0.97 * ceiling / cost
        lines = _with_carrier(lines, share, solvent, "thins it to the cost ceiling", owned)
    bounds = bench.rules.bounds.take(rows)
    binding = bounds.loads[bounds.loads @ trial.fractions > _NEAR_BOUND]
    near = (trial.fractions > _NEAR_BOUND * bounds.ceilings) | (binding > 1).any(axis=0)
    return _rounded(
        Recipe(tuple(lines)), {organ.materials[row].key for row in np.array(rows)[near]}
    )
