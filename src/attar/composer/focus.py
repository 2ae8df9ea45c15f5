"""Telling a brief's subject from its setting, its adjectives and its use, as a perfumer would."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from attar.accords.library import Library
from attar.domain.product import product_for
from attar.domain.target import Note, Target
from attar.support.errors import AttarError

FULL_WEIGHT = 0.7  # a note of less weight is an accent

# How a thing smells, rather than what it smells of; and kinds of smell that also serve as that.
_QUALITIES = frozenset(
    {"fresh", "clean", "warm", "dry", "creamy", "juicy", "ripe", "cooling", "ethereal", "sharp"}
)
_FACETS = frozenset(
    {"green", "green leaves", "sour", "sweet notes", "powder", "waxy", "fatty", "musty", "roasted"}
)
_SORTS = frozenset({"spices", "woods", "flowers", "herbs", "fruit", "garden"})
_PARTS = {"flower": "blossom", "flowering": "blossom", "in bloom": "blossom", "leaves": "leaf"}
_QUALITY_WEIGHT, _FACET_WEIGHT, _SETTING_WEIGHT, _PASSING_WEIGHT = 0.22, 0.45, 0.4, 0.27
_FIRST_NAMED = 1.25
_SHORT_LIST = 5


def kind_of(note: Note, library: Library) -> str | None:
    """A note, family or scene; None for one that the library lacks."""
    return accord.kind if (accord := library.get(note.accord or "")) else None


def _is_quality(note: Note) -> bool:
    return (note.accord or (None if note.material else note.descriptors[0])) in _QUALITIES


def _facets(things: list[Note], library: Library) -> frozenset[str]:
    """What only colours a subject. A scene has its own woods and spices."""
    has_scene = any(kind_of(note, library) == "scene" for note in things)
    return _FACETS | (_SORTS if has_scene else {"spices"})


def _is_for_a_use(family: Note) -> bool:
    """True for a family that is named for a product other than a perfume, such as a candle."""
    with suppress(AttarError):
        return product_for(family.name).category != "4"
    return False


def _toned_down(target: Target) -> tuple[Note, ...]:
    """The notes, with those that the text says to go easy on as hints."""
    less = {wish.note.accord for wish in target.wishes if wish.action == "less"}
    return tuple(
        replace(note, weight=min(note.weight, _PASSING_WEIGHT))
        if note.accord and note.accord.partition(" / ")[0] in less
        else note
        for note in target.notes
    )


def _without_guess(notes: tuple[Note, ...], library: Library) -> tuple[Note, ...]:
    """The notes, where what the text names takes over from the model's guess at its whole scene."""
    guess, *named = notes
    if guess.accord or guess.material or sum(note.name in guess.name for note in named) < 2:
        return notes
    meant = [
        note
        for note in named
        if note.accord and note.accord not in _QUALITIES | _FACETS | _SORTS
        if kind_of(note, library) != "family" and note.name in guess.name
        if {*guess.descriptors} & {*note.descriptors[:3]}
    ]
    meant.sort(key=lambda note: note.is_descriptor)  # "smoky incense" is incense
    raised = [replace(n, weight=max(n.weight, 1)) if n in meant[:1] else n for n in named]
    return (*raised, replace(guess, weight=_SETTING_WEIGHT)) if meant else notes


def _in_its_style(note: Note, notes: tuple[Note, ...], library: Library) -> Note:
    """A note as the others' words make it: "dirty vintage musk", "a lemon grove in flower"."""
    if note.name in _PARTS:
        plants = (word for other in notes if other.accord for word in other.name.split())
        named = (f"{plant} {_PARTS[note.name]}" for plant in plants)
        part = next(filter(None, map(library.get, named)), None)
        return replace(note, accord=part.name, descriptors=part.descriptors) if part else note
    for other in notes:
        if note.accord in _SORTS and (other.accord or "").endswith(f" {note.accord}"):
            return replace(note, accord=other.accord, descriptors=other.descriptors)
        style = library.get(f"{other.name} {note.name}") if other.weight < FULL_WEIGHT else None
        if style and style.subject == note.accord:
            return replace(note, accord=style.name)
    return note


