"""What each cue does to the smells that it reaches: refuses, softens or stresses them."""

from attar.language.cues import ARTICLES, NEGATIONS, word_set
from attar.language.partial import facets
from attar.language.pieces import Piece
from attar.language.reach import (
    THINGS,
    any_wanted,
    backward,
    forward,
    next_smell,
    rest_of_clause,
    smells_in,
)

_PRONOUNS = ("it", "them", "that", "those")
_SUITING = (
    "work", "works", "agree", "suit", "appeal", "belong", "fit", "acceptable", "option", "required",
    "necessary", "desired", "favourite", "favorite", "enjoy", "tolerate",
)  # fmt: skip
_LIKING = (
    "i want",
    "i like",
    "i need",
    "looking for",
    "want",
    "like",
    "need",
    "fan",
    "keen",
    "into",
    "do",
    "good",
    "ok",
    "okay",
    "please",
)
# These smell of whoever is in them: "a painter's loft".
_INHABITED = word_set("office loft study hut shack tower den lair sweater jumper hoodie flannel")
_PARTICLES = ("out", "out of", "off", "away", "away from")
_PREPOSITIONS = ("under", "underneath", "beneath", "below", "behind")


def _negate(pieces: list[Piece], cue: int, spent: set[int]) -> None:
    piece, clause = pieces[cue], rest_of_clause(pieces, cue)
    reached = forward(pieces, cue)
    inner = range(cue + 1, reached[0] if reached else cue + 1)
    spent.update(inner)
    if piece.kind != "reject" and any(pieces[at].kind == "reject" for at in inner):
        return  # "don't skip the rose", "not without musk"
    smells = smells_in([pieces[at] for at in reached])
    if smells and piece.kind == "not" and smells[0].role == "absent":
        smells[0].role = "ambient"  # "not unsweet"
        return
    if part := facets(pieces, cue, reached):
        reached = part
    elif len(smells) > 1 and piece.kind == "not" and smells[0].adjective:
        # "A not too sweet vanilla" and "not sweet and woody" ask for the second smell.
        attributive = cue > 0 and pieces[cue - 1].key in ARTICLES
        alone = not any_wanted(pieces[:cue] + pieces[reached[-1] + 1 :])
        listed = any(pieces[at].kind == "or" for at in range(cue, reached[-1]))
        if (attributive or alone) and not listed:
            reached = [at for at in reached if pieces[at] is smells[0]]
    for at in reached:
        pieces[at].role = "absent"
        spent.update(range(cue, at))
    if not smells and any(pieces[at].key in _SUITING for at in reached[:1]):
        for smell in backward(pieces, cue):  # "musk doesn't suit me"
            smell.role = "absent"
    elif not reached and all(p.kind in ("filler", "place") or p.key in _LIKING for p in clause):
        # Nothing follows, so it is about what came before: "patchouli I can't stand".
        keys = [p.key for p in clause]
        pointed = any(key in _PRONOUNS for key in keys)
        asked = cue > 0 and pieces[cue - 1].key in ("?", ":", "=")
        if piece.kind == "reject" or any(key in _LIKING for key in keys) or not keys:
            for smell in backward(pieces, cue, across=pointed or asked):
                smell.role = "absent"


def _soften(smells: list[Piece]) -> None:
    for smell in smells:
        if smell.role == "lead":
            smell.role = "ambient"


def _background(pieces: list[Piece], cue: int) -> None:
    piece = pieces[cue]
    following = [pieces[at] for at in forward(pieces, cue)]
    before = [p.key for p in pieces[max(cue - 3, 0) : cue]]
    afterthought = any(key in ("just", "only", "(") for key in before)
    if piece.kind == "over":
        if any_wanted(pieces[:cue]):
            _soften(following)
    elif piece.kind == "hint":
        degree = piece.key in ("little", "lil", "tiny bit") and smells_in(following)
        if degree and smells_in(following)[0].adjective:
            following = next_smell(pieces, cue)
        if following or not afterthought:
            _soften(following)
        else:
            _soften(backward(pieces, cue, across=True))
    elif piece.kind == "layer":
        heading = cue + 1 < len(pieces) and pieces[cue + 1].kind == "colon"
        earlier = [] if heading else backward(pieces, cue, across=afterthought)
        _soften(earlier or following or backward(pieces, cue, across=True))
    elif piece.kind == "slight":
        later = next_smell(pieces, cue)
        if not later and not following:
            later = backward(pieces, cue, across=afterthought)
        _soften(later)
    elif any_wanted(pieces[:cue]):
        if later := next_smell(pieces, cue):
            if "with" in before[-2:] and piece.key != "some":
                _soften(later)
        elif "keep" in [p.key for p in pieces[:cue]] and not following:
            _soften(backward(pieces, cue))


