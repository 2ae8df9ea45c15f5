"""Refusing a text in another language when part of it is unread, as that part may be a "no"."""

from attar.domain.remark import Remark, warning
from attar.language.cue_scope import smells_in
from attar.language.cues import CUES, FILLERS, FOREIGN_CUES, word_set
from attar.language.phrases import Phrase
from attar.language.spelling import is_english

# Small words that carry no meaning of their own, and that English briefs do not use.
_FOREIGN_GRAMMAR = word_set(
    """ich der das den dem ein eine einen mag bitte je jaime le la les du une il el los las una uno
    gusta quiero mi piace voglio eu gosto ik het een van jag con com di della del y"""
)


def _is_english_grammar(phrase: Phrase) -> bool:
    known = phrase.key in CUES or phrase.key in FILLERS
    return known and phrase.key[0].isalpha() and phrase.key not in FOREIGN_CUES


def foreign_text_remark(text: str, phrases: list[Phrase]) -> Remark | None:
    """The reason to refuse a text that names smells among unread words of another language."""
    if not smells_in(phrases):
        return None
    words = [p for p in phrases if p.kind == "word" and p.key.isalpha()]
    other_script = [p for p in words if max(p.key) > "\u036f"]
    grammar = [p for p in phrases if p.key in _FOREIGN_GRAMMAR or p.key in FOREIGN_CUES]
    grammar += [p for p in phrases if p.entry.topic == "foreign"]
    unread = [p for p in words if p.key not in _FOREIGN_GRAMMAR and not is_english(p.key)]
    # A foreign word can be one slip from an English one.
    unread += [p for p in phrases if p.source == "spelling" and p.kind != "smell" and grammar]
    english = [p for p in phrases if _is_english_grammar(p) and p.source != "spelling"]
    english += [p for p in words if p.key not in _FOREIGN_GRAMMAR and is_english(p.key)]
    foreign = len(grammar) + len(other_script)
    if not (unread and foreign and foreign + len(unread) > len(english)):
        return None
    typed = ", ".join(repr(text[phrase.start : phrase.end]) for phrase in unread[:3])
    return warning(
        "not_english",
        f"attar reads English, and cannot tell whether {typed} asks for a note or refuses one. "
        "Write the brief in English, or have a language model read it.",
        typed=typed,
    )
