"""One accord, and the text format that it is written in (docs/composing.md)."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, cast, get_args

from attar.domain.target import Stage
from attar.support.errors import AttarError

Role = Literal["character", "modifier", "body", "fixative"]
AccordKind = Literal["note", "family", "scene"]

ROLES: tuple[Role, ...] = get_args(Role)
FIELDS = ("also", "about", "notes", "stands for", "stage", "dose", "goes with", "kind")

_USUAL_DOSE_PERCENT = 5.0
_ROLE_LINE = re.compile(rf"^({'|'.join(ROLES)}): *(.*?) *= *(.*)", re.MULTILINE)


class Choice(NamedTuple):
    """Parts of a material, by the table's name, or of another accord if `name` begins with @."""

    name: str
    parts: float


class Slot(NamedTuple):
    """A job in an accord, and the materials that can do it, best first."""

    role: Role
    reason: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Accord:
    """A note, family or scene. `text` is its block of the file, which is read only when needed."""

    name: str
    text: str

    def field(self, key: str) -> str:
        """What follows `key:`, or nothing."""
        return self.text.partition(f"\n{key}:")[2].partition("\n")[0].strip()

    def _listed(self, key: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.field(key).split(","))))

    @property
    def subject(self) -> str:
        """The name without its style: "rose" for "rose / tea"."""
        return self.name.partition(" / ")[0]

    @property
    def aliases(self) -> tuple[str, ...]:
        """Its other names."""
        return self._listed("also")

    @property
    def about(self) -> str:
        """The idea, in a sentence."""
        return self.field("about")

    @cached_property
    def descriptors(self) -> tuple[str, ...]:
        """What it smells of, strongest first."""
        return self._listed("notes")

    @property
    def companions(self) -> tuple[str, ...]:
        """The accords that suit it, best first."""
        return self._listed("goes with")

    @cached_property
    def kind(self) -> AccordKind:
        """A single note, the skeleton of a whole perfume, or a place."""
        return cast(AccordKind, self.field("kind") or "note")

    @property
    def stage(self) -> Stage | None:
        """Where a note sits when the brief does not say."""
        return cast(Stage | None, self.field("stage") or None)

    @property
    def dose_percent(self) -> float:
        """How much of a perfume the accord takes as one note among about ten."""
        return float(self.field("dose") or _USUAL_DOSE_PERCENT)

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        """The lines, most important first."""
        return tuple(
            Slot(role, reason, tuple(map(parse_choice, choices.split("|"))))
            for role, reason, choices in _ROLE_LINE.findall(self.text)
        )


def parse_choice(text: str) -> Choice:
    """A material and its parts, from a text such as "Hedione 20"."""
    match = re.fullmatch(r"(.*\S)\s+(\d+[.,]?\d*|\.\d+) ?%?", text.strip())
    if not match or not (parts := float(match[2].replace(",", "."))):
        raise AttarError(f"write {text.strip()!r} as a material and its parts, as in 'Hedione 20'.")
    return Choice(match[1], parts)


def split_accords(text: str) -> list[Accord]:
    """The accords in the text of a file."""
    blocks = (block.partition("]") for block in f"\n{text}".split("\n[")[1:])
    return [Accord(name, body) for name, _, body in blocks]
