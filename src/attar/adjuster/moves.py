"""The things that a perfumer does to a formula: raise or lower a line, add one, or swap one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from attar.accords.library import load_library
from attar.adjuster.desk import SOLVENT, TIME, Desk, Edit, Edits
from attar.adjuster.keeping import rounded
from attar.composer.draft import Candidate, candidates
from attar.composer.ideas import ideas
from attar.composer.needs import Need, needs_of
from attar.composer.organ import Mask
from attar.domain.target import Note, Target
from attar.materials.table import known_notes
from attar.support.numeric import Floats

# What a line is multiplied by, for a wish of each degree. The first is the plainest.
CUTS = {0.5: (2 / 3, 1 / 2), 1.0: (1 / 2, 2 / 3, 1 / 3), 2.0: (1 / 3, 1 / 2, 1 / 5)}
RAISES = {0.5: (1.5, 2.0), 1.0: (2.0, 1.5), 2.0: (3.0, 2.0, 1.5)}
NEW_VOICE = {0.5: 0.035, 1.0: 0.08, 2.0: 0.16}  # of the formula's usual doses, for a new note

_LINES_TRIED = 6
_MOST_ADDED = 0.15  # of the aromatic material, for one new line
_SMALL = 0.05  # of the same: what any stand-in may weigh
_LEAST_LIKENESS = 0.5
_OF_ITS_KIND = 0.3  # a likeness, for one voice of a sketch
_POPULAR = 0.2  # of all formulas
_FAMILIAR = 0.08  # of likeness, for a stand-in that many formulas use


class Move(NamedTuple):
    """Edits that go together. `appeal` is a perfumer's liking for it, beside what it achieves.

    Moves of one `way` differ only in their doses.
    """

    edits: Edits
    way: str
    appeal: float = 0.0

    @property
    def wish(self) -> str:
        """The label of the aim that it is for."""
        return next(iter(self.edits.values())).wish


def scaled(desk: Desk, slots: Sequence[int], factor: float, reason: str, wish: str) -> Edits:
    """The edits that multiply a line. A nested accord's slots keep their proportions exactly."""
    amount = sum(desk.slots[slot].amount for slot in slots)
    factor = rounded(amount * factor, 2 if factor in (2 / 3, 1 / 3) else 3) / amount
    return {
        slot: Edit(float(f"{desk.slots[slot].amount * factor:.12g}"), reason, wish)
        for slot in slots
    }


def line_shares(desk: Desk, slots: Sequence[int], time: int = TIME[None]) -> Floats:
    """Each material's share of the smell, as far as it comes from these slots."""
    part = np.zeros(len(desk.first.rows))
    for slot in slots:
        part += (desk.first.rows == desk.rows[slot]) * desk.active(slot) / desk.total
    return np.asarray(desk.first.shares[0, time] * part / desk.first.active[0].clip(1e-300))


def leading_lines(
    desk: Desk, levels: Floats, least: float, time: int = TIME[None]
) -> list[list[int]]:
    """The free lines with at least the level `least`, by how much of it they give the formula."""
    given = []
    for slots in desk.free_lines():
        shares = line_shares(desk, slots, time)
        part = float(shares @ levels[desk.first.rows])
        if shares.any() and part >= least * shares.sum():
            given.append((part - 0.8 * least * shares.sum(), slots))
    return [slots for _, slots in sorted(given, key=lambda pair: -pair[0])[:_LINES_TRIED]]


def rescalings(
    desk: Desk,
    lines: Iterable[Sequence[int]],
    factors: Sequence[float],
    reason: str,
    wish: str,
    appeal: float = 0.0,
) -> Iterator[Move]:
    """A move for each line and factor."""
    for slots in lines:
        for rank, factor in enumerate(factors):
            way = f"{'more' if factor > 1 else 'less'} {desk.rows[slots[0]]}"
            yield Move(scaled(desk, slots, factor, reason, wish), way, appeal - 0.02 * rank)


def addition(desk: Desk, row: int, doses: float, reason: str, wish: str) -> dict[int, Edit]:
    """The edit that adds so many usual doses of a material, or at least enough to be noticed."""
    held = sum(map(desk.active, desk.slots_of([row])))
    least = max(desk.organ.low[row] / 100 * desk.aromatic, held / 2)
    active = min(max(desk.weight_of(row, doses), least), _MOST_ADDED * desk.aromatic)
    edits = desk.more_of(row, active, reason, wish)
    return {at: edit._replace(amount=rounded(edit.amount, 2)) for at, edit in edits.items()}


