"""From the smells that a text names to its weighted notes."""

from dataclasses import replace

from attar.accords.accord import Accord
from attar.accords.library import Library
from attar.domain.brief import HINT_WEIGHT
from attar.domain.descriptors import families_of
from attar.domain.target import Note
from attar.language.cue_scope import smells_in
from attar.language.cues import QUALITIES, word_set
from attar.language.material_names import joined_keys
from attar.language.names import accord_named, longest_accord_name
from attar.language.phrases import Phrase
from attar.language.roles import TIMES, Rank, attributive_starts, rank_smells
from attar.language.stages import FAINT_STAGE_WORDS, staged

STRESSED_WEIGHT = 2.0
ADJECTIVE_WEIGHT = 0.4
_FACET_WEIGHT = 0.5  # "lemony", wherever it stands
_MOOD_WEIGHT = 0.2
_BRIGHT = ("citrus", "fresh", "clean")  # "bright" and "sheer" are qualities, not moods
_FAINT_STAGE_WEIGHT = 0.6
_MANY_NOTES = 4  # with this many named, the scenery of a text is left out
_LONGEST_STYLE = 4  # phrases
# After a plant's name these only say which part of it: "rose petals", "elemi resin".
_PARTS = word_set(
    "petal petals flower flowers blossom blossoms wood woods resin leaf leaves fruit tree"
)


def _is_absorbed(phrase: Phrase, style: Accord) -> bool:
    """True if an accord says all that one word of its name does: "fruity" in "fruity chypre"."""
    if style.kind == "note":
        return False
    is_own_note = phrase.accord and phrase.accord.kind == "note" and not phrase.adjective
    return not is_own_note or phrase.key in style.subject.split()


def _setting_of(phrase: Phrase, library: Library) -> list[Phrase]:
    """The beach of "beach bonfire", which is one phrase of the lexicon but two accords."""
    first, _, last = phrase.key.partition(" ")
    place = accord_named(first, library) if last and phrase.role == "lead" else None
    if not (place and phrase.accord and place.kind == "scene" and place is not phrase.accord):
        return []
    if accord_named(phrase.key, library) or accord_named(last, library) is not phrase.accord:
        return []
    entry = phrase.entry._replace(main=place.descriptors, background=())
    return [replace(phrase, key=first, entry=entry, accord=place, material=None)]


def join_styles(phrases: list[Phrase], library: Library) -> list[Phrase]:
    """A copy of the phrases in which names of several words, such as "woody chypre", are one."""
    joined: list[Phrase] = []
    at = 0
    while at < len(phrases):
        size, taken = 1, phrases[at : at + 1]
        longest = min(_LONGEST_STYLE, longest_accord_name(phrases[at], library))
        for length in range(min(longest, len(phrases) - at), 1, -1):
            run = phrases[at : at + length]
            smells = [phrase for phrase in run if phrase.kind in ("smell", "product")]
            if len({(phrase.role, phrase.stage) for phrase in smells}) != 1 or run[-1].key in "()":
                continue
            if any(p.entry.topic == "user" for p in smells) or run[0].key in "()":
                continue
            if not (style := accord_named(joined_keys(run), library)):
                continue
            head = replace(smells[-1], accord=style)
            if style.kind == "note":
                taken = [*smells[:-1], head]
            else:
                entry = head.entry._replace(main=style.descriptors, background=(), doubtful=False)
                whole = replace(head, key=joined_keys(run), entry=entry, start=run[0].start - 1)
                whole.material, whole.adjective, whole.incidental = None, False, False
                taken = [whole, *(p for p in smells if not _is_absorbed(p, style))]
            size = length
            break
        joined += [*_setting_of(taken[0], library), *taken]
        at += size
    return joined


def is_descriptor_word(phrase: Phrase) -> bool:
    """True if a phrase is just a descriptor, so that it asks for a smell and not for a bottle."""
    named = phrase.entry.explicit or phrase.entry.topic == "foreign"
    is_form = phrase.entry.topic == "foreign" or note_of(phrase).is_descriptor
    return named and is_form and not phrase.names_a_chemical


def note_of(phrase: Phrase, weight: float = 1.0, absent: tuple[str, ...] = ()) -> Note:
    """The note that a phrase names, without the `absent` descriptors."""
    entry, accord = phrase.entry, phrase.accord
    names = [*entry.main]
    if not entry.explicit:
        names += [*(accord.descriptors if accord else ()), *entry.background]
    kept = [n for n in dict.fromkeys(names) if n not in absent]
    kept[1:] = [name for name in kept[1:] if {*families_of(name)}.isdisjoint(absent)]
    return Note(
        phrase.key,
        tuple(kept),
        weight,
        phrase.stage,
        accord.name if accord else None,
        phrase.material,
        phrase.share,
    )


