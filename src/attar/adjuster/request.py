"""From a request's wishes and options to the aims and the musts of one formula."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from attar.adjuster.aim import Aim
from attar.adjuster.behaviour import lift_aim, loudness_aim, tenacity_aim
from attar.adjuster.cost import cost_aim
from attar.adjuster.desk import SOLVENT, Desk, Edit
from attar.adjuster.fitting import fitting_aim, solvents_for_wax, wax_remarks
from attar.adjuster.keeping import Keeper
from attar.adjuster.lines import line_aim
from attar.adjuster.moves import addable, familiarity
from attar.adjuster.musts import Musts, Removal
from attar.adjuster.notes import label_of, names_a_bottle, note_aim, percent_reader
from attar.adjuster.options import AdjustOptions
from attar.adjuster.removals import other_removals, removal_aim, wished_removal
from attar.composer.bottling import carrier
from attar.domain.recipe import Portion
from attar.domain.remark import Remark, info
from attar.domain.target import Note, Target, Wish
from attar.materials.table import entry
from attar.search.space import Demands
from attar.shelf.named import bottles_for
from attar.support.errors import AttarError

_FLEETING_HOURS = 2.0  # a half-life: what leaves sooner is no filler
_ENOUGH_ROOM_PERCENT = 15
_FILLERS = 3


@dataclass
class Request:
    """A request as it bears on one formula."""

    aims: list[Aim] = field(default_factory=list)
    musts: Musts = field(default_factory=Musts)
    remarks: list[Remark] = field(default_factory=list)


class Subject(NamedTuple):
    """What a wish names: the formula's `slots` of it, and its `row` if there is some to add."""

    slots: list[int]
    row: int | None = None


def _subject(desk: Desk, wish: Wish) -> Subject:
    if not names_a_bottle(wish.note):
        return Subject([])
    rows = [desk.palette.row_of[m.key] for m in bottles_for(wish.note, desk.palette.materials)]
    if slots := desk.slots_of(rows):
        return Subject(slots, desk.rows[slots[0]])
    # "More iris" is a smell to raise, and "add iris" or "more Hedione" a bottle to open.
    is_opened = wish.action == "add" or _is_chemical(wish.note) or not wish.note.accord
    usable = (row for row in rows if desk.usable[row] and is_opened and wish.action != "less")
    return Subject(desk.solvent_slots([wish.note.material or ""]), next(usable, None))


def _is_chemical(note: Note) -> bool:
    return names_a_bottle(note) and entry(note.material or "").kind in ("chemical", "solvent")


def _pin(keeper: Keeper, demands: Demands, musts: Musts) -> None:
    """Set each pin of the options. The line keeps its bottle if the formula has it."""
    desk = keeper.desk
    for material, fraction in demands.pins.items():
        row, label = desk.palette.row_of[material.key], f"{material.name} at {100 * fraction:g}%"
        (slot,) = desk.more_of(row, fraction * desk.total, "", "")
        others = [at for at in desk.slots_of([row]) if at != slot]
        musts.given |= {at: Edit(0, "its pin is on another line", label) for at in others}
        keeper.pins[slot] = fraction * 100 / desk.slots[slot].bottle.dilution
        musts.given[slot] = Edit(keeper.pins[slot] * desk.total, "you pinned it", label)
        desk.slots[slot] = replace(desk.slots[slot], pinned=True)
    if demands.pins and sum(keeper.pins.values()) >= 1:
        raise AttarError("The pins leave no room for the other lines.")


def _with_heirs(removals: Mapping[Wish, Removal], subjects: dict[Wish, Subject]) -> list[Removal]:
    """In "Florol instead of Lilial", the added material is no wish of its own, but a stand-in."""
    added = [w for w, x in subjects.items() if w.action == "add" and x.row is not None]
    added, paired = [wish for wish in added if not wish.note.share], []
    for wish, removal in removals.items():
        if added and removal.slots and removal.least_likeness is not None:
            heir = added.pop(0)
            label = f"{heir.note.name} for {wish.note.name}"
            removal = replace(removal, wish=label, heir=subjects.pop(heir).row)
        paired.append(removal)
    return paired


