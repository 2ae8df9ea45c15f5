"""The changes that leave no choice: lines taken out, pins, and a product's limits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from attar.adjuster.desk import SOLVENT, Desk, Edit, Edits
from attar.adjuster.keeping import Keeper, rounded
from attar.adjuster.moves import addable, doses_in, job_for, likeness_to, sketch, stand_ins

_HELD_BACK = 0.65  # a line that a limit holds under this part of its dose gets a helper
_DONE, _WORTH_A_LINE = 0.3, 0.2  # of a job: what may be left undone, and the least to take
_MOST_STAND_INS = 3
_CLOSE, _HELPER = 0.75, 0.55  # likenesses: a stand-in that does alone, and one that is any help
_LARGE = 0.2  # of the aromatic material
_TOKEN = 0.3  # of a usual dose


@dataclass(frozen=True)
class Removal:
    """The `slots` of a `subject` that a `wish` takes out, and what may take over their jobs."""

    wish: str
    subject: str
    slots: Sequence[int]
    reason: str = "you asked to leave it out"
    least_likeness: float | None = 0.45  # of a stand-in; None where the job goes with the line
    heir: int | None = None  # the row that the wish names for the job


@dataclass
class Musts:
    """What every result does. `given` are edits that the request spells out."""

    removals: list[Removal] = field(default_factory=list)
    given: dict[int, Edit] = field(default_factory=dict)
    fitting: str = ""  # the wish to fit a product, if there is one
    hindering: set[int] = field(default_factory=set)  # the rows that work against some wish


class Job(NamedTuple):
    """So many usual `doses` of a material, for others to take over. `edit` has their reason."""

    row: int
    doses: float
    edit: Edit
    least_likeness: float
    heir: int | None = None


def _hand_over(
    keeper: Keeper, edits: dict[int, Edit], row: int, doses: float, heirs: Sequence[int], edit: Edit
) -> int:
    """Give so many doses of a job to the first heirs that have room for it, and count those."""
    desk, left, count = keeper.desk, 1.0, 0
    for heir in heirs:
        ((slot, job),) = job_for(desk, row, heir, doses * left, edit.reason, edit.wish).items()
        own, now = desk.slots[slot].amount, desk.amounts(edits)[slot]
        if now < own or job.amount <= own:
            continue
        granted = min(keeper.room(edits, slot) / (job.amount - own), 1)
        if granted > _WORTH_A_LINE:
            amount = float(now + granted * (job.amount - own))
            amount = rounded(amount, 2 if granted < 1 else 3, down=True)
            edits[slot] = edits.get(slot, job)._replace(amount=amount)
            left, count = left * (1 - granted), count + 1
        if left < _DONE or count == _MOST_STAND_INS:
            break
    return count


def _by_material(desk: Desk, slots: Sequence[int]) -> dict[int, list[int]]:
    rows = dict.fromkeys(desk.rows[slot] for slot in slots if desk.rows[slot] != SOLVENT)
    return {row: [slot for slot in slots if desk.rows[slot] == row] for row in rows}


def _replace_job(keeper: Keeper, musts: Musts, edits: dict[int, Edit], job: Job, turn: int) -> bool:
    """Find takers for a job: the `turn`th best stand-in, or for a natural without one, a sketch."""
    desk, (row, doses, edit, least_likeness, named) = keeper.desk, job
    # What the limits hold to a trace cannot take over, and what hinders a wish comes last.
    allowed = addable(desk) & (desk.caps > _TOKEN * desk.organ.doses.usual / 100)
    heirs = sorted(stand_ins(desk, row, allowed, least_likeness), key=musts.hindering.__contains__)
    if named is not None:
        return bool(_hand_over(keeper, edits, row, doses, [named, *heirs], edit))
    if not (heirs and likeness_to(desk, row)[heirs[0]] >= _CLOSE):
        parts = sketch(desk, row, allowed)
        if len(parts) > 1 and not (turn and heirs):
            taken = [_hand_over(keeper, edits, row, doses * p, [x], edit) for x, p in parts.items()]
            return any(taken)
        turn -= len(parts) > 1
    heirs = heirs[turn:] or heirs
    if len(heirs) < 2 or desk.weight_of(row, doses) <= _LARGE * desk.aromatic:
        return bool(_hand_over(keeper, edits, row, doses, heirs, edit))
    # So much of one newcomer would be a new signature.
    first = _hand_over(keeper, edits, row, 0.6 * doses, heirs, edit)
    return bool(first + _hand_over(keeper, edits, row, 0.4 * doses, heirs[1:], edit))


def must_edits(keeper: Keeper, musts: Musts, turn: int) -> Edits:
    """The edits that must be made, with each job going to the `turn`th best stand-in."""
    desk, edits = keeper.desk, dict(musts.given)
    removals = [
        replace(removal, slots=[at for at in removal.slots if not desk.slots[at].pinned])
        for removal in musts.removals
    ]
    for removal in removals:
        edits |= {slot: Edit(0, removal.reason, removal.wish) for slot in removal.slots}
    needed = [keeper.cuts(use.product) for use in keeper.uses if use.is_asked]
    cuts = {
        slot: edit._replace(wish=musts.fitting)
        for each in needed
        for slot, edit in each.items()
        if slot not in edits
    }
    edits |= cuts
    for removal in removals:
        if (least := removal.least_likeness) is None:
            continue
        for row, slots in _by_material(desk, removal.slots).items():
            edit = Edit(0, f"stands in for {desk.slots[slots[0]].name}", removal.wish)
            job = Job(row, doses_in(desk, slots), edit, least, removal.heir)
            if not _replace_job(keeper, musts, edits, job, turn):
                reason = f"{removal.reason}; the shelf has no stand-in for it"
                edits |= {slot: edits[slot]._replace(reason=reason) for slot in slots}
    for row, slots in _by_material(desk, list(cuts)).items():
        kept = sum(cuts[at].amount for at in slots) / sum(desk.slots[at].amount for at in slots)
        if kept < _HELD_BACK:
            edit = Edit(0, f"takes over from {desk.slots[slots[0]].name}", musts.fitting)
            job = Job(row, (1 - kept) * doses_in(desk, slots), edit, _HELPER)
            _replace_job(keeper, musts, edits, job, turn)
    return edits
