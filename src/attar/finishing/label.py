"""The allergens that an EU cosmetic's label must name."""

from collections import defaultdict
from dataclasses import dataclass

from attar.domain.product import Product
from attar.domain.recipe import Recipe
from attar.formula.use import parts_of
from attar.limits import Standards
from attar.support.schema import Key, Serializable

THRESHOLD_PERCENT = {"leave-on": 0.001, "rinse-off": 0.01}


@dataclass(frozen=True)
class Allergen(Serializable):
    """An Annex III allergen in a product, and the `lines` that bring it, the largest first."""

    inci: str
    percent: float
    is_typical: bool
    lines: tuple[str, ...]

    json_keys = (
        "inci",
        Key("percent", about="Of the product.", figures=6),
        Key("typical", "is_typical", "Whether it rests on a natural's typical composition."),
        "lines",
    )


def allergens_of(recipe: Recipe, product: Product, standards: Standards) -> tuple[Allergen, ...]:
    """Those over the product's threshold, the largest first. What is no cosmetic has none."""
    if (threshold := THRESHOLD_PERCENT.get(product.kind.contact)) is None:
        return ()
    percents: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    typical = set()
    for material, fraction, line in parts_of(recipe):
        for rule, share in standards.coverage.shares(material).items() if fraction else ():
            if rule.kind == "allergen":
                percents[rule.name][line] += share * fraction * product.strength_percent
                if share < 1 and material.kind == "natural":
                    typical.add(rule.name)
    allergens = (
        Allergen(
            name,
            sum(lines.values()),
            name in typical,
            tuple(sorted(lines, key=lines.__getitem__, reverse=True)),
        )
        for name, lines in percents.items()
    )
    over = (each for each in allergens if each.percent > threshold * (1 + 1e-9))
    return tuple(sorted(over, key=lambda each: (-round(each.percent, 12), each.inci)))
