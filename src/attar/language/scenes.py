"""Letting the scene model read what the lexicon cannot: a whole scene, or one unknown note."""

from itertools import groupby, takewhile
from math import log
from typing import TYPE_CHECKING

from attar.accords.accord import Accord
from attar.accords.library import Library
from attar.language.cue_scope import smells_in
from attar.language.cues import NEGATIONS
from attar.language.entries import Entry
from attar.language.phrases import Phrase
from attar.language.roles import Rank, build_brief, rank_smells
from attar.language.spelling import is_english

if TYPE_CHECKING:
    from attar.language.scene_model import Impression

# What the lexicon's first descriptors gain in log probability, by the rank of their phrase. These
# and the limits below were chosen on the validation briefs.
VOTES = {Rank.NAMED: 2.5, Rank.ADJECTIVE: 1.0, Rank.SCENE: 1.0, Rank.SURROUNDINGS: 0.5}
DESCRIPTOR_VOTE = 1.0  # more for a descriptor's own name
COVERAGE_VOTE = 1.5  # more for the lexicon's lead, if it knows every word
MAIN_WITHIN, BACKGROUND_WITHIN = log(3), log(12)  # of the likeliest descriptor
SAME_SCENE_COSINE = 0.62
NOTE_OFF_TOPIC, LONE_NOTE_PROBABILITY = 0.2, 0.25
_MANY_NOTES = 3


def _impression(phrases: list[Phrase]) -> "Impression":
    from attar.language.scene_model import impression_of

    return impression_of(" ".join(phrase.key for phrase in phrases))


def _entry(scores: dict[str, float]) -> Entry:
    ranked = sorted(scores, key=lambda name: -scores[name])[:5]
    best = scores[ranked[0]]
    main = [name for name in ranked[:3] if scores[name] >= best - MAIN_WITHIN]
    background = [name for name in ranked[len(main) :] if scores[name] > best - BACKGROUND_WITHIN]
    return Entry(tuple(main), tuple(background), topic="model")


def _is_unknown_english(phrase: Phrase) -> bool:
    return phrase.kind == "word" and len(phrase.key) > 2 and is_english(phrase.key)


def guess_unknown_notes(phrases: list[Phrase]) -> None:
    """Give a smell to each unknown item of a list, hint or refusal that the model is sure of."""
    if not smells_in(phrases):
        return
    guesses = 0
    for _, group in groupby(phrases, lambda phrase: phrase.kind in ("smell", "word", "filler")):
        item = [*group]
        first = item[0]
        if len(item) > 2 or not all(map(_is_unknown_english, item)) or first.setting:
            continue
        if first.source == "other sense" or not (first.stage or first.role != "lead"):
            continue
        if (guesses := guesses + 1) > _MANY_NOTES:
            return
        impression = _impression(item)
        sure = max(impression.log_probabilities.values()) > log(LONE_NOTE_PROBABILITY)
        if sure and impression.off_topic < NOTE_OFF_TOPIC:
            first.entry = _entry(impression.log_probabilities)._replace(doubtful=True)
            first.kind, first.source, first.end = "smell", "model", item[-1].end
            first.key = " ".join(phrase.key for phrase in item)
            for rest in item[1:]:
                rest.kind = "filler"


def _wanted_words(phrases: list[Phrase]) -> list[Phrase]:
    """The phrases of a text without its refusals, hints and goals."""
    if any(phrase.role != "lead" for phrase in phrases if phrase.kind == "smell"):
        spent = (*NEGATIONS, "minus", "free", "rejected", "hint", "slight", "layer")
        phrases = [p for p in phrases if p.role == "lead" and p.kind not in spent]
    return [
        phrase
        for phrase in phrases
        if phrase.kind not in ("goal", "product") and phrase.source != "other sense"
    ]


def _names_its_subject(wanted: list[Phrase], ranks: dict[int, Rank]) -> bool:
    """True if an accord or a material is named, and the rest says where: "a mojito on a roof"."""
    subject = [*takewhile(lambda phrase: phrase.kind != "place", wanted)]
    words = [phrase for phrase in subject if phrase.kind in ("smell", "word")]
    if not words or (head := words[-1]).kind != "smell" or ranks.get(head.start) != Rank.NAMED:
        return False
    is_known = head.material or (head.accord and head.accord.kind != "scene")
    return bool(is_known) and len(subject) < len(wanted)