def addable(desk: Desk) -> Mask:
    """The materials that a move may bring in or add to."""
    allowed = desk.usable.copy()
    pinned = [row for row, slot in zip(desk.rows, desk.slots, strict=True) if slot.pinned]
    allowed[list({*pinned, *desk.locked} - {SOLVENT})] = False
    return allowed


def bottles_for_note(desk: Desk, note: Note, allowed: Mask) -> list[tuple[Need, list[Candidate]]]:
    """The jobs of the accords that make a note, most important first, with the bottles for each."""
    target, library = Target((note,)), load_library()
    needs = needs_of(next(ideas(target, "accord", library)), target, library)
    ranked = sorted((need for need in needs if need.choices), key=lambda need: -need.importance)
    return [(need, candidates(need, desk.organ, allowed)) for need in ranked]


def familiarity(desk: Desk) -> Floats:
    """From 0 to 1 for each material: how readily perfumers reach for it."""
    return np.asarray((desk.organ.popularity / _POPULAR).clip(0, 1) ** 0.5)


def likeness_to(desk: Desk, row: int) -> Floats:
    """How well each material stands in for one of the formula's."""
    material, organ = desk.organ.materials[row], desk.organ
    if material.entry and not material.is_own:
        return organ.likeness(material.entry)
    return organ.likeness_to(organ.smells[row]) * material.has_known_smell


def stand_ins(desk: Desk, row: int, allowed: Mask, least: float = _LEAST_LIKENESS) -> list[int]:
    """The allowed materials that could do the job of one of the formula's, best first."""
    likeness = likeness_to(desk, row) * allowed
    likeness[row] = 0
    ranked = np.argsort(-(likeness + _FAMILIAR * familiarity(desk)), kind="stable")[:8]
    return [other for other in ranked.tolist() if likeness[other] >= least]


def sketch(desk: Desk, row: int, allowed: Mask) -> dict[int, float]:
    """The few materials that make a natural's smell together, with their parts of its strength."""
    material = desk.organ.materials[row]
    notes = known_notes(material) if material.kind == "natural" else ()
    accord = load_library().for_descriptor(notes[0]) if notes else None
    if not accord:
        return {}
    allowed = allowed & (np.arange(len(allowed)) != row)
    jobs = bottles_for_note(
        desk, Note(accord.subject, accord.descriptors, accord=accord.name), allowed
    )
    best = [bottles[0] for need, bottles in jobs if bottles and need.role == "character"]
    likeness = likeness_to(desk, row)
    parts = {
        x.row: x.percent / desk.organ.doses.usual[x.row]
        for x in best[:3]
        if likeness[x.row] > _OF_ITS_KIND
    }
    return {other: float(part / sum(parts.values())) for other, part in parts.items()}


def doses_in(desk: Desk, slots: Sequence[int]) -> float:
    """How many usual doses some slots hold."""
    smelling = (slot for slot in slots if desk.rows[slot] != SOLVENT)
    return sum(desk.active(slot) / desk.weight_of(desk.rows[slot], 1) for slot in smelling)


def job_for(desk: Desk, row: int, other: int, doses: float, reason: str, wish: str) -> Edits:
    """The edit that has `other` do so many usual doses of a material's job."""
    own, theirs = desk.weight_of(row, doses), desk.weight_of(other, doses)
    # Bulk is there for its weight as much as for its smell, and a weak stand-in must not swamp.
    active = (own * theirs) ** 0.5 if desk.organ.is_mild[row] and theirs > own else theirs
    most = max(own, min(1.3 * own, _MOST_ADDED * desk.aromatic), _SMALL * desk.aromatic)
    active = min(active, most)
    edits = desk.more_of(other, active, reason, wish)
    return {at: edit._replace(amount=rounded(edit.amount, 2)) for at, edit in edits.items()}


def swap(
    desk: Desk, slots: Sequence[int], other: int, part: float, reasons: tuple[str, str], wish: str
) -> Move:
    """The move in which `other` takes over a `part` of a line. Each side has its reason."""
    row = desk.rows[slots[0]]
    taken = job_for(desk, row, other, part * doses_in(desk, slots), reasons[1], wish)
    appeal = 0.4 * (min(float(likeness_to(desk, row)[other]), 0.9) - 0.8)
    edits = {**scaled(desk, slots, 1 - part, reasons[0], wish), **taken}
    return Move(edits, f"{other} for {row}", appeal)
