"""A formula made up as a product: what to weigh, the verdict, the label and the cost."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from attar.domain.product import Product
from attar.domain.recipe import Recipe
from attar.domain.remark import Remark, info, warning
from attar.finishing.batch import BatchLine, Size, aromatic_fraction, batch_lines
from attar.finishing.label import THRESHOLD_PERCENT, Allergen, allergens_of
from attar.finishing.remedy import Remedy, remedy_for
from attar.formula.use import screening, use_limits
from attar.limits import Standards
from attar.limits.verdict import Ruling, Screening, Verdict
from attar.support.errors import AttarError
from attar.support.files import atomic_write
from attar.support.schema import Key, Serializable

DISCLAIMER = (
    "This is a screening aid, never a certificate or a safety assessment. Naturals are counted by "
    "typical values; for a product that you sell, use your suppliers' documents."
)
_LEAST_GRAMS = 0.01  # ten steps of a milligram scale
_MOSTLY = 0.9  # of a formula is aromatic, or its strength misleads


def at_aromatic_strength(recipe: Recipe, product: Product, is_usual: bool) -> Product:
    """The product whose aromatic material, not its whole formula, has this product's strength.

    A recipe too weak for that is an error, unless the strength `is_usual` and was not asked for.
    """
    most = 100 * aromatic_fraction(recipe)
    if product.strength_percent > most * (1 + 1e-9) and not is_usual:
        raise AttarError(
            f"The formula is only {most:.4g}% aromatic material, so no product of it can hold "
            f"{product.strength_percent:g}%. Use stronger bottles, or ask for less."
        )
    share = round(100 * product.strength_percent / most, 10)
    return replace(product, strength_percent=min(share, 100.0))


@dataclass(frozen=True, eq=False, repr=False)
class FinishedProduct(Serializable):
    """A batch of a `product` made from a `recipe`. `carrier_price` is per gram."""

    recipe: Recipe
    product: Product
    size: Size
    standards: Standards
    carrier_price: float | None = None
    input_remarks: tuple[Remark, ...] = ()

    json_keys = (
        Key("formula", "recipe.name"),
        Key("product", "product.name", "Null if only a category was given."),
        Key("category", "product.category"),
        Key("contact", "product.kind.contact"),
        Key("strength_percent", "product.strength_percent", "The formula's share.", decimals=6),
        Key("aromatics_percent", about="Of the product, without any solvent.", decimals=6),
        Key("verdict", about="The graver of IFRA's and the EU's."),
        "ifra",
        "eu",
        Key("unknown_percent", about="Of the formula: its composition is unknown.", figures=4),
        Key("remedy", about="The smallest change that would pass; null if none is needed."),
        "allergens",
        Key("label", about="The fragrance's part of the list of ingredients."),
        Key("grams", "size.grams", decimals=6),
        Key("ml", "size.ml", "An estimate.", figures=4),
        Key("concentrate_grams", decimals=6),
        Key("carrier_grams", decimals=6),
        Key("lines", about="The formula's bottles, then the carrier.", decimals=6),
        Key("cost", about="Null unless every bottle has a price.", decimals=4),
        "remarks",
        "disclaimer",
    )

    def __repr__(self) -> str:
        return f"FinishedProduct({self.size.grams:.4g} g of {self.product}, {self.verdict})"

    @cached_property
    def screening(self) -> Screening:
        """Both rulings."""
        return screening(self.recipe, self.product, self.standards)

    @property
    def verdict(self) -> Verdict:
        """`within`, `over`, `prohibited` or `unknown`."""
        return self.screening.verdict

    @property
    def ifra(self) -> Ruling:
        """The verdict under IFRA's standards, with the limits that the product touches."""
        return self.screening.ifra

    @property
    def eu(self) -> Ruling:
        """The verdict under the EU's annexes, which apply to cosmetics alone."""
        return self.screening.eu

    @property
    def unknown_percent(self) -> float:
        """The percent of the formula that could not be checked."""
        return max(self.ifra.unknown_percent, self.eu.unknown_percent)

    @cached_property
    def remedy(self) -> Remedy | None:
        """The smallest change that would pass, if the verdict is `over` or `prohibited`."""
        return remedy_for(self.recipe, self.screening, self.standards)

    @cached_property
    def allergens(self) -> tuple[Allergen, ...]:
        """What the label must name, the largest first."""
        return allergens_of(self.recipe, self.product, self.standards)

    @property
    def threshold_percent(self) -> float | None:
        """The percent over which an allergen is named; None if the product is no cosmetic."""
        return THRESHOLD_PERCENT.get(self.product.kind.contact)

    @property
    def label(self) -> str | None:
        """The fragrance's part of a cosmetic's list of ingredients."""
        first = "Aroma" if self.product.category in ("1", "6") else "Parfum"
        names = (first, *(allergen.inci for allergen in self.allergens))
        return None if self.threshold_percent is None else ", ".join(names)

    @property
    def aromatics_percent(self) -> float:
        """The true strength: the percent of the product that is aromatic material."""
        return self.product.strength_percent * aromatic_fraction(self.recipe)

    @cached_property
    def lines(self) -> tuple[BatchLine, ...]:
        """What to weigh: each of the formula's bottles, then the carrier."""
        return batch_lines(self.recipe, self.product, self.size.grams, self.carrier_price)

    @property
    def concentrate_grams(self) -> float:
        """The grams of the formula."""
        return self.size.grams * self.product.strength_percent / 100

    @property
    def carrier_grams(self) -> float:
        """The grams of alcohol, oil, wax or base."""
        return self.size.grams - self.concentrate_grams

    @property
    def cost(self) -> float | None:
        """The batch's cost, if every bottle has a price. An unpriced carrier counts as free."""
        if any(line.cost is None and not line.is_carrier for line in self.lines):
            return None
        return sum(line.cost or 0 for line in self.lines)

    @property
    def disclaimer(self) -> str:
        """What the result is not."""
        return DISCLAIMER

    @cached_property
    def remarks(self) -> tuple[Remark, ...]:
        """Every warning, the gravest first, and the guesses made in reading the formula."""
        remarks = (
            *self.screening.remarks,
            *use_limits(self.recipe, self.standards).remarks,
            *self._label_remarks(),
            *self._batch_remarks(),
            *self.input_remarks,
        )
        order = ("danger", "warning", "info")
        return tuple(sorted(dict.fromkeys(remarks), key=lambda each: order.index(each.severity)))

    def _label_remarks(self) -> Iterator[Remark]:
        if self.threshold_percent is None:
            message = (
                "It is no cosmetic, so the EU's annexes and their allergen label do not apply. "
                "Hazard labelling (CLP) does, and attar does not work that out."
            )
            yield info("not_a_cosmetic", message)
        elif names := ", ".join(self.eu.not_checked):
            message = f"The label is incomplete: ask the supplier for the allergens in {names}."
            yield warning("label_incomplete", message)

    def _batch_remarks(self) -> Iterator[Remark]:
        strength, aromatics = self.product.strength_percent, self.aromatics_percent
        if aromatics < _MOSTLY * strength:
            message = (
                f"With the solvent in its bottles, {strength:.4g}% of this formula is "
                f"{aromatics:.3g}% aromatic material."
            )
            yield warning("weak_concentrate", message, percent=aromatics)
        least = min(self.lines, key=lambda line: line.grams)
        if least.grams < _LEAST_GRAMS and not least.is_carrier:
            message = (
                f"{least.name} is too little to weigh ({1000 * least.grams:.2g} mg). Make the "
                "concentrate first, from the sheet of `attar blend --batch`, and take "
                f"{self.concentrate_grams:.3f} g of it."
            )
            yield warning("too_little_to_weigh", message, name=least.name)
        if self.cost is not None and self.carrier_grams and self.carrier_price is None:
            yield info("carrier_unpriced", "The cost leaves out the carrier, which has no price.")
        bottles = [line for line in self.lines if not line.is_carrier]
        unpriced = [line.name for line in bottles if line.cost is None]
        if 0 < len(unpriced) < len(bottles):
            message = f"The batch's cost is unknown. No price for: {', '.join(unpriced)}."
            yield info("bottles_unpriced", message, count=len(unpriced))

    def as_bytes(self, file_name: str) -> bytes:
        """The report as a page to print (HTML), or as CSV, TSV, XLSX or JSON, by suffix."""
        from attar.finishing.report import report_bytes

        return report_bytes(self, file_name)

    def save(self, path: Path | str) -> None:
        """Write `as_bytes` to a file."""
        content = self.as_bytes(Path(path).name)
        with atomic_write(Path(path)) as scratch:
            scratch.write_bytes(content)
