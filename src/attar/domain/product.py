"""The finished product that a formula is meant for, and the kinds of product known by name."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from attar.support.errors import AttarError

CATEGORIES: tuple[str, ...] = (
    "1", "2", "3", "4", "5A", "5B", "5C", "5D", "6", "7A", "7B", "8", "9", "10A", "10B", "11A",
    "11B", "12",
)  # fmt: skip

Contact = Literal["leave-on", "rinse-off", "not a cosmetic"]


class Carrier(NamedTuple):
    """What a concentrate is mixed into."""

    name: str
    grams_per_ml: float


class ProductKind(NamedTuple):
    """A kind of product. `eu_classes` are the EU's narrower classes for it, narrowest first."""

    name: str
    category: str
    usual_percent: float
    contact: Contact
    carrier: Carrier
    synonyms: tuple[str, ...] = ()
    eu_classes: tuple[str, ...] = ()


_ALCOHOL = Carrier("Perfumer's alcohol", 0.81)
_SPRAY = Carrier("Alcohol and water", 0.89)
_OIL = Carrier("Carrier oil", 0.92)
_BALM = Carrier("Wax and oil base", 0.92)
_CREAM = Carrier("Cream base", 0.98)
_WASH = Carrier("Wash base", 1.03)
_WAX = Carrier("Wax", 0.90)
_BASE = Carrier("Unscented base", 1.0)
_ON: Contact = "leave-on"
_OFF: Contact = "rinse-off"
_HOME: Contact = "not a cosmetic"
_FINE = ("fine fragrance", "hydroalcoholic")
_LIGHT = ("eau de toilette", "hydroalcoholic")


def _kind(
    names: str, category: str, percent: float, contact: Contact, carrier: Carrier, *classes: str
) -> ProductKind:
    name, *synonyms = names.split("|")
    return ProductKind(name, category, percent, contact, carrier, tuple(synonyms), classes)


# The first kind of each category stands for it where a product is given by category alone.
PRODUCT_KINDS: tuple[ProductKind, ...] = (
    _kind("lip balm|lipstick|lip gloss|lip product", "1", 0.5, _ON, _BALM, "lip"),
    _kind("deodorant|antiperspirant|deodorant stick", "2", 1, _ON, _BASE),
    _kind("body spray|body mist|deodorant spray", "2", 3, _ON, _SPRAY, "deodorant spray"),
    _kind("eye cream|eye makeup|makeup remover", "3", 0.1, _ON, _CREAM, "eye"),
    _kind("makeup|foundation|face mask", "3", 0.2, _ON, _CREAM, "makeup"),
    _kind("eau de parfum|edp|perfume|fine fragrance", "4", 18, _ON, _ALCOHOL, *_FINE),
    _kind("parfum|extrait|extrait de parfum|pure perfume", "4", 25, _ON, _ALCOHOL, *_FINE),
    _kind("eau de toilette|edt", "4", 10, _ON, _ALCOHOL, *_LIGHT),
    _kind("eau de cologne|edc|cologne|eau fraiche", "4", 4, _ON, _ALCOHOL, *_LIGHT),
    _kind("aftershave|aftershave splash", "4", 2, _ON, _SPRAY, "hydroalcoholic"),
    _kind("perfume oil|oil perfume|roll-on|roll-on perfume", "4", 20, _ON, _OIL, "fine fragrance"),
    _kind("solid perfume|perfume balm", "4", 12, _ON, _BALM, "fragrance cream"),
    _kind("lotion|body lotion|body cream|body butter|cream|foot cream", "5A", 1, _ON, _CREAM),
    _kind("body oil|massage oil", "5A", 1.5, _ON, _OIL),
    _kind("face cream|moisturiser|moisturizer|face toner|serum", "5B", 0.3, _ON, _CREAM),
    _kind("beard oil|face oil|beard balm", "5B", 1, _ON, _OIL),
    _kind("hand cream|hand lotion|hand sanitiser|hand sanitizer", "5C", 0.7, _ON, _CREAM),
    _kind("baby lotion|baby cream|baby oil|baby powder", "5D", 0.2, _ON, _CREAM, "baby"),
    _kind("mouthwash|oral care", "6", 0.2, _OFF, _BASE, "mouthwash", "oral"),
    _kind("toothpaste", "6", 1, _OFF, Carrier("Paste base", 1.3), "toothpaste", "oral"),
    _kind("hair dye|perm", "7A", 0.5, _OFF, _CREAM),
    _kind("hair spray|hair mist|hair perfume|dry shampoo", "7B", 1, _ON, _SPRAY, "hair spray"),
    _kind("hair oil|pomade|leave-in conditioner|hair gel", "7B", 0.7, _ON, _OIL),
    _kind("intimate wipe|baby wipe", "8", 0.1, _ON, _BASE, "baby"),
    _kind("soap|bar soap|soap bar|cold process soap", "9", 3, _OFF, Carrier("Soap base", 1.05)),
    _kind("liquid soap|hand soap|hand wash", "9", 1, _OFF, _WASH, "hand wash"),
    _kind("shower gel|body wash|bubble bath|face wash|scrub", "9", 1, _OFF, _WASH),
    _kind("shampoo", "9", 0.7, _OFF, _WASH),
    _kind("conditioner|shaving cream|shaving soap", "9", 0.7, _OFF, _CREAM),
    _kind("bath bomb|bath salts", "9", 2, _OFF, Carrier("Dry base", 1.2)),
    _kind("reed diffuser|diffuser", "10A", 20, _HOME, Carrier("Diffuser base", 1.0)),
    _kind("detergent|laundry detergent|fabric softener|cleaner|dish soap", "10A", 1, _HOME, _WASH),
    _kind("linen spray|fabric spray", "10A", 2, _HOME, _SPRAY),
    _kind("room spray|air freshener|room mist", "10B", 4, _HOME, _SPRAY),
    _kind("diaper|nappy|sanitary pad|toilet paper", "11A", 0.1, _HOME, _BASE),
    _kind("tissue|paper towel|scented fabric", "11B", 0.1, _HOME, _BASE),
    _kind("pillow spray|pillow mist", "11B", 2, _HOME, _SPRAY),
    _kind("candle|scented candle|soy candle", "12", 8, _HOME, _WAX),
    _kind("wax melt", "12", 10, _HOME, _WAX),
    _kind("incense|incense stick", "12", 20, _HOME, _BASE),
    _kind("plug-in|plug-in diffuser", "12", 30, _HOME, Carrier("Diffuser base", 1.0)),
)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold().replace("î", "i")).removesuffix("s")


