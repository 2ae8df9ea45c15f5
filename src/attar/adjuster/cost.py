"""The aim of a cheaper formula."""

import math
from dataclasses import replace

import numpy as np

from attar.adjuster.aim import Aim
from attar.adjuster.desk import Desk, Edit, Smelled
from attar.adjuster.moves import CUTS, Move, addable, rescalings, stand_ins, swap
from attar.domain.material import Bottle, Material
from attar.materials.precious import is_precious
from attar.support.numeric import Floats

GUESSED_COST = "guessed cost"  # the measure, where no line has a price

# Without prices, precious naturals are taken to cost so many times what anything else does.
_PRECIOUS_TIMES = 30.0
_LINES_TRIED = 6
_WORTH_A_CHANGE = 0.04  # of the cost
_CHEAPER = 0.8
_GOAL = -0.4


def _has_prices(desk: Desk) -> bool:
    """Whether any smelling line of the formula has a price."""
    own = desk.slots[: len(desk.owners)]
    return any(slot.bottle.price is not None and slot.material.kind != "solvent" for slot in own)


def _guessed_price(material: Material, bottle: Bottle) -> float:
    return (_PRECIOUS_TIMES if is_precious(material) else 1) * bottle.dilution / 100


def _cheaper_bottle(desk: Desk, slot: int, reason: str, wish: str) -> list[Move]:
    """The same material from a bottle of the shelf's that is as strong and costs less."""
    line = desk.slots[slot]
    material, own = (
        desk.organ.materials[desk.rows[slot]],
        (line.bottle.price or 0) / line.bottle.dilution,
    )
    strong = [x for x in material.bottles if x.dilution >= line.bottle.dilution and x.price]
    best = min(strong, key=lambda x: (x.price or 0) / x.dilution, default=None)
    if not best or (best.price or 0) / best.dilution > _CHEAPER * own:
        return []
    new = desk.new_slot(replace(line, material=material, bottle=best, diluted_from=None))
    amount = line.amount * line.bottle.dilution / desk.slots[new].bottle.dilution
    edits = {slot: Edit(0, reason, wish), new: Edit(amount, "the same from a cheaper bottle", wish)}
    return [Move(edits, f"bottle for {slot}", 0.2)]


def cost_aim(desk: Desk, max_cost: float | None) -> Aim:
    """Cheaper stand-ins for the dearest lines, or less of them. An unknown price counts as 0."""
    wish, is_priced = f"at most {max_cost:g} a gram" if max_cost else "cheaper", _has_prices(desk)

    def price(material: Material, bottle: Bottle) -> float:
        if not is_priced:
            return _guessed_price(material, bottle)
        return math.nan if bottle.price is None else bottle.price

    def cost(trials: Smelled) -> Floats:
        slots = desk.slots[: trials.amounts.shape[1]]
        prices = np.nan_to_num([price(slot.material, slot.bottle) for slot in slots])
        return np.asarray(trials.amounts @ prices / trials.amounts.sum(axis=1))

    def line_cost(slots: list[int]) -> float:
        lines = (desk.slots[slot] for slot in slots)
        return float(np.nansum([price(x.material, x.bottle) * x.amount for x in lines]))

    before = float(cost(desk.first)[0])
    strongest = [(material, material.bottles[0]) for material in desk.organ.materials]
    per_active = np.array([price(m, bottle) * 100 / bottle.dilution for m, bottle in strongest])
    per_dose = per_active * desk.organ.doses.usual
    moves: list[Move] = []
    for slots in sorted(desk.free_lines(), key=line_cost, reverse=True)[:_LINES_TRIED]:
        part, line = line_cost(slots) / (before * desk.total or 1), desk.slots[slots[0]]
        if part < _WORTH_A_CHANGE or not (
            is_priced or _guessed_price(line.material, Bottle("")) > 1
        ):
            continue
        reason = f"{part:.0%} of the cost" if is_priced else "usually a costly material"
        moves += rescalings(desk, [slots], CUTS[0.5], reason, wish, -0.1)
        row = desk.rows[slots[0]]
        if len(slots) == 1:
            moves += _cheaper_bottle(desk, slots[0], reason, wish)
            own = line_cost(slots) / desk.active(slots[0]) * desk.organ.doses.usual[row]
            for other in stand_ins(desk, row, addable(desk) & (per_dose < 0.6 * own), 0.55)[:3]:
                reasons = reason, f"a cheaper stand-in for {line.name}"
                moves += [swap(desk, slots, other, taken, reasons, wish) for taken in (1, 2 / 3)]
    why_not = (
        "the shelf has nothing cheaper that does the job of its dearest lines"
        if is_priced
        else "no line has a price, and none is a costly natural; give an inventory with prices"
    )
    if not is_priced:
        return Aim(wish, GUESSED_COST, lambda x: cost(x) / before, _GOAL, moves, why_not, "{:.0%}")
    is_dear = (per_active > before * desk.total / desk.aromatic) & (
        per_dose > 100 * _WORTH_A_CHANGE * before
    )
    goal = min(math.log(0.9 * max_cost / before), -0.05) if max_cost and before else _GOAL
    return Aim(
        wish,
        "cost a gram",
        cost,
        goal,
        moves,
        why_not,
        "{:.3g}",
        bound=max_cost,
        pull=-1.0 * is_dear,
    )
