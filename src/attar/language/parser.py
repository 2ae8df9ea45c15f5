"""The built-in parser: text in, a brief out, with no key and no network."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from attar.domain.brief import MAX_BRIEF_CHARACTERS, Brief, Reading
from attar.domain.descriptors import DESCRIPTORS
from attar.language import entries, senses
from attar.language.cue_effects import apply_cues
from attar.language.phrases import Phrase, match_phrases
from attar.language.roles import build_brief
from attar.language.spelling import correct_spelling
from attar.language.tokens import Token, tokenise
from attar.support.errors import AttarError, NotUnderstoodError

_EXAMPLES = "'rose with a hint of mint' or 'a pine forest after rain, nothing sweet'"


def check_length(text: str) -> None:
    """Refuse a text that is too long to be a brief."""
    if len(text) > MAX_BRIEF_CHARACTERS:
        raise AttarError(
            f"The brief has {len(text):,} characters and the limit is {MAX_BRIEF_CHARACTERS:,}. "
            "Keep the sentences that describe the smell."
        )


def _match_with_corrections(text: str, lexicon: entries.Lexicon) -> list[Phrase]:
    tokens = tokenise(text)
    phrases = match_phrases(tokens, lexicon)
    corrections = {
        p.start: words
        for p in phrases
        if p.kind == "word"
        if (words := correct_spelling(p.key, lexicon))
    }
    if not corrections:
        return phrases
    respelled = []
    for token in tokens:
        *firsts, last = corrections.get(token.start, [token.word])
        start = token.start
        for word in firsts:
            respelled.append(Token(word, start, start + len(word)))
            start += len(word)
        respelled.append(Token(last, start, token.end))
    phrases = match_phrases(respelled, lexicon)
    for phrase in phrases:
        if any(phrase.start <= start < phrase.end for start in corrections):
            phrase.source = "spelling"
    return phrases


def _readings(text: str, phrases: list[Phrase], brief: Brief) -> tuple[Reading, ...]:
    """Each phrase under the highest role that it reached, with the descriptors that it gave."""
    readings = []
    for phrase in phrases:
        if phrase.kind != "smell":
            continue
        role, notes = phrase.role, phrase.entry.main
        if role == "absent":
            given = [name for name in notes if name in brief.absent]
        else:
            given = [n for n in notes + phrase.entry.background if n in brief.lead + brief.ambient]
            role = "lead" if given and given[0] in brief.lead else "ambient"
        readings.append(Reading(text[phrase.start : phrase.end], role, tuple(given), phrase.source))
    return tuple(dict.fromkeys(readings))


def parse(text: str, lexicon: Sequence[Path] = (), *, learned: bool = True) -> Brief:
    """Read a description of a smell. The lead is empty when the text asks for none.

    `lexicon` names more lexicon files, whose entries win; `learned=False` leaves out the model.
    """
    check_length(text)
    text = unicodedata.normalize("NFC", text)
    phrases = _match_with_corrections(text, entries.load_lexicon(lexicon))
    senses.discard_other_senses(phrases)
    apply_cues(phrases)
    if not senses.discard_if_off_topic(phrases, learned=learned) and learned:
        senses.add_guesses(phrases)
    senses.read_amber(phrases)
    brief = build_brief(phrases)
    readings = _readings(text, phrases, brief)
    unused = {reading.phrase for reading in readings if not reading.descriptors}
    unused -= {reading.phrase for reading in readings if reading.descriptors}
    typed = [(text[phrase.start : phrase.end], phrase.kind) for phrase in phrases]
    ignored = [phrase for phrase, kind in typed if kind == "word" or phrase in unused]
    used = tuple(reading for reading in readings if reading.descriptors)
    return replace(brief, ignored=tuple(dict.fromkeys(ignored)), readings=used)


def notes_in(text: str) -> tuple[str, ...]:
    """The descriptors in a notes cell or a product name, strongest first, negated ones left out.

    Nothing is guessed: no typo is mended, and neither a place ("kept in the garage") nor a word
    with other senses ("keep dry") counts unless the cell is plainly about the smell.
    """
    text = unicodedata.normalize("NFC", text[:MAX_BRIEF_CHARACTERS])
    phrases = match_phrases(tokenise(text), entries.load_lexicon())
    senses.discard_other_senses(phrases)
    apply_cues(phrases)
    smells = [phrase for phrase in phrases if phrase.kind == "smell"]
    if not senses.mentions_smell(phrases):
        plain = all(p.kind not in ("word", "place") and p.key != "keep" for p in phrases)
        named = any(p.entry.explicit and not p.entry.doubtful and not p.setting for p in smells)
        edges = [True, *(phrase.kind in ("comma", "stop", "or") for phrase in phrases), True]
        for at, phrase in enumerate(phrases):
            listed = edges[at] and edges[at + 2]
            if phrase.kind != "smell" or (phrase.entry.explicit and (named or plain or listed)):
                continue
            if phrase.entry.doubtful or phrase.setting:
                phrase.kind = "word"
    brief = build_brief(phrases)
    return brief.lead + brief.ambient


def not_understood_error(text: str, brief: Brief) -> NotUnderstoodError:
    """The error for a brief without a lead, saying what to try instead."""
    if not text.strip() and not brief.absent:
        return NotUnderstoodError(f"The brief is empty. Describe a smell, such as {_EXAMPLES}.")
    if brief.absent:
        wish = next((w for w in ("woody", "citrus", "floral") if w not in brief.absent), "musk")
        return NotUnderstoodError(
            f"The brief says only what to leave out ({', '.join(brief.absent)}). "
            f"Add what it should smell of, as in '{wish}, no {brief.absent[0]}'."
        )
    from difflib import get_close_matches

    close = dict.fromkeys(
        name
        for word in brief.ignored[:20]
        for name in get_close_matches(word.lower(), DESCRIPTORS, 2, 0.75)
        if name not in word.lower()
    )
    hint = f" Did you mean {' or '.join(list(close)[:3])}?" if close else ""
    shown = text if len(text) <= 60 else f"{text[:57]}..."
    return NotUnderstoodError(
        f"No smell was found in {shown!r}.{hint} Name a note, a thing or a place, such as "
        f"{_EXAMPLES}; `attar descriptors` lists the notes."
    )
