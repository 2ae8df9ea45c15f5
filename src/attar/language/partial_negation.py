"""Refusals that take one facet from a smell and leave it wanted: "a less sweet vanilla"."""

from attar.language.cues import ARTICLES, DEGREES, QUALITIES, word_set
from attar.language.phrases import Phrase

_LESSENING = word_set("less reduce remove eliminate") | {
    "tone down", "dial down", "dial back", "turn down", "cut the", "cut back on", "cut down on",
}  # fmt: skip
_MAKING = word_set("want make let like need have get")
_BECOMING = word_set("to be get smell feel go become turn")


def _graded_adjectives(phrases: list[Phrase], cue: int, smells: list[int]) -> list[int]:
    """The adjectives of "not too sweet or powdery iris", if a degree word and a noun flank them."""
    first = phrases[smells[0]]
    between = [phrase.key for phrase in phrases[cue + 1 : smells[0]]]
    # "Less dark chocolate" and "less fresh lemon" name a kind of thing, not a facet of it.
    facet = (first.entry.explicit or not first.entry.doubtful) and first.entry.main[
        0
    ] not in QUALITIES
    less = phrases[cue].key == "less" and not between
    article = cue > 0 and phrases[cue - 1].key in ARTICLES
    if not ((less and (facet or article)) or (between and between[-1] in DEGREES)):
        return []
    for count, at in enumerate(smells):
        if not phrases[at].adjective:
            return smells[:count] if at - 1 in smells else []
    return []


def _predicate_adjective(phrases: list[Phrase], cue: int, smells: list[int]) -> list[int]:
    """The adjective of "don't make the rose too sweet"."""
    noun = smells[-1]
    if phrases[noun].adjective or phrases[cue].key not in ("dont", "never", "not"):
        return []
    if not any(phrase.key in _MAKING for phrase in phrases[cue : smells[0]]):
        return []
    after = [phrase.key for phrase in phrases[noun + 1 : noun + 5]]
    degree = noun + 1 + next((at for at, key in enumerate(after) if key not in _BECOMING), 0)
    rest = phrases[degree : degree + 2]
    return [degree + 1] if len(rest) == 2 and rest[0].key in DEGREES and rest[1].adjective else []


def _possessed_facet(phrases: list[Phrase], cue: int, smells: list[int]) -> list[int]:
    """The facet in "tone down the sweetness of the vanilla"."""
    if phrases[cue].key not in _LESSENING or len(smells) < 2:
        return []
    between = [phrase.key for phrase in phrases[smells[0] + 1 : smells[1]]]
    facet = phrases[smells[0]].entry.explicit or phrases[smells[0]].key.endswith("ness")
    return smells[:1] if facet and "of" in between else []


def negated_facets(phrases: list[Phrase], cue: int, reached: list[int]) -> list[int]:
    """Positions of the facets that a negation refuses while sparing their noun; else empty."""
    smells = [at for at in reached if phrases[at].kind == "smell"]
    if not smells or phrases[cue].kind != "not":
        return _possessed_facet(phrases, cue, smells)
    return (
        _graded_adjectives(phrases, cue, smells)
        or _predicate_adjective(phrases, cue, smells)
        or _possessed_facet(phrases, cue, smells)
    )