def _add_wish(desk: Desk, wish: Wish, subject: Subject, request: Request) -> None:
    material = wish.note.material or ""
    if subject.slots or subject.row is not None:
        request.aims.append(line_aim(desk, wish, *subject))
    elif _is_chemical(wish.note) and (wish.action == "less" or entry(material).kind == "solvent"):
        why_not = f"the formula holds no {material}"
        request.aims.append(
            Aim(label_of(wish), material, percent_reader([]), -1, [], why_not, "{:.0f}%")
        )
    else:
        if _is_chemical(wish.note):
            message = f"{material} is not among the bottles that may be used; its smell is sought."
            request.remarks.append(info("stand_in", message, name=material))
        request.aims.append(note_aim(desk, wish))


def _fillers(keeper: Keeper, request: Request) -> list[int]:
    """Mild lines with room to grow that hinder no wish; then such bottles; then a solvent."""
    desk, organ = keeper.desk, keeper.desk.organ
    is_fit = organ.is_mild & addable(desk) & (organ.doses.half_life > _FLEETING_HOURS)
    is_fit[list(request.musts.hindering)] = False

    def merit(slot: int) -> float:
        room = organ.high[desk.rows[slot]] - 100 * desk.active(slot) / desk.aromatic
        return float(min(room, _ENOUGH_ROOM_PERCENT) * organ.doses.usual[desk.rows[slot]])

    lines = [
        x[0] for x in desk.free_lines() if not desk.premix_of(x[0]) and is_fit[desk.rows[x[0]]]
    ]
    own = sorted((slot for slot in lines if merit(slot) > 0), key=merit, reverse=True)
    is_fit[desk.first.rows] = False
    is_fit &= [fact.state not in ("solid", "resin") for fact in organ.facts]
    liking = is_fit * organ.doses.usual.clip(max=15) * desk.caps * (0.1 + familiarity(desk))
    rows = [row for row in np.argsort(-liking, kind="stable")[:_FILLERS].tolist() if liking[row]]
    new = [slot for row in rows for slot in desk.more_of(row, desk.aromatic, "", "")]
    if keeper.solvent is not None:
        new.append(keeper.solvent)
    elif request.musts.fitting:
        solvent = carrier("IPM", desk.palette.shelf.materials)
        new.append(desk.new_slot(Portion(solvent, solvent.bottles[0], 0)))
    return [*own[:_FILLERS], *new]


def request_of(
    keeper: Keeper,
    target: Target,
    own_lines: Mapping[Wish, list[int]],
    demands: Demands,
    options: AdjustOptions,
) -> Request:
    """The aims and the musts. `own_lines` has the slots of wishes that use a line's own name."""
    desk, request = keeper.desk, Request()
    _pin(keeper, demands, request.musts)
    removals = {
        wish: wished_removal(desk, wish, own_lines.get(wish), target)
        for wish in target.wishes
        if wish.action == "remove"
    }
    subjects = {
        wish: Subject(own_lines[wish]) if wish in own_lines else _subject(desk, wish)
        for wish in target.wishes
        if wish.action != "remove"
    }
    for material in demands.included:
        if not desk.slots_of([row := desk.palette.row_of[material.key]]):
            subjects[Wish("add", Note(material.name, ("odorless",)))] = Subject([], row)
    for subject in subjects.values():
        rows = [desk.rows[slot] for slot in subject.slots] + [subject.row]
        desk.locked |= {row for row in rows if row is not None and row != SOLVENT}
    request.musts.removals = [
        *_with_heirs(removals, subjects),
        *other_removals(desk, target, demands, options),
    ]
    request.aims += [removal_aim(desk, removal) for removal in request.musts.removals]
    for wish, subject in subjects.items():
        _add_wish(desk, wish, subject, request)
    goals = {lift_aim: target.lift, tenacity_aim: target.tenacity, loudness_aim: target.loudness}
    request.aims += [aim_of(desk, direction) for aim_of, direction in goals.items() if direction]
    if target.cost < 0 or options.max_cost:
        request.aims.append(cost_aim(desk, options.max_cost))
    for product in (use.product for use in keeper.uses if use.is_asked):
        request.aims.append(fitting_aim(keeper, product))
        request.musts.fitting = request.aims[-1].wish
        request.musts.given |= solvents_for_wax(keeper, product, request.musts.fitting)
        request.remarks += wax_remarks(desk, product)
    pulls = (aim.pull for aim in request.aims if aim.pull is not None)
    request.musts.hindering = {row for pull in pulls for row in (pull < 0).nonzero()[0].tolist()}
    keeper.fillers = _fillers(keeper, request)
    return request
