"""Aims for more or less of a smell, and what a wish is called."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from attar.adjuster.aim import Aim
from attar.adjuster.desk import TIME, Desk, Smelled
from attar.adjuster.moves import (
    CUTS,
    NEW_VOICE,
    RAISES,
    Move,
    addable,
    addition,
    bottles_for_note,
    familiarity,
    leading_lines,
    rescalings,
    scaled,
    stand_ins,
    swap,
)
from attar.composer.draft import Candidate
from attar.composer.needs import Need
from attar.composer.organ import note_vector
from attar.domain.descriptors import FAMILIES, families_of
from attar.domain.target import Note, Wish
from attar.dose.curves import shares_of
from attar.support.numeric import Floats

_GOAL = {0.5: 0.13, 1.0: 0.25, 2.0: 0.45}  # the logarithm of a note's change, by degree
_FAINT = 0.1  # a level of a note under which ratios mean little
_HAS_IT = 0.25  # the level of a note at which a line is said to carry it
_TRACE_OF_IT = 0.12  # the same, where there is to be less of it
_CLOSE = 0.7  # the quality of a bottle that makes a note well
_MAINLY, _SMELLS_OF = 0.33, 0.55  # cosines

Jobs = Sequence[tuple[Need, list[Candidate]]]


def smell_name(note: Note) -> str:
    """What to call a note: "dry" for "drier"."""
    is_adjective = note.name.endswith("er") and note.name[:2] == note.descriptors[0][:2]
    return note.descriptors[0] if is_adjective and not note.material else note.name


def names_a_bottle(note: Note) -> bool:
    """True for "Calone", "vanillin" and "patchouli", and False for "rose", which is a smell."""
    if not note.material:
        return False
    is_its_name = note.name.casefold() == note.material.casefold()
    return is_its_name or not note.is_descriptor


def label_of(wish: Wish) -> str:
    """A wish in two or three words."""
    return f"{'without' if wish.action == 'remove' else wish.action} {smell_name(wish.note)}"


def percent_reader(slots: Sequence[int]) -> Callable[[Smelled], Floats]:
    """A measure: the percent of the weight that is in some slots."""
    return lambda trials: 100 * shares_of(trials.amounts)[:, list(slots)].sum(axis=1)


def note_levels(desk: Desk, note: Note) -> tuple[Floats, Floats]:
    """Weights of the descriptors, and of the materials, that add up to a note's level.

    A word such as "fig" is more than its descriptors, so the materials of its accord count too.
    """
    vector = note_vector(note.descriptors)
    vector, carried = vector / vector.sum(), np.zeros(len(desk.organ))
    if note.is_descriptor or not (note.accord or note.material):
        return vector, carried
    for need, bottles in bottles_for_note(desk, note, np.ones(len(desk.organ), bool)):
        for row, _, quality in bottles if need.role == "character" else ():
            carried[row] = max(carried[row], need.importance * quality**3)
    return vector / 2, carried / 2


def _new_voices(desk: Desk, note: Note, jobs: Jobs, doses: float, label: str) -> Iterator[Move]:
    """Each bottle that makes the note, and the first few of its accord together."""
    name = smell_name(note)
    voices = [(need, bottles) for need, bottles in jobs if need.role == "character" and bottles]
    for need, bottles in voices[:4]:
        for rank, (row, _, quality) in enumerate(bottles[:3]):
            appeal = 0.3 * (need.importance * quality - 0.9) - 0.02 * rank
            for part in (1, 0.5):
                edits = addition(desk, row, doses * part, need.reason, label)
                yield Move(edits, f"more {row}", appeal)
    for count in range(2, min(len(voices), 3) + 1):
        chosen = {bottles[0].row: (need, bottles[0]) for need, bottles in voices[:count][::-1]}
        own = {row: c.percent / desk.organ.doses.usual[row] for row, (_, c) in chosen.items()}
        edits = {}
        for row, (need, _) in chosen.items():
            edits |= addition(
                desk, row, 1.4 * doses * own[row] / sum(own.values()), need.reason, label
            )
        # One bottle may be smoky or sweet, but it takes a few to make a fig.
        is_sketch = not note.is_descriptor and voices[0][0].choices[0].name != note.material
        yield Move(edits, f"accord {name}", 0.1 * len(edits) * is_sketch)
    smells = desk.organ.directions @ note_vector(note.descriptors) * addable(desk)
    smells *= np.where(desk.organ.is_common, 1, 0.85)
    for row in np.argsort(-smells, kind="stable")[:3].tolist():
        if smells[row] >= _SMELLS_OF:
            reason = f"the nearest smell to {name} on the shelf"
            yield Move(
                addition(desk, row, doses, reason, label), f"more {row}", -0.4 if voices else 0
            )


def _plainer_kin(
    desk: Desk, lines: list[list[int]], levels: Floats, wish: Wish, label: str
) -> Iterator[Move]:
    """Swaps of a line for one that does its job with less of a note."""
    name = smell_name(wish.note)
    for slots in (slots for slots in lines[:4] if len(slots) == 1):
        row = desk.rows[slots[0]]
        reasons = f"gives much of the {name} note", f"does its job with less of the {name} note"
        allowed = addable(desk) & (levels < 0.6 * levels[row])
        for other in stand_ins(desk, row, allowed, 0.6)[:2]:
            reasons = reasons[0], f"like {desk.slots[slots[0]].name}, with less of the {name} note"
            yield swap(desk, slots, other, 0.5, reasons, label)


def note_aim(desk: Desk, wish: Wish) -> Aim:
    """More or less of a smell, at its stage if it has one."""
    note, organ, name, label = wish.note, desk.organ, smell_name(wish.note), label_of(wish)
    time, (vector, carried) = TIME[note.stage], note_levels(desk, note)
    levels = desk.palette.profiles.paired @ vector + carried

    def read(trials: Smelled) -> Floats:
        return trials.notes[:, time] @ vector + trials.shares[:, time] @ carried[trials.rows]

    level = float(read(desk.first)[0])
    mean = float(desk.first.shares[0, time] @ levels[desk.first.rows])
    is_less, reason = wish.action == "less", f"gives much of the {name} note"
    least = max(_TRACE_OF_IT if is_less else _HAS_IT, 1.05 * mean)
    # More citrus is not had by doubling a rose that has a citrus side.
    is_mainly = (organ.directions @ note_vector(note.descriptors) >= _MAINLY) | (carried > 0.1)
    alone = organ.smells @ vector + carried
    has_some = alone >= _TRACE_OF_IT if is_less else is_mainly
    lines = leading_lines(desk, levels * has_some, least, time)
    if is_less:
        moves: list[Move] = []
        for slots in lines:  # a perfumer looks to the vanillin before any trace
            appeal = 0.16 * (familiarity(desk)[desk.rows[slots[0]]] - 0.5)
            moves += rescalings(desk, [slots], CUTS[wish.degree], reason, label, appeal)
        for count in range(2, min(len(lines), 3) + 1):  # a note that no one line gives much of
            cuts = [scaled(desk, x, CUTS[wish.degree][0], reason, label) for x in lines[:count]]
            edits = {slot: edit for cut in cuts for slot, edit in cut.items()}
            moves.append(Move(edits, f"less {desk.rows[lines[0][0]]}", 0.07 * count))
        moves += _plainer_kin(desk, lines, levels, wish, label)
        against = (
            leading_lines(desk, 1 - levels, 1 - 0.5 * mean, time)[:3] if mean > _HAS_IT else []
        )
        moves += rescalings(desk, against, (1.5,), f"offsets the {name} note", label, -0.08)
        has_it = levels[desk.first.rows].max() >= _TRACE_OF_IT
        why_not = (
            f"every line that is free to change is about as {name} as the whole"
            if has_it
            else "no line is predicted to have much of it"
        )
    else:
        is_new = wish.action == "add"
        moves = [*rescalings(desk, lines, RAISES[wish.degree], reason, label, 0.06 * (not is_new))]
        jobs = bottles_for_note(desk, note, addable(desk))
        doses = (note.share or NEW_VOICE[wish.degree]) * desk.doses
        moves += _new_voices(desk, note, jobs, doses, label)
        why_not = "nothing on the shelf is predicted to give more of it"
        best = next(
            (need for need, found in jobs[:1] if not found or found[0].quality < _CLOSE), None
        )
        if best and best.choices[0].name not in organ.rows:
            why_not += f"; {best.choices[0].name} would"
    first = note.descriptors[0]
    return Aim(
        label,
        f"{name} in the {note.stage}" if note.stage else name,
        read,
        # What is strong already has less room to rise.
        _GOAL[wish.degree] * (-1 if is_less else min(1.6 * (1 - level), 1)),
        moves,
        why_not,
        floor=_FAINT,
        pinned=next(
            (
                x.name
                for x, row in zip(desk.slots, desk.rows, strict=True)
                if x.pinned and row >= 0 and is_less and is_mainly[row]
            ),
            "",
        ),
        descriptors=(*note.descriptors, *FAMILIES.get(first, ()), *families_of(first)),
        pull=(alone >= max(_HAS_IT, 0.5 * mean)) * (-1.0 if is_less else 1.0),
    )
