"""What the composer has to say beside its formulas."""

from collections.abc import Iterator

from attar.composer.advice import Coverage
from attar.composer.habits import firm_habits
from attar.composer.ideas import in_words
from attar.composer.options import ComposeOptions
from attar.composer.trial import Trial
from attar.domain.material import Shelf
from attar.domain.product import Product
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark, info, warning
from attar.domain.target import Target
from attar.search.exclusions import exclusion_remarks, ruled_out
from attar.search.palette import Palette
from attar.search.space import Demands


def shelf_remarks(
    target: Target, palette: Palette, demands: Demands, covered: Coverage, options: ComposeOptions
) -> Iterator[Remark]:
    """What was left out at the user's wish, what the shelf cannot make, and what would help."""
    for material in (*demands.pins, *demands.included):
        yield from material.remarks
    yield from demands.remarks
    yield from exclusion_remarks(target, ruled_out(target, palette.materials), palette.materials)
    if target.notes and (habits := firm_habits(palette.habits)):
        names = in_words([habit.name for habit in habits[:4]], "and")
        message = f"These lean on what your own formulas use, such as {names}."
        yield info("habits", message, materials=names)
    unpriced = sum(material.bottles[0].price is None for material in palette.materials)
    if options.max_cost and unpriced:
        message = f"Materials without a price are left out, {unpriced:,} in all."
        yield info("unpriced", message, count=unpriced)
    if covered.lacking:
        notes = in_words(covered.lacking, "or")
        message = f"This shelf cannot really make {notes}: the nearest smells stand in, if any."
        yield warning("lacking", message, notes=notes)
    if covered.to_buy:
        bottles = "; ".join(f"{name}, for {reason}" for name, reason in covered.to_buy)
        names = ", ".join(name for name, _ in covered.to_buy)
        yield info("to_buy", f"Would help most: {bottles}.", materials=names)


def result_remarks(
    recipe: Recipe, trial: Trial, product: Product | None, shelf: Shelf, options: ComposeOptions
) -> Iterator[Remark]:
    """Notes without room, a cost that could not be met, a carrier to get, and a weak formula."""
    if trial.crowded_out:
        notes = in_words(trial.crowded_out, "or")
        message = f"There is no room for {notes} in {len(trial.lines)} materials."
        yield warning("no_room", message, notes=notes)
    cost = sum((line.bottle.price or 0) * line.amount for line in recipe.portions()) / recipe.total
    if options.max_cost and cost > options.max_cost:
        message = f"At {cost:.3g} a gram, this is over the ceiling of {options.max_cost:g}."
        yield warning("over_cost", message, cost_per_gram=cost)
    owned = {material.key for material in shelf.materials}
    for line in recipe.portions():
        if line.material.key not in owned:
            message = (
                f"{line.name} is not on your shelf, and is there as a solvent; another may do."
            )
            yield info("carrier_not_owned", message, name=line.name)
    is_thinned = any(line.role == "carrier" for line in recipe.portions())
    if (
        product
        and not is_thinned
        and (aromatics := recipe.aromatics_percent) < product.strength_percent
    ):
        message = (
            f"Your dilutions leave this {aromatics:.2g}% aromatic material, so use it as it is: "
            f"it cannot reach {product.strength_percent:g}%."
        )
        yield warning("already_dilute", message, percent=aromatics)


def too_few_mild_materials(product: Product, filled_fraction: float) -> Remark:
    """That a formula keeps its limits only at less aromatic material than was asked for."""
    percent = product.strength_percent * filled_fraction
    message = (
        f"With so few mild materials to carry it, this keeps the limits at {percent:.2g}% of "
        f"aromatic material, not at {product.strength_percent:g}%."
    )
    return warning("weaker_than_asked", message, percent=percent)
