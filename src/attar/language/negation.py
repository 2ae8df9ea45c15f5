"""What each kind of negation refuses: "no rose", "rose-free", "leave the rose out"."""

import re

from attar.language.cue_scope import (
    CONTENT_KINDS,
    any_wanted,
    rest_of_clause,
    scope_after,
    scope_before,
    smells_in,
)
from attar.language.cues import ARTICLES, DEGREES, NEGATIONS
from attar.language.partial_negation import negated_facets
from attar.language.phrases import Phrase

_PRONOUNS = ("it", "them", "that", "those")
_SUITING = (
    "work", "works", "agree", "suit", "appeal", "belong", "fit", "acceptable", "option", "required",
    "necessary", "desired", "favourite", "favorite", "enjoy", "tolerate", "invited", "permitted",
    "appreciated", "appropriate", "suitable", "appear", "feature", "happening", "needed", "wanted",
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
# These ask for less of a note, not for none of it.
_LESSENING = frozenset(
    re.split(
        r"\s*\|",
        """less|fewer|reduce|decrease|lower the|halve|half the|soften the|pull back|low on|easy on
        |tone down|dial down|dial back|turn down|cut the|cut back on|cut down on|hold back on
        |not so much|as little|as few|toned down|dialled down|dialed down|turned down|overdone
        |dialled right down|dialled back|dialed back|weniger|moins de|menos|meno|pas trop""",
    )
)
_BY_DEGREE = DEGREES | {"too much", "too many", "much"}
_INTERJECTIONS = ("no", "yuck", "ugh", "ew", "hard", "nah", "meh", "ble", "never", "ill pass")
_PARTICLES = ("out", "out of", "off", "away", "away from", "at bay", "behind")


def _apply_negation(phrases: list[Phrase], cue: int, consumed: set[int]) -> None:
    phrase, clause = phrases[cue], rest_of_clause(phrases, cue)
    reached = scope_after(phrases, cue)
    inner = range(cue + 1, reached[0] if reached else cue + 1)
    consumed.update(inner)
    if phrase.kind != "reject" and any(phrases[at].kind == "reject" for at in inner):
        return  # "don't skip the rose", "not without musk"
    smells = smells_in([phrases[at] for at in reached])
    if smells and phrase.kind == "not" and smells[0].role == "absent":
        smells[0].role = "ambient"  # "not unsweet"
        return
    if part := negated_facets(phrases, cue, reached):
        reached = part
    elif len(smells) > 1 and phrase.kind == "not" and smells[0].adjective:
        # "A not too sweet vanilla" and "not sweet and woody" ask for the second smell.
        attributive = cue > 0 and phrases[cue - 1].key in ARTICLES
        alone = not any_wanted(phrases[:cue] + phrases[reached[-1] + 1 :])
        listed = any(phrases[at].kind == "or" for at in range(cue, reached[-1]))
        if (attributive or alone) and not listed:
            reached = [at for at in reached if phrases[at] is smells[0]]
    graded = phrase.key in _LESSENING or any(phrases[at].key in _BY_DEGREE for at in inner)
    for at in reached:
        phrases[at].role, phrases[at].change = "absent", "less" if graded else None
        consumed.update(range(cue, at))
    if not smells and any(phrases[at].key in _SUITING for at in reached[:1]):
        for smell in scope_before(phrases, cue):  # "musk doesn't suit me"
            smell.role = "absent"
    elif not reached and all(p.kind in ("filler", "place") or p.key in _LIKING for p in clause):
        # Nothing follows, so it is about what came before: "patchouli I can't stand".
        keys = [p.key for p in clause]
        pointed = any(key in _PRONOUNS for key in keys)
        asked = cue > 0 and phrases[cue - 1].key in ("?", ":", "=")
        # "Jasmine, yes; indole, no"
        asked = asked or (phrase.key == "no" and cue > 0 and phrases[cue - 1].kind == "comma")
        if phrase.kind == "reject" or any(key in _LIKING for key in keys) or not keys:
            for smell in scope_before(phrases, cue, across=pointed or asked):
                smell.role = "absent"


def _is_last_word(phrases: list[Phrase], at: int) -> bool:
    """True if nothing but fillers follows a phrase in its clause."""
    return all(phrase.kind == "filler" for phrase in rest_of_clause(phrases, at))


def _cancel_double_negative(phrases: list[Phrase], cue: int) -> None:
    """Disarm both negations of "it isn't Christmas without cinnamon"."""
    for at in range(cue - 1, -1, -1):
        phrase = phrases[at]
        if phrase.kind in ("not", "no") and phrase.key not in _LESSENING:
            phrase.kind = phrases[cue].kind = "turn"
            return
        thing = phrase.kind == "smell" and not (phrase.entry.doubtful or phrase.entry.scene)
        if thing or phrase.kind not in ("filler", "word", "smell") or phrase.key in DEGREES:
            return


def _refuse_faulted_subject(phrases: list[Phrase], cue: int) -> None:
    """Refuse the rose of "rose is too old-fashioned", but not of "the rose is too sweet"."""
    fault = phrases[cue + 1]
    is_smell = fault.kind == "smell" and (fault.entry.explicit or not fault.entry.doubtful)
    if (
        phrases[cue].key == "too"
        and phrases[cue - 1].key in ("is", "are", "feels")
        and not is_smell
    ):
        for smell in scope_before(phrases, cue - 1):
            smell.role, smell.change = "absent", "less"
        fault.kind = "filler"


def _apply_split_verb(phrases: list[Phrase], cue: int) -> None:
    """Refuse what stands between the halves of "leave the musk out" or "keep flowers away"."""
    between: list[Phrase] = []
    for phrase in rest_of_clause(phrases, cue):
        if phrase.key in _PARTICLES and between:
            for smell in between:
                smell.role = "absent"
            phrase.kind = "place"
            return
        if phrase.kind == "smell":
            between.append(phrase)
        elif phrase.key in _PRONOUNS and not between and phrases[cue + 1] is phrase:
            between = scope_before(phrases, cue, across=True) or smells_in(phrases[:cue])[-1:]
            between = between if _is_last_word(phrases, cue + 2) else []
        elif phrase.kind not in ("filler", "word", "and", "or", "with", "hint"):
            return


def _apply_free_suffix(phrases: list[Phrase], cue: int) -> None:
    if cue and phrases[cue - 1].kind in CONTENT_KINDS:
        phrases[cue - 1].role = "absent"
        for at in range(1, cue):
            if phrases[at].key == "-":  # "rose- and musk-free"
                phrases[at - 1].role = "absent"


def _is_negating_prefix(phrases: list[Phrase], cue: int) -> bool:
    """True if a prefix takes a facet from a noun: "low-indole jasmine", "de-sweetened honey"."""
    after = phrases[cue + 1 : cue + 3]
    if len(smells_in(after)) < 2:
        return False
    if phrases[cue].key == "de":
        return after[0].key.endswith("ed")
    return after[0].entry.explicit or after[0].entry.topic == "chemicals"


def apply_negations(phrases: list[Phrase]) -> set[int]:
    """Mark what a text refuses. Returns the positions of the cues that this uses up."""
    consumed: set[int] = set()
    for at, phrase in enumerate(phrases):
        if phrase.key == "without":
            _cancel_double_negative(phrases, at)
    for at, phrase in enumerate(phrases):
        if at in consumed:
            continue
        if phrase.kind == "except":
            earlier = [p for p in phrases[:at] if p.kind in ("smell", "no")]
            if not earlier or (earlier[-1].kind == "smell" and earlier[-1].role != "absent"):
                phrase.kind = "reject"
        if phrase.kind in NEGATIONS:
            _apply_negation(phrases, at, consumed)
        elif phrase.kind == "minus":
            if at + 1 < len(phrases) and phrases[at + 1].kind in CONTENT_KINDS:
                phrases[at + 1].role = "absent"
                phrases[at + 1].change = "less" if phrase.key in _BY_DEGREE else None
                _refuse_faulted_subject(phrases, at)
        elif phrase.key in ("low", "de", "reduced") and _is_negating_prefix(phrases, at):
            phrases[at + 1].role, phrases[at + 1].change = "absent", "less"
            phrase.kind = "minus"
        elif phrase.kind == "free":
            _apply_free_suffix(phrases, at)
        elif phrase.kind == "rejected":
            across = phrase.key.startswith(_INTERJECTIONS) or any(
                p.key in ("it", "they", "which") for p in phrases[max(at - 3, 0) : at]
            )
            for smell in scope_before(phrases, at, across=across):
                smell.role, smell.change = "absent", "less" if phrase.key in _LESSENING else None
        elif phrase.key in ("leave", "keep", "take", "leaving", "keeping", "cut", "pull", "strip"):
            _apply_split_verb(phrases, at)
    return consumed
