"""The words that the page needs beside the library's answers."""

# Unlike `attar.domain.descriptors.FAMILIES`, these imply nothing: each is one colour on the page.
_COLOUR_FAMILIES = {
    "citrus": "citrus, bergamot, grapefruit, lemon, orange, aldehydic",
    "fruity": (
        "fruity, apple, apricot, banana, berry, black currant, cherry, fruit skin, grape, jammy, "
        "melon, peach, pear, pineapple, plum, raspberry, strawberry, tropical, juicy, ripe, "
        "estery, alcoholic, brandy, cognac, fusel, rummy, winey"
    ),
    "floral": (
        "floral, chamomile, geranium, hawthorn, hyacinth, jasmin, lily, muguet, orangeflower, "
        "orris, rose, violet"
    ),
    "musky": "musk, powdery, soapy, animal, sweaty",
    "fresh": "fresh, clean, marine, ozone, cooling, mint, mentholic, camphoreous, ethereal",
    "herbal": "herbal, lavender, aromatic, pine, terpenic, thujonic, tea, anisic, licorice",
    "green": (
        "green, cucumber, grassy, leafy, weedy, cortex, natural, vegetable, cabbage, celery, "
        "potato, radish, tomato"
    ),
    "earthy": "earthy, mossy, musty, fungal, mushroom, hay",
    "woody": "woody, cedar, sandalwood, vetiver, dry, amber, balsamic, tobacco",
    "spicy": "spicy, cinnamon, clove, warm, pungent, sharp",
    "sweet": (
        "sweet, caramellic, honey, vanilla, coumarinic, tonka, chocolate, cocoa, coconut, creamy, "
        "lactonic, milky, buttery, dairy, almond, brown"
    ),
    "smoky": "smoky, burnt, leathery, phenolic, medicinal, roasted, coffee, bitter",
    "savoury": (
        "savory, meaty, beefy, cooked, bready, malty, popcorn, nutty, hazelnut, cheesy, sour, "
        "acidic, fermented, sulfurous, alliaceous, garlic, onion, fishy"
    ),
    "other": "fatty, oily, waxy, chemical, gassy, ketonic, metallic, solvent, odorless",
}
COLOUR_FAMILIES = {family: notes.split(", ") for family, notes in _COLOUR_FAMILIES.items()}

TYPICAL_PRODUCTS = {
    "1": "lip products",
    "2": "deodorants",
    "3": "eye products, make-up",
    "4": "fine fragrance",
    "5A": "body lotion",
    "5B": "face cream",
    "5C": "hand cream",
    "5D": "baby cream and oil",
    "6": "toothpaste, mouthwash",
    "7A": "rinse-off hair treatments",
    "7B": "leave-on hair products",
    "8": "intimate and baby wipes",
    "9": "soap, shampoo",
    "10A": "household cleaners",
    "10B": "room sprays",
    "11A": "nappies, pads",
    "11B": "scented tissues, tights",
    "12": "candles",
}