def _weight(phrase: Phrase, before: Phrase | None, rank: Rank, attributive: bool) -> float:
    if phrase.role == "ambient":
        return HINT_WEIGHT
    if phrase.outvoted and not phrase.entry.explicit:
        return HINT_WEIGHT
    if rank == Rank.STRESSED:
        return STRESSED_WEIGHT
    names_a_part = (
        phrase.key in _PARTS and before and before.kind == "smell" and not before.adjective
    )
    if attributive or phrase.kind == "product" or names_a_part:
        return ADJECTIVE_WEIGHT
    is_family = phrase.accord and phrase.accord.kind == "family"
    if phrase.stage or (is_family and (not phrase.setting or phrase.entry.topic == "accords")):
        return 1.0
    return HINT_WEIGHT if rank >= Rank.BACKDROP and not phrase.entry.explicit else 1.0


def _weight_beside_things(phrase: Phrase) -> float:
    """The most that a phrase weighs in a text that names a thing: a mood or an hour is no note."""
    smell = phrase.entry
    if phrase.kind != "smell" or (phrase.accord and phrase.accord.kind == "family"):
        return 1.0
    if smell.topic == "adjectives" and smell.doubtful and smell.main[0] not in _BRIGHT:
        return _MOOD_WEIGHT
    if phrase.adjective and (smell.topic == "adjectives" or smell.main[0] in QUALITIES):
        return ADJECTIVE_WEIGHT
    if phrase.adjective and not phrase.stage:
        return _FACET_WEIGHT
    return HINT_WEIGHT if phrase.key.rpartition(" ")[2] in TIMES else 1.0


def _merge_repeats(notes: list[Note]) -> list[Note]:
    """One note for each thing in each stage. A hint wins: "rose and mint, the mint subtle"."""
    merged: dict[tuple[str, str | None], Note] = {}
    in_a_stage = {note.accord or note.name for note in notes if note.stage}
    for note in notes:
        identity = note.accord or note.material or note.name
        if identity in in_a_stage and not note.stage:
            continue
        first = merged.setdefault((identity, note.stage), note)
        if first.material and note.material and first.material != note.material:
            merged[note.material, note.stage] = note  # Galaxolide and Habanolide are two musks
        elif first is not note:
            weights = (first.weight, note.weight)
            weight = HINT_WEIGHT if note.weight == HINT_WEIGHT else max(weights)
            material = first.material or note.material
            merged[identity, note.stage] = replace(first, weight=weight, material=material)
    return [*merged.values()]


def wanted_notes(phrases: list[Phrase], absent: tuple[str, ...]) -> tuple[Note, ...]:
    """A note for each wanted smell, in the order of the text. The weightiest weighs at least 1."""
    attributives = attributive_starts(phrases)
    ranks = rank_smells(phrases)
    lessened = {phrase.key for phrase in phrases if phrase.change == "less"}
    many = sum(rank <= Rank.NAMED for rank in ranks.values()) >= _MANY_NOTES
    has_a_thing = any(
        _weight_beside_things(p) == 1 and p.start in ranks for p in smells_in(phrases)
    )
    lone_stage = len(staged(phrases)) == 1
    notes: list[Note] = []
    for before, phrase in zip([None, *phrases], phrases, strict=False):
        is_product = phrase.kind == "product" and phrase.accord
        if not (is_product or (phrase.kind == "smell" and phrase.start in ranks)):
            continue
        if phrase.setting and phrase.accord and phrase.accord.name in {n.accord for n in notes}:
            continue  # "a peach chypre in the Mitsouko manner" says one thing twice
        rank = ranks.get(phrase.start, Rank.NAMED)
        weight = _weight(phrase, before, rank, phrase.start in attributives)
        scenery = phrase.entry.scene or (phrase.entry.doubtful and not phrase.entry.explicit)
        listed = phrase.stage and not phrase.setting  # not the skin of "musk, soft on the skin"
        beside_the_point = many or (phrase.incidental and min(ranks.values(), default=rank) < rank)
        if beside_the_point and scenery and not phrase.adjective and not listed:
            if not phrase.accord or phrase.accord.kind == "scene" or phrase.setting:
                continue
            weight = weight if phrase.accord.kind == "family" else HINT_WEIGHT
        if has_a_thing and weight <= 1 and not phrase.outvoted:
            weight = min(weight, _weight_beside_things(phrase))
        if phrase.key in lessened:
            weight = HINT_WEIGHT
        elif lone_stage and phrase.stage_word in FAINT_STAGE_WORDS:
            weight = min(weight, _FAINT_STAGE_WEIGHT)
        notes.append(note_of(phrase, weight, absent))
    notes = _merge_repeats([note for note in notes if note.descriptors])
    if stated := [note for note in notes if note.share]:
        notes = [replace(n, weight=n.share * len(stated)) if n.share else n for n in notes]
    scale = min(max((note.weight for note in notes), default=1), 1)
    return tuple(replace(note, weight=round(note.weight / scale, 3) or 0.001) for note in notes)
