"""Refusals that take one facet from a smell and leave it wanted: "a less sweet vanilla"."""

from attar.language.cues import ARTICLES, DEGREES, QUALITIES, word_set
from attar.language.pieces import Piece

_LESSENING = word_set("less reduce remove eliminate") | {
    "tone down", "dial down", "dial back", "turn down", "cut the", "cut back on", "cut down on",
}  # fmt: skip
_MAKING = word_set("want make let like need have get")
_BECOMING = word_set("to be get smell feel go become turn")


def _graded(pieces: list[Piece], cue: int, smells: list[int]) -> list[int]:
    """The adjectives of "not too sweet or powdery iris", if a degree word and a noun flank them."""
    first = pieces[smells[0]]
    between = [piece.key for piece in pieces[cue + 1 : smells[0]]]
    # "Less dark chocolate" and "less fresh lemon" name a kind of thing, not a facet of it.
    facet = (first.entry.explicit or not first.entry.doubtful) and first.entry.main[
        0
    ] not in QUALITIES
    less = pieces[cue].key == "less" and not between
    article = cue > 0 and pieces[cue - 1].key in ARTICLES
    if not ((less and (facet or article)) or (between and between[-1] in DEGREES)):
        return []
    for count, at in enumerate(smells):
        if not pieces[at].adjective:
            return smells[:count] if at - 1 in smells else []
    return []


def _predicated(pieces: list[Piece], cue: int, smells: list[int]) -> list[int]:
    """The adjective of "don't make the rose too sweet"."""
    noun = smells[-1]
    if pieces[noun].adjective or pieces[cue].key not in ("dont", "never", "not"):
        return []
    if not any(piece.key in _MAKING for piece in pieces[cue : smells[0]]):
        return []
    after = [piece.key for piece in pieces[noun + 1 : noun + 5]]
    degree = noun + 1 + next((at for at, key in enumerate(after) if key not in _BECOMING), 0)
    rest = pieces[degree : degree + 2]
    return [degree + 1] if len(rest) == 2 and rest[0].key in DEGREES and rest[1].adjective else []


def _owned(pieces: list[Piece], cue: int, smells: list[int]) -> list[int]:
    """The facet in "tone down the sweetness of the vanilla"."""
    if pieces[cue].key not in _LESSENING or len(smells) < 2:
        return []
    between = [piece.key for piece in pieces[smells[0] + 1 : smells[1]]]
    facet = pieces[smells[0]].entry.explicit or pieces[smells[0]].key.endswith("ness")
    return smells[:1] if facet and "of" in between else []


def facets(pieces: list[Piece], cue: int, reached: list[int]) -> list[int]:
    """The positions that a negation refuses if it spares a noun that it reaches, or none."""
    smells = [at for at in reached if pieces[at].kind == "smell"]
    if not smells or pieces[cue].kind != "not":
        return _owned(pieces, cue, smells)
    return (
        _graded(pieces, cue, smells)
        or _predicated(pieces, cue, smells)
        or _owned(pieces, cue, smells)
    )
