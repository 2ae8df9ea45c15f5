"""The 152 odour descriptors, and the families that they form."""

from collections.abc import Iterable

from attar.support.errors import AttarError

# A family's name is itself a descriptor, and each member implies it: lemon is citrus.
FAMILIES: dict[str, tuple[str, ...]] = {
    "alcoholic": ("brandy", "cognac", "fusel", "rummy", "winey"),
    "alliaceous": ("garlic", "onion"),
    "anisic": ("licorice",),
    "berry": ("black currant", "raspberry", "strawberry"),
    "citrus": ("bergamot", "grapefruit", "lemon", "orange"),
    "coumarinic": ("tonka",),
    "dairy": ("buttery", "cheesy", "milky"),
    "floral": (
        "chamomile", "geranium", "hawthorn", "hyacinth", "jasmin", "lavender", "lily", "muguet",
        "orangeflower", "orris", "rose", "violet",
    ),
    "fruity": (
        "apple", "apricot", "banana", "berry", "black currant", "cherry", "fruit skin", "grape",
        "jammy", "melon", "peach", "pear", "pineapple", "plum", "raspberry", "strawberry",
        "tropical",
    ),
    "fungal": ("mushroom",),
    "green": ("cucumber", "grassy", "leafy", "weedy"),
    "meaty": ("beefy",),
    "mint": ("mentholic",),
    "nutty": ("almond", "hazelnut"),
    "sour": ("acidic",),
    "spicy": ("cinnamon", "clove"),
    "sulfurous": ("alliaceous", "garlic", "onion"),
    "sweet": ("caramellic", "honey", "vanilla"),
    "vegetable": ("cabbage", "celery", "potato", "radish", "tomato"),
    "woody": ("cedar", "sandalwood", "vetiver"),
}  # fmt: skip

_UNGROUPED = (
    "aldehydic", "amber", "animal", "aromatic", "balsamic", "bitter", "bready", "brown", "burnt",
    "camphoreous", "chemical", "chocolate", "clean", "cocoa", "coconut", "coffee", "cooked",
    "cooling", "cortex", "creamy", "dry", "earthy", "estery", "ethereal", "fatty", "fermented",
    "fishy", "fresh", "gassy", "hay", "herbal", "juicy", "ketonic", "lactonic", "leathery",
    "malty", "marine", "medicinal", "metallic", "mossy", "musk", "musty", "natural", "odorless",
    "oily", "ozone", "phenolic", "pine", "popcorn", "powdery", "pungent", "ripe", "roasted",
    "savory", "sharp", "smoky", "soapy", "solvent", "sweaty", "tea", "terpenic", "thujonic",
    "tobacco", "warm", "waxy",
)  # fmt: skip

# Alphabetical: the order of every profile array.
DESCRIPTORS: tuple[str, ...] = tuple(sorted(set(_UNGROUPED).union(FAMILIES, *FAMILIES.values())))
INDEX: dict[str, int] = {name: position for position, name in enumerate(DESCRIPTORS)}


def families_of(descriptor: str) -> tuple[str, ...]:
    """The families that a descriptor implies."""
    return tuple(family for family, members in FAMILIES.items() if descriptor in members)


def validate_descriptors(names: Iterable[str]) -> tuple[str, ...]:
    """Descriptors as a user typed them, in lower case and without repeats."""
    cleaned = tuple(dict.fromkeys(" ".join(name.lower().split()) for name in names if name.strip()))
    for name in cleaned:
        if name not in INDEX:
            from difflib import get_close_matches

            close = get_close_matches(name, DESCRIPTORS)
            hint = f" Did you mean {' or '.join(close)}?" if close else ""
            raise AttarError(f"{name!r} is not a descriptor.{hint} `attar descriptors` lists them.")
    return cleaned
