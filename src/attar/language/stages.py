"""Which stage each smell is asked for in: "Top: bergamot", "a jasmine heart", "drying to musk"."""

from attar.domain.target import STAGES, Stage
from attar.language.cue_scope import scope_after
from attar.language.cues import ARTICLES, word_set
from attar.language.goal_words import NEXT_STAGE, STAGE_NOUNS, STAGE_VERBS
from attar.language.phrases import Phrase

# These have everyday senses, so alone they mark a stage only right after a note or before a colon.
_EVERYDAY = word_set(
    """top head opening start first intro heart middle mid core base bottom end ending last open
    finally upfront finish trail foundation"""
) | {"up front"}
# These say "faintly" as much as "late", so alone they leave a note lighter than the others.
FAINT_STAGE_WORDS = word_set("finish trail foundation") | {"base of", "finish of", "trail of"}
# These put what follows in the base only if the text has named an earlier stage.
_BENEATH = word_set("over atop") | {
    "resting on", "sitting on", "bed of", "grounded by", "grounded in", "grounded with",
    "anchored by", "anchored in", "underpinned by", "finished with",
}  # fmt: skip
_LINKS = word_set(": = of is are has have include includes features reveals brings")
_ASIDES = word_set("; but under underneath beneath while")  # these end the only stage of a text
_PAUSES = ("comma", "stop", "colon", "with", "turn", "over")


def _stage_of(phrase: Phrase) -> Stage | None:
    noun = phrase.key.removesuffix(" of").removesuffix("s")
    return STAGE_VERBS.get(phrase.key) or STAGE_NOUNS.get(noun)


def _next_key(phrases: list[Phrase], at: int) -> str:
    return phrases[at + 1].key if at + 1 < len(phrases) else ""


def _is_note(phrase: Phrase) -> bool:
    return phrase.kind == "smell" and not (phrase.entry.scene or phrase.entry.doubtful)


def _clause_before(phrases: list[Phrase], at: int) -> list[Phrase]:
    """The phrases before a marker, nearest first, back to a pause or to a note's article."""
    clause: list[Phrase] = []
    for phrase in reversed(phrases[:at]):
        named = any(p.kind == "smell" for p in clause)
        if phrase.kind in _PAUSES or (named and phrase.key in ARTICLES) or _stage_of(phrase):
            break
        clause.append(phrase)
    return clause


def _marks_what_precedes(phrases: list[Phrase], at: int, under_heading: bool) -> bool:
    """True for "a jasmine heart" and "musk in the base", and False for "a heart of jasmine"."""
    marker, after = phrases[at], _next_key(phrases, at)
    if marker.key in STAGE_VERBS or marker.key.endswith(" of") or after in (":", "=", "of"):
        return False
    if not any(phrase.kind == "smell" for phrase in _clause_before(phrases, at)):
        return False
    # In "top bergamot heart rose" each word is a heading.
    return not (under_heading and after and (phrases[at + 1].kind == "smell" or after in ";("))


def _is_sure(phrases: list[Phrase], at: int) -> bool:
    """True if a word marks a stage even as the only such word of its text."""
    key, after = phrases[at].key, _next_key(phrases, at)
    before = [phrase.key for phrase in phrases[max(at - 2, 0) : at]]
    if key.removesuffix("s") not in _EVERYDAY or after in (":", "="):
        return True
    if key not in ("top", "opening", "heart", "base", "finish", "trail", "foundation"):
        return False
    if before[-1:] == ["the"] and after in ("is", "feels", "needs"):
        return key in STAGES  # "the top is too sharp"
    if after == "of":
        return "the" not in before and any(map(_is_note, phrases[at + 2 : at + 4]))
    ends = not after or phrases[at + 1].kind not in ("smell", "word", "filler")
    return ends and any(map(_is_note, _clause_before(phrases, at)))


def _markers(phrases: list[Phrase]) -> dict[int, Stage]:
    """The stage that each marking phrase names, by its position."""
    marks = {at: stage for at, phrase in enumerate(phrases) if (stage := _stage_of(phrase))}
    sure = {at: stage for at, stage in marks.items() if _is_sure(phrases, at)}
    listed = sum(map(_is_note, phrases)) >= len(marks)
    ordered = any(phrase.key in NEXT_STAGE for phrase in phrases) and len(marks) == 1
    if not (listed and (len({*marks.values()}) > 1 or ordered)):
        return sure
    return {
        at: stage
        for at, stage in marks.items()
        # "At the heart of the forest" and "to last" are no stages even in a pyramid's company.
        if at in sure or not (_next_key(phrases, at + 1) == "the" or phrases[at - 1].key == "to")
    }


def _mark_backwards(phrases: list[Phrase], at: int, stage: Stage, is_first: bool) -> None:
    clause = _clause_before(phrases, at)
    reached = [phrase for phrase in clause if phrase.kind in ("smell", "word")]
    # The list goes on over commas, unless it could be "rose, musk drydown".
    if stage == "top" or not is_first:
        for phrase in reversed(phrases[: at - len(clause)]):
            if phrase.stage or phrase.kind not in ("comma", "smell", "word", "and", "slight"):
                break
            reached.append(phrase)
    for phrase in reached:
        phrase.stage, phrase.stage_word = stage, phrases[at].key


def assign_stages(phrases: list[Phrase]) -> None:
    """Set the stage of each smell and unknown word that has one, and disarm the marking words."""
    markers = _markers(phrases)
    heading: Stage | None = None  # the stage of the phrases that come next
    latest: Stage | None = None
    word, reached, is_lone = "", False, len(markers) == 1
    for at, phrase in enumerate(phrases):
        if stage := markers.get(at):
            if _marks_what_precedes(phrases, at, heading is not None):
                _mark_backwards(phrases, at, stage, latest is None)
                # "The floral heart is rose and iris" goes on.
                heading = stage if _next_key(phrases, at) in _LINKS else None
            elif is_lone and stage == "base" and phrase.key.endswith(" of"):
                # Outside a pyramid it reaches as far as a hint does: "a base of musk with rose".
                for position in scope_after(phrases, at):
                    phrases[position].stage, phrases[position].stage_word = stage, phrase.key
            else:
                heading = stage
                for before in _clause_before(phrases, at):
                    if not before.adjective:
                        break
                    before.stage, before.role = stage, "ambient"  # "a floral heart of rose"
            latest, word, reached = stage, phrase.key, False
            phrase.kind = "stressed" if phrase.kind == "stressed" else "turn"  # "rose up front"
            phrase.accord, phrase.material = None, None
        elif latest in ("top", "heart") and (phrase.key in _BENEATH or phrase.key in NEXT_STAGE):
            following = "base" if phrase.key in _BENEATH else STAGES[STAGES.index(latest) + 1]
            heading, latest, word, phrase.kind = following, following, phrase.key, "turn"
        elif phrase.kind in ("smell", "word") and heading:
            phrase.stage, phrase.stage_word, reached = heading, word, True
        elif reached and (phrase.key in (".", "!", "?") or (is_lone and phrase.key in _ASIDES)):
            heading = None


def staged(phrases: list[Phrase]) -> set[Stage]:
    """The stages in which some smell is asked for."""
    return {p.stage for p in phrases if p.stage and p.kind == "smell" and p.role != "absent"}
