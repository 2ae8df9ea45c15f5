"""Telling a brief's subject from its setting, its adjectives and its use, as a perfumer would."""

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
_FACETS = frozenset({"green", "sour", "sweet notes", "powder", "waxy", "fatty", "musty", "roasted"})
_QUALITY_WEIGHT, _FACET_WEIGHT, _SETTING_WEIGHT, _PASSING_WEIGHT = 0.22, 0.45, 0.4, 0.27
_FIRST_NAMED = 1.25
_SHORT_LIST = 5


def kind_of(note: Note, library: Library) -> str | None:
    """A note, family or scene; None for one that the library lacks."""
    return accord.kind if (accord := library.get(note.accord or "")) else None


def _is_quality(note: Note) -> bool:
    return (note.accord or (None if note.material else note.descriptors[0])) in _QUALITIES


def _is_incidental(family: Note, is_after_subject: bool) -> bool:
    """True for "candle" in "hyacinth, for a candle", and for "sport" in "a sports car"."""
    with suppress(AttarError):
        return is_after_subject and product_for(family.name).category != "4"
    return family.weight < _SETTING_WEIGHT


def _toned_down(target: Target) -> tuple[Note, ...]:
    """The notes, with those that the text says to go easy on as hints."""
    less = {wish.note.accord for wish in target.wishes if wish.action == "less"}
    return tuple(
        replace(note, weight=min(note.weight, _PASSING_WEIGHT))
        if note.accord and note.accord.partition(" / ")[0] in less
        else note
        for note in target.notes
    )


def focused(target: Target, library: Library) -> tuple[Note, ...]:
    """The notes, weighted so that the subject leads: "a mojito on a rooftop" is mostly a mojito.

    Things with an accord or a bottle keep their weight. A scene keeps it only as the subject, and a
    word that merely implies some descriptors only where nothing better is named.
    """
    notes = _toned_down(target)
    things = [n for n in notes if n.weight >= FULL_WEIGHT and not _is_quality(n)]
    if not things or any(note.share for note in notes):
        return notes
    named = [note for note in things if note.accord or note.material]
    subject = next((note for note in named if note.accord not in _FACETS), (named or things)[0])
    has_family = any(kind_of(note, library) == "family" for note in things)
    weighted = []
    for note in notes:
        kind, weight = kind_of(note, library), note.weight
        if note is subject:
            weight *= _FIRST_NAMED if not note.stage and 1 < len(things) < _SHORT_LIST else 1
        elif weight > 1 or note.stage:
            pass  # the text itself has placed it
        elif (
            kind == "family"
            and not has_family
            and _is_incidental(note, notes.index(note) > notes.index(subject))
        ):
            continue
        elif _is_quality(note):
            weight = min(weight, _QUALITY_WEIGHT)
        elif note.accord in _FACETS and len(things) < _SHORT_LIST:
            weight = min(weight, _FACET_WEIGHT)
        elif kind == "scene":
            weight = min(weight, _SETTING_WEIGHT) * weight**0.5
        elif not (kind or note.material):
            weight *= _SETTING_WEIGHT if note is things[0] else _PASSING_WEIGHT
        weighted.append(replace(note, weight=weight))
    return tuple(weighted)
