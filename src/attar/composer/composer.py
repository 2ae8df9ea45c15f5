"""From a brief and a prepared shelf to composed formulas."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from attar.accords.library import Library, load_library
from attar.composer.advice import Coverage, coverage
from attar.composer.bottling import bottled
from attar.composer.exclusions import exclusions
from attar.composer.habits import firm_habits, with_habits
from attar.composer.ideas import ideas
from attar.composer.like import rebuilt
from attar.composer.needs import needs_of
from attar.composer.options import MAX_LINES, WEARABLE, ComposeOptions
from attar.composer.prior import Prior, load_prior
from attar.composer.remarks import result_remarks, shelf_remarks, too_few_mild_materials
from attar.composer.results import Composition, Compositions
from attar.composer.rules import organ_for, rules_for
from attar.composer.scoring import terms_of
from attar.composer.sizing import implied_size
from attar.composer.trial import Trial, make_trial
from attar.composer.workbench import Workbench
from attar.domain.brief import Brief
from attar.domain.material import Bottle, Material
from attar.domain.product import Product
from attar.domain.target import Target
from attar.formula.formula import Formula
from attar.formula.weighing import for_batch, scale_for
from attar.nose.habits import Habit
from attar.search.eligibility import refusal
from attar.search.exclusions import ruled_out
from attar.search.palette import Palette
from attar.search.space import Demands, demands_of, eligible_materials
from attar.support.errors import AttarError

_IDEAS_WEIGHED = 3  # however few are asked for, so that the first is always the same
_SPARE_IDEAS = 4
_TOO_ALIKE = 0.88  # the share of their smell that two results may have in common
_CRAMPED = 0.7  # of its dose: where skin's limits hold a named note under this, they are dropped

Attempt = tuple[Trial, Workbench, Coverage]


def _workbench(
    target: Target, palette: Palette, demands: Demands, options: ComposeOptions, library: Library
) -> tuple[Workbench, Product | None]:
    """The workbench, and the product that its formulas are for."""
    organ, chosen = organ_for(palette, demands, options.where)
    shunned = exclusions(target, organ, library)

    def can_be_bought(material: Material) -> bool:
        bottle = Bottle(material.name)
        return not refusal(replace(material, bottles=(bottle,)), palette.standards, None)

    def within(*products: Product) -> Workbench:
        rules = rules_for(palette, organ, chosen, target, demands, products, options)
        return Workbench(target, organ, rules, shunned, can_be_bought)

    if options.use is not None:
        return within(*filter(None, [options.product])), options.product
    product = target.product or WEARABLE
    if options.strength or product.category == WEARABLE.category:
        strength = options.strength or max(product.strength_percent, WEARABLE.strength_percent)
        product = replace(product, strength_percent=strength)
    own = within(product)
    if product.category == WEARABLE.category:
        return own, product
    # A candle's fragrance may as well be wearable, unless that costs it a note of the brief.
    both = within(product, WEARABLE)
    idea = next(ideas(target, options.size or implied_size(target, library), library))
    for need in needs_of(idea, target, library):
        name, percent = need.choices[0]
        row = organ.rows.get(name)
        is_named = need.component is not None and idea.components[need.component].is_named_note
        if not (is_named and need.essential) or row is None:
            continue
        if both.rules.caps[row] < _CRAMPED * min(percent / 100, own.rules.caps[row]):
            return own, product
    return both, product


def _attempts(
    bench: Workbench, options: ComposeOptions, prior: Prior | None, habits: Sequence[Habit]
) -> Iterator[Attempt]:
    target, library = bench.target, load_library()
    for idea in ideas(target, options.size or implied_size(target, library), library):
        needs = needs_of(idea, target, library)
        revised = prior.revise(idea, needs) if prior else needs
        trial = make_trial(idea, with_habits(idea, revised, habits), bench)
        yield trial, bench, coverage(idea, needs, bench)


def _composition(
    attempt: Attempt, turn: int, palette: Palette, product: Product | None, options: ComposeOptions
) -> Composition:
    """A trial as it would be weighed, which is also what is checked."""
    trial, bench, covered = attempt
    scale = None if options.batch is None else scale_for(options.batch, options.resolution)
    for room in (1.0, 1.06, 1.2):  # a scale's steps can round a dose over its limit
        if room > 1:
            bench = replace(bench, rules=bench.rules.tightened(room))
            trial = replace(trial, fractions=bench.dosed(trial.lines, trial.fractions))
        planned = bottled(trial, bench, palette.shelf.materials, load_library())
        recipe = for_batch(planned, scale) if scale else planned
        composition = Composition(
            palette.predict(recipe),
            palette.standards,
            terms_of(trial, bench, covered.quality, turn),
            scale,
            tuple(result_remarks(recipe, trial, product, palette.shelf, options)),
            product=product and _as_weighed(product, recipe.aromatics_percent / 100),
            planned=planned if scale else None,
            idea=trial.idea.title,
        )
        if composition.verdict != "over" or bench.rules.pins:
            return composition
        if product and (filled := float(trial.fractions.sum())) < 0.99:
            # No mild material was left to meet the limits with, so solvent has had to.
            weaker = _as_weighed(product, recipe.aromatics_percent / 100 / filled)
            remarks = (*composition.input_remarks, too_few_mild_materials(product, filled))
            composition = replace(composition, product=weaker, input_remarks=remarks)
            if composition.verdict != "over":
                return composition
    return composition


def _as_weighed(product: Product, aromatic_fraction: float) -> Product:
    """Limits are on the aromatic material, so a formula with solvent is used more strongly."""
    return replace(product, strength_percent=min(product.strength_percent / aromatic_fraction, 100))


def _is_new(composition: Composition, earlier: Sequence[Composition]) -> bool:
    shares = {line.material.key: line.share for line in composition.lines}
    return all(
        sum(min(line.share, shares.get(line.material.key, 0)) for line in other.lines) < _TOO_ALIKE
        for other in earlier
    )


def _refuse_the_impossible(
    target: Target, palette: Palette, demands: Demands, options: ComposeOptions
) -> None:
    if demands.pins or demands.included or not palette.materials:
        reasons = ruled_out(replace(target, kinds=()), palette.materials)
        refused = [material for material in palette.materials if material.key in reasons]
        eligible_materials(palette, replace(demands, excluded=(*demands.excluded, *refused)))
    if options.max_cost and all(m.bottles[0].price is None for m in palette.materials):
        raise AttarError("A cost ceiling needs prices, and this shelf has no price per gram.")


def compose_formulas(
    wanted: Brief | Formula, palette: Palette, options: ComposeOptions, prior: Prior | None = None
) -> Compositions:
    """Compose for a brief, or rebuild a formula. `prior` takes the place of the shipped one."""
    library = load_library()
    demands = demands_of(options, palette.shelf)
    demands = replace(demands, max_materials=options.max_materials or MAX_LINES)
    target = wanted.target if isinstance(wanted, Brief) else Target()
    _refuse_the_impossible(target, palette, demands, options)
    target = replace(target, kinds=options.only or target.kinds)  # type: ignore[arg-type]
    bench, product = _workbench(target, palette, demands, options, library)
    if isinstance(wanted, Brief):
        brief = wanted
        prior = None if options.raw else prior or load_prior()
        attempts = _attempts(bench, options, prior, firm_habits(palette.habits))
    else:
        notes = wanted.profile.leading(6)
        brief, attempts = Brief(notes[:3], notes[3:]), rebuilt(wanted, bench, library)
    count = max(options.top, _IDEAS_WEIGHED)
    made: list[Composition] = []
    first = trial, _, covered = next(attempts)
    for turn, attempt in enumerate(islice(chain([first], attempts), count + _SPARE_IDEAS)):
        if attempt[0].lines:
            composition = _composition(attempt, turn, palette, product, options)
            if not isinstance(wanted, Brief) or _is_new(composition, made):
                made.append(composition)
        if len(made) == count:
            break
    results = sorted(made, key=lambda composition: -(composition.score or 0))[: options.top]
    if options.product and results and results[0].verdict == "over":
        raise AttarError(f"The pinned doses are over the limits of {options.product}. Lower them.")
    lacking = [*covered.lacking, *(name.partition(" (")[0] for name in trial.unmade)]
    if not (results or lacking):
        lacking = [note.name for note in target.notes] or ["this formula"]
    covered = covered._replace(lacking=tuple(dict.fromkeys(lacking)))
    named = {material.key for material in (*demands.pins, *demands.included)}
    left_out = palette.reported(palette.left_out(options.product, options.allow_unfamiliar, named))
    remarks = (
        *palette.remarks(left_out, brief.lead),
        *brief.remarks,
        *shelf_remarks(target, palette, demands, covered, options),
    )
    return Compositions(
        brief,
        tuple(results),
        left_out,
        covered.lacking,
        palette.unused_rows,
        tuple(dict.fromkeys(remarks)),
        product,
        size=trial.idea.size if isinstance(wanted, Brief) else None,
        to_buy=covered.to_buy,
    )
