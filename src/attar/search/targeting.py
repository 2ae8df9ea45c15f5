"""Making a small blend obey a `Target`: its materials, its kinds, its product and its goals."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from attar.domain.material import Material
from attar.domain.remark import Remark, info, warning
from attar.domain.target import Note, Target
from attar.dose.curves import Doses
from attar.search.exclusions import exclusion_remarks, ruled_out
from attar.search.palette import Palette
from attar.search.score import Objective
from attar.search.space import Demands, SearchSpace
from attar.support.errors import AttarError
from attar.support.numeric import Floats

_GOAL_WEIGHT = 0.6  # beside 1 for all the leads together
_LEAST_FITNESS = 0.05
_FULL_NOTE = 0.5  # of weight


def _names_a_bottle(note: Note, target: Target) -> bool:
    """True for "patchouli" and "fig", and False for a descriptor, an adjective or a scene."""
    if note.material:
        return note.material in target.wanted_materials
    is_a_thing = note.accord == note.name.removesuffix("s") and note.weight > _FULL_NOTE
    return is_a_thing and not note.is_descriptor


def _wanted_bottles(
    target: Target, palette: Palette, demands: Demands, remarks: list[Remark]
) -> dict[Material, float]:
    """The usable materials that the notes name, as many as fit, each with its note's weight."""
    notes = [note for note in target.notes if _names_a_bottle(note, target)]
    if not notes:
        return {}
    from attar.shelf.named import bottles_for

    required = {material.key for material in (*demands.pins, *demands.included)}
    left_out = palette.left_out(demands.product, demands.allow_unfamiliar, required)
    barred = {material.key for material in demands.excluded}
    barred |= {palette.materials[row].key for row in left_out}
    # One place is kept for the other notes, and for filling up beside a pin.
    others = any(note.weight > _FULL_NOTE for note in target.notes if note not in notes)
    room = demands.max_materials - len(required) - (others and demands.max_materials > 1)
    wanted: dict[Material, float] = {}
    for note in sorted(notes, key=lambda note: -note.weight):
        owned = bottles_for(note, palette.materials)
        material = next((material for material in owned if material.key not in barred), None)
        if material and (material.key in required or material in wanted or room > 0):
            room -= material.key not in required and material not in wanted
            wanted[material] = wanted.get(material, 0) + note.weight
        elif material:
            message = f"{material.name} is asked for, but there is no room for it in so few."
            remarks.append(warning("no_room", message, name=material.name))
        elif note.material:
            name, why = (
                (owned[0].name, "is left out") if owned else (note.material, "is not on this shelf")
            )
            message = f"{name} {why}, so the nearest smells stand in for it."
            remarks.append(info("stand_in", message, name=name))
    return wanted


def obey(target: Target, palette: Palette, demands: Demands) -> Demands:
    """The demands of the options, with those of a target added. An option outranks the text."""
    remarks = [*demands.remarks]
    if target.product and not demands.product:
        demands = replace(demands, product=target.product)
        message = f"Kept within the limits for {target.product}; --use and --strength change that."
        remarks.append(info("product_from_brief", message, category=target.product.category))
    reasons = ruled_out(target, palette.materials)
    remarks += exclusion_remarks(target, reasons, palette.materials)
    required = {material.key for material in (*demands.pins, *demands.included)}
    excluded = [
        material
        for material in (palette.materials if reasons else ())
        if (reason := reasons.get(material.key))
        if reason.code == "refused" or material.key not in required
    ]
    if reasons and len(excluded) == len(palette.materials):
        reason = next(iter(reasons.values()))
        raise AttarError(
            f"The brief rules out all of this shelf: {reason.fields['name']}, for one, is {reason}."
        )
    demands = replace(demands, excluded=(*demands.excluded, *excluded))
    wanted = _wanted_bottles(target, palette, demands, remarks)
    full_notes = sum(note.weight > _FULL_NOTE for note in target.notes)
    if target.size or full_notes > demands.max_materials:
        whole = "an accord" if target.size == "accord" else "a whole perfume"
        message = f"This brief asks for {whole}, and `attar compose` would suit it better."
        remarks.append(info("suits_compose", message, size=target.size or "perfume"))
    total = sum(note.weight for note in target.notes)
    return replace(
        demands,
        included=(*demands.included, *(m for m in wanted if m.key not in required)),
        wanted={material.key: weight / total for material, weight in wanted.items()},
        remarks=tuple(remarks),
    )


def _fitness(target: Target, doses: Doses, materials: list[Material]) -> Iterator[Floats]:
    """For each goal of a target, how well each material suits it, from 0 to 1."""
    loudness = int(target.loudness)  # "faint coffee" is a matter of dilution, not of materials
    if not (target.tenacity or target.lift or loudness or target.cost):
        return iter(())
    lasting = (np.log10(doses.half_life) / 2).clip(0, 1)  # from 1 hour to 100
    potent = (np.log10(20 / doses.usual) / 2).clip(0, 1)  # from a usual dose of 20% to 0.2%
    goals = [(target.tenacity, lasting), (target.lift, 1 - lasting), (loudness, potent)]
    if target.cost and any(material.bottles[0].price for material in materials):
        bottles = [material.bottles[0] for material in materials]
        costs = doses.usual * [(bottle.price or np.nan) / bottle.dilution for bottle in bottles]
        ranks = np.nan_to_num(costs, nan=float(np.nanmedian(costs))).argsort().argsort()
        goals.append((target.cost, ranks / len(ranks)))
    return (scale if level > 0 else 1 - scale for level, scale in goals if level)


def with_goals(
    objective: Objective, target: Target, space: SearchSpace, demands: Demands
) -> Objective:
    """An objective that also rewards the share of each wanted bottle, and the target's goals."""
    for key, share in demands.wanted.items():
        is_wanted = np.array([material.key == key for material in space.materials])
        objective = objective.with_column(is_wanted * 1.0, share, "lead")
    # The other notes keep their share, if there is room for a material to carry them.
    others = np.array([material.key not in demands.wanted for material in space.materials])
    rest = 1 - sum(demands.wanted.values())
    if 1e-9 < rest < 1 and others.any() and len(demands.wanted) < space.max_materials:
        objective = objective.with_column(others * 1.0, rest, "lead")
    for fitness in _fitness(target, space.constraints.doses, space.materials):
        objective = objective.with_column(fitness.clip(_LEAST_FITNESS), _GOAL_WEIGHT, "goals")
    return objective
