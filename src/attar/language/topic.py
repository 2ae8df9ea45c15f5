"""Telling a text about a smell from one that holds a smell's name by accident."""

from attar.language.cue_scope import smells_in
from attar.language.cues import word_set
from attar.language.idioms import is_errand
from attar.language.phrases import Phrase
from attar.language.senses import mark_other_sense, mentions_smell

_OPENINGS = word_set(
    """what whats how who why which turn find send book call tell show open close set buy order fix
    write cancel delete check pay play meet remind schedule translate explain calculate"""
)
_STATEMENTS = word_set("is are was were have has had he she they do does did can will please")
_COURTESIES = word_set("thanks thank thx ok okay")
_CLAUSES = word_set("i me you we it im its wont cant isnt dont doesnt didnt ?")
_WISHES = word_set("want wants something likes love loves think imagine where that") | {
    "i want", "i like", "i love", "id like", "give me", "make it", "looking for",
}  # fmt: skip

# How sure the model must be that a text is off topic, by how many sure smells it names.
LIMITS = (0.3, 0.5, 0.8)
IDIOM_DISCOUNT = 0.2


def _sets_a_scene(phrases: list[Phrase]) -> bool:
    """Whether a text is a bare phrase that names a scene, as "an empty theatre" is."""
    keys = {phrase.key for phrase in phrases}
    if keys & (_STATEMENTS | _CLAUSES) or (phrases[0].key in _OPENINGS and len(phrases) > 1):
        return False
    if phrases[0].key not in ("a", "an") and is_errand(phrases):
        return False
    pictured = phrases[0].key in ("a", "an") or phrases[0].key.endswith("ing")
    for at, phrase in enumerate(phrases):
        # Neither "hotel" in "hotel prices" nor "storm" in "a storm of criticism" is the subject.
        after = [p for p in phrases[at + 1 : at + 3] if p.key != "of"][:1]
        head = all(p.kind not in ("word", "smell") for p in after)
        if phrase.kind == "smell" and phrase.entry.scene and phrase.source != "spelling" and head:
            return True
        if not pictured and (phrase.kind == "place" or phrase.key == "to"):
            break
    return False


def _seems_off_topic(phrases: list[Phrase], sure: list[Phrase]) -> bool:
    """The verdict of rules alone, for a parser without its model."""
    unknown = [p for p in phrases if p.kind == "word" and p.key.isalpha()]
    return not (sure or _sets_a_scene(phrases)) and len(unknown) > len(smells_in(phrases))


def _is_off_topic(phrases: list[Phrase], learned: bool) -> bool:
    """True if the smells in a text that does not mention smelling are there by accident."""
    smells = smells_in(phrases)
    sure = [p for p in smells if not p.entry.doubtful and p.source != "spelling"]
    if len(sure) > 2 or (sure and any(p.role != "lead" or p.change for p in smells)):
        return False
    if any(phrase.entry.topic == "perfumery" and not phrase.adjective for phrase in sure):
        return False
    keys = {phrase.key for phrase in phrases}
    if any(p.kind == "goal" for p in phrases) and all(p.kind != "word" for p in phrases):
        return False
    if len(sure) < 2 and keys.isdisjoint(_WISHES) and is_errand(phrases):
        return not _sets_a_scene(phrases)
    # What a smell is wanted for says nothing against it: "vanilla for a job interview".
    purpose = next((at for at, phrase in enumerate(phrases) if phrase.key == "for"), 0)
    if any(phrase.entry.explicit or phrase in sure for phrase in phrases[:purpose]):
        phrases = phrases[:purpose]
    is_plain = all(phrase.kind != "word" for phrase in phrases) and keys.isdisjoint(_COURTESIES)
    if is_plain and (sure or len(smells) == len(phrases) or all(p.entry.explicit for p in smells)):
        return False
    idiom = any(phrase.source == "other sense" for phrase in phrases)
    if idiom and not smells:
        return True
    is_bare = phrases[0].key in ("a", "an") and keys.isdisjoint(_STATEMENTS | _CLAUSES)
    if is_bare and (_sets_a_scene(phrases) or (len(phrases) == 3 and phrases[1].entry.scene)):
        return False
    if not learned:
        return _seems_off_topic(phrases, sure)
    from attar.language.scene_model import impression_of

    limit = LIMITS[len(sure) if keys.isdisjoint(_WISHES) or not sure else -1]
    text = " ".join(phrase.key for phrase in phrases)
    return impression_of(text).off_topic > limit - IDIOM_DISCOUNT * idiom


def discard_if_off_topic(phrases: list[Phrase], *, learned: bool) -> bool:
    """If a text is about something else, turn its smells into plain words and return True."""
    if mentions_smell(phrases) or not _is_off_topic(phrases, learned):
        return False
    for phrase in smells_in(phrases):
        mark_other_sense(phrase)
    return True
