"""Units of weight and volume, as people write them."""

GRAMS_PER_UNIT = {
    spelling + plural: grams
    for grams, spellings in {
        0.001: "mg milligram",
        1.0: "g gr gm grm gram gramm gramme",
        28.349523125: "oz ounce",
        453.59237: "lb pound",
        1000.0: "kg kilo kilogram",
    }.items()
    for spelling in spellings.split()
    for plural in ("", "s")
}
GRAMS_PER_DROP = 0.03  # droppers give 0.02 to 0.05
# A regular expression. A lone "l" is a litre only straight after a number.
VOLUME_UNITS = (
    r"[mcdµμu]ls?|cc|(?:milli)?lit(?:re|er)s?|ltr|(?<=\d)l(?!-)|(?:fl\.?|fluid) ?(?:oz|ounces?)"
    r"|dra(?:ch)?ms?|dr|drops?|gal(?:lon)?s?|pints?"
)


def grams_per(unit: str) -> float | None:
    """The grams in one `unit`, such as "mg" or "Ounces"; None if it is not a unit of weight."""
    return GRAMS_PER_UNIT.get(unit.lower().removesuffix("."))
