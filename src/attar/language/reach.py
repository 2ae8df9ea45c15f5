"""How far a cue reaches, forwards or backwards, through lists and up to the next turn."""

from attar.language.cues import ARTICLES, NEGATIONS
from attar.language.pieces import Piece

THINGS = ("smell", "word")
_PATIENCE = 3  # unknown words after which a cue is taken to be about something else
_NEGATED_VERBS = (
    "so", "love", "think", "add", "keep", "make it", "go for", "go with", "looking for", "prefer",
    "i want", "i like", "i need", "id like", "give me", "also",
)  # fmt: skip


def smells_in(pieces: list[Piece]) -> list[Piece]:
    """The pieces that name a smell."""
    return [piece for piece in pieces if piece.kind == "smell"]


def any_wanted(pieces: list[Piece]) -> bool:
    """Whether some smell is neither refused nor softened so far."""
    return any(piece.role == "lead" for piece in smells_in(pieces))


def _list_goes_on(pieces: list[Piece], cue: int, comma: int) -> bool:
    """Whether a comma separates the items of the cue's list, rather than ending it."""
    items: list[Piece] = []
    closer = ""
    for piece in pieces[comma + 1 :]:
        if piece.kind in ("and", "or"):
            closer = piece.kind
        elif piece.kind in THINGS:
            items.append(piece)
            if closer:
                break
        elif piece.key in ("something", *ARTICLES) and not closer:
            return False
        elif piece.kind not in ("comma", "filler"):
            closer = ""
            break
    if closer == "or":
        return True
    kind, key = pieces[cue].kind, pieces[cue].key
    if items and any(piece.kind == "colon" for piece in pieces[cue:comma]):
        return True
    if not items or kind == "not":
        return False
    if kind not in NEGATIONS:
        return bool(closer) and ("s of" in key or key.startswith("base") or key.endswith(" by"))
    first = next(piece for piece in pieces[cue + 1 :] if piece.kind in THINGS)
    turns = (at for at in range(comma, len(pieces)) if pieces[at].kind in ("stop", "turn"))
    elsewhere = pieces[:cue] + pieces[next(turns, len(pieces)) :]
    if items[0].adjective != first.adjective or not any_wanted(elsewhere):
        return False
    listed = sum(piece.kind == "comma" for piece in pieces[cue:comma])
    return bool(closer) or kind == "reject" or len(items) + listed > 1


def forward(pieces: list[Piece], cue: int) -> list[int]:
    """The positions of the smells and unknown words that a cue before them governs."""
    negative = pieces[cue].kind in NEGATIONS
    reached: list[int] = []
    named = False
    for at in range(cue + 1, len(pieces)):
        piece, before = pieces[at], pieces[at - 1]
        if piece.kind in THINGS:
            reached.append(at)
            named = named or piece.kind == "smell"
            if not named and len(reached) > _PATIENCE:
                return []
        elif piece.kind == "filler":
            if reached and before.kind == "and" and piece.key in (*ARTICLES, "something", "it"):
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
        elif piece.kind == "stop":
            # A pause may stand between a cue and its smell in "avoid: [musk]" and "NOT. SWEET."
            alone = pieces[cue].key == "not" and cue > 0 and pieces[cue - 1].key == "."
            if reached or not (before.kind == "colon" or (alone and at == cue + 1)):
                break
        elif piece.kind == "turn":
            if piece.key in ("just", "only") and negative and not reached:
                return []  # "I don't want just roses"
            carried = _NEGATED_VERBS if pieces[cue].kind == "not" else ("so", "just", "only")
            if reached or piece.key not in carried:
                break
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


def _opens_list(pieces: list[Piece], comma: int) -> bool:
    """Whether a comma follows the first adjective of "with a green, leafy undertone"."""
    lead_in = pieces[max(comma - 2, 0)]
    return pieces[comma - 1].adjective and (lead_in.kind == "with" or lead_in.key in ARTICLES)


def backward(pieces: list[Piece], cue: int, *, across: bool = False) -> list[Piece]:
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
        elif (
            piece.kind == "comma" and reached and reached[-1].adjective and _opens_list(pieces, at)
        ):
            continue
        elif piece.kind in ("filler", "slight", "soft"):
            if reached and piece.key in ARTICLES:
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
    return nearest if nearest and not any_wanted(others) else reached


def rest_of_clause(pieces: list[Piece], cue: int) -> list[Piece]:
    """What follows a cue, up to the next pause."""
    rest = pieces[cue + 1 :]
    ends = (at for at, p in enumerate(rest) if p.kind in ("comma", "stop") or p.key == "but")
    return rest[: next(ends, len(rest))]


def next_smell(pieces: list[Piece], cue: int) -> list[Piece]:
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
        elif (
            found
            or piece.kind not in ("filler", "word", "slight", "soft", "stress")
            or at - cue > _PATIENCE
        ):
            break
    return found