def _recurring(notes: tuple[Note, ...]) -> tuple[Note, ...]:
    """An accent of each smell that several passing words imply: peat, a fire and Islay."""
    implied = Counter(n.descriptors[0] for n in notes if not (n.accord or n.material))
    named = {name for n in notes if n.accord or n.material for name in n.descriptors[:1]}
    recurring = (name for name, count in implied.items() if count > 1 and name not in named)
    return tuple(
        Note(name, (name,), _SETTING_WEIGHT) for name in recurring if name not in _QUALITIES
    )


def _subject(
    things: list[Note], notes: tuple[Note, ...], facets: frozenset[str], library: Library
) -> Note:
    """The first thing that is more than a kind of smell; else the best that the library knows."""
    whole = [note for note in things if note.accord not in facets]
    known = [note for note in whole if note.accord or note.material]
    for note in known if len(known) > 1 else whole:
        if note in known or len(note.descriptors) > 1:
            return note
    families = [note for note in notes if kind_of(note, library) == "family"]
    return next((note for note in families if not _is_for_a_use(note)), things[0])


def _merged(notes: list[Note]) -> tuple[Note, ...]:
    """One note for each thing in each stage: "Cuir de Russie leather" is one leather."""
    merged: dict[object, Note] = {}
    for note in notes:
        key = (note.accord.partition(" / ")[0], note.stage, note.material) if note.accord else note
        first = merged.setdefault(key, note)
        style = max(first.accord or "", note.accord or "", key=len) or None
        merged[key] = replace(first, accord=style, weight=max(first.weight, note.weight))
    return tuple(merged.values())


def focused(target: Target, library: Library) -> tuple[Note, ...]:
    """The notes, weighted so that the subject leads: "a mojito on a rooftop" is mostly a mojito.

    Things with an accord or a bottle keep their weight. A scene, or a word that merely implies some
    descriptors, keeps it only as the subject.
    """
    notes = _toned_down(target)
    notes = notes and _without_guess(notes, library)
    notes = tuple(_in_its_style(note, notes, library) for note in notes)
    things = [n for n in notes if n.weight >= FULL_WEIGHT and not _is_quality(n)]
    if not things or any(note.share for note in notes):
        return notes
    facets = _facets(things, library)
    subject = _subject(things, notes, facets, library)
    has_family = any(kind_of(note, library) == "family" for note in [*things, subject])
    known = sum(bool(note.accord or note.material) for note in things)
    is_a_story = not has_family and (known < len(things) or kind_of(subject, library) == "scene")
    weighted = []
    for place, note in enumerate(notes):
        kind, weight = kind_of(note, library), note.weight
        if note is subject:
            is_first_of_few = not note.stage and 1 < max(known, len(things[:2])) < _SHORT_LIST
            weight = max(weight, _FIRST_NAMED if is_first_of_few else 1)
        elif weight > 1 or note.stage:
            pass  # the text itself has placed it
        elif kind == "family" and not has_family and weight < FULL_WEIGHT:
            if note.is_descriptor:  # "a bit floral" asks for flowers, and not for a floral perfume
                note = replace(note, accord=None, descriptors=note.descriptors[:1])
            elif weight < _SETTING_WEIGHT or (_is_for_a_use(note) and place > notes.index(subject)):
                continue  # "sport" in "a sports car", and "candle" in "hyacinth, for a candle"
        elif _is_quality(note):
            weight = min(weight, _QUALITY_WEIGHT)
        elif note.accord in facets and len(things) <= _SHORT_LIST:
            weight = min(weight, _FACET_WEIGHT)
        elif kind == "scene":
            weight = min(weight, _SETTING_WEIGHT) * weight**0.5
        elif not (kind or note.material):
            weight *= _PASSING_WEIGHT if subject.accord or subject.material else _SETTING_WEIGHT
        elif is_a_story and kind != "family":
            weight = min(weight, FULL_WEIGHT)  # the straw of a tack room
        weighted.append(replace(note, weight=weight))
    return (*_merged(weighted), *_recurring(notes))
