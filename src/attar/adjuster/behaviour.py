"""Aims for how the whole formula behaves: its lift, its tenacity and its loudness."""

from collections.abc import Iterator

import numpy as np

from attar.accords.library import load_library
from attar.adjuster.aim import Aim
from attar.adjuster.desk import SOLVENT, TIME, Desk, Smelled
from attar.adjuster.moves import (
    CUTS,
    NEW_VOICE,
    RAISES,
    Move,
    addable,
    addition,
    bottles_for_note,
    doses_in,
    familiarity,
    job_for,
    leading_lines,
    rescalings,
    scaled,
    stand_ins,
)
from attar.composer.organ import Mask
from attar.domain.profile import Profile
from attar.domain.target import Note
from attar.dose.evaporation import remaining
from attar.formula.timeline import STAGE_HOURS
from attar.support.numeric import Floats

_PLAIN = {"top": ("bergamot", "pink pepper"), "base": ("musk", "ambroxan", "iso e super")}
_BRIGHT = ("citrus", "bergamot", "fresh")  # lift may bring these, and the character is still kept
_FIXATIVES_TRIED = 8
_HALF = 0.5  # of `_fleeting` or `_lasting`, for a material to count as such
_BLAND_USUAL_PERCENT = 8
_MOST_SOLIDS = 0.1  # of a formula whose solvent may be halved


def _fleeting(desk: Desk) -> Floats:
    return np.asarray(1 / (1 + (desk.organ.doses.half_life / 1.5) ** 2))


def _lasting(desk: Desk) -> Floats:
    return remaining(desk.organ.doses.half_life, STAGE_HOURS["base"])


def _is_soft(desk: Desk, row: int) -> bool:
    """A musk can be had in plenty, but a moss or a vanilla would soon be a note of its own."""
    group = desk.organ.facts[row].group
    return bool(desk.organ.is_mild[row]) or "musk" in group or "ambergris" in group


def _companions(desk: Desk, stage: str, allowed: Mask, wish: str) -> Iterator[Move]:
    """Additions from the accords of the formula's own notes, and of notes that suit them."""
    smell = desk.first.shares[0, TIME[None]] @ desk.organ.smells[desk.first.rows]
    library, leading, familiar = load_library(), Profile(smell).telling(3), familiarity(desk)
    own = [accord for name in leading if (accord := library.for_descriptor(name))]
    names = [name for accord in own for name in accord.companions] + list(_PLAIN[stage])
    suited = [accord for name in names if (accord := library.get(name)) and accord.stage == stage]
    seen = set()
    for accord in dict.fromkeys([*(x for x in own if stage != "top" or x.stage == stage), *suited]):
        note = Note(accord.subject, accord.descriptors, accord=accord.name)
        jobs = bottles_for_note(desk, note, allowed)
        good = [
            (need, bottles[0]) for need, bottles in jobs if bottles and bottles[0].quality > 0.8
        ]
        for need, (row, _, _) in good[: 3 if accord in own else 1]:
            reason = f"{need.reason}; {'lifts the opening' if stage == 'top' else 'lasts'}"
            # A mild material changes a perfume's identity less than its profile says.
            appeal = 0.25 * (familiar[row] - 1) - 0.08 * (not desk.organ.is_mild[row])
            for part in (1, 0.5) if row not in seen else ():
                doses = (
                    min(NEW_VOICE[1] * desk.doses, 2.0 if desk.organ.is_mild[row] else 1.5) * part
                )
                yield Move(addition(desk, row, doses, reason, wish), f"more {row}", appeal)
            seen.add(row)


def _fixatives(desk: Desk, margins: Floats, allowed: Mask, wish: str) -> Iterator[Move]:
    """Additions of the usual fixatives that outlast the formula by the widest `margins`."""
    familiar = familiarity(desk)
    merits = margins * familiar * allowed * [fact.role == "fixative" for fact in desk.organ.facts]
    for row in np.argsort(-merits, kind="stable")[:_FIXATIVES_TRIED].tolist():
        reason = f"{desk.organ.facts[row].group}; lasts"
        for doses in ((1.5, 3) if _is_soft(desk, row) else (0.7,)) if merits[row] > 0 else ():
            edits = addition(desk, row, min(doses, 0.2 * desk.doses), reason, wish)
            yield Move(edits, f"more {row}", 0.25 * (familiar[row] - 1) - 0.02 * doses)


