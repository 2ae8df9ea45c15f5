"""`attar.parse`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from attar.domain.brief import MAX_LEADS, Brief
from attar.support.errors import NotUnderstoodError

if TYPE_CHECKING:
    from attar.language.endpoint import Endpoint

Descriptors = str | Sequence[str]


def _split_descriptors(descriptors: Descriptors) -> tuple[str, ...]:
    texts = [descriptors] if isinstance(descriptors, str) else descriptors
    return tuple(name for text in texts for name in text.split(","))


def _merge_named(named: Brief, read: Brief) -> Brief:
    """Merge descriptors given as options into a read brief: they come first, in their roles."""
    taken = {*named.lead, *named.ambient, *named.absent}
    lead, ambient, absent = (
        (*getattr(named, role), *(name for name in getattr(read, role) if name not in taken))
        for role in ("lead", "ambient", "absent")
    )
    kept = [note for note in read.target.notes if note.descriptors[0] not in taken]
    notes = [
        replace(note, descriptors=tuple(n for n in note.descriptors if n not in named.absent))
        for note in kept
    ]
    dropped = {note.material for note in read.target.notes if note.descriptors[0] in named.absent}
    same = {note.descriptors[0]: note for note in read.target.notes}
    first = [replace(same.get(n.name, n), weight=n.weight) for n in named.target.notes]
    target = replace(
        read.target,
        notes=(*first, *notes),
        absent=absent,
        wanted_materials=tuple(
            name for name in read.target.wanted_materials if name not in dropped
        ),
    )
    return replace(
        read,
        lead=lead[:MAX_LEADS],
        ambient=(*lead[MAX_LEADS:], *ambient),
        absent=absent,
        target=target,
    )


def parse(
    text: str = "",
    *,
    lead: Descriptors = (),
    ambient: Descriptors = (),
    absent: Descriptors = (),
    lexicon: Sequence[Path | str] = (),
    endpoint: "Endpoint | None" = None,
    strict: bool = True,
) -> Brief:
    """Read a description of a smell: `parse("rose over musk, no hedione").target.notes`.

    The `Brief` holds the whole `target`, and its summary as lead, ambient and absent descriptors.
    `lead`, `ambient` and `absent` name descriptors in place of `text` or on top of it. `lexicon`
    adds files of your own entries. With an `endpoint`, a language model reads the text. A brief
    without a lead raises an `AttarError` with suggestions, unless `strict` is false, as it must be
    for a wish such as "less sweet".
    """
    from attar.language import parser

    named = Brief(_split_descriptors(lead), _split_descriptors(ambient), _split_descriptors(absent))
    if not text.strip():
        read = Brief()
    elif endpoint:
        from attar.language.llm import parse_with_model

        read = parse_with_model(text, endpoint)
    else:
        read = parser.parse(text, [Path(path) for path in lexicon])
    brief = _merge_named(named, read) if named != Brief() else read
    if strict and not brief.lead:
        if read.lead or named.ambient:
            raise NotUnderstoodError("The brief has no lead left. Name the smell that should lead.")
        raise parser.not_understood_error(text, brief)
    return brief