def _is_a_scene(wanted: list[Phrase], ranks: dict[int, Rank]) -> bool:
    """False for a list of notes or one known thing, which the lexicon reads by itself."""
    smells = [phrase for phrase in smells_in(wanted) if phrase.start in ranks]
    if any(p.stage or p.share or p.names_a_chemical or p.entry.topic == "user" for p in smells):
        return False
    trade_terms = (p.accord for p in smells if p.entry.topic in ("perfumery", "accords"))
    if any(accord and accord.kind == "family" for accord in trade_terms):
        return False  # "a fougère for clubbing" is a fougère
    named = [phrase for phrase in smells if ranks[phrase.start] <= Rank.NAMED]
    if len(named) >= _MANY_NOTES or Rank.STRESSED in ranks.values():
        return False
    if _names_its_subject(wanted, ranks):
        return False
    unknown = [phrase for phrase in wanted if _is_unknown_english(phrase) and not phrase.incidental]
    scenery = [p for p in smells if p.entry.scene or (p.entry.doubtful and not p.entry.explicit)]
    unnamed = any(phrase.entry.scene and not phrase.accord for phrase in scenery)
    return bool(unknown) or unnamed or (len(smells) > 1 and any(not p.incidental for p in scenery))


def _library_scene(
    impression: "Impression", descriptors: tuple[str, ...], library: Library
) -> Accord | None:
    """The library's scene that the model takes a text for, if it smells as the text does."""
    for name, cosine in impression.accords:
        accord = library.accords.get(name)
        if accord and cosine > SAME_SCENE_COSINE and descriptors[0] in accord.descriptors[:3]:
            return accord
    return None


def _votes(smells: list[Phrase], ranks: dict[int, Rank]) -> dict[str, float]:
    """The lexicon's backing for the first descriptor of each smell."""
    votes: dict[str, float] = {}
    for phrase in smells:
        rank, name = ranks[phrase.start], phrase.entry.main[0]
        vote = VOTES.get(rank, 0) + DESCRIPTOR_VOTE * (phrase.entry.explicit and rank == Rank.NAMED)
        votes[name] = max(votes.get(name, 0), vote)
    return votes


def read_scene(phrases: list[Phrase], library: Library) -> None:
    """Weigh the lexicon's reading of a scene against the model's, which is added if it wins."""
    wanted, ranks = _wanted_words(phrases), rank_smells(phrases)
    if not _is_a_scene(wanted, ranks):
        return
    impression, listed = _impression(wanted), build_brief(phrases)
    smells = [phrase for phrase in smells_in(wanted) if phrase.start in ranks]
    unknown = [phrase for phrase in wanted if phrase.kind == "word" and phrase.key.isalpha()]
    if not smells:
        # Nothing is wanted in "no smoke, thanks all the same", and nothing said in "asdf qwerty".
        refuses = any(phrase.role == "absent" for phrase in smells_in(phrases))
        doubts = impression.off_topic > NOTE_OFF_TOPIC and refuses
        if doubts or 2 * sum(map(_is_unknown_english, unknown)) <= len(unknown):
            return
    votes = _votes(smells, ranks)
    for name in listed.lead[:1]:
        votes[name] = votes.get(name, 0) + COVERAGE_VOTE * len(smells) / len(smells + unknown)
    likely = impression.log_probabilities.items()
    entry = _entry(
        {name: p + votes.get(name, 0) for name, p in likely if name not in listed.absent}
    )
    accord = _library_scene(impression, entry.main, library)
    is_one_entry = len(smells) == 1 and not unknown
    if is_one_entry or listed.lead[:1] == entry.main[:1]:
        agreeing = [phrase for phrase in smells if phrase.entry.main[0] in entry.main]
        if agreeing and agreeing[0].entry.scene and not any(p.accord for p in agreeing):
            agreeing[0].accord = accord
        return
    for phrase in smells:
        phrase.outvoted = phrase.entry.main[0] not in entry.main
    words = [phrase for phrase in wanted if phrase.key[0].isalnum()]
    # Offsets tell phrases apart, so the scene's is one before its first word's.
    scene = Phrase("smell", " ".join(p.key for p in words), words[0].start - 1, words[-1].end)
    scene.entry, scene.source, scene.accord, scene.whole_scene = entry, "model", accord, True
    phrases[:0] = [scene, Phrase("stop", ".", scene.start, scene.start)]
