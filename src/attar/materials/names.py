"""From a name as people write it to an entry of the table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, Literal

from attar.materials.chemical_names import (
    chemicals_within,
    find_chemical,
    find_misspelt,
    find_systematic,
    find_without_stereo,
    is_chemistry,
)
from attar.materials.house_bases import known_base
from attar.materials.label import MAX_NAME_CHARACTERS
from attar.materials.natural_names import (
    correct_spelling,
    exact_natural,
    find_natural,
    identifying_words,
    plant_words,
)
from attar.materials.table import Entry, entries
from attar.materials.words import (
    FANCY_WORDS,
    FORMS,
    GRADES,
    ORIGINS,
    PLANT_PARTS,
    REMEMBERED,
    TREATMENTS,
    Words,
    form_of,
    is_noise,
    words_of,
)

if TYPE_CHECKING:
    from attar.materials.lookalikes import Lookalikes

Guess = Literal["spelling", "nearest", "part_of_name", "isomer", "cas"]

# Brackets that stand apart hold a synonym or a remark; those inside a word are chemistry.
_PARTS = re.compile(
    r"\s[(\[]|(?<=[a-z]{3})\((?=[^()]*\)$)|[)\]](?=\s|$)|\s[-–—]\s|\s?[/|;=]\s?|,\s|:\s|\saka\s"
    r"|^\[|^\((?=\w{3})|[“”\"]",
    re.IGNORECASE,
)
_LAST_WORDS = ORIGINS | {"white", "clear", "colourless", "colorless", "vraie", "ii", "cp", "md"}
_CHAIN = re.compile(r"(?:aldehyde|alcohol) c\d+")
_NUMBERED = re.compile(r"(?:#|№|\b(?:no|nr|n°)\.?) ?\d+\b", re.IGNORECASE)
_ALIKE = 72  # percent, for a name to be suggested
_CARRIER = re.compile(r"\b(?:fixed|carrier) oil\b")


@dataclass(frozen=True)
class Match:
    """An entry for a name.

    `guess` says why it is not certain. Where `same` is false the name is some other product that
    smells like the entry. `rival` is a different entry that another part of the name gives.
    """

    entry: Entry
    guess: Guess | None = None
    same: bool = True
    rival: Entry | None = None


def is_mixture(name: str) -> bool:
    """Whether a name says that it is an oil, an extract, an accord or a replacer."""
    words = words_of(name)
    schiff = any(word.startswith("schiff") for word in words)
    return any(
        word in FORMS and word not in GRADES and not (schiff and word == "base") for word in words
    ) or ("absolute" in words and not {"ethanol", "alcohol"} & {*words})


def chemicals_named(name: str) -> list[Entry]:
    """The chemicals that an unknown name holds whole, unless it says that it imitates them."""
    words = words_of(name[:MAX_NAME_CHARACTERS])
    if form_of(words) == "base" and is_mixture(name):
        return []
    return list(chemicals_within(words).values())


def is_carrier(name: str) -> bool:
    """Whether a name says that it is a vegetable oil for diluting."""
    return bool(_CARRIER.search(" ".join(words_of(name))))


def _trimmed_forms(words: Words) -> Iterator[Words]:
    """The words, then without their grades and sources, from the end: some names include one."""
    yield words
    if "ex" in words[1:]:
        yield (words := words[: words.index("ex", 1)])
    while len(words) > 1 and (is_noise(words[-1]) or words[-1] in _LAST_WORDS):
        yield (words := words[:-1])
    while len(words) > 1 and is_noise(words[0]) and not words[0].isdigit():
        yield (words := words[1:])


def _find_trimmed_chemical(words: Words) -> Entry | None:
    return next(filter(None, map(find_chemical, _trimmed_forms(words))), None)


def _match_exactly(words: Words) -> Match | None:
    if entry := find_chemical(words) or exact_natural(words) or _find_trimmed_chemical(words):
        return Match(entry)
    if "oil" in words and not TREATMENTS.isdisjoint(words):
        entry = _find_trimmed_chemical(tuple(word for word in words if word not in TREATMENTS))
        if entry and entry.kind == "solvent":
            return Match(entry)  # "Cold pressed rosehip oil"
    # Two names for one material, run together: "Aldehyde C-10 Decanal".
    for at in range(1, len(words)):
        if (first := find_chemical(words[:at])) and first is _find_trimmed_chemical(words[at:]):
            return Match(first)
    # A chain length that two entries share, settled by a second name: "Aldehyde C-11 Undecanal".
    for chain, rest in ((words[:2], words[2:]), (words[-2:], words[:-2])):
        if _CHAIN.fullmatch(" ".join(chain)) and (entry := _find_trimmed_chemical(rest)):
            names = (entry.name, *entry.synonyms)
            return Match(entry) if any(words_of(name)[:2] == chain for name in names) else None
    return None


def _is_chemicals_name(words: Words) -> bool:
    """Whether all the plant words belong to a chemical's name, as in "Musk ambrette in oil"."""
    # One word with a form, as in "Camphor oil", is the plant's.
    shortest = 2 if is_mixture(" ".join(words)) else 1
    if shortest > 1 and form_of(words) == "base":
        return False
    named = {word for span in chemicals_within(words) if len(span) >= shortest for word in span}
    rest = tuple(word for word in words if word not in named)
    return bool(named) and not plant_words(rest) and PLANT_PARTS.isdisjoint(rest)