_BY_NAME = {_letters(name): kind for kind in PRODUCT_KINDS for name in (kind.name, *kind.synonyms)}
_BY_CATEGORY = {kind.category: kind for kind in reversed(PRODUCT_KINDS)}


@dataclass(frozen=True)
class Product:
    """An IFRA `category`, and `strength_percent`: the formula's share of the product by weight.

    `name` is that of one of `PRODUCT_KINDS`, or None where only the category is known.
    """

    category: str
    strength_percent: float
    name: str | None = None

    def __post_init__(self) -> None:
        if not 0 < self.strength_percent <= 100:
            raise AttarError(
                "The strength must be above 0 and at most 100 percent, "
                f"not {self.strength_percent:g}."
            )

    @property
    def kind(self) -> ProductKind:
        """The kind that it is named for, else the one that stands for its category."""
        return _BY_NAME.get(_letters(self.name or "")) or _BY_CATEGORY[self.category]

    def __str__(self) -> str:
        use = f"IFRA category {self.category}"
        return f"{f'{self.name} ({use})' if self.name else use} at {self.strength_percent:.4g}%"


def product_for(use: "str | int | Product", strength_percent: float | None = None) -> Product:
    """The product that a user's words name.

    Args:
        use: An IFRA category ("4", "cat 5a") or a product's name ("eau de parfum", "Candles").
        strength_percent: The formula's share of the product by weight; the usual one if None.

    Example:
        >>> product_for("EdP")
        Product(category='4', strength_percent=18, name='eau de parfum')
    """
    if isinstance(use, Product):
        usual, category, name = use.strength_percent, use.category, use.name
    elif kind := _BY_NAME.get(_letters(str(use))):
        usual, category, name = kind.usual_percent, kind.category, kind.name
    else:
        category, name = _category(str(use)), None
        usual = _BY_CATEGORY[category].usual_percent
    return Product(category, usual if strength_percent is None else strength_percent, name)


def asked_product(use: str | None, strength_percent: float | None) -> Product | None:
    """The product of the options `use` and `strength`, if given. A name has a usual strength."""
    if use is None and strength_percent is None:
        return None
    product = None if use is None else product_for(use, strength_percent)
    if product is None or (product.name is None and strength_percent is None):
        raise AttarError(
            "Give the IFRA category and the percent of concentrate in the product together, "
            "as in --use 4 --strength 20, or name the product, as in --use candle."
        )
    return product


def _category(text: str) -> str:
    name = re.sub(r"^(?:IFRA)?(?:CAT(?:EGORY|\.)?)?", "", "".join(text.upper().split()))
    if name in CATEGORIES:
        return name
    if parts := [known for known in CATEGORIES if known.rstrip("ABCD") == name]:
        choices = ", ".join(f"{part} ({_BY_CATEGORY[part].name})" for part in parts)
        raise AttarError(f"IFRA category {name} has parts. Choose one of {choices}.")
    from difflib import get_close_matches

    close = get_close_matches(_letters(text[:60]), _BY_NAME, n=1)
    hint = f"Did you mean {_BY_NAME[close[0]].name!r}? " if close else ""
    raise AttarError(
        f"{text[:60]!r} is not an IFRA category or a product that attar knows. {hint}Give a name "
        f"such as eau de parfum, lotion, soap or candle, or one of {', '.join(CATEGORIES)}."
    )
