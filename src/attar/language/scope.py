"""How far each cue reaches: which smells are wanted, hinted at, stressed or refused."""

from attar.language.cues import NEGATIONS
from attar.language.pieces import Piece

_ARTICLES = ("a", "an")
_PRONOUNS = ("it", "them", "that", "those")
_LIKING = ("want", "like", "need", "fan", "keen", "into", "do", "good", "ok", "okay", "please")
_PARTICLES = ("out", "out of", "off", "away", "away from")
_THINGS = ("smell", "word")
_PATIENCE = 3  # unknown words after which a cue is taken to be about something else


def _smells(pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.kind == "smell"]


def _any_wanted(pieces: list[Piece]) -> bool:
    return any(piece.role == "lead" for piece in _smells(pieces))


def _list_goes_on(pieces: list[Piece], cue: int, comma: int) -> bool:
    """Whether a comma separates the items of the cue's list, rather than ending it."""
    items: list[Piece] = []
    closer = ""
    for piece in pieces[comma + 1 :]:
        if piece.kind in ("and", "or"):
            closer = piece.kind
        elif piece.kind in _THINGS:
            items.append(piece)
            if closer:
                break
        elif piece.key in ("something", *_ARTICLES) and not closer:
            return False
        elif piece.kind not in ("comma", "filler"):
            closer = ""
            break
    if closer == "or":
        return True
    kind, key = pieces[cue].kind, pieces[cue].key
    if not items or kind == "not":
        return False
    if pieces[cue + 1].kind == "colon":
        return True
    if kind not in NEGATIONS:
        return bool(closer) and ("s of" in key or key.startswith("base") or key.endswith(" by"))
    first = next(piece for piece in pieces[cue + 1 :] if piece.kind in _THINGS)
    if items[0].adjective != first.adjective or not _any_wanted(pieces[:cue]):
        return False
    listed = sum(piece.kind == "comma" for piece in pieces[cue:comma])
    return bool(closer) or kind == "reject" or len(items) + listed > 1


def _forward(pieces: list[Piece], cue: int) -> list[int]:
    """The positions of the smells and unknown words that a cue before them governs."""
    negative = pieces[cue].kind in NEGATIONS
    reached: list[int] = []
    named = False
    for at in range(cue + 1, len(pieces)):
        piece, before = pieces[at], pieces[at - 1]
        if piece.kind in _THINGS:
            reached.append(at)
            named = named or piece.kind == "smell"
            if not named and len(reached) > _PATIENCE:
                return []
        elif piece.kind == "filler":
            if reached and before.kind == "and" and piece.key in (*_ARTICLES, "something", "it"):
                break
        elif piece.kind == "comma":
            if not reached and pieces[cue].kind == "layer":
                continue
            if not reached or not _list_goes_on(pieces, cue, at):
                break
        elif piece.kind in ("and", "or"):
            if piece.kind == "and" and not named:
                break
        elif piece.kind == "colon":
            if reached:
                break
        elif piece.kind == "turn":
            if reached or piece.key not in ("so", "just", "only", "love", "think", "add", "keep"):
                break
            if piece.key in ("just", "only") and negative:
                return []  # "I don't want just roses"
        elif piece.kind in ("with", "place"):
            if named or (reached and piece.key not in ("like", "from", "of")):
                break
        elif piece.kind in ("hint", "slight", "soft", "stress", "minus"):
            # "Not even a hint of musk" goes on; "no musk and a hint of rose" does not.
            if reached and not (negative and before.kind == "or"):
                break
        elif reached or not (negative and piece.kind in (*NEGATIONS, "layer")):
            break
    return reached


def _backward(pieces: list[Piece], cue: int, *, across: bool = False) -> list[Piece]:
    """The smells that a cue after them governs; `across` lets it reach over one pause."""
    reached: list[Piece] = []
    nearest: list[Piece] = []
    skipped = 0
    for at in range(cue - 1, -1, -1):
        piece = pieces[at]
        if piece.kind == "smell":
            reached.append(piece)
        elif piece.kind in ("and", "or") and reached:
            nearest = nearest or list(reached)
        elif piece.kind == "word":
            skipped += 1
            if skipped > _PATIENCE:
                break
        elif piece.kind in ("filler", "slight", "soft"):
            if reached and piece.key in _ARTICLES:
                break
        elif reached:
            break
        elif piece.kind in ("comma", "stop", "colon", "with") or piece.key == "but":
            if not across and piece.kind != "colon":
                break
        elif piece.kind in ("and", "or"):
            break
    # In "rose and musk in the background" something has to lead.
    others = [piece for piece in pieces if not any(piece is taken for taken in reached)]
    return nearest if nearest and not _any_wanted(others) else reached


def _clause(pieces: list[Piece], cue: int) -> list[Piece]:
    """What follows a cue, up to the next pause."""
    rest = pieces[cue + 1 :]
    ends = (at for at, p in enumerate(rest) if p.kind in ("comma", "stop") or p.key == "but")
    return rest[: next(ends, len(rest))]


def _next_smell(pieces: list[Piece], cue: int) -> list[Piece]:
    """The adjective after a cue, or the whole name if it is a noun."""
    found: list[Piece] = []
    for at in range(cue + 1, len(pieces)):
        piece = pieces[at]
        if piece.kind == "smell":
            found.append(piece)
            if piece.adjective and not pieces[cue].key.startswith(("faint", "subtle", "distant")):
                break
            if pieces[cue].kind == "minus" or pieces[cue].key.endswith("ly"):
                break
        elif found or piece.kind not in ("filler", "word", "slight", "soft", "stress"):
            break
        elif at - cue > _PATIENCE:
            break
    return found


