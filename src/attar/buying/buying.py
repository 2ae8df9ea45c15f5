"""From briefs, a shelf and a supplier's list to a shopping list."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from attar.accords.library import load_library
from attar.buying.cover import best_bottles, worths
from attar.buying.goals import Goal, Job, brief_goal, range_goals
from attar.buying.options import BuyOptions
from attar.buying.packs import Pack, best_pack, pack_sizes
from attar.buying.results import Buy, Covered, ShoppingList
from attar.composer.options import ComposeOptions
from attar.domain.material import Bottle, Material, Shelf
from attar.domain.remark import Remark, info, warning
from attar.domain.target import Target
from attar.formula.weighing import MAX_BATCH_GRAMS, read_grams
from attar.materials.table import entry, material_of
from attar.search.palette import Palette, palette_of
from attar.support.errors import AttarError
from attar.support.numeric import Floats

_FEW, _WITHIN_A_BUDGET = 5, 30
_WORTH_BUYING = 0.015  # of one goal: a bottle that adds less than this is not listed
_NOTES_NAMED, _GOALS_SHOWN = 4, 8
_CHOICES = 3  # of each job's alternatives, where the table stands in for a supplier


def _table_shelf(goals: Sequence[Goal]) -> Shelf:
    """The table's materials that the goals call for, one neat bottle of each."""
    names = {c.name for goal in goals for job in goal.jobs for c in job.need.choices[:_CHOICES]}
    materials = (replace(material_of(entry(x)), bottles=(Bottle(x),)) for x in sorted(names))
    by_key = {material.key: material for material in materials}
    return Shelf(tuple(by_key[key] for key in sorted(by_key)))


def _is_owned(material: Material, keys: set[str], entries: set[str | None]) -> bool:
    return material.key in keys or (not material.is_own and material.entry in entries)


def _reason(
    jobs: Sequence[Job], added: Floats, had: Floats, group: str
) -> tuple[str, tuple[str, ...]]:
    """What a bottle adds, in words, and the notes that it helps most."""
    by_note = Counter[str]()
    for at in np.flatnonzero(added).tolist():
        by_note[jobs[at].note] += added[at]
    by_note.pop("", None)
    notes = tuple(name for name, _ in by_note.most_common(_NOTES_NAMED))
    main = int(added.argmax())
    reason = jobs[main].need.reason.partition(" (")[0]
    reason = group if group and len(by_note) > len(notes) else reason
    reason += ", better than your stand-in" if had[main] else ", which your shelf lacks"
    more = f" and {len(by_note) - len(notes)} more" * (len(by_note) > len(notes))
    return (f"{reason}; for {', '.join(notes)}{more}" if notes else reason), notes


def _remarks(
    bottles: Sequence[Buy], supplier: Palette, options: BuyOptions, is_priced_out: bool
) -> Iterator[Remark]:
    yield from supplier.shelf.remarks
    if count := supplier.unused_rows:
        message = f"{count:,} of the supplier's rows could not be used; `attar inventory` says why."
        yield info("supplier_rows_unused", message, count=count)
    unpriced = sum(all(b.price is None for b in m.bottles) for m in supplier.materials)
    if options.budget and unpriced:
        message = f"Materials without a price are left out, {unpriced:,} in all."
        yield info("unpriced", message, count=unpriced)
    if not bottles:
        why = "fits the budget" if is_priced_out else "is on offer"
        yield warning("nothing_to_buy", f"Nothing that would add much to your shelf {why}.")
    elif any(x.price is not None for x in bottles) and not pack_sizes(supplier.shelf):
        message = "The list gives no pack sizes, so prices are for the weights shown."
        yield info("no_pack_sizes", message)


def shopping_list(
    briefs: Mapping[str, Target], owned: Palette, supplier: Shelf | None, options: BuyOptions
) -> ShoppingList:
    """The bottles that add most for some briefs, by name, or without any for the shelf's range."""
    if options.budget and not any(
        b.price is not None for m in getattr(supplier, "materials", ()) for b in m.bottles
    ):
        raise AttarError("A budget needs a supplier's list with prices, as in --supplier FILE.")
    if not 0 < (trial_grams := read_grams(options.enough_for)) <= MAX_BATCH_GRAMS:
        raise AttarError("The weight of trials to buy for is above 0 and at most 1,000 kg.")
    library = load_library()
    goals = [brief_goal(name, x, library) for name, x in briefs.items()] or range_goals(library)
    jobs = [job for goal in goals for job in goal.jobs]
    goal_of = np.repeat(np.arange(len(goals)), [len(goal.jobs) for goal in goals])
    own_weights = np.array([job.weight for job in jobs])
    goal_weights = np.array([goal.weight for goal in goals]) / sum(goal.weight for goal in goals)
    weights = own_weights * goal_weights[goal_of]

    had = np.zeros(len(jobs))
    if owned.materials:
        limits = ComposeOptions(use=options.use, strength=options.strength)
        had = worths(owned, goals, limits)[0].max(axis=1, initial=0).astype(float)
    offer = palette_of(supplier or _table_shelf(goals), owned.standards, owned.model, owned.nose)
    if not offer.materials:
        raise AttarError("The supplier's list has no smelling material that attar can use.")
    table, organ = worths(offer, goals, options.composing)
    keys = {material.key for material in owned.shelf.materials}
    entries = {m.entry for m in owned.shelf.materials if not m.is_own} - {None}
    table[:, [_is_owned(material, keys, entries) for material in organ.materials]] = 0
    gains = (table - had[:, None]).clip(0) * weights[:, None]
    least_gain = _WORTH_BUYING * float(goal_weights.max())
    useful = np.flatnonzero(gains.sum(axis=0) >= least_gain).tolist()

    sizes, usual = pack_sizes(offer.shelf), organ.doses.usual.tolist()
    packs: dict[int, Pack] = {
        row: pack
        for row in useful
        if (pack := best_pack(organ.materials[row], sizes, usual[row], trial_grams, options.budget))
    }
    rows, prices = list(packs), np.array([pack.price or 0.0 for pack in packs.values()])
    most = options.top or (_WITHIN_A_BUDGET if options.budget else _FEW)
    bottles, done = [], had
    for row in (
        rows[at] for at in best_bottles(gains[:, rows], prices, options.budget, most, least_gain)
    ):
        added, (bottle, grams, price) = (table[:, row] - done).clip(0) * weights, packs[row]
        identity = bottle.name, organ.materials[row].entry, bottle.dilution, grams, price
        reason, notes = _reason(jobs, added, done, organ.facts[row].group)
        bottles.append(Buy(*identity, float(added.sum()), reason, notes, dict(bottle.extra)))
        done = np.maximum(done, table[:, row])

    before, after = (np.bincount(goal_of, own_weights * x, len(goals)) for x in (had, done))
    gained = np.argsort((before - after) * goal_weights**0.5, kind="stable")[:_GOALS_SHOWN]
    shown = range(len(goals)) if briefs else [at for at in gained if after[at] > before[at]]
    return ShoppingList(
        tuple(bottles),
        float(had @ weights),
        float(done @ weights),
        tuple(Covered(goals[at].name, float(before[at]), float(after[at])) for at in shown),
        (*owned.remarks(()), *_remarks(bottles, offer, options, bool(useful))),
    )