def _match_natural(words: Words) -> Match | None:
    if not form_of(words) and find_chemical(identifying_words(words)):
        return None  # "Camphor (1S,4S)" is no camphor oil
    if not (found := find_natural(words)):
        return None
    if not found.exact and _is_chemicals_name(words):
        return None
    is_fancy = not form_of(words) and not found.exact and "supreme" in words
    return Match(found.entry, None if found.exact else "nearest", found.same and not is_fancy)


def _match_by_guess(words: Words) -> Match | None:
    if not is_mixture(" ".join(words)):
        for trimmed in _trimmed_forms(words):
            if entry := find_systematic(trimmed):
                return Match(entry)
            if entry := find_without_stereo(trimmed):
                return Match(entry, "isomer")
            if entry := find_misspelt(trimmed):
                return Match(entry, "spelling")
    if (better := correct_spelling(words)) != words and (match := _match_natural(better)):
        return replace(match, guess="spelling")
    return None


def _match_house_base(words: Words) -> Match | None:
    """The entry that a maker's base smells like, by its trade name or the plant that it names."""
    plain = tuple(word for word in words if word not in FANCY_WORDS)
    for trimmed in (*_trimmed_forms(words), *_trimmed_forms(plain)):
        if entry := known_base(trimmed):
            return Match(entry, "part_of_name", same=False)
    if plain != words and not chemicals_within(words) and (match := _match_natural(plain)):
        return Match(match.entry, "part_of_name", same=False)
    return None


def _match_whole(words: Words) -> Match | None:
    return _match_exactly(words) or _match_natural(words) or _match_by_guess(words)


def _is_remark(words: Words, *, listed: bool) -> bool:
    """Whether an unknown part leaves the rest of a name alone, as "(oxide)" would not.

    A long chemical name in brackets is a synonym; `listed`, after a comma, it may be a radical.
    """
    rest = tuple(word for word in words if not is_noise(word))
    # Where "gamma" made no known name, a lone G is the maker's initial.
    if rest == ("g",) or not any(map(is_chemistry, rest)):
        return True
    return not listed and len("".join(rest)) > 14 and not {"ether", "ester", "acetal"} & {*rest}


def _parts(name: str) -> list[Words]:
    parts = [words for words in map(words_of, _PARTS.split(name)) if words][:6]
    # "Ionone, beta (Acme)": the longest run of leading parts that is a name is one part.
    for count in range(len(parts) - 1, 1, -1):
        if _match_exactly(joined := sum(parts[:count], ())) or _match_natural(joined):
            return [joined, *parts[count:]]
    return parts


def _narrow_natural(match: Match, parts: list[Words]) -> Match:
    """A natural, with each later part that tells its form, grade or species."""
    kept = parts[0]
    for part in sorted(parts[1:], key=lambda part: bool(identifying_words(part))):
        if (narrower := _match_natural(kept + part)) and narrower.entry.kind == "natural":
            kept, match = kept + part, narrower
        elif identifying_words(part) and not match.guess:
            match = replace(match, guess="nearest")
    return match


