"""A brief as chips, one for each thing that was read, and a user's corrections of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from attar.domain.brief import HINT_WEIGHT, MAX_LEADS, Brief
from attar.domain.descriptors import INDEX
from attar.domain.target import Note, Target
from attar.language.parser import parse
from attar.support.errors import NotUnderstoodError

Place = Literal["lead", "ambient", "absent", "top", "heart", "base"]

_FULL_WEIGHT = 0.5  # a note below this is in the background
_MOST_AMBIENT = 4
_LEVELS = {
    "loudness": ("quiet", "strong"),
    "tenacity": ("fleeting", "long-lasting"),
    "lift": ("little lift", "more lift"),
    "cost": ("cheap", "costly"),
}


class Chip(NamedTuple):
    """One thing that a brief asks for or refuses. `descriptor` is what it mainly smells of."""

    name: str
    place: Place | Literal["goal"]
    descriptor: str | None = None
    faint: bool = False


class Correction(NamedTuple):
    """A chip's name, or any words for a smell, and where that belongs; "none" takes it out."""

    note: str
    place: Place | Literal["none"]


class _Refusal(NamedTuple):
    descriptors: tuple[str, ...] = ()
    accords: tuple[str, ...] = ()
    materials: tuple[str, ...] = ()


def _refusal_of(words: str) -> _Refusal:
    """What keeping `words` out means. A thing keeps out itself, and not its whole family."""
    target = parse(f"no {words}", learned=False).target
    descriptors = (words,) if words in INDEX else target.absent
    if target.refused_materials and not {words, words.removesuffix("s")} & {*INDEX}:
        descriptors = ()
    return _Refusal(descriptors, target.refused_accords, target.refused_materials)


def _refusals(target: Target) -> dict[str, _Refusal]:
    """A target's refusals by name. An accord's name also stands for its materials."""
    refusals: dict[str, _Refusal] = {}
    whole = _Refusal(target.absent, target.refused_accords, target.refused_materials)
    left = [list(names) for names in whole]
    for kind, names in enumerate(left):
        while names:
            name = names[0]
            parts = [{*part} for part in _refusal_of(name)]
            parts[kind].add(name)
            pairs = list(zip(left, parts, strict=True))
            refusals[name] = _Refusal(*(tuple(n for n in own if n in part) for own, part in pairs))
            for own, part in pairs:
                own[:] = [other for other in own if other not in part]
    return refusals


def _goals(target: Target) -> Iterator[tuple[str, str]]:
    """The name of each wish that is no smell, with its field in the target."""
    for field, names in _LEVELS.items():
        if level := getattr(target, field):
            yield names[level > 0], field
    if target.kinds:
        yield f"only {' and '.join(f'{kind}s' for kind in target.kinds)}", "kinds"
    if target.product:
        yield f"for {target.product}", "product"


def _notes_in(words: str) -> tuple[Note, ...]:
    brief = parse(words)
    if brief.ignored or not brief.target.notes:
        unknown = ", ".join(brief.ignored) or words
        raise NotUnderstoodError(f"{unknown[:60]!r} is not a smell that attar knows.")
    return brief.target.notes


def _placed(note: Note, place: Place) -> Note:
    if place == "lead":
        return replace(note, stage=None, weight=max(note.weight, 1.0))
    if place == "ambient" or place == "absent":
        return replace(note, stage=None, weight=HINT_WEIGHT, share=None)
    return replace(note, stage=place)


