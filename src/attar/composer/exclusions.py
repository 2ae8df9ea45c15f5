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
    levels = organ.smells[:, [INDEX[name] for name in shunned - wanted]].max(axis=1, initial=0)
    serves = organ.smells[:, [INDEX[name] for name in wanted]].max(axis=1, initial=_PLAIN)
    groups = _groups(target.refused_accords, library)
    groups -= _groups([note.accord for note in target.notes if note.accord], library)
    spared = ~np.isin(organ.groups, list(groups))
    return Exclusions(levels, spared & (levels <= serves), spared & (levels < _NOTICED))


def _groups(names: Iterable[str], library: Library) -> set[str]:
    """The groups of the materials that most make these notes."""
    accords = [accord for name in names if (accord := library.get(name)) and accord.kind == "note"]
    leading = (facts(accord.slots[0].choices[0].name) for accord in accords)
    return {fact.group for fact in leading if fact}
