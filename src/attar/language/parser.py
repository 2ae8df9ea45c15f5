"""The built-in parser: text in, a brief out, with no key and no network."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from attar.accords.library import Library, load_library
from attar.domain.brief import MAX_BRIEF_CHARACTERS, Brief, Reading
from attar.domain.descriptors import DESCRIPTORS
from attar.domain.remark import Remark, info, warning
from attar.domain.target import Target
from attar.language import entries, senses
from attar.language.cue_effects import apply_cues
from attar.language.cue_scope import smells_in
from attar.language.goals import mark_goals, mark_product
from attar.language.names import accord_named, identify
from attar.language.other_languages import foreign_text_remark
from attar.language.phrases import Phrase, match_phrases
from attar.language.roles import build_brief
from attar.language.scenes import guess_unknown_notes, read_scene
from attar.language.shares import assign_shares
from attar.language.spelling import correct_spelling, is_english
from attar.language.stages import assign_stages
from attar.language.targeting import build_target
from attar.language.tokens import Token, tokenise
from attar.language.topic import discard_if_off_topic
from attar.support.errors import AttarError, NotUnderstoodError

_EXAMPLES = "'rose with a hint of mint' or 'a pine forest after rain, nothing sweet'"


def check_length(text: str) -> None:
    """Refuse a text that is too long to be a brief."""
    if len(text) > MAX_BRIEF_CHARACTERS:
        raise AttarError(
            f"The brief has {len(text):,} characters and the limit is {MAX_BRIEF_CHARACTERS:,}. "
            "Keep the sentences that describe the smell."
        )


def _match_with_corrections(text: str, lexicon: entries.Lexicon, library: Library) -> list[Phrase]:
    """The named phrases of a text, read again if some unknown word is a typo."""
    tokens = tokenise(text)
    phrases = identify(text, match_phrases(tokens, lexicon), library)
    corrections = {
        phrase.start: words
        for phrase in phrases
        # The accord library lists common misspellings too.
        if phrase.kind == "word" or (phrase.accord and phrase.key.isalpha() and not phrase.material)
        if (words := correct_spelling(phrase.key, lexicon))
        if phrase.kind == "word" or accord_named(" ".join(words), library) is phrase.accord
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
    phrases = identify(text, match_phrases(respelled, lexicon), library)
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
        readings.append(
            Reading(
                text[phrase.start + phrase.whole_scene : phrase.end],
                role,
                tuple(given),
                phrase.source,
            )
        )
    return tuple(dict.fromkeys(readings))


def _ignored(
    text: str, phrases: list[Phrase], readings: tuple[Reading, ...], target: Target
) -> list[Phrase]:
    """The unknown words, and the smells that reach neither the summary nor the target."""
    used = {reading.phrase for reading in readings if reading.descriptors}
    noted = {word for note in target.notes for word in note.name.split()}

    def is_used(phrase: Phrase) -> bool:
        refused = phrase.role == "absent" and (phrase.material or phrase.accord)
        kept = phrase.role != "absent" and (phrase.accord or noted.issuperset(phrase.key.split()))
        return bool(refused or kept) or text[phrase.start : phrase.end] in used

    unread = (p for p in phrases if p.kind == "word" or (p.kind == "smell" and not is_used(p)))
    scenes = [range(phrase.start + 1, phrase.end) for phrase in phrases if phrase.whole_scene]
    return [p for p in unread if not any(p.start in scene for scene in scenes)]


def _remarks(text: str, phrases: list[Phrase], ignored: list[Phrase]) -> tuple[Remark, ...]:
    """A remark for each mended spelling, and for each note or refusal that was not understood."""
    remarks = []
    for phrase in smells_in(phrases):
        typed = text[phrase.start : phrase.end]
        if phrase.source == "spelling":
            meant = phrase.material if phrase.names_a_chemical and phrase.material else phrase.key
            remarks.append(info("spelling", f"Read {typed!r} as {meant}.", typed=typed, read=meant))
    unread = {phrase.start for phrase in ignored}
    for _, group in groupby(phrases, lambda p: p.kind in ("smell", "word", "filler")):
        item = [phrase for phrase in group if phrase.kind in ("smell", "word")]
        if item and all(p.start in unread and (p.stage or p.role == "absent") for p in item):
            typed = text[item[0].start : item[-1].end]
            if item[0].role != "absent" and not item[0].setting:
                message = f"{typed!r} is not a note that attar knows, so it is left out."
                remarks.append(warning("unknown_note", message, typed=typed))
            elif item[0].role == "absent" and not any(is_english(p.key) for p in item):
                message = f"{typed!r} is not a name that attar knows, so it keeps nothing out."
                remarks.append(warning("unknown_refusal", message, typed=typed))
    return tuple(dict.fromkeys(remarks))


def parse(text: str, lexicon: Sequence[Path] = (), *, learned: bool = True) -> Brief:
    """Read a description of a smell. The lead is empty when the text asks for none.

    `lexicon` names more lexicon files, whose entries win; `learned=False` leaves out the model.
    """
    check_length(text)
    text = unicodedata.normalize("NFC", text)
    library = load_library()
    phrases = _match_with_corrections(text, entries.load_lexicon(lexicon), library)
    if remark := foreign_text_remark(text, phrases):
        return Brief(remarks=(remark,))
    senses.read_comparatives(phrases)
    mark_product(phrases, library)
    assign_stages(phrases)
    senses.discard_other_senses(phrases)
    mark_goals(phrases)
    apply_cues(phrases)
    assign_shares(phrases)
    if not discard_if_off_topic(phrases, learned=learned) and learned:
        guess_unknown_notes(phrases)
        read_scene(phrases, library)
    senses.read_amber(phrases)
    brief = build_brief(phrases)
    target = build_target(phrases, brief.absent, library)
    readings = _readings(text, phrases, brief)
    ignored = _ignored(text, phrases, readings, target)
    return replace(
        brief,
        ignored=tuple(dict.fromkeys(text[phrase.start : phrase.end] for phrase in ignored)),
        readings=tuple(reading for reading in readings if reading.descriptors),
        target=target,
        remarks=_remarks(text, phrases, ignored),
    )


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
    for remark in brief.remarks:
        if remark.code == "not_english":
            return NotUnderstoodError(remark.message)
    target = brief.target
    if unwanted := brief.absent or target.refused_accords or target.refused_materials[:1]:
        wish = next((w for w in ("woody", "citrus", "floral") if w not in brief.absent), "musk")
        return NotUnderstoodError(
            f"The brief says only what to leave out ({', '.join(unwanted)}). "
            f"Add what it should smell of, as in '{wish}, no {unwanted[0]}'."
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
