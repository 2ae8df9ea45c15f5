"""Makers' bases, whose composition is secret: all that is known is what each smells like."""

import csv
from functools import cache

from attar.materials.table import DATA, Entry, entry
from attar.materials.words import Words, words_of


@cache
def _smells_like() -> dict[str, str]:
    with (DATA / "house_bases.csv").open(encoding="utf-8", newline="") as stream:
        return {
            "".join(words_of(name)): row["smells_like"]
            for row in csv.DictReader(stream)
            for name in row["names"].split("|")
        }


def known_base(words: Words) -> Entry | None:
    """The entry that the base with this trade name smells like."""
    name = _smells_like().get("".join(words))
    return entry(name) if name else None
