"""What each cue does to the smells that it reaches: refuses, softens or stresses them."""

from attar.language.cue_scope import (
    any_wanted,
    next_smell,
    rest_of_clause,
    scope_after,
    scope_before,
    smells_in,
)
from attar.language.cues import word_set
from attar.language.negation import apply_negations
from attar.language.phrases import Phrase

# These smell of whoever is in them: "a painter's loft".
_INHABITED = word_set("office loft study hut shack tower den lair sweater jumper hoodie flannel")
_WEARING = ("wear", "wears", "wearing", "worn")
_PREPOSITIONS = ("under", "underneath", "beneath", "below", "behind")


def _soften(smells: list[Phrase]) -> None:
    for smell in smells:
        if smell.role == "lead":
            smell.role = "ambient"


def _apply_softening(phrases: list[Phrase], cue: int) -> None:
    phrase = phrases[cue]
    following = [phrases[at] for at in scope_after(phrases, cue)]
    before = [p.key for p in phrases[max(cue - 3, 0) : cue]]
    afterthought = any(key in ("just", "only", "(") for key in before)
    if phrase.kind == "over":
        if any_wanted(phrases[:cue]):
            _soften(following)
    elif phrase.kind == "hint":
        degree = phrase.key in ("little", "lil", "tiny bit") and smells_in(following)
        if degree and smells_in(following)[0].adjective:
            following = next_smell(phrases, cue)
        if following or not afterthought:
            _soften(following)
        else:
            _soften(scope_before(phrases, cue, across=True))
    elif phrase.kind == "layer":
        heading = cue + 1 < len(phrases) and phrases[cue + 1].kind == "colon"
        earlier = [] if heading else scope_before(phrases, cue, across=afterthought)
        _soften(earlier or following or scope_before(phrases, cue, across=True))
    elif phrase.kind == "slight":
        later = next_smell(phrases, cue)
        if not later and not following:
            later = scope_before(phrases, cue, across=afterthought)
        _soften(later)
    elif any_wanted(phrases[:cue]):
        if later := next_smell(phrases, cue):
            if ("with" in before[-2:] or before[-2:] == ["and", "a"]) and phrase.key != "some":
                _soften(later)
        elif "keep" in [p.key for p in phrases[:cue]] and not following:
            _soften(scope_before(phrases, cue))


def apply_cues(phrases: list[Phrase]) -> None:
    """Set the role of each smell and unknown word, and mark the stressed and the settings."""
    consumed = apply_negations(phrases)
    for at, phrase in enumerate(phrases):
        if at in consumed:
            continue
        if phrase.key in _PREPOSITIONS:
            ground = next((p for p in phrases[at + 1 :] if p.kind != "filler"), phrase)
            opens = at == 0 and ground is not phrases[min(1, len(phrases) - 1)]
            if opens or ground.kind == "word" or ground.entry.doubtful or ground.entry.scene:
                phrase.kind = "place"  # "a forest under the stars", "under a fig tree"
        elif phrase.key == "over" and all(p.entry.scene for p in smells_in(phrases[:at])):
            phrase.kind = "place"  # "sunset over lavender fields"
        if phrase.kind in ("hint", "over", "slight", "soft", "layer"):
            _apply_softening(phrases, at)
        elif phrase.kind == "stress":
            later = next_smell(phrases, at)
            if not later and phrase.key in ("above all", "most of all", "mostly", "mainly"):
                later = scope_before(phrases, at)[:1]
            for smell in later:
                smell.stressed = True
        elif phrase.kind == "stressed" or (phrase.key == "heavy" and not next_smell(phrases, at)):
            for smell in scope_before(phrases, at)[:1]:
                smell.stressed = True
        elif phrase.kind == "smell" and phrase.entry.doubtful:
            after = next(iter(smells_in(phrases[at + 1 : at + 2])), None)
            if after and after.key in _INHABITED:
                after.incidental = True
            else:
                phrase.modifier = bool(after)
                phrase.incidental = phrase.incidental or phrase.entry.topic == "bodies"
        elif phrase.key in _WEARING and any_wanted(phrases[:at]):
            for part in rest_of_clause(phrases, at):  # "a fig that I can wear to the office"
                part.incidental = True
        elif phrase.kind == "place":
            # What a scent is for ("for summer nights") says less than where it is.
            purpose = phrase.key == "for" and any_wanted(phrases[:at])
            for part in (phrases[position] for position in scope_after(phrases, at)):
                part.setting = True
                part.incidental = part.incidental or purpose
