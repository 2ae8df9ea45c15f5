"""From the smells that a text names to disjoint lead, ambient and absent descriptors."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum, auto
from itertools import pairwise

from attar.domain.brief import MAX_LEADS, Brief
from attar.domain.descriptors import families_of
from attar.domain.target import STAGES
from attar.language.absent import allowed_descriptors, excluded_descriptors, refused_smells
from attar.language.cues import QUALITIES, word_set
from attar.language.phrases import Phrase

MAX_IMPLIED_AMBIENT = 4  # implied descriptors fill the background up to this; named ones all fit

# No material leads with these, so they lead only when named or when there is nothing else.
_VAGUE = word_set("dry fresh juicy natural ripe warm")
TIMES = word_set(
    """morning dawn sunrise daybreak noon afternoon evening dusk sunset twilight night
    midnight moonlight moonlit sun sunshine sunlight heat spring summer autumn fall winter"""
)
# Said of food these are tastes; as descriptors they mean vinegar and bitter almond.
_TASTES = word_set("tart tangy bitter")
_TASTED = word_set("citrus fruity coffee chocolate cocoa tea")


def _unique(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def attributive_starts(phrases: list[Phrase]) -> set[int]:
    """Text offsets of the adjectives that describe a noun after them."""
    starts = set()
    words = [p for p in phrases if p.kind not in ("filler", "word", "soft", "stress")]
    for phrase, after in reversed(list(pairwise(words))):
        describes = phrase.adjective or (
            phrase.kind == "smell" and phrase.entry.main[0] in QUALITIES
        )
        if describes and after.kind == "smell" and after.role == phrase.role:
            starts.add(phrase.start)
    return starts


class Rank(IntEnum):
    """The order in which smells become leads. Equals keep the order of the text."""

    STRESSED = auto()
    WHOLE_SCENE = auto()
    NAMED = auto()  # rose, espresso
    ADJECTIVE = auto()  # "smoky" before a noun
    SCENE = auto()  # a bakery
    SURROUNDINGS = auto()  # "in the rain", "dusty"
    DOUBTFUL = auto()  # stone
    BACKDROP = auto()  # "in summer", "stone" in "a stone cottage"
    QUALITY = auto()  # fresh, warm
    INCIDENTAL = auto()  # "for the office", "elegant", "at dawn"
    GUESSED = auto()


def _rank(phrase: Phrase, attributive: bool) -> Rank:
    entry = phrase.entry
    if phrase.whole_scene:
        return Rank.WHOLE_SCENE
    if phrase.outvoted and not entry.explicit:
        return Rank.INCIDENTAL
    if phrase.source == "model" and not phrase.stage:
        return Rank.GUESSED
    plain = not (attributive or phrase.stressed or phrase.setting or entry.main[0] in QUALITIES)
    if phrase.stage and plain and (phrase.accord or not entry.doubtful):
        return Rank.NAMED
    if phrase.stressed and not attributive and (entry.explicit or not entry.doubtful):
        return Rank.STRESSED
    if (entry.explicit or phrase.adjective or attributive) and entry.main[0] in QUALITIES:
        return Rank.QUALITY
    if entry.explicit:
        return Rank.ADJECTIVE if attributive else Rank.NAMED
    hour = phrase.key.removesuffix("s") in TIMES
    if phrase.incidental or (entry.doubtful and (entry.topic in ("adjectives", "eras") or hour)):
        return Rank.INCIDENTAL
    if entry.doubtful and (phrase.modifier or entry.topic == "regions"):
        return Rank.BACKDROP
    if entry.doubtful and entry.topic != "places":
        return Rank.BACKDROP if phrase.setting else Rank.DOUBTFUL
    if attributive or (phrase.setting and entry.scene):
        return Rank.SURROUNDINGS
    return Rank.SCENE if phrase.setting or entry.scene else Rank.NAMED


def _taste_starts(phrases: list[Phrase]) -> set[int]:
    """Text offsets of the words that say how a food tastes, as in "tart raspberry"."""
    return {
        phrase.start
        for phrase, after in pairwise(phrases)
        if phrase.key in _TASTES and after.kind == "smell" and not phrase.stressed
        if _TASTED.intersection((after.entry.main[0], *families_of(after.entry.main[0])))
    }


def _interleave(lists: list[list[str]]) -> list[str]:
    """Each list's first descriptor, then each list's second, and so on."""
    depth = max(map(len, lists), default=0)
    return [names[turn] for turn in range(depth) for names in lists if turn < len(names)]


def rank_smells(phrases: list[Phrase]) -> dict[int, Rank]:
    """The rank of each wanted smell, by its offset in the text. A taste has none."""
    attributives, tastes = attributive_starts(phrases), _taste_starts(phrases)
    return {
        phrase.start: _rank(phrase, phrase.start in attributives)
        for phrase in phrases
        if phrase.kind == "smell" and phrase.role != "absent" and phrase.start not in tastes
    }


def _in_leading_order(phrases: list[Phrase], ranks: dict[int, Rank]) -> list[Phrase]:
    """The wanted smells by stated share, then by rank, with each stage taking its turn."""
    wanted = [phrase for phrase in phrases if phrase.kind == "smell" and phrase.start in ranks]
    seen: Counter[tuple[str | None, Rank, str]] = Counter()
    order = {}
    for phrase in wanted:
        group = (phrase.stage, ranks[phrase.start], phrase.role)
        order[phrase.start] = (-(phrase.share or 0), group[1], seen[group])
        seen[group] += 1
    return sorted(wanted, key=lambda phrase: order[phrase.start])


def build_brief(phrases: list[Phrase]) -> Brief:
    """Sum up the phrases as lead, ambient and absent descriptors, strongest first."""
    attributives, ranks = attributive_starts(phrases), rank_smells(phrases)
    wanted = _in_leading_order(phrases, ranks)
    absent = excluded_descriptors(refused_smells(phrases), wanted, attributives)
    notes = {phrase.start: allowed_descriptors(phrase, absent) for phrase in wanted}
    wanted = [phrase for phrase in wanted if any(notes[phrase.start])]

    # Short of a whole pyramid, the base is the background of what comes before it.
    behind = "base" if len({phrase.stage for phrase in wanted} - {None}) < len(STAGES) else ""
    leading = [p for p in wanted if p.role == "lead" and (p.stage != behind or p.stressed)]
    hinted = [phrase for phrase in wanted if phrase not in leading]
    # "Vanilla and lemon, but keep the lemon subtle"
    softened = {phrase.key for phrase in hinted}
    leading = [phrase for phrase in leading if phrase.key not in softened]
    if not leading:
        leading = [phrase for phrase in hinted if phrase.role == "lead"] or hinted
        hinted = [phrase for phrase in hinted if phrase not in leading]
    # Guesses, bare surroundings and "fresh" in "fresh lemon" colour a smell that is named better.
    minor = [
        phrase
        for phrase in leading[1:]
        if ranks[phrase.start] >= Rank.BACKDROP
        and (phrase.start in attributives or not phrase.entry.explicit)
        and ranks[phrase.start] > ranks[leading[0].start]
    ]
    leading = [phrase for phrase in leading if phrase not in minor]

    mains = [notes[phrase.start][0] or notes[phrase.start][1][:1] for phrase in leading]
    named = {phrase.entry.main[0] for phrase in leading if phrase.entry.explicit}
    firsts = {names[0] for names in mains}
    hints = []
    for phrase in sorted(hinted, key=lambda phrase: phrase.start in attributives):
        taken = named if phrase.entry.explicit else firsts
        hints += [name for name in notes[phrase.start][0] if name not in taken][:1]
    candidates = _unique(_interleave(mains))
    spare = [name for phrase in leading for name in notes[phrase.start][1] if name not in hints]
    lead = [name for name in candidates if name not in hints]
    lead = ([name for name in lead if name in named or name not in _VAGUE] or lead)[:MAX_LEADS]
    lead = lead or spare[:1] or candidates[:1]

    asked = _unique([*hints, *(names[0] for names in mains)])
    ambient = [name for name in asked if name not in lead]
    implied = [
        *(name for phrase in minor if phrase.entry.explicit for name in notes[phrase.start][0]),
        *(name for phrase in hinted for name in notes[phrase.start][0][:2]),
        *candidates,
        *(name for phrase in minor for name in notes[phrase.start][0][:1]),
        *_interleave([notes[phrase.start][1] for phrase in leading]),
    ]
    extra = [name for name in _unique(implied) if name not in lead and name not in ambient]
    ambient += extra[: max(MAX_IMPLIED_AMBIENT - len(ambient), 0)]
    return Brief(tuple(lead), tuple(ambient), tuple(absent))
