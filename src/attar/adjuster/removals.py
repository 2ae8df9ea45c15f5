"""What a request takes out of a formula, and which materials may then do those jobs."""

from collections.abc import Iterator

import numpy as np

from attar.accords.library import load_library
from attar.adjuster.aim import Aim
from attar.adjuster.desk import Desk
from attar.adjuster.musts import Removal
from attar.adjuster.notes import label_of, names_a_bottle, note_levels, percent_reader, smell_name
from attar.adjuster.options import AdjustOptions
from attar.composer.exclusions import exclusions
from attar.domain.target import Target, Wish
from attar.materials.namesakes import namesakes
from attar.search.exclusions import ruled_out
from attar.search.space import Demands

_MAINLY = 0.5  # the level of a smell at which "without" takes a line out
_NOTICED = 0.3  # the same, for a material not to be brought in
_DISTANT = 0.3  # a likeness: a natural is never very like a molecule, yet may have to do its job


def _ruled_out(desk: Desk, target: Target) -> list[int]:
    return [desk.palette.row_of[key] for key in ruled_out(target, desk.palette.materials)]


def wished_removal(desk: Desk, wish: Wish, own: list[int] | None, target: Target) -> Removal:
    """What "without" takes out: a line's `own` slots, a material, or all that has a smell.

    The desk then no longer offers it as an addition.
    """
    note, organ, label, name = wish.note, desk.organ, label_of(wish), smell_name(wish.note)
    if own is not None:
        return Removal(label, name, own)
    names = tuple(namesakes(note.name, note.material)) if note.material else ()
    rows = _ruled_out(desk, Target(refused_materials=names))
    if names_a_bottle(note):
        desk.usable[rows] = False
        return Removal(
            label, note.material or name, desk.slots_of(rows) + desk.solvent_slots(names)
        )
    vector, carried = note_levels(desk, note)
    levels = np.maximum(organ.smells @ vector + carried, 2 * carried)
    refused = Target(refused_accords=(note.accord,) if note.accord else ())
    levels[~exclusions(refused, organ, load_library()).for_support] = 1
    levels[[*rows, *_ruled_out(desk, refused)]] = 1
    levels[[organ.rows[kept] for kept in target.wanted_materials if kept in organ.rows]] = 0
    desk.usable &= levels < _NOTICED
    slots = desk.slots_of(np.flatnonzero(levels >= _MAINLY).tolist())
    return Removal(label, name, slots, f"smells of {name}", least_likeness=None)


def other_removals(
    desk: Desk, target: Target, demands: Demands, options: AdjustOptions
) -> Iterator[Removal]:
    """The removals that no single wish names: other kinds, `--without`, and the least noticed."""
    if kinds := tuple(options.only) or target.kinds:
        slots = desk.slots_of(_ruled_out(desk, Target(kinds=kinds)))  # type: ignore[arg-type]
        label = f"only {' and '.join(f'{kind}s' for kind in kinds)}"
        yield Removal(label, "other kinds", slots, "of another kind", least_likeness=_DISTANT)
    if options.exclude:
        keys, names = {material.key for material in demands.excluded}, ", ".join(options.exclude)
        slots = [at for at in range(len(desk.owners)) if desk.slots[at].material.key in keys]
        yield Removal(f"without {names}", names, slots)
    if most := options.max_materials:
        pinned = [row for row, slot in zip(desk.rows, desk.slots, strict=True) if slot.pinned]
        heard = desk.first.shares[0].max(axis=0) + np.isin(desk.first.rows, [*pinned, *desk.locked])
        room = most - len(desk.locked - set(desk.first.rows.tolist()))
        slots = desk.slots_of(desk.first.rows[np.argsort(-heard, kind="stable")][room:].tolist())
        label, reason = f"at most {most} materials", "one of the least noticed"
        yield Removal(label, "the least noticed", slots, reason, least_likeness=None)


def removal_aim(desk: Desk, removal: Removal) -> Aim:
    """The aim that is met when none of a removal's slots holds anything."""
    pinned = ", ".join(desk.slots[at].name for at in removal.slots if desk.slots[at].pinned)
    return Aim(
        removal.wish,
        removal.subject,
        percent_reader(removal.slots),
        goal=-1,
        why_not=f"{pinned} is pinned",
        form="{:.3g}%",
        bound=0,
        tells_of_lines=False,
    )
