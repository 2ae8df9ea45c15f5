"""Single molecules as trained panels rated them, mapped onto the descriptors."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from attar.datasets.catalogues import Catalogue, rows, structures
from attar.datasets.mixtures import singles
from attar.datasets.official import molecule_key

Ratings = dict[str, dict[str, float]]  # molecule: descriptor: mean rating

DREAM_TERMS = {
    "Green": "green", "Cucumber": "cucumber", "Herbal": "herbal", "Mint": "mint", "Woody": "woody",
    "Pine": "pine", "Floral": "floral", "Powdery": "powdery", "Fruity": "fruity",
    "Citrus": "citrus", "Tropical": "tropical", "Berry": "berry", "Peach": "peach",
    "Sweet": "sweet", "Caramellic": "caramellic", "Vanilla": "vanilla", "BrownSpice": "spicy",
    "Smoky": "smoky", "Burnt": "burnt", "Roasted": "roasted", "Meaty": "meaty", "Nutty": "nutty",
    "Fatty": "fatty", "Coconut": "coconut", "Waxy": "waxy", "Dairy": "dairy", "Buttery": "buttery",
    "Cheesy": "cheesy", "Sour": "sour", "Fermented": "fermented", "Sulfurous": "sulfurous",
    "Garlic.Onion": "alliaceous", "Earthy": "earthy", "Mushroom": "mushroom", "Musty": "musty",
    "Fishy": "fishy", "Phenolic": "phenolic", "Animal": "animal", "Medicinal": "medicinal",
    "Cooling": "cooling", "Sharp": "sharp", "Alcoholic": "alcoholic", "Ozone": "ozone",
    "Metallic": "metallic",
}  # fmt: skip

_DRAVNIEKS_TERMS = {
    "FRUITY,CITRUS": "citrus", "LEMON": "lemon", "GRAPEFRUIT": "grapefruit", "ORANGE": "orange",
    "FRUITY,OTHER THAN CITRUS": "fruity", "PINEAPPLE": "pineapple", "GRAPE JUICE": "grape",
    "STRAWBERRY": "strawberry", "APPLE, FRUIT": "apple", "PEAR": "pear", "PEACH FRUIT": "peach",
    "CANTALOUPE, HONEYDEW MELON": "melon", "BANANA": "banana", "FLORAL": "floral", "ROSE": "rose",
    "VIOLETS": "violet", "LAVENDER": "lavender", "MUSK": "musk", "HONEY": "honey",
    "CHERRY, BERRY": "cherry", "ALMOND": "almond", "NUTTY, WALNUT ETC.": "nutty", "SPICY": "spicy",
    "CLOVE": "clove", "CINNAMON": "cinnamon", "WOODY, RESINOUS": "woody", "CEDARWOOD": "cedar",
    "MINTY, PEPPERMINT": "mint", "CAMPHOR": "camphoreous", "CHOCOLATE": "chocolate",
    "VANILLA": "vanilla", "SWEET": "sweet", "CARAMEL": "caramellic", "MALTY": "malty",
    "COCONUT": "coconut", "ANISE, LICORICE": "anisic", "ALCOHOLIC": "alcoholic",
    "ETHERISH, ANAESTHETIC": "ethereal", "GASOLINE, SOLVENT": "solvent", "CELERY": "celery",
    "TURPENTINE, PINE OIL": "pine", "CRUSHED GRASS": "grassy", "RAW CUCUMBER": "cucumber",
    "HERBAL, GREEN,CUTGRASS": "green", "HAY": "hay", "SOAPY": "soapy", "LEATHER": "leathery",
    "MUSTY, EARTHY, MOLDY": "earthy", "MUSHROOM": "mushroom", "BURNT,SMOKY": "smoky",
    "COFFEE": "coffee", "MEDICINAL": "medicinal", "SHARP, PUNGENT, ACID": "pungent",
    "SOUR, VINEGAR": "sour", "FISHY": "fishy", "OILY, FATTY": "fatty", "POPCORN": "popcorn",
    "BUTTERY, FRESH BUTTER": "buttery", "MEATY ( COOKED,GOOD)": "meaty", "SWEATY": "sweaty",
    "CHEESY": "cheesy", "SULFIDIC": "sulfurous", "GARLIC, ONION": "alliaceous",
    "METALLIC": "metallic", "ANIMAL": "animal", "COOL,COOLING": "cooling",
}  # fmt: skip


def _mean_ratings(
    rated: Iterable[tuple[str, Mapping[str, str | float]]], terms: Mapping[str, str]
) -> Ratings:
    by_molecule = defaultdict(list)
    for smiles, row in rated:
        if smiles and "." not in smiles:
            by_molecule[molecule_key(smiles)].append([float(row[term]) for term in terms])
    return {
        key: dict(zip(terms.values(), np.mean(values, axis=0).tolist(), strict=True))
        for key, values in by_molecule.items()
    }


def panels() -> dict[str, Ratings]:
    """DREAM 2025's and Dravnieks's ratings, averaged over a molecule's dilutions."""
    dream = [(stimulus.recipe[0][0], stimulus.ratings) for stimulus in singles()]
    atlas = structures("dravnieks_1985", "CID")
    dravnieks = [
        (atlas.get(row["Stimulus"], ""), row) for row in rows("dravnieks_1985/behavior_1.csv")
    ]
    return {
        "dream": _mean_ratings(dream, DREAM_TERMS),
        "dravnieks": _mean_ratings(dravnieks, _DRAVNIEKS_TERMS),
    }


def as_labels(ratings: Ratings) -> Catalogue:
    """Ratings as labels: those in a term's top tenth that are also strong for the molecule."""
    terms = list(next(iter(ratings.values())))
    table = np.array([list(rated.values()) for rated in ratings.values()])
    marked = (table >= np.quantile(table, 0.9, axis=0)) & (table >= table.max(axis=1)[:, None] / 3)
    return {
        key: {term for term, mark in zip(terms, row, strict=True) if mark}
        for key, row in zip(ratings, marked, strict=True)
    }