class _Board:
    """A target while it is corrected."""

    def __init__(self, target: Target) -> None:
        self.rest, self.notes, self.refusals = target, [*target.notes], _refusals(target)
        self.wanted = [*target.wanted_materials]

    def correct(self, words: str, place: Place | Literal["none"]) -> None:
        if field := dict(_goals(self.rest)).get(words):
            cleared: dict[str, Any] = {field: getattr(Target(), field)}
            self.rest = replace(self.rest, **cleared)
            return
        moved = [note for note in self.notes if note.name == words][:1]
        self.refusals.pop(words, None)
        self.notes = [note for note in self.notes if note.name != words]
        if place == "absent":
            self._refuse(words, moved)
        elif place != "none":
            self._want(words, place, moved)

    def _refuse(self, words: str, moved: list[Note]) -> None:
        refusal = _refusal_of(words.lower())
        if not any(refusal):
            refusal = _Refusal(tuple(note.descriptors[0] for note in moved or _notes_in(words)))
        elif not moved:
            _notes_in(words)  # refuses words of which only a part was understood
        self.refusals[words] = refusal
        self.notes = [
            note
            for note in self.notes
            if note.descriptors[0] not in refusal.descriptors
            if note.accord not in refusal.accords and note.material not in refusal.materials
        ]

    def _want(self, words: str, place: Place, moved: list[Note]) -> None:
        notes = moved or _notes_in(words)
        self.wanted += () if moved else parse(words).target.wanted_materials
        for note in notes:
            self.notes = [*(n for n in self.notes if n.name != note.name), _placed(note, place)]
            self.refusals = {
                name: refusal
                for name, refusal in self.refusals.items()
                if note.descriptors[0] not in refusal.descriptors
                if note.accord not in refusal.accords
            }

    def target(self) -> Target:
        absent, accords, materials = (
            tuple(dict.fromkeys(name for each in self.refusals.values() for name in each[kind]))
            for kind in range(3)
        )
        notes = tuple(
            replace(note, descriptors=kept)
            for note in self.notes
            if (kept := tuple(name for name in note.descriptors if name not in absent))
        )
        named = {note.material for note in notes}
        return replace(
            self.rest,
            notes=notes,
            absent=absent,
            refused_accords=accords,
            refused_materials=materials,
            wanted_materials=tuple(name for name in dict.fromkeys(self.wanted) if name in named),
        )


def _board(brief: Brief, corrections: Iterable[Correction]) -> _Board:
    board = _Board(brief.target)
    for words, place in corrections:
        board.correct(words.strip(), place)
    return board


def chips_of(brief: Brief, corrections: Iterable[Correction] = ()) -> list[Chip]:
    """Every note, refusal and goal of a `brief`, once the `corrections` are made."""
    board = _board(brief, corrections)
    chips = []
    for note in board.target().notes:
        is_faint = note.weight < _FULL_WEIGHT
        role: Place = "ambient" if is_faint else "lead"
        chips.append(Chip(note.name, note.stage or role, note.descriptors[0], is_faint))
    for name, refusal in board.refusals.items():
        chips.append(Chip(name, "absent", next(iter(refusal.descriptors), None)))
    return [*chips, *(Chip(name, "goal") for name, _ in _goals(board.rest))]


def corrected(brief: Brief, corrections: Iterable[Correction]) -> Brief:
    """The brief with its notes moved, added or taken out, and with its summary made anew."""
    target = _board(brief, corrections).target()
    if not target.notes:
        raise NotUnderstoodError("The brief has no smell left. Add a note that it should smell of.")
    if target == brief.target:
        return brief
    notes = sorted(target.notes, key=lambda note: -note.weight)
    main = [note for note in notes if note.weight >= _FULL_WEIGHT] or notes
    lead = tuple(dict.fromkeys(note.descriptors[0] for note in main))[:MAX_LEADS]
    firsts = [note.descriptors[0] for note in notes]
    others = [name for name in dict.fromkeys(firsts) if name not in lead]
    implied = [name for note in main if note.name not in INDEX for name in note.descriptors[1:3]]
    spare = [name for name in dict.fromkeys(implied) if name not in firsts]
    ambient = (*others, *spare[: max(0, _MOST_AMBIENT - len(others))])
    return replace(brief, lead=lead, ambient=ambient, absent=target.absent, target=target)
