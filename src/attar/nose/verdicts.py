"""Turning what a person says, such as "too loud", into impressions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log10
from typing import Literal

import numpy as np

from attar.domain.descriptors import INDEX, validate_descriptors
from attar.domain.material import Material
from attar.domain.profile import Profile
from attar.dose.model import doses
from attar.formula.formula import Formula
from attar.nose.personal import LIKING, STRENGTH, Impression, Nose
from attar.smell.profiles import profiles
from attar.support.errors import AttarError
from attar.support.numeric import Floats

Verdict = Literal["too loud", "too faint", "cannot smell"]
NoteVerdict = Literal["too much", "too little"]
Parts = tuple[tuple[Material, ...], tuple[float, ...]]  # materials, and their shares

MAX_STARS = 5
MAX_NOTE_LEVEL = 10

# How many times stronger than attar thought. These are judgement: no public data holds such words.
_TIMES_STRONGER: dict[Verdict, float] = {"too loud": 2.5, "too faint": 0.4, "cannot smell": 0.25}
_TIMES_MORE: dict[NoteVerdict, float] = {"too much": 1.6, "too little": 0.625}
_NOTE_STEP, _MAIN_NOTE = 0.15, 0.3  # levels of a note
_LEAST_PART = 0.15  # of the most that any material gives of a note, to share the blame for it
_UNSMELLED_NOTES, _UNSMELLED_PART = 4, 0.25  # what is left of the leading notes of what is missed
_FULL_SHEET = 5  # this many notes rated together are routine; fewer were singled out


def _stored(material: Material) -> Material:
    from attar.materials.label import without_dilution

    return replace(material, name=without_dilution(material.name), bottles=())


def _alone(material: Material) -> Parts:
    if material.kind == "solvent":
        raise AttarError(f"{material.name} is a solvent: attar takes it to have no smell.")
    return (_stored(material),), (1.0,)


def _parts(materials: Sequence[Material], weights: Floats, least: float) -> Parts:
    """The materials that have at least the part `least` of the largest weight, with their parts."""
    rows = np.flatnonzero(weights >= least * weights.max())
    shares = (weights[rows] / weights[rows].sum()).astype(float).round(5)
    return tuple(_stored(materials[row]) for row in rows.tolist()), tuple(shares.tolist())


def _as_held(materials: Sequence[Material], nose: Nose) -> tuple[Floats, Floats]:
    """What a nose holds now: how much stronger each material is, in log10, and its profile."""
    curves = doses(materials)
    perceived = nose.perceive(materials, profiles(materials), curves)
    return np.log10(curves.usual / perceived.doses.usual), perceived.profiles.alone


def of_strength(material: Material, verdict: Verdict, nose: Nose) -> Impression:
    """A verdict on a material's strength, as one step from what the `nose` holds now."""
    if verdict not in _TIMES_STRONGER:
        raise AttarError(f"Say one of: {', '.join(_TIMES_STRONGER)}; not {verdict!r}.")
    materials, shares = _alone(material)
    strength, table = _as_held(materials, nose)
    levels = {STRENGTH: float(strength[0]) + log10(_TIMES_STRONGER[verdict])}
    if verdict == "cannot smell":
        profile = Profile(table[0])
        levels |= {x: _UNSMELLED_PART * profile[x] for x in profile.leading(_UNSMELLED_NOTES)}
    return Impression(materials[0].name, verdict, materials, shares, levels, is_remark=True)


def of_trials_note(
    subject: str, trial: Formula, note: str, verdict: NoteVerdict, nose: Nose
) -> Impression:
    """A verdict on one note of a trial. It falls on the materials that give that note: they have
    more or less of it, and, if it is one of their main notes, they are stronger or weaker."""
    if verdict not in _TIMES_MORE or not note.strip():
        raise AttarError(f"Name a note, and say one of: {', '.join(_TIMES_MORE)}.")
    (note,), times = validate_descriptors([note]), _TIMES_MORE[verdict]
    materials, shares = _parts(trial.materials, trial.contributions[:, INDEX[note]], _LEAST_PART)
    strength, table = _as_held(materials, nose)
    level = float(table[:, INDEX[note]] @ shares)
    levels = {note: min(1.0, level + _NOTE_STEP) if times > 1 else max(0.0, level - _NOTE_STEP)}
    if level >= _MAIN_NOTE:
        levels[STRENGTH] = float(strength @ shares) + log10(times)
    return Impression(subject, f"{verdict} {note}", materials, shares, levels, is_remark=True)


def of_notes(material: Material, notes: Mapping[str, float]) -> Impression:
    """How much of some notes, each from 0 to `MAX_NOTE_LEVEL`, a material has."""
    if not (
        notes and all(x.strip() and 0 <= level <= MAX_NOTE_LEVEL for x, level in notes.items())
    ):
        raise AttarError(f"Rate a note from 0 to {MAX_NOTE_LEVEL}, as in rose=7.")
    levels = {validate_descriptors([x])[0]: level / MAX_NOTE_LEVEL for x, level in notes.items()}
    said = ", ".join(f"{note} {level * MAX_NOTE_LEVEL:g}" for note, level in levels.items())
    materials, shares = _alone(material)
    return Impression(materials[0].name, said, materials, shares, levels, len(levels) < _FULL_SHEET)


def of_liking(subject: str, trial: Formula, stars: int) -> Impression:
    """A trial's rating, from 1 to `MAX_STARS`."""
    level, parts = (
        {LIKING: (stars - 1) / (MAX_STARS - 1)},
        _parts(trial.materials, trial.shares, 0.01),
    )
    return Impression(subject, f"{stars} of {MAX_STARS} stars", *parts, level, is_remark=False)