def _match_by_parts(name: str) -> Match | None:
    """A name with synonyms or remarks: "Musk T (ethylene brassylate) - Takasago"."""
    if len(parts := _parts(name)) < 2:
        return None
    listed = bool(re.search(r", |;", re.sub(r"\s\(.*\)", "", name)))
    if listed and (inverted := find_chemical(sum((*parts[1:], parts[0]), ()))):
        return Match(inverted)  # an index name: "Pyrazine, 2-acetyl-"
    matches = [None if all(map(is_noise, part)) else _match_whole(part) for part in parts]
    first, found = matches[0], [match for match in matches if match]
    chemicals = [match for match in found if match.entry.kind == "chemical"]
    unknown = [part for part, match in zip(parts, matches, strict=True) if not match]
    if first and first.entry.kind in ("chemical", "solvent"):
        imitation = any(form_of(part) == "base" and is_mixture(" ".join(part)) for part in parts)
        schiff = "schiff" in name.lower() and "N" not in (first.entry.smiles or "N")
        if imitation or schiff or not all(_is_remark(part, listed=listed) for part in unknown):
            return None
        rivals = (b.entry for a, b in combinations(chemicals, 2) if a.entry is not b.entry)
        return replace(first, rival=next(rivals, None))
    if first and first.entry.kind == "base" and chemicals and not is_mixture(name):
        return replace(chemicals[0], guess="part_of_name")  # "Peach (Aldehyde C-14)"
    if first and first.same:
        imitation = any(form_of(part) == "base" for part in parts[1:])
        if first.entry.kind == "natural" and not imitation:
            return _narrow_natural(first, parts)
        return replace(first, same=first.entry.kind == "base" or not imitation)
    if is_mixture(name):
        others = [match for match in found if match.entry.kind in ("natural", "base")]
        return replace(others[0], guess="part_of_name", same=False) if others else None
    # After an unknown name a solvent is what it is dissolved in, unless that name is a translation.
    named = chemicals if parts[0][0].isascii() else found
    if len({match.entry.name for match in named}) == 1 and not named[0].guess:
        is_radical = len(parts[0]) == 1 and (parts[0][0] == "iso" or parts[0][0].endswith("yl"))
        rest = unknown if listed else [part for part in unknown if part != parts[0]]
        if not is_radical and all(_is_remark(part, listed=listed) for part in rest):
            return replace(named[0], guess="part_of_name")
    return first


@lru_cache(REMEMBERED)
def match_name(name: str) -> Match | None:
    """The entry for a name that `read_label` has freed of strength, size and supplier."""
    words = words_of(name)
    if not words or len(name) > MAX_NAME_CHARACTERS:
        return None
    if match := _match_exactly(words):
        return match
    unnumbered = _NUMBERED.sub(" ", name)
    if unnumbered != name and (match := match_name(unnumbered)) and match.entry.kind == "chemical":
        return match
    natural = _match_natural(words)
    if natural and natural.same:
        return natural
    return _match_by_parts(name) or natural or _match_by_guess(words) or _match_house_base(words)


@cache
def _spellings() -> dict[str, tuple[str, Entry]]:
    return {
        " ".join(words_of(name)): (name, entry)
        for entry in entries()
        for name in (entry.name, *entry.synonyms)
    }


@cache
def _lookalikes() -> "Lookalikes":
    from attar.materials.lookalikes import Lookalikes

    return Lookalikes(_spellings())


@lru_cache(REMEMBERED)
def close_matches(name: str, limit: int = 3) -> tuple[str, ...]:
    """Names in the table that look like this one, nearest first, one for each entry."""
    from rapidfuzz import fuzz

    words = words_of(name[:MAX_NAME_CHARACTERS])
    known = _spellings()
    near = _lookalikes().nearest(" ".join(words), _ALIKE, limit=12)
    starts = (" ".join(words[:count]) for count in range(len(words) - 1, 0, -1))
    # "House base" looks like "Rose base" only through the word that says nothing.
    core = " ".join(identifying_words(words))
    alike = (
        text for text in near if fuzz.ratio(core, " ".join(identifying_words(words_of(text)))) >= 70
    )
    spellings = [*(start for start in starts if start in known), *alike]
    names = {entry.name: entry.name for entry in chemicals_named(name)}
    for spelling in spellings:
        written, entry = known[spelling]
        names.setdefault(entry.name, written)
    return tuple(names.values())[:limit]
