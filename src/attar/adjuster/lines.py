"""The aim of more or less of a line that the wish names."""

from collections.abc import Iterator

from attar.adjuster.aim import Aim
from attar.adjuster.desk import SOLVENT, Desk, Edit
from attar.adjuster.keeping import rounded
from attar.adjuster.moves import (
    CUTS,
    NEW_VOICE,
    RAISES,
    Move,
    addable,
    addition,
    doses_in,
    job_for,
    scaled,
    stand_ins,
)
from attar.adjuster.notes import label_of
from attar.domain.target import Wish

_ASKED = "you asked for it"
_GOAL = 0.15  # small, so that any move reaches it and the plainest is chosen
_KIN = 0.55
_GENTLER = 1.5  # times the usual dose


def _is_one_accord(desk: Desk, slots: list[int]) -> bool:
    owner = desk.owners[slots[0]]
    return (
        bool(desk.premix_of(slots[0]))
        and len({desk.rows[at] for at in slots}) > 1
        and all(desk.owners[at] == owner for at in slots)
    )


def _new_doses(desk: Desk, wish: Wish, slots: list[int]) -> Iterator[Move]:
    """The line at other doses; then with a gentler relative, or a second voice, beside it."""
    is_less, label = wish.action == "less", label_of(wish)

    def times(factor: float) -> dict[int, Edit]:
        lines = [slots] if _is_one_accord(desk, slots) else [[slot] for slot in slots]
        return {k: v for x in lines for k, v in scaled(desk, x, factor, _ASKED, label).items()}

    for rank, factor in enumerate((CUTS if is_less else RAISES)[wish.degree]):
        yield Move(times(factor), f"{factor} {slots}", -0.15 * rank)
    row, usual = desk.rows[slots[0]], desk.organ.doses.usual
    if row == SOLVENT or _is_one_accord(desk, slots):
        return
    allowed = addable(desk) & (usual > _GENTLER * usual[row] * is_less)
    for other in stand_ins(desk, row, allowed, _KIN)[:1]:
        reason = f"a {'gentler' if is_less else 'second'} voice like {desk.slots[slots[0]].name}"
        beside = job_for(desk, row, other, doses_in(desk, slots) / 3, reason, label)
        yield Move({**times(1 / 3 if is_less else 1.5), **beside}, f"{other} beside {row}")


def line_aim(desk: Desk, wish: Wish, slots: list[int], row: int | None) -> Aim:
    """More or less of the formula's own `slots`; or, without any, the material `row` added."""
    label, free = label_of(wish), [slot for slot in slots if not desk.slots[slot].pinned]
    moves, why_not = [], "the other lines leave it no room"
    if slots and not free:
        why_not = f"{desk.slots[slots[0]].name} is pinned"
    elif row is not None and wish.note.share and wish.action != "less":
        ((slot, edit),) = desk.more_of(row, wish.note.share * desk.total, _ASKED, label).items()
        moves = [Move({slot: edit._replace(amount=rounded(edit.amount))}, "as stated")]
    elif free:
        moves = list(_new_doses(desk, wish, free))
    elif row is not None:
        for part in (1, 0.5, 2):
            edits = addition(desk, row, NEW_VOICE[wish.degree] * desk.doses * part, _ASKED, label)
            moves.append(Move(edits, f"{part} {row}", -0.15 * (part != 1)))
    own = (at for move in moves for at in move.edits if desk.rows[at] == row)
    counted = list(dict.fromkeys([*slots, *own]))
    accord = desk.premix_of(slots[0]) if slots and _is_one_accord(desk, slots) else None
    kin = [] if row is None else stand_ins(desk, row, addable(desk), _KIN)
    return Aim(
        label,
        (accord or desk.slots[counted[0]]).name,
        lambda trials: trials.amounts[:, counted].sum(axis=1),
        -_GOAL if wish.action == "less" else _GOAL,
        moves,
        why_not,
        "{:.4g}",
        floor=1e-12 * desk.total,
        descriptors=wish.note.descriptors,
        instead=f" {desk.organ.materials[kin[0]].name} smells like it." if kin else "",
        tells_of_lines=False,
    )
