"""Telling a brief's subject from its setting and its adjectives, as a perfumer would."""

from dataclasses import replace

from attar.accords.library import Library
from attar.domain.target import Note

FULL_WEIGHT = 0.7  # a note of less weight is an accent

# How a thing smells, rather than what it smells of.
_QUALITIES = frozenset(
    {"fresh", "clean", "warm", "dry", "creamy", "juicy", "ripe", "cooling", "ethereal", "sharp"}
)
_QUALITY_WEIGHT, _SETTING_WEIGHT, _PASSING_WEIGHT = 0.22, 0.36, 0.27
_FIRST_NAMED = 1.2


def _is_quality(note: Note) -> bool:
    return (note.accord or (None if note.material else note.descriptors[0])) in _QUALITIES


def focused(notes: tuple[Note, ...], library: Library) -> tuple[Note, ...]:
    """The notes, weighted so that the subject leads: "a mojito on a rooftop" is mostly a mojito.

    Things with an accord or a bottle keep their weight. A scene keeps it only as the subject, and a
    word that merely implies some descriptors only where nothing better is named.
    """
    things = [n for n in notes if n.weight >= FULL_WEIGHT and not _is_quality(n)]
    if not things or any(note.share for note in notes):
        return notes
    subject = next((note for note in things if note.accord or note.material), things[0])
    weighted = []
    for note in notes:
        accord, weight = library.get(note.accord or ""), note.weight
        if note is subject:
            weight *= _FIRST_NAMED if not note.stage and 1 < len(things) < 5 else 1
        elif weight > 1 or note.stage:
            pass  # the text itself has placed it
        elif _is_quality(note):
            weight = min(weight, _QUALITY_WEIGHT)
        elif accord and accord.kind == "scene":
            weight *= _SETTING_WEIGHT
        elif not (accord or note.material):
            weight *= _SETTING_WEIGHT if note is things[0] else _PASSING_WEIGHT
        weighted.append(replace(note, weight=weight))
    return tuple(weighted)
