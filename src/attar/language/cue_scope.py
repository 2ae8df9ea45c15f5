"""Which phrases a cue governs: forwards or backwards, through lists, up to a "but" or a stop."""

from attar.language.cues import ARTICLES, NEGATIONS
from attar.language.phrases import Phrase

CONTENT_KINDS = ("smell", "word")
_MAX_UNKNOWN_WORDS = 3  # unknown words after which a cue is taken to be about something else
_NEGATED_VERBS = (
    "so", "love", "think", "add", "keep", "make it", "go for", "go with", "looking for", "prefer",
    "i want", "i like", "i need", "id like", "give me", "also", "try",
)  # fmt: skip

_NEW_CLAUSE = ("i", "im", "id", "we", "lets", "use", "go", "she", "he", "they", "please")
_TAKE_A_PREPOSITION = (
    "bother", "bothering", "interest", "care", "room", "time", "patience", "desire", "crazy",
    "wild", "mad", "overboard", "veer", "veering", "stray", "straying", "tip", "tipping", "turn",
    "turning", "slide", "drift", "drifting", "wander", "lean", "leaning", "mood", "happy",
)  # fmt: skip


def smells_in(phrases: list[Phrase]) -> list[Phrase]:
    """The phrases that name a smell."""
    return [phrase for phrase in phrases if phrase.kind == "smell"]


def any_wanted(phrases: list[Phrase]) -> bool:
    """Whether some smell is neither refused nor softened so far."""
    return any(phrase.role == "lead" for phrase in smells_in(phrases))


def _comma_continues_list(phrases: list[Phrase], cue: int, comma: int) -> bool:
    """Whether a comma separates the items of the cue's list, rather than ending it."""
    items: list[Phrase] = []
    closer = ""
    for phrase in phrases[comma + 1 :]:
        if phrase.kind in ("and", "or"):
            closer = phrase.kind
        elif phrase.kind in CONTENT_KINDS:
            items.append(phrase)
            if closer:
                break
        elif phrase.key in ("something", *ARTICLES) and not closer:
            return False
        elif phrase.kind not in ("comma", "filler"):
            closer = ""
            break
    if closer == "or":
        return True
    kind, key = phrases[cue].kind, phrases[cue].key
    if items and any(phrase.kind == "colon" for phrase in phrases[cue:comma]):
        return True
    if not items or kind == "not":
        return False
    if kind not in NEGATIONS:
        return bool(closer) and ("s of" in key or key.startswith("base") or key.endswith(" by"))
    first = next(phrase for phrase in phrases[cue + 1 :] if phrase.kind in CONTENT_KINDS)
    turns = (at for at in range(comma, len(phrases)) if phrases[at].kind in ("stop", "turn"))
    elsewhere = phrases[:cue] + phrases[next(turns, len(phrases)) :]
    if items[0].adjective != first.adjective or not any_wanted(elsewhere):
        return False
    listed = sum(phrase.kind == "comma" for phrase in phrases[cue:comma])
    return bool(closer) or kind == "reject" or len(items) + listed > 1


