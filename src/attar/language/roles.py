"""From the smells that a text names to disjoint lead, ambient and absent descriptors."""

from collections.abc import Iterable
from enum import IntEnum, auto
from itertools import pairwise

from attar.domain.brief import MAX_LEADS, Brief
from attar.domain.descriptors import families_of
from attar.language.cues import QUALITIES, word_set
from attar.language.pieces import Piece

AMBIENT = 4  # implied notes fill the background up to this many; named ones always fit

# Refusing the key also drops these where they are only implied, as its family's members are.
_NEIGHBOURS = {
    "chocolate": ("cocoa",),
    "cocoa": ("chocolate",),
    "creamy": ("milky", "lactonic", "dairy"),
    "dairy": ("creamy", "lactonic"),
    "earthy": ("musty",),
    "milky": ("creamy", "lactonic", "dairy"),
    "mint": ("cooling",),
    "smoky": ("burnt",),
    "burnt": ("smoky",),
}
# No material leads with these, so they lead only when named or when there is nothing else.
_VAGUE = word_set("dry fresh juicy natural ripe warm")
_TIMES = word_set(
    """morning dawn sunrise daybreak noon afternoon evening dusk sunset twilight night
    midnight moonlight moonlit sun sunshine sunlight heat spring summer autumn fall winter"""
)
# Said of food these are tastes; as descriptors they mean vinegar and bitter almond.
_TASTES = word_set("tart tangy bitter")
_TASTED = word_set("citrus fruity coffee chocolate cocoa tea")


