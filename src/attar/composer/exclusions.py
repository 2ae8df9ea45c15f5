"""How a brief's refusals bear on an organ."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from attar.accords.library import Library
from attar.composer.organ import Mask, Organ
from attar.domain.descriptors import FAMILIES, INDEX
from attar.domain.target import Target
from attar.materials.facts import facts
from attar.support.numeric import Floats

_NOTICED = 0.3  # of an excluded note, for a material that only supports the smell to be left out
_SOFTLY = 0.5
_PLAIN = 0.4  # the same for one that makes a wanted note, if it has less of that


@dataclass(frozen=True, eq=False)
class Exclusions:
    """Each field has an entry for each row of the organ."""

    levels: Floats  # how much each material smells of an excluded note
    for_character: Mask  # may make a wanted note
    for_support: Mask  # may do any job


def exclusions(target: Target, organ: Organ, library: Library) -> Exclusions:
    """A material may make a wanted note if it smells more of that than of any excluded one."""
    wanted = {name for note in target.notes for name in note.descriptors[:1]}
    shunned = {name for absent in target.absent for name in (absent, *FAMILIES.get(absent, ()))}
    # "Less sweet" lowers a note, and so does "not sweet" said of a bakery; neither bans it.
    scenes = (library.get(note.accord or "") for note in target.notes)
    soft = {
        name
        for scene in scenes
        if scene and scene.kind == "scene"
        for name in scene.descriptors[:4]
    }
    soft |= {wish.note.descriptors[0] for wish in target.wishes if wish.action == "less"}
    soft = {
        name for absent in soft & set(target.absent) for name in (absent, *FAMILIES.get(absent, ()))
    }
    levels, lowered = (
        organ.smells[:, [INDEX[name] for name in names - wanted]].max(axis=1, initial=0)
        for names in (shunned - soft, soft)
    )
    serves = organ.smells[:, [INDEX[name] for name in wanted]].max(axis=1, initial=_PLAIN)
    groups = _groups(target.refused_accords, library)
    groups -= _groups([note.accord for note in target.notes if note.accord], library)
    spared = ~np.isin(organ.groups, list(groups))
    return Exclusions(
        np.maximum(levels, _SOFTLY * lowered),
        spared & (levels <= serves),
        spared & (levels < _NOTICED),
    )


def _groups(names: Iterable[str], library: Library) -> set[str]:
    """The groups of the materials that most make these notes."""
    accords = [accord for name in names if (accord := library.get(name)) and accord.kind == "note"]
    leading = (facts(accord.slots[0].choices[0].name) for accord in accords)
    return {fact.group for fact in leading if fact}
