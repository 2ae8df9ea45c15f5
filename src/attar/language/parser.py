"""The built-in parser: text in, a brief out, with no key and no network."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from attar.core.brief import MAX_BRIEF_CHARACTERS, Brief, Reading
from attar.core.errors import AttarError, NotUnderstoodError
from attar.language import entries
from attar.language.pieces import cut
from attar.language.roles import settle
from attar.language.scope import assign
from attar.language.tokens import tokenise


def parse(text: str, lexicon: Sequence[Path] = ()) -> Brief:
    """Read a description of a smell. The lead is empty when the text names none."""
    if len(text) > MAX_BRIEF_CHARACTERS:
        raise AttarError(f"A brief has at most {MAX_BRIEF_CHARACTERS:,} characters.")
    text = unicodedata.normalize("NFC", text)
    pieces = cut(tokenise(text), entries.load(lexicon))
    assign(pieces)
    lead, ambient, absent = settle(pieces)
    return Brief(
        tuple(lead),
        tuple(ambient),
        tuple(absent),
        tuple(text[p.start : p.end] for p in pieces if p.kind == "word"),
        tuple(
            Reading(text[p.start : p.end], p.role, p.entry.main, p.source)
            for p in pieces
            if p.kind == "smell"
        ),
    )


def notes_in(text: str) -> tuple[str, ...]:
    """The descriptors that a notes cell or a product name gives, strongest first."""
    brief = parse(text[:MAX_BRIEF_CHARACTERS])
    return brief.lead + brief.ambient


def refusal(text: str, brief: Brief) -> NotUnderstoodError:
    """The error for a brief without a lead."""
    return NotUnderstoodError(f"No smell found in {text!r}. Try 'rose with a hint of mint'.")
