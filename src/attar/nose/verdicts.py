"""Turning what a person says, such as "too loud", into impressions."""

from collections.abc import Mapping
from dataclasses import replace
from math import log10
from typing import Literal

from attar.domain.descriptors import validate_descriptors
from attar.domain.material import Material
from attar.domain.profile import Profile
from attar.dose.model import doses
from attar.formula.formula import Formula
from attar.nose.personal import LIKING, STRENGTH, Impression, Nose
from attar.smell.profiles import profiles
from attar.support.errors import AttarError

Verdict = Literal["too loud", "too faint", "cannot smell"]

MAX_STARS = 5
MAX_NOTE_LEVEL = 10

# How many times stronger than attar thought. These are judgement: no public data holds such words.
_TIMES_STRONGER: dict[Verdict, float] = {"too loud": 2.5, "too faint": 0.4, "cannot smell": 0.25}
_UNSMELLED_NOTES, _UNSMELLED_PART = 4, 0.25  # what is left of the leading notes of what is missed
_FULL_SHEET = 5  # this many notes rated together are routine; fewer were singled out


def _stored(material: Material) -> Material:
    return replace(material, bottles=(), remarks=())


def _alone(material: Material) -> tuple[tuple[Material, ...], tuple[float, ...]]:
    if material.kind == "solvent":
        raise AttarError(f"{material.name} is a solvent: attar takes it to have no smell.")
    return (_stored(material),), (1.0,)


def _parts(smelled: Material | Formula) -> tuple[tuple[Material, ...], tuple[float, ...]]:
    if isinstance(smelled, Material):
        return _alone(smelled)
    pairs = zip(smelled.materials, smelled.shares.tolist(), strict=True)
    present = [(_stored(material), round(share, 5)) for material, share in pairs if share > 1e-4]
    return tuple(material for material, _ in present), tuple(share for _, share in present)


def of_strength(material: Material, verdict: Verdict, nose: Nose) -> Impression:
    """A verdict on a material's strength, as one step from what the `nose` holds now."""
    if verdict not in _TIMES_STRONGER:
        raise AttarError(f"Say one of: {', '.join(_TIMES_STRONGER)}; not {verdict!r}.")
    parts, known, curve = _alone(material), profiles([material]), doses([material])
    now = curve.usual[0] / nose.perceive([material], known, curve).doses.usual[0]
    levels = {STRENGTH: log10(now * _TIMES_STRONGER[verdict])}
    if verdict == "cannot smell":
        profile = Profile(known.alone[0])
        levels |= {x: _UNSMELLED_PART * profile[x] for x in profile.leading(_UNSMELLED_NOTES)}
    return Impression(material.name, verdict, *parts, levels, is_remark=True)


def of_notes(subject: str, smelled: Material | Formula, notes: Mapping[str, float]) -> Impression:
    """How much of some notes, each from 0 to `MAX_NOTE_LEVEL`, a material or a trial has."""
    levels = {}
    for typed, level in notes.items():
        if not (typed.strip() and 0 <= level <= MAX_NOTE_LEVEL):
            raise AttarError(f"Rate a note from 0 to {MAX_NOTE_LEVEL}, as in rose=7.")
        levels[validate_descriptors([typed])[0]] = level / MAX_NOTE_LEVEL
    if not levels:
        raise AttarError("Name a note and its level, as in rose=7.")
    said = ", ".join(f"{note} {level * MAX_NOTE_LEVEL:g}" for note, level in levels.items())
    return Impression(subject, said, *_parts(smelled), levels, len(levels) < _FULL_SHEET)


def of_liking(subject: str, trial: Formula, stars: int) -> Impression:
    """A trial's rating, from 1 to `MAX_STARS`."""
    level = {LIKING: (stars - 1) / (MAX_STARS - 1)}
    return Impression(subject, f"{stars} of {MAX_STARS} stars", *_parts(trial), level, False)
