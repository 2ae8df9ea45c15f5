"""The columns of an inventory, and their usual headers."""

import re

from attar.tables import CAS, NAME, STRUCTURE, Column

_IN_SOLVENT = tuple(
    f"{lead} in {solvent}"
    for lead in ("%", "percent", "concentration", "conc", "strength", "solution")
    for solvent in ("dpg", "ethanol", "etoh", "alcohol", "tec", "ipm", "dep", "solvent", "solution")
)
DILUTION = Column(
    "dilution",
    (
        "dilution", "active %", "% active", "active percent*", "percent active",
        "dilution percent*",
        "dilution pct", "dilution fraction", "dilution level", "dilution strength", "diluted to",
        "concentration", "concentration percent*", "conc", "stock concentration", "dil",
        "solution %", "strength %", "percent", "percentage", "pct", "%", "fraction",
        "active fraction", "verdunnung", "konzentration", "dilucion", "concentracion",
        "diluizione", "verdunning", "dilution in *", *_IN_SOLVENT, "dilution ratio", "diluted at",
        "predilution", "pre dilution *", "stock dilution", "stock %", "log10 *conc*", "log10 dil*",
        "log conc*", "log dil*", "diluted", "purity",
    ),
    lambda cell: bool(re.fullmatch(r"[\d.,]+ ?%.*|neat|pure", cell, re.IGNORECASE)),
)  # fmt: skip
# Yes or no.
DILUTED = Column("diluted", ("diluted", "is diluted", "is dilution", "prediluted"))
# Often a rating (High, or 1 to 10): a dilution only in cells that have a percent sign.
STRENGTH = Column("strength", ("strength",))
SOLVENT = Column(
    "solvent",
    ("solvent", "diluent", "dilutant", "carrier", "diluted in", "solvant", "losungsmittel"),
)
PRICE = Column(
    "price",
    (
        "price per g", "price per gram", "price g", "cost per g", "cost per gram", "cost g",
        "price* g", "cost* g", "price* kg", "cost* kg", "price", "cost", "price *", "cost *",
        "unit price*", "unit cost*", "prix*", "preis*", "precio*", "prezzo*",
    ),
)  # fmt: skip
CURRENCY = Column("currency", ("currency",))
SIZE = Column(
    "size",
    ("pack size*", "package size*", "bottle size*", "size", "size *", "pack", "net weight*"),
)
STOCK = Column(
    "stock",
    (
        "stock", "in stock", "stock g*", "stock ml", "stock amount", "stock level", "current stock",
        "remaining", "remaining *", "* remaining", "left", "* left", "on hand", "* on hand",
        "* in stock", "inventory", "available", "owned", "have", "bestand", "voorraad", "quantity",
        "qty", "amount", "grams", "quantity g", "qty g", "amount g",
    ),
)  # fmt: skip
SMELL = Column(
    "smell",
    (
        "odor description", "odour description", "scent description", "odor profile",
        "odour profile", "scent profile", "olfactive *", "olfactory description", "odor notes",
        "odour notes", "scent notes", "smells like", "smell", "scent", "odor", "odour", "aroma",
        "descriptors", "odeur", "geruch", "olor",
    ),
)  # fmt: skip
NOTES = Column(
    "notes",
    ("notes", "my notes", "description", "note", "impressions", "comments", "comment", "remarks"),
    lambda cell: bool(re.fullmatch(r"[^\W\d_]+(?:[ ,;]+[^\W\d_]+)+", cell)),
)
# What attar wrote in a cleaned copy: worked out afresh on every reading.
VERDICTS = tuple(
    Column(f"attar {name}", (f"attar {name}",)) for name in ("status", "material", "problems")
)

COLUMNS = (
    STRUCTURE, CAS, DILUTION, DILUTED, NAME, STRENGTH, SOLVENT, PRICE, CURRENCY, SIZE, SMELL, NOTES,
    STOCK, *VERDICTS,
)  # fmt: skip