def _negate(pieces: list[Piece], cue: int, spent: set[int]) -> None:
    piece, clause = pieces[cue], _clause(pieces, cue)
    reached = _forward(pieces, cue)
    inner = range(cue + 1, reached[0] if reached else cue + 1)
    spent.update(inner)
    if piece.kind != "reject" and any(pieces[at].kind == "reject" for at in inner):
        return  # "don't skip the rose", "not without musk"
    smells = _smells([pieces[at] for at in reached])
    if smells and piece.kind == "not" and smells[0].role == "absent":
        smells[0].role = "ambient"  # "not unsweet"
        return
    if len(smells) > 1 and piece.kind == "not" and smells[0].adjective:
        # "A not too sweet vanilla" and "not sweet and woody" ask for the second smell.
        attributive = cue > 0 and pieces[cue - 1].key in _ARTICLES
        alone = not _any_wanted(pieces[:cue] + pieces[reached[-1] + 1 :])
        listed = any(pieces[at].kind == "or" for at in range(cue, reached[-1]))
        if (attributive or alone) and not listed:
            reached = [at for at in reached if pieces[at] is smells[0]]
    for at in reached:
        pieces[at].role = "absent"
        spent.update(range(cue, at))
    if not reached and all(p.kind in ("filler", "place") for p in clause):
        # Nothing follows, so it is about what came before: "patchouli I can't stand".
        keys = [p.key for p in clause]
        pointed = any(key in _PRONOUNS for key in keys)
        asked = cue > 0 and pieces[cue - 1].key in ("?", ":", "=")
        if piece.kind == "reject" or any(key in _LIKING for key in keys) or not keys:
            for smell in _backward(pieces, cue, across=pointed or asked):
                smell.role = "absent"


def _soften(smells: list[Piece]) -> None:
    for smell in smells:
        if smell.role == "lead":
            smell.role = "ambient"


def _background(pieces: list[Piece], cue: int) -> None:
    piece = pieces[cue]
    following = [pieces[at] for at in _forward(pieces, cue)]
    before = [p.key for p in pieces[max(cue - 3, 0) : cue]]
    afterthought = any(key in ("just", "only", "(") for key in before)
    if piece.kind == "hint":
        if piece.key == "than" and any(p.key == "less" for p in pieces[:cue]):
            return
        degree = piece.key in ("little", "lil", "tiny bit") and _smells(following)
        if degree and _smells(following)[0].adjective:
            following = _next_smell(pieces, cue)
        if following or not afterthought:
            _soften(following)
        else:
            _soften(_backward(pieces, cue, across=True))
    elif piece.kind == "layer":
        heading = cue + 1 < len(pieces) and pieces[cue + 1].kind == "colon"
        earlier = [] if heading else _backward(pieces, cue, across=afterthought)
        _soften(earlier or following or _backward(pieces, cue, across=True))
    elif piece.kind == "slight":
        later = _next_smell(pieces, cue)
        if not later and not following:
            later = _backward(pieces, cue, across=afterthought)
        _soften(later)
    elif _any_wanted(pieces[:cue]):
        if later := _next_smell(pieces, cue):
            if "with" in before[-2:] and piece.key != "some":
                _soften(later)
        elif "keep" in [p.key for p in pieces[:cue]] and not following:
            _soften(_backward(pieces, cue))


def _particle_verb(pieces: list[Piece], cue: int) -> None:
    """ "Leave the musk out" and "keep flowers away" negate what stands between their halves."""
    between = []
    for piece in _clause(pieces, cue):
        if piece.key in _PARTICLES:
            for smell in between:
                smell.role = "absent"
            piece.kind = "place"
            return
        if piece.kind == "smell":
            between.append(piece)
        elif piece.kind not in ("filler", "word", "and", "or"):
            return


def _free(pieces: list[Piece], cue: int) -> None:
    if cue and pieces[cue - 1].kind in _THINGS:
        pieces[cue - 1].role = "absent"
        for at in range(1, cue):
            if pieces[at].key == "-":  # "rose- and musk-free"
                pieces[at - 1].role = "absent"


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
            if at + 1 < len(pieces) and pieces[at + 1].kind in _THINGS:
                pieces[at + 1].role = "absent"
        elif piece.kind == "free":
            _free(pieces, at)
        elif piece.kind == "rejected":
            across = piece.key.startswith(("no", "yuck", "ugh", "ew", "hard")) or any(
                p.key in ("it", "they", "which") for p in pieces[max(at - 3, 0) : at]
            )
            for smell in _backward(pieces, at, across=across):
                smell.role = "absent"
        elif piece.key in ("leave", "keep", "take", "leaving", "keeping"):
            _particle_verb(pieces, at)
    for at, piece in enumerate(pieces):
        if at in spent:
            continue
        if piece.kind in ("hint", "slight", "soft", "layer"):
            _background(pieces, at)
        elif piece.kind == "stress":
            later = _next_smell(pieces, at)
            if not later and piece.key in ("above all", "most of all", "mostly", "mainly"):
                later = _backward(pieces, at)[:1]
            for smell in later:
                smell.stressed = True
        elif piece.kind == "stressed" or (piece.key == "heavy" and not _next_smell(pieces, at)):
            for smell in _backward(pieces, at)[:1]:
                smell.stressed = True
        elif piece.kind == "place":
            for position in _forward(pieces, at):
                pieces[position].setting = True
