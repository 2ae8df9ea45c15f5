"""Wishes that call a line by a name that only this formula has, such as a nested accord's."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from attar.domain.brief import Brief
from attar.domain.recipe import Premix, Recipe
from attar.domain.target import Wish
from attar.materials.label import without_dilution

# The parser knows how a wish for a material is worded, but not these names. So each is read as one
# of the table's materials, which no perfume holds, and is then put back.
_PROXIES = ("Cadaverine", "Putrescine", "Piperidine", "Pyrrolidine", "Hexylamine", "Butylamine")


class Wording(NamedTuple):
    """A text as read, and the positions in the recipe of the lines that some wishes name."""

    brief: Brief
    lines: dict[Wish, list[int]]


def _own_names(recipe: Recipe) -> dict[str, list[int]]:
    names: dict[str, list[int]] = {}
    for at, line in enumerate(recipe.lines):
        if isinstance(line, Premix) or line.material.is_own or not line.material.entry:
            for name in dict.fromkeys(
                [line.name, without_dilution(line.name), line.name.partition("@")[0]]
            ):
                names.setdefault(name.strip().casefold(), []).append(at)
    return {name: names[name] for name in sorted(names, key=len, reverse=True) if len(name) > 1}


def read_wording(text: str, recipe: Recipe, parse: Callable[[str], Brief]) -> Wording:
    """Read a text of wishes for a recipe."""
    proxies = [name for name in _PROXIES if name.casefold() not in text.casefold()]
    meant: dict[str, tuple[str, list[int]]] = {}
    for name, positions in _own_names(recipe).items():
        pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
        if proxies and (match := pattern.search(text)):
            meant[proxies[0]] = match[0], positions
            text = pattern.sub(proxies.pop(0), text)
    brief = parse(text)
    if not meant:
        return Wording(brief, {})
    wishes, lines = [], {}
    for wish in brief.target.wishes:
        if named := meant.get(wish.note.material or ""):
            note = replace(
                wish.note, name=named[0], descriptors=("odorless",), material=None, accord=None
            )
            lines[wish := replace(wish, note=note)] = named[1]
        wishes.append(wish)
    target = replace(
        brief.target,
        wishes=tuple(wishes),
        notes=(),
        absent=(),
        refused_accords=(),
        wanted_materials=tuple(x for x in brief.target.wanted_materials if x not in meant),
        refused_materials=tuple(x for x in brief.target.refused_materials if x not in meant),
    )
    return Wording(Brief(ignored=brief.ignored, target=target), lines)
