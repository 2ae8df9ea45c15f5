"""From a plan's edits to a recipe, and to its changes in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from attar.adjuster.aim import Aim
from attar.adjuster.desk import SOLVENT, TIME, Desk, Edits
from attar.adjuster.results import Change
from attar.composer.bottling import stage_by_hours
from attar.domain.descriptors import DESCRIPTORS
from attar.domain.recipe import Portion, Premix, Recipe
from attar.formula.formula import Formula

_CHANGED = " (changed)"
_SHIFT = 0.015  # the least change of a note that is worth a word


def _rewritten(line: Portion | Premix, amounts: Iterator[float]) -> Portion | Premix | None:
    """A line with its slots' new amounts. A premix stays itself if they keep their proportions."""
    if isinstance(line, Portion):
        return (
            replace(line, amount=amount) if (amount := next(amounts)) or not line.amount else None
        )
    old = [slot.amount for slot in Recipe((line,)).portions()]
    new = [next(amounts) for _ in old]
    if new == old or not sum(new):
        return line if new == old else None
    total = float(f"{sum(new):.10g}")
    if np.allclose(np.array(new) / total, np.array(old) / line.amount, rtol=1e-6, atol=0):
        return replace(line, amount=total)
    inner = (float(f"{amount * line.recipe.total / line.amount:.10g}") for amount in new)
    lines = tuple(filter(None, (_rewritten(each, inner) for each in line.recipe.lines)))
    name = line.name.removesuffix(_CHANGED).replace("@", " ") + _CHANGED
    return replace(line, recipe=Recipe(lines, name), amount=total)


def recipe_after(desk: Desk, edits: Edits) -> Recipe:
    """The recipe in its own order and unit, with any new lines last."""
    amounts = iter(desk.amounts(edits).tolist())
    lines = []
    for at, line in enumerate(desk.recipe.lines):
        is_pinned = isinstance(line, Portion) and desk.slots[desk.owners.index(at)].pinned
        lines.append(_rewritten(replace(line, pinned=True) if is_pinned else line, amounts))
    for slot in sorted(at for at in edits if at >= len(desk.owners)):
        lines.append(
            replace(desk.slots[slot], amount=edits[slot].amount, reason=edits[slot].reason)
        )
    return Recipe(tuple(filter(None, lines)), desk.recipe.name.partition("@")[0])


def with_marks(formula: Formula, desk: Desk, edits: Edits) -> Formula:
    """A formula whose lines all show a role and a stage. Its recipe keeps the user's own marks."""
    lines, reasons = [], {desk.slots[slot].name: edit.reason for slot, edit in edits.items()}
    accords = [
        x.name * isinstance(x, Premix)
        for x in formula.recipe.lines
        for _ in Recipe((x,)).portions()
    ]
    for line, accord in zip(formula.lines, accords, strict=True):
        row = desk.palette.row_of.get(line.material.key)
        fact = None if row is None else desk.organ.facts[row]
        role = line.role or (fact.role if fact else "carrier")
        stage = line.stage or (stage_by_hours(fact.hours) if fact else "base")
        reason = f"in {accord}" if accord else line.reason or reasons.get(line.name, "as it was")
        lines.append(replace(line, role=role, stage=stage, reason=reason))
    return replace(formula, lines=tuple(lines))


def _shown_lines(desk: Desk, edits: Edits) -> list[list[int]]:
    """The edited slots, with those of a nested accord that changes as a whole together."""
    groups: dict[int, list[int]] = {}
    for slot in edits:
        together = [slot]
        if desk.premix_of(slot):
            whole = [at for at, owner in enumerate(desk.owners) if owner == desk.owners[slot]]
            whole = [at for at in whole if desk.slots[at].amount]
            ratios = desk.amounts(edits)[whole] / desk.amounts({})[whole]
            together = whole if np.allclose(ratios, ratios[0], rtol=1e-6) else together
        groups[together[0]] = together
    return sorted(groups.values(), key=lambda slots: not edits[slots[0]].wish)


def changes_of(desk: Desk, edits: Edits, aims: Sequence[Aim]) -> tuple[Change, ...]:
    """Each change, with what it does: the trial is predicted with it and without it."""
    groups = _shown_lines(desk, edits)
    undone = [{at: edit for at, edit in edits.items() if at not in slots} for slots in groups]
    trials, before = desk.smell([*undone, edits]), desk.amounts({})
    measures = {aim.wish: (aim, aim.read(trials)) for aim in aims}
    after, changes = trials.amounts[-1], []
    for at, slots in enumerate(groups):
        edit, line, premix = edits[slots[0]], desk.slots[slots[0]], desk.premix_of(slots[0])
        effects = []
        aim, values = measures.get(edit.wish, (None, before))
        if aim and aim.tells_of_lines and len({aim.form.format(values[x]) for x in (at, -1)}) > 1:
            effects.append(aim.effect(values[at], values[-1]))
        old, new = trials.notes[at, TIME[None]], trials.notes[-1, TIME[None]]
        shifts = (new - old) * np.sign(after[slots].sum() - before[slots].sum())
        note = int(shifts.argmax())
        if shifts[note] >= _SHIFT and not (effects and effects[0][:4] == DESCRIPTORS[note][:4]):
            effects.append(f"{DESCRIPTORS[note]} {old[note]:.2f} → {new[note]:.2f}")
        is_whole = premix is not None and len(slots) == desk.owners.count(desk.owners[slots[0]])
        is_solvent = desk.rows[slots[0]] == SOLVENT
        unknown = "its smell is unknown" if line.material.is_opaque else None
        changes.append(
            Change(
                premix.name if premix and is_whole else line.name,
                100.0 if is_whole else line.bottle.dilution,
                float(before[slots].sum()),
                float(after[slots].sum()),
                float(100 * before[slots].sum() / before.sum()),
                float(100 * after[slots].sum() / after.sum()),
                edit.reason,
                "; ".join(effects)
                or unknown
                or ("no smell" if is_solvent else "little change of smell"),
                premix.name if premix and not is_whole else None,
            )
        )
    return tuple(changes)


def title_of(changes: Sequence[Change]) -> str:
    """A result in a sentence, such as "Less Vanillin; Bergamot oil added"."""
    forms = {"removed": "no {}", "lowered": "less {}", "raised": "more {}", "added": "{} added"}
    parts = []
    for action, form in forms.items():
        names = [change.name for change in changes if change.action == action]
        if len(names) > 3:
            names = [*names[:2], f"{len(names) - 2} others"]
        if names:
            parts.append(
                form.format(" and ".join(filter(None, [", ".join(names[:-1]), names[-1]])))
            )
    title = "; ".join(parts) or "it needs no change"
    return (
        f"{title[0].upper()}{title[1:]}."
        if not title.endswith("added") or len(parts) > 1
        else f"{title}."
    )
