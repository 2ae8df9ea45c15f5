"""What a user asks for."""

from dataclasses import dataclass
from typing import Literal

from attar.domain.descriptors import validate_descriptors
from attar.support.errors import AttarError
from attar.support.schema import Serializable

MAX_LEADS = 3
MAX_BRIEF_CHARACTERS = 2_000

Role = Literal["lead", "ambient", "absent"]


@dataclass(frozen=True)
class Reading:
    """How one phrase of a text was understood; `source` says by what (lexicon, spelling, model)."""

    phrase: str
    role: Role
    descriptors: tuple[str, ...]
    source: str


@dataclass(frozen=True)
class Brief(Serializable):
    """Disjoint sets of descriptors, strongest first. An empty `lead` means "not understood"."""

    lead: tuple[str, ...] = ()
    ambient: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()

    def __post_init__(self) -> None:
        for role in ("lead", "ambient", "absent"):
            object.__setattr__(self, role, validate_descriptors(getattr(self, role)))
        if len(self.lead) > MAX_LEADS:
            raise AttarError(f"A brief has at most {MAX_LEADS} leads; make the others ambient.")
        named = (*self.lead, *self.ambient, *self.absent)
        for name in named:
            if named.count(name) > 1:
                raise AttarError(f"{name!r} has two roles; keep it in lead, ambient or absent.")