def lift_aim(desk: Desk, direction: float) -> Aim:
    """More, or less, of the opening from materials that leave quickly."""
    wish, levels, time = f"{'more' if direction > 0 else 'less'} lift", _fleeting(desk), TIME["top"]
    mean = float(desk.first.shares[0, time] @ levels[desk.first.rows])
    tops = leading_lines(desk, levels, max(_HALF, mean), time)
    if direction > 0:
        moves: list[Move] = []
        for slots in tops:
            appeal = 0.04 + 0.25 * (familiarity(desk)[desk.rows[slots[0]]] - 1)
            reason = "a top note, which lifts the opening"
            moves += rescalings(
                desk, [slots], (*RAISES[1], *[3.0] * (mean < 0.2)), reason, wish, appeal
            )
        moves += _companions(desk, "top", addable(desk) & (levels > _HALF), wish)
        heavy = leading_lines(desk, 1 - levels, 0.9, time)[:3]
        moves += rescalings(desk, heavy, (2 / 3,), "weighs on the opening", wish, -0.1)
    else:
        moves = [*rescalings(desk, tops, CUTS[1], "one of the loudest top notes", wish)]

    def read(trials: Smelled) -> Floats:
        return np.asarray(trials.shares[:, time] @ levels[trials.rows])

    goal = 0.2 * (min(1.6 * (1 - mean), 1) if direction > 0 else -1)
    measure = "top notes in the opening"
    return Aim(
        wish,
        measure,
        read,
        goal,
        moves,
        form="{:.0%}",
        floor=0.3,
        descriptors=_BRIGHT,
        pull=(levels > _HALF) * np.sign(direction),
    )


def tenacity_aim(desk: Desk, direction: float) -> Aim:
    """More, or less, of the smell left in the dry-down."""
    wish, levels = "lasts longer" if direction > 0 else "fades sooner", _lasting(desk)
    mean = float(desk.first.shares[0, TIME[None]] @ levels[desk.first.rows])
    least = max(_HALF, mean + 0.1 * (1 - mean))
    bases = leading_lines(desk, levels, least)
    if direction > 0:
        allowed = addable(desk) & (levels > least)
        moves: list[Move] = []
        for slots in bases:  # doubling a line that makes the character makes another perfume
            appeal = 0.0 if _is_soft(desk, desk.rows[slots[0]]) else -0.25
            moves += rescalings(
                desk, [slots], RAISES[1], "one of the lines that last", wish, appeal
            )
        moves += _companions(desk, "base", allowed, wish)
        moves += _fixatives(desk, levels - mean, allowed, wish)
        brief = leading_lines(desk, 1 - levels, 1 - 0.85 * mean)[:4]
        for slots in (slots for slots in brief if len(slots) == 1):
            row, reason = desk.rows[slots[0]], f"carries on where {desk.slots[slots[0]].name} fades"
            for other in stand_ins(desk, row, allowed, 0.55)[:1]:
                edits = job_for(desk, row, other, 0.7 * doses_in(desk, slots), reason, wish)
                moves.append(Move(edits, f"more {other}", 0.03))
        moves += rescalings(desk, brief, CUTS[0.5], "fades before the rest", wish, -0.2)
    else:
        moves = [*rescalings(desk, bases, CUTS[1], "one of the lines that last", wish)]

    def read(trials: Smelled) -> Floats:
        return trials.strength[:, TIME["base"]]

    left = float(read(desk.first)[0])
    goal = max(0.3 * (1 - left) ** 1.5, 0.015) * np.sign(direction)
    return Aim(
        wish,
        "strength after 8 hours",
        read,
        goal,
        moves,
        form="{:.0%}",
        floor=0.1,
        descriptors=("musk",),
    )


def loudness_aim(desk: Desk, direction: float) -> Aim:
    """More, or fewer, usual doses in a gram."""
    wish, usual = "louder" if direction > 0 else "softer", desk.organ.doses.usual

    def doses(trials: Smelled) -> Floats:
        return np.asarray(trials.active @ (1 / usual[trials.rows]))

    before, bland = float(doses(desk.first)[0]), usual >= _BLAND_USUAL_PERCENT
    potent = leading_lines(desk, 1.0 * (usual < 100 / desk.doses), _HALF)
    bulk = leading_lines(desk, 1.0 * (bland & desk.organ.is_mild), _HALF)
    if direction > 0:
        moves = [*rescalings(desk, potent, RAISES[1], "carries far for its weight", wish)]
        moves += rescalings(desk, bulk, CUTS[0.5], "mild bulk, which dilutes the rest", wish)
        neat = (at for at in range(len(desk.owners)) if desk.slots[at].bottle.dilution > 90)
        solid = [at for at in neat if desk.rows[at] != SOLVENT]
        solid = [at for at in solid if desk.organ.facts[desk.rows[at]].state == "solid"]
        if sum(map(desk.active, solid)) < _MOST_SOLIDS * desk.total:
            for at in (at for at in desk.slots_of([SOLVENT]) if not desk.slots[at].pinned):
                edits = scaled(desk, [at], 0.5, "only dilutes the rest", wish)
                moves += [] if desk.premix_of(at) else [Move(edits, "less solvent", 0.05)]
    else:
        moves = [*rescalings(desk, potent, CUTS[1], "one of the loudest lines", wish)]
        moves += rescalings(desk, bulk, RAISES[0.5], "mild bulk, which softens the rest", wish)
        soft = addable(desk) & bland & desk.organ.is_mild
        moves += [] if bulk else _companions(desk, "base", soft, wish)
    goal = 0.25 * np.sign(direction)
    return Aim(wish, "loudness", lambda x: doses(x) / before, goal, moves, form="{:.0%}")
