"""What a user asks for."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from attar.domain.descriptors import validate_descriptors
from attar.domain.remark import Remark
from attar.domain.target import STAGES, Note, Target
from attar.support.errors import AttarError
from attar.support.schema import Key, Serializable

MAX_LEADS = 3
MAX_BRIEF_CHARACTERS = 5_000
HINT_WEIGHT = 0.3

Role = Literal["lead", "ambient", "absent"]


@dataclass(frozen=True)
class Reading:
    """How one phrase of a text was understood; `source` says by what (lexicon, spelling, model)."""

    phrase: str
    role: Role
    descriptors: tuple[str, ...]
    source: str


class Stages(NamedTuple):
    """The descriptors asked for in each stage; empty where the text gives no order."""

    top: tuple[str, ...]
    heart: tuple[str, ...]
    base: tuple[str, ...]


class NamedMaterials(NamedTuple):
    """The materials that a text asks for and refuses, by the table's names."""

    wanted: tuple[str, ...]
    refused: tuple[str, ...]


@dataclass(frozen=True)
class Brief(Serializable):
    """A text as it was read: the whole `target`, and its summary as three disjoint descriptor sets.

    The sets are strongest first, and an empty `lead` means that no smell is asked for. A brief made
    from descriptors alone gets a target of one note for each.
    """

    lead: tuple[str, ...] = ()
    ambient: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
    target: Target = field(default=Target(), repr=False)
    remarks: tuple[Remark, ...] = ()

    json_keys = (
        *("lead", "ambient", "absent", "ignored", "readings", "stages", "materials"),
        Key("target", about="Everything that was read, of which the other keys are a summary."),
        "remarks",
    )

    def __post_init__(self) -> None:
        for role in ("lead", "ambient", "absent"):
            object.__setattr__(self, role, validate_descriptors(getattr(self, role)))
        if len(self.lead) > MAX_LEADS:
            raise AttarError(f"A brief has at most {MAX_LEADS} leads; make the others ambient.")
        named = (*self.lead, *self.ambient, *self.absent)
        for name in named:
            if named.count(name) > 1:
                raise AttarError(f"{name!r} has two roles; keep it in lead, ambient or absent.")
        if self.target == Target():
            notes = [Note(name, (name,)) for name in self.lead]
            notes += [Note(name, (name,), HINT_WEIGHT) for name in self.ambient]
            object.__setattr__(self, "target", Target(tuple(notes), self.absent))

    @property
    def stages(self) -> Stages:
        """The two leading descriptors of each staged note, all the first ones before the second."""

        def descriptors_in(stage: str) -> tuple[str, ...]:
            notes = [note for note in self.target.notes if note.stage == stage]
            names = (name for at in (0, 1) for n in notes for name in n.descriptors[at : at + 1])
            return tuple(dict.fromkeys(names))

        return Stages(*map(descriptors_in, STAGES))

    @property
    def materials(self) -> NamedMaterials:
        """The target's wanted and refused materials."""
        return NamedMaterials(self.target.wanted_materials, self.target.refused_materials)
