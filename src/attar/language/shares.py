"""Stated proportions: "60% rose, 40% coffee", "two parts oud to one part rose", "70/30"."""

from attar.language.phrases import Phrase

_NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
_MULTIPLES = {"twice": 2.0, "half": 0.5}
_BACKGROUND_SHARE = 0.2


def percent_of(phrase: Phrase) -> float | None:
    """The number in a phrase such as "60%"."""
    number = phrase.key.removesuffix("%")
    return float(number) if number != phrase.key and number.replace(".", "").isdecimal() else None


def _amounts(phrases: list[Phrase], note_count: int) -> tuple[dict[int, float], bool]:
    """The amounts by position, and whether they are percents rather than parts."""
    keys = [*(phrase.key for phrase in phrases), ""]
    percents = {at: percent_of(p) or 0 for at, p in enumerate(phrases) if p.kind == "share"}
    numbers = {
        at: float(_NUMBER_WORDS.get(key) or key)
        for at, key in enumerate(keys)
        if (key.isdecimal() and len(key) < 5 and int(key)) or key in _NUMBER_WORDS
    }
    percents |= {at: number for at, number in numbers.items() if keys[at + 1] == "percent"}
    if percents := {at: percent for at, percent in percents.items() if 0 < percent <= 100}:
        return percents, True
    parts = {at: n for at, n in numbers.items() if keys[at + 1] in ("part", "parts", "drops")}
    parts = parts or {at: 1.0 for at, key in enumerate(keys) if key == "half"}
    parts = parts or {at: number for at, number in numbers.items() if keys[at].isdecimal()}
    counts = [*parts.values()] == [*range(1, note_count + 1)] and keys[0] == "1"  # a numbered list
    return parts if len(parts) == note_count > 1 and not counts else {}, False


def _pair_up(amounts: dict[int, float], notes: list[int], percent: bool) -> dict[int, float]:
    """The amount of each note that has one, by the note's position."""
    if len(amounts) == len(notes):
        return dict(zip(notes, amounts.values(), strict=True))
    paired: dict[int, float] = {}
    for at, amount in amounts.items() if percent else ():
        after = [note for note in notes if 0 < note - at <= 3]
        before = [note for note in notes if 0 < at - note <= 2 and note not in paired]
        # Right before a note it is that note's, unless the list began "rose 60%".
        leading = after and (after[0] == at + 1 or not before)
        if near := after[:1] if leading and (paired or before != notes[:1]) else before[-1:]:
            paired[near[0]] = amount
    return paired


def _compared(phrases: list[Phrase], notes: list[int]) -> dict[int, float]:
    """The parts in "twice as much rose as oud"."""
    keys = [phrase.key for phrase in phrases]
    if len(notes) != 2 or keys[max(notes[0] - 2, 0) : notes[0]] != ["as", "much"]:
        return {}
    multiple = _MULTIPLES.get(keys[notes[0] - 3])
    return {notes[0]: multiple, notes[1]: 1.0} if multiple else {}


def assign_shares(phrases: list[Phrase]) -> None:
    """Give each note its stated fraction of the smell. Notes without one share what is left."""
    notes = [
        at
        for at, phrase in enumerate(phrases)
        if phrase.kind == "smell" and phrase.role != "absent" and not phrase.entry.scene
        if not (phrase.adjective and any(p.kind == "smell" for p in phrases[at + 1 : at + 2]))
        if not (phrase.incidental or phrase.product)
    ]
    amounts, percent = _amounts(phrases, len(notes))
    stated = _pair_up(amounts, notes, percent) or _compared(phrases, notes)
    if not stated or len(notes) < 2:
        return
    unstated = [at for at in notes if at not in stated]
    rest = max(100 - sum(stated.values()), 5 * len(unstated))
    stated |= {at: rest / len(unstated) for at in unstated}
    total = sum(stated.values())
    for at, amount in stated.items():
        phrases[at].share = amount / total
        if amount / total <= _BACKGROUND_SHARE and amount <= max(stated.values()) / 2:
            phrases[at].role = "ambient"
    for at in amounts:
        for phrase in phrases[at : at + 2]:
            phrase.kind = "filler" if phrase.kind == "word" else phrase.kind