def scope_after(phrases: list[Phrase], cue: int) -> list[int]:
    """The positions of the smells and unknown words that a cue before them governs."""
    negative = phrases[cue].kind in NEGATIONS
    reached: list[int] = []
    named = False
    for at in range(cue + 1, len(phrases)):
        phrase, before = phrases[at], phrases[at - 1]
        if phrase.kind in CONTENT_KINDS:
            reached.append(at)
            named = named or phrase.kind == "smell"
            if not named and len(reached) > _MAX_UNKNOWN_WORDS:
                return []
        elif phrase.kind == "goal":
            if not negative or (reached and before.kind != "or"):
                break
        elif phrase.kind in ("filler", "share"):
            if reached and before.kind == "and" and phrase.key in (*ARTICLES, "something", "it"):
                break
            if named and negative and (phrase.key in _NEW_CLAUSE or before.key == "to"):
                break
        elif phrase.kind == "comma":
            if not reached and phrases[cue].kind == "layer":
                continue
            if not reached or not _comma_continues_list(phrases, cue, at):
                break
        elif phrase.kind in ("and", "or"):
            if phrase.kind == "and" and not (named or before.kind == "goal"):
                break
        elif phrase.kind == "colon":
            if reached:
                break
        elif phrase.kind == "stop":
            # A pause may stand between a cue and its smell in "avoid: [musk]" and "NOT. SWEET."
            alone = phrases[cue].key == "not" and cue > 0 and phrases[cue - 1].key == "."
            if reached or not (before.kind == "colon" or (alone and at == cue + 1)):
                break
        elif phrase.kind == "turn":
            if phrase.key in ("just", "only") and negative and not reached:
                return []  # "I don't want just roses"
            carried = _NEGATED_VERBS if phrases[cue].kind == "not" else ("so", "just", "only")
            if (reached and (named or phrase.key != "add")) or phrase.key not in carried:
                break
        elif phrase.kind in ("with", "place"):
            takes_it = before.key in _TAKE_A_PREPOSITION
            if named or (reached and phrase.key not in ("like", "from", "of") and not takes_it):
                break
        elif phrase.kind in ("hint", "slight", "soft", "stress", "minus"):
            # "Not even a hint of musk" goes on; "no musk and a hint of rose" does not.
            if reached and not (negative and before.kind == "or"):
                break
        elif reached or not (negative and phrase.kind in (*NEGATIONS, "layer")):
            break
    return reached


def _comma_opens_list(phrases: list[Phrase], comma: int) -> bool:
    """Whether a comma follows the first adjective of "with a green, leafy undertone"."""
    lead_in = phrases[max(comma - 2, 0)]
    return phrases[comma - 1].adjective and (lead_in.kind == "with" or lead_in.key in ARTICLES)


def scope_before(phrases: list[Phrase], cue: int, *, across: bool = False) -> list[Phrase]:
    """The smells that a cue after them governs; `across` lets it reach over one pause."""
    reached: list[Phrase] = []
    nearest: list[Phrase] = []
    skipped = 0
    for at in range(cue - 1, -1, -1):
        phrase = phrases[at]
        if phrase.kind == "smell":
            reached.append(phrase)
        elif phrase.kind in ("and", "or") and reached:
            nearest = nearest or list(reached)
        elif phrase.kind == "word":
            skipped += 1
            if skipped > _MAX_UNKNOWN_WORDS:
                break
        elif (
            phrase.kind == "comma"
            and reached
            and reached[-1].adjective
            and _comma_opens_list(phrases, at)
        ):
            continue
        elif phrase.kind in ("filler", "slight", "soft"):
            if reached and phrase.key in ARTICLES:
                break
        elif reached:
            break
        elif phrase.kind in ("comma", "stop", "colon", "with") or phrase.key == "but":
            if not across and phrase.kind != "colon":
                break
        elif phrase.kind in ("and", "or"):
            break
    # In "rose and musk in the background" something has to lead.
    others = [phrase for phrase in phrases if not any(phrase is taken for taken in reached)]
    return nearest if nearest and not any_wanted(others) else reached


def rest_of_clause(phrases: list[Phrase], cue: int) -> list[Phrase]:
    """The phrases that follow a cue, up to the next pause."""
    rest = phrases[cue + 1 :]
    ends = (at for at, p in enumerate(rest) if p.kind in ("comma", "stop") or p.key == "but")
    return rest[: next(ends, len(rest))]


def next_smell(phrases: list[Phrase], cue: int) -> list[Phrase]:
    """The adjective after a cue, or the whole name if it is a noun."""
    smells: list[Phrase] = []
    for at in range(cue + 1, len(phrases)):
        phrase = phrases[at]
        if phrase.kind == "smell":
            smells.append(phrase)
            if phrase.adjective and not phrases[cue].key.startswith(("faint", "subtle", "distant")):
                break
            if phrases[cue].kind == "minus" or phrases[cue].key.endswith("ly"):
                break
        elif (
            smells
            or phrase.kind not in ("filler", "word", "slight", "soft", "stress")
            or at - cue > _MAX_UNKNOWN_WORDS
        ):
            break
    return smells
