"""A text read as changes to a formula that exists: "less sweet", "I can't smell the iris"."""

from dataclasses import replace

from attar.domain.target import Action, Wish
from attar.language.cue_scope import smells_in
from attar.language.cues import word_set
from attar.language.notes import note_of
from attar.language.phrases import Phrase
from attar.language.roles import attributive_starts
from attar.language.shares import percent_of

_SLIGHTLY = word_set("bit tad little slightly somewhat touch shade smidge slight") | {"tiny bit"}
_GREATLY = word_set("much way far lot lots loads") | {"lots of", "lot of", "triple the"}
_NOT_MORE = ("bitter", "sheer", "dapper")
_ADDING = word_set("add with plus also give for instead introduce needs need use put bring +")


def _lead_in(phrases: list[Phrase], at: int) -> list[Phrase]:
    """The phrases from the start of a clause up to a position."""
    pauses = (before for before in range(at - 1, -1, -1) if phrases[before].kind == "stop")
    return phrases[next(pauses, -1) + 1 : at]


def _degree(phrases: list[Phrase], at: int) -> float:
    before = _lead_in(phrases, at)[-4:]
    commas = [count for count, p in enumerate(before) if p.kind in ("comma", "and", "smell")]
    after = [p for p in phrases[at + 1 : at + 4] if p.kind != "smell"]
    ends = [count for count, p in enumerate(after) if p.kind in ("comma", "and", "stop")]
    keys = {p.key for p in before[max(commas, default=-1) + 1 :] + after[: min(ends, default=3)]}
    if keys & _SLIGHTLY or phrases[at].role == "ambient":
        return 0.5
    return 2.0 if keys & _GREATLY else 1.0


def _action(phrase: Phrase) -> Action:
    if phrase.change:
        return phrase.change
    if phrase.role == "absent":
        return "remove"
    comparative = phrase.adjective and phrase.key.endswith("er") and phrase.key not in _NOT_MORE
    return "more" if phrase.stressed or comparative else "add"


def read_wishes(phrases: list[Phrase]) -> tuple[Wish, ...]:
    """One wish for each smell, but none for the rose in "make the rose sweeter"."""
    attributives = attributive_starts(phrases)
    changes = any(_action(p) != "add" for p in smells_in(phrases)) or any(p.goal for p in phrases)
    wishes = []
    for at, phrase in enumerate(phrases):
        if phrase.kind != "smell" or phrase.product or phrase.incidental:
            continue
        action = _action(phrase)
        if action == "add" and changes:
            lead_in = _lead_in(phrases, at)
            added = any(p.key in _ADDING or p.kind == "hint" for p in lead_in)
            listed = not lead_in or lead_in[-1].kind in ("comma", "and", "turn")
            changed = any(
                p.kind == "smell" and _action(p) != "add" for p in phrases[at + 1 : at + 2]
            )
            if not (added or (listed and not changed)):
                continue
        if action == "remove" and phrase.start in attributives:
            continue
        if action == "more" and phrase.start in attributives and not phrase.key.endswith("er"):
            phrases[at + 1].stressed = True  # "more smoky vetiver" is more of both
        degree = 1.0 if action == "remove" else _degree(phrases, at)
        percents = (percent_of(p) for p in phrases[max(at - 2, 0) : at + 3] if p.kind == "share")
        note = note_of(phrase)
        if not note.share and (percent := next(percents, None)) and percent <= 100:
            note = replace(note, share=percent / 100)  # "add 2% hedione"
        wishes.append(Wish(action, note, degree))
    return tuple(dict.fromkeys(wishes))
