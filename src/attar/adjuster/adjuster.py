"""From a recipe, some wishes and a prepared shelf to the next trials."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from attar.adjuster.aim import Aim
from attar.adjuster.choosing import Chooser, Plan
from attar.adjuster.desk import Desk, with_materials
from attar.adjuster.keeping import Keeper, Use
from attar.adjuster.musts import must_edits
from attar.adjuster.notes import names_a_bottle
from attar.adjuster.options import AdjustOptions
from attar.adjuster.own_names import Wording
from attar.adjuster.remarks import wish_remarks
from attar.adjuster.request import Request, request_of
from attar.adjuster.results import Adjustment, Adjustments, Outcome
from attar.adjuster.writing import changes_of, recipe_after, title_of, with_marks
from attar.composer.options import WEARABLE
from attar.composer.rules import organ_for, rules_for
from attar.domain.material import Bottle, Kind
from attar.domain.product import Product
from attar.domain.recipe import Recipe
from attar.domain.remark import warning
from attar.domain.target import Target
from attar.formula.use import screening
from attar.formula.weighing import for_batch, scale_for
from attar.materials.table import entry, material_of
from attar.search.palette import Palette
from attar.search.space import Demands, demands_of, eligible_materials
from attar.support.errors import AttarError

_STRONG_PERFUME = Product("4", 20)
_WAYS_WEIGHED, _SPARE_TURNS = 3, 1
_MUCH_WORSE = 0.6  # of a score: a further way that loses this much to the first is no way


def _uses(recipe: Recipe, target: Target, palette: Palette, options: AdjustOptions) -> list[Use]:
    """The product that is asked for, and the perfumes whose limits the formula is to keep."""
    if options.use is not None:
        return [Use(options.product, is_asked=True)] if options.product else []
    product = target.product or (WEARABLE if options.strength else None)
    if product and options.strength:
        product = replace(product, strength_percent=options.strength)
    uses = [Use(product, is_asked=True)] if product else []
    if product and product.category == WEARABLE.category:
        return uses
    strong = screening(recipe, _STRONG_PERFUME, palette.standards)
    fits = strong.max_percent >= _STRONG_PERFUME.strength_percent
    return [*uses, Use(WEARABLE, of_aromatics=True), *[Use(_STRONG_PERFUME)] * fits]


def _desk(
    recipe: Recipe, target: Target, shelf: Palette, options: AdjustOptions
) -> tuple[Keeper, Demands]:
    """The formula beside the shelf. On the starter shelf, any material that is named is at hand."""
    own = [
        replace(x.material, bottles=x.material.bottles or (x.bottle,)) for x in recipe.portions()
    ]
    named = [
        w.note.material
        for w in target.wishes
        if names_a_bottle(w.note) and w.action in ("add", "more")
    ]
    extra = [
        replace(material_of(entry(x)), bottles=(Bottle(x),))
        for x in named
        if x and not shelf.shelf.rows
    ]
    palette = with_materials(shelf, [*extra, *own])
    demands = demands_of(options, palette.shelf)
    if demands.pins or demands.included:
        eligible_materials(palette, replace(demands, max_materials=len(palette.materials) + 1))
    uses = _uses(recipe, target, palette, options)
    organ, chosen = organ_for(palette, demands, options.where)
    asked = replace(demands, product=next((use.product for use in uses if use.is_asked), None))
    kinds = cast(tuple[Kind, ...], options.only) or target.kinds
    allowing = replace(target, notes=(), refused_materials=(), refused_accords=())
    allowing = replace(allowing, wanted_materials=tuple(filter(None, named)), kinds=kinds)
    products = [use.product for use in uses if use.product != _STRONG_PERFUME or use.is_asked]
    rules = rules_for(palette, organ, chosen, allowing, asked, products, options)
    usable = rules.usable & [material.has_known_smell for material in palette.materials]
    if options.raw:
        keys = {material.key for material in (*own, *demands.included)}
        usable &= [m.key in keys or m.entry in named for m in palette.materials]
    return Keeper(Desk(recipe, palette, organ, usable, rules.caps), uses), demands


def _outcomes(desk: Desk, plan: Plan, aims: Sequence[Aim]) -> Iterator[Outcome]:
    trials = desk.smell([{}, plan.edits])
    for aim in aims:
        before, after = aim.read(trials).tolist()
        is_met = bool(aim.is_met(before, np.array(after)))
        yield Outcome(aim.wish, is_met, aim.measure, before, after, aim.effect(before, after))


def _adjustment(
    desk: Desk, plan: Plan, request: Request, product: Product | None, options: AdjustOptions
) -> Adjustment:
    scale = None if options.batch is None else scale_for(options.batch, options.resolution)
    planned = recipe_after(desk, plan.edits)
    changes = changes_of(desk, plan.edits, request.aims)
    passed = f"Too few lines are left to keep to {plan.passes}; it needs more mild materials."
    wished = {desk.slots[at].name for at, edit in plan.edits.items() if edit.wish}
    return Adjustment(
        with_marks(
            desk.palette.predict(for_batch(planned, scale) if scale else planned), desk, plan.edits
        ),
        desk.palette.standards,
        plan.terms,
        scale,
        (warning("bound_passed", passed, bound=plan.passes),) if plan.passes else (),
        product=product,
        planned=planned if scale else None,
        idea=title_of([change for change in changes if change.name in wished] or changes),
        changes=changes,
        wishes=tuple(_outcomes(desk, plan, request.aims)),
        kept_percent=float(100 * desk.kept(desk.amounts(plan.edits))),
    )


def _plans(keeper: Keeper, request: Request, chooser: Chooser, count: int) -> list[Plan]:
    """Different ways that meet as many wishes as any does, the plainest first."""
    desk, used, most_met = keeper.desk, set[str](), 0
    plans: list[Plan] = []
    for turn in range(max(count, _WAYS_WEIGHED) + _SPARE_TURNS):
        musts = must_edits(keeper, request.musts, turn)
        left = zip(desk.amounts(musts), desk.slots, strict=True)
        if not any(amount and slot.material.has_known_smell for amount, slot in left):
            raise AttarError("That would leave nothing to smell, and the shelf has no stand-in.")
        plan = chooser.plan(musts, used)
        used |= {move.way for move in plan.moves}
        met = sum(outcome.met for outcome in _outcomes(desk, plan, request.aims))
        if met > most_met or not plans:
            plans, most_met = [plan], met
        elif met == most_met and not any(_same(plan, earlier) for earlier in plans):
            loss = sum(plans[0].terms.values()) - sum(plan.terms.values())
            plans += [plan] if not plan.moves or loss <= _MUCH_WORSE * len(chooser.aims) else []
        if len(plans) >= count and most_met == len(request.aims):
            break
    return plans[:count]


def _same(first: Plan, second: Plan) -> bool:
    amounts = [{at: e.amount for at, e in plan.edits.items() if e.wish} for plan in (first, second)]
    return amounts[0] == amounts[1]


def adjust_formula(
    recipe: Recipe, wording: Wording, shelf: Palette, options: AdjustOptions
) -> Adjustments:
    """The next trials of a recipe, from its own bottles and those of a prepared shelf."""
    target = wording.brief.target
    shelf.predict(recipe)  # refuses a formula with nothing to smell
    keeper, demands = _desk(recipe, target, shelf, options)
    desk = keeper.desk
    own_lines = {
        wish: [
            slot
            for slot, owner in enumerate(desk.owners)
            if owner in positions and desk.slots[slot].amount
        ]
        for wish, positions in wording.lines.items()
    }
    request = request_of(keeper, target, own_lines, demands, options)
    chooser = Chooser(keeper, request.aims, options.max_materials)
    product = next((use.product for use in keeper.uses if use.is_asked), None)
    plans = _plans(keeper, request, chooser, options.top)
    results = [_adjustment(desk, plan, request, product, options) for plan in plans]
    unmet = tuple(outcome.wish for outcome in results[0].wishes if not outcome.met)
    left_out = shelf.reported(shelf.left_out(product, options.allow_unfamiliar))
    remarks = (
        *shelf.remarks(()),
        *wording.brief.remarks,
        *demands.remarks,
        *wish_remarks(wording.brief, request, chooser, results[0]),
    )
    is_hopeless = bool(unmet) and len(unmet) == len(request.aims) and not request.musts.given
    return Adjustments(
        wording.brief,
        () if is_hopeless else tuple(results),
        left_out,
        unused_rows=shelf.unused_rows,
        remarks=tuple(dict.fromkeys(remarks)),
        product=product,
        unmet=unmet,
    )