def _particle_verb(pieces: list[Piece], cue: int) -> None:
    """Refuse what stands between the halves of "leave the musk out" or "keep flowers away"."""
    between: list[Piece] = []
    for piece in rest_of_clause(pieces, cue):
        if piece.key in _PARTICLES and between:
            for smell in between:
                smell.role = "absent"
            piece.kind = "place"
            return
        if piece.kind == "smell":
            between.append(piece)
        elif piece.kind not in ("filler", "word", "and", "or"):
            return


def _free(pieces: list[Piece], cue: int) -> None:
    if cue and pieces[cue - 1].kind in THINGS:
        pieces[cue - 1].role = "absent"
        for at in range(1, cue):
            if pieces[at].key == "-":  # "rose- and musk-free"
                pieces[at - 1].role = "absent"


def _prefixes(pieces: list[Piece], cue: int) -> bool:
    """Whether a word takes a facet from a noun: "low-indole jasmine", "de-sweetened honey"."""
    after = pieces[cue + 1 : cue + 3]
    if len(smells_in(after)) < 2:
        return False
    if pieces[cue].key == "de":
        return after[0].key.endswith("ed")
    return after[0].entry.explicit or after[0].entry.topic == "chemicals"


def assign(pieces: list[Piece]) -> None:
    """Set the role of each smell and unknown word, and mark those stressed or merely the scene."""
    spent: set[int] = set()
    for at, piece in enumerate(pieces):
        if at in spent:
            continue
        if piece.kind == "except":
            earlier = [p for p in pieces[:at] if p.kind in ("smell", "no")]
            if not earlier or (earlier[-1].kind == "smell" and earlier[-1].role != "absent"):
                piece.kind = "reject"
        if piece.kind in NEGATIONS:
            _negate(pieces, at, spent)
        elif piece.kind == "minus":
            if at + 1 < len(pieces) and pieces[at + 1].kind in THINGS:
                pieces[at + 1].role = "absent"
        elif piece.key in ("low", "de", "reduced") and _prefixes(pieces, at):
            pieces[at + 1].role = "absent"
            piece.kind = "minus"
        elif piece.kind == "free":
            _free(pieces, at)
        elif piece.kind == "rejected":
            across = piece.key.startswith(("no", "yuck", "ugh", "ew", "hard")) or any(
                p.key in ("it", "they", "which") for p in pieces[max(at - 3, 0) : at]
            )
            for smell in backward(pieces, at, across=across):
                smell.role = "absent"
        elif piece.key in ("leave", "keep", "take", "leaving", "keeping"):
            _particle_verb(pieces, at)
    for at, piece in enumerate(pieces):
        if at in spent:
            continue
        if piece.key in _PREPOSITIONS:
            ground = next((p for p in pieces[at + 1 :] if p.kind != "filler"), piece)
            if ground.kind == "word" or ground.entry.doubtful or ground.entry.scene:
                piece.kind = "place"  # "a forest under the stars"
        elif piece.key == "over" and all(p.entry.scene for p in smells_in(pieces[:at])):
            piece.kind = "place"  # "sunset over lavender fields"
        if piece.kind in ("hint", "over", "slight", "soft", "layer"):
            _background(pieces, at)
        elif piece.kind == "stress":
            later = next_smell(pieces, at)
            if not later and piece.key in ("above all", "most of all", "mostly", "mainly"):
                later = backward(pieces, at)[:1]
            for smell in later:
                smell.stressed = True
        elif piece.kind == "stressed" or (piece.key == "heavy" and not next_smell(pieces, at)):
            for smell in backward(pieces, at)[:1]:
                smell.stressed = True
        elif piece.kind == "smell" and piece.entry.doubtful:
            after = next(iter(smells_in(pieces[at + 1 : at + 2])), None)
            if after and after.key in _INHABITED:
                after.incidental = True
            else:
                piece.modifier = bool(after)
                piece.incidental = piece.incidental or piece.entry.topic == "bodies"
        elif piece.kind == "place":
            # What a scent is for ("for summer nights") says less than where it is.
            purpose = piece.key == "for" and any_wanted(pieces[:at])
            for part in (pieces[position] for position in forward(pieces, at)):
                part.setting = True
                part.incidental = purpose