def _unique(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _attributives(pieces: list[Piece]) -> set[int]:
    """The starts of the adjectives that describe a noun after them."""
    found = set()
    words = [p for p in pieces if p.kind not in ("filler", "word", "soft", "stress")]
    for piece, after in reversed(list(pairwise(words))):
        describes = piece.adjective or (piece.kind == "smell" and piece.entry.main[0] in QUALITIES)
        if describes and after.kind == "smell" and after.role == piece.role:
            found.add(piece.start)
    return found


class _Rank(IntEnum):
    """Who leads first. Equals keep the order of the text."""

    STRESSED = auto()
    NAMED = auto()  # rose, espresso
    ADJECTIVE = auto()  # "smoky" before a noun
    SCENE = auto()  # a bakery
    SURROUNDINGS = auto()  # "in the rain", "dusty"
    DOUBTFUL = auto()  # stone
    BACKDROP = auto()  # "in summer", "stone" in "a stone cottage"
    QUALITY = auto()  # fresh, warm
    INCIDENTAL = auto()  # "for the office", "elegant", "at dawn"
    GUESSED = auto()


def _rank(piece: Piece, attributive: bool) -> _Rank:
    entry = piece.entry
    if piece.source == "model":
        return _Rank.GUESSED
    if piece.stressed and not attributive and (entry.explicit or not entry.doubtful):
        return _Rank.STRESSED
    if (entry.explicit or piece.adjective or attributive) and entry.main[0] in QUALITIES:
        return _Rank.QUALITY
    if entry.explicit:
        return _Rank.ADJECTIVE if attributive else _Rank.NAMED
    hour = piece.key.removesuffix("s") in _TIMES
    if piece.incidental or (entry.doubtful and (entry.topic in ("adjectives", "eras") or hour)):
        return _Rank.INCIDENTAL
    if entry.doubtful and (piece.modifier or entry.topic == "regions"):
        return _Rank.BACKDROP
    if entry.doubtful and entry.topic != "places":
        return _Rank.BACKDROP if piece.setting else _Rank.DOUBTFUL
    if attributive or (piece.setting and entry.scene):
        return _Rank.SURROUNDINGS
    return _Rank.SCENE if piece.setting or entry.scene else _Rank.NAMED


def _tastes(pieces: list[Piece]) -> set[int]:
    """The starts of the words that say how a food tastes, as in "tart raspberry"."""
    return {
        piece.start
        for piece, after in pairwise(pieces)
        if piece.key in _TASTES and after.kind == "smell" and not piece.stressed
        if _TASTED.intersection((after.entry.main[0], *families_of(after.entry.main[0])))
    }


def _exclusions(refused: list[Piece], wanted: list[Piece], attributives: set[int]) -> list[str]:
    """The descriptors to keep out, none of which was asked for."""
    named = {p.entry.main[0] for p in wanted if p.entry.explicit}
    defining = {p.entry.main[0] for p in wanted}
    # Sweetness is a quality, so it can be refused beside vanilla; citrus beside lemon cannot.
    defining |= {family for name in defining for family in families_of(name)} - {"sweet"}
    implied = {name for p in wanted for name in p.entry.main}
    shared = implied | {name for p in wanted for name in p.entry.background}
    absent = []
    for piece in refused:
        first, *others = piece.entry.main
        if piece.start in attributives and first in QUALITIES:
            continue
        if piece.entry.doubtful and not piece.entry.explicit:
            # "Nothing too masculine" is too vague to take a note from something wanted.
            spared = defining if piece.entry.topic == "places" else defining | implied
            absent += [] if first in spared else [first]
            continue
        # The rest of "no lime" must not turn it into "no citrus, nothing fresh".
        broad = {*families_of(first), *QUALITIES, "sweet", "green"}
        others = [name for name in others if name not in defining | implied | broad]
        if first not in (named if piece.entry.explicit else defining):
            absent.append(first)
        else:
            # The next note is what sets it apart: "tobacco, not an ashtray".
            absent += others[:1]
        absent += [n for n in others if n not in shared and defining.isdisjoint(families_of(n))]
    return _unique(absent)


def _refused(pieces: list[Piece]) -> list[Piece]:
    """The refused smells, less a family's name that ends a member's: "no rose petals"."""
    heads = {
        after.start
        for piece, after in pairwise(pieces)
        if piece.kind == after.kind == "smell" and piece.role == "absent"
        if not (piece.adjective or after.adjective)
        if after.entry.explicit and after.entry.main[0] in families_of(piece.entry.main[0])
    }
    return [p for p in pieces if p.kind == "smell" and p.role == "absent" and p.start not in heads]


def _allowed(piece: Piece, absent: list[str]) -> tuple[list[str], list[str]]:
    """A smell's main and background descriptors, less those that the exclusions rule out."""
    near = {name for refused in absent for name in _NEIGHBOURS.get(refused, ())}

    def stays(name: str) -> bool:
        if name == piece.entry.main[0]:
            return name not in absent
        return name not in near and not {name, *families_of(name)}.intersection(absent)

    main = [*filter(stays, piece.entry.main)]
    if not main and piece.entry.main[0] == "sweet":
        # A gourmand that is not sweet is still vanilla and caramel.
        main = [name for name in piece.entry.main if name not in absent]
    return main, [*filter(stays, piece.entry.background)]


def _in_turns(lists: list[list[str]]) -> list[str]:
    """Everything's first descriptor, then everything's second, and so on."""
    depth = max(map(len, lists), default=0)
    return [names[turn] for turn in range(depth) for names in lists if turn < len(names)]


def settle(pieces: list[Piece]) -> Brief:
    """Lead, ambient and absent descriptors, strongest first."""
    smells = [piece for piece in pieces if piece.kind == "smell"]
    attributives = _attributives(pieces)
    tastes = _tastes(pieces)
    wanted = [piece for piece in smells if piece.role != "absent" and piece.start not in tastes]
    absent = _exclusions(_refused(pieces), wanted, attributives)
    ranks = {piece.start: _rank(piece, piece.start in attributives) for piece in wanted}
    wanted.sort(key=lambda piece: ranks[piece.start])
    notes = {piece.start: _allowed(piece, absent) for piece in wanted}
    wanted = [piece for piece in wanted if any(notes[piece.start])]

    leading = [piece for piece in wanted if piece.role == "lead"]
    hinted = [piece for piece in wanted if piece.role == "ambient"]
    # "Vanilla and lemon, but keep the lemon subtle"
    softened = {piece.key for piece in hinted}
    leading = [piece for piece in leading if piece.key not in softened]
    if not leading:
        leading, hinted = hinted, []
    # Guesses, bare surroundings and "fresh" in "fresh lemon" colour a smell that is named better.
    minor = [
        piece
        for piece in leading[1:]
        if ranks[piece.start] >= _Rank.BACKDROP
        and (piece.start in attributives or not piece.entry.explicit)
        and ranks[piece.start] > ranks[leading[0].start]
    ]
    leading = [piece for piece in leading if piece not in minor]

    mains = [notes[piece.start][0] or notes[piece.start][1][:1] for piece in leading]
    named = {piece.entry.main[0] for piece in leading if piece.entry.explicit}
    firsts = {names[0] for names in mains}
    hints = []
    for piece in sorted(hinted, key=lambda piece: piece.start in attributives):
        taken = named if piece.entry.explicit else firsts
        hints += [name for name in notes[piece.start][0] if name not in taken][:1]
    candidates = _unique(_in_turns(mains))
    spare = [name for piece in leading for name in notes[piece.start][1] if name not in hints]
    lead = [name for name in candidates if name not in hints]
    lead = ([name for name in lead if name in named or name not in _VAGUE] or lead)[:MAX_LEADS]
    lead = lead or spare[:1] or candidates[:1]

    asked = _unique([*hints, *(names[0] for names in mains)])
    ambient = [name for name in asked if name not in lead]
    implied = [
        *(name for piece in minor if piece.entry.explicit for name in notes[piece.start][0]),
        *(name for piece in hinted for name in notes[piece.start][0][:2]),
        *candidates,
        *(name for piece in minor for name in notes[piece.start][0][:1]),
        *_in_turns([notes[piece.start][1] for piece in leading]),
    ]
    extra = [name for name in _unique(implied) if name not in lead and name not in ambient]
    ambient += extra[: max(AMBIENT - len(ambient), 0)]
    return Brief(tuple(lead), tuple(ambient), tuple(absent))
