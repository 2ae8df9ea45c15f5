"""A first draft: every need, every named note and every required material gets its bottles."""

import numpy as np

from attar.composer.draft import Candidate, Draft, best_candidate
from attar.composer.focus import FULL_WEIGHT
from attar.composer.ideas import Idea
from attar.composer.needs import Need
from attar.composer.organ import note_vector
from attar.composer.tuning import listening_time
from attar.composer.workbench import Workbench
from attar.dose.curves import JUDGING_HOURS
from attar.dose.evaporation import remaining
from attar.formula.timeline import STAGE_HOURS

_GOOD_QUALITY, _OTHER_GRADE = 0.7, 0.95
_ANIMAL_NATURALS = ("Civet absolute", "Castoreum absolute")  # shelves hold these as bases
_SMELLS_OF = 0.5  # the least cosine at which a material is said to carry a note
# The part of a material that is left at a note's time: under the first it is gone, and over the
# second there is plenty.
_GONE, _PLENTY = 0.15, 0.35
_UNCOMMON = 0.85


def meet(need: Need, bench: Workbench, draft: Draft | None = None) -> Candidate | None:
    """The bottle for a need. A ready-made base serves where raw materials make a note poorly."""
    organ, allowed = bench.organ, bench.allowed(need)
    row = organ.rows.get(need.choices[0].name)
    is_owned = row is not None and allowed[row]
    taken = draft.rows_of(need.component) if draft and not is_owned else ()
    candidate = best_candidate(need, organ, allowed, taken)
    is_animal = need.role == "character" and need.choices[0].name in _ANIMAL_NATURALS
    enough = _OTHER_GRADE if is_animal else _GOOD_QUALITY
    may_be_base = is_animal or (need.essential and not need.is_accent)
    if not may_be_base or (candidate and candidate.quality >= enough):
        return candidate
    spared = bench.rules.last_resort & bench.exclusions.for_character
    for last_resort in filter(np.any, (spared & ~organ.is_base, spared & organ.is_base)):
        if (other := best_candidate(need, organ, last_resort)) and other.quality >= _GOOD_QUALITY:
            return other
    return candidate


def _seek_by_smell(draft: Draft, idea: Idea, place: int, bench: Workbench) -> None:
    """Add the nearest smells to a note that its accord did not make, or did not make last."""
    organ, component = bench.organ, idea.components[place]
    hours = listening_time(component, idea)[0]
    if bench.target.tenacity > 0 and component.note.stage != "top":
        hours = STAGE_HOURS["base"]
    lives = organ.doses.half_life
    left = np.minimum(remaining(lives, hours) / remaining(lives, JUDGING_HOURS), _PLENTY)
    makers = [
        line.row
        for line in draft
        for need, job in line.jobs
        if (need.component, need.role) == (place, "character") and job.quality >= _GOOD_QUALITY
    ]
    if makers and left[makers].max() > _GONE:
        return
    smells = organ.directions @ note_vector(component.note.descriptors)
    merit = smells * (left / _PLENTY) ** 0.3 * (smells >= _SMELLS_OF)
    merit *= bench.exclusions.for_character & (left > _GONE if makers else True)
    ranked = merit * bench.rules.usable * np.where(organ.is_common, 1, _UNCOMMON)
    if not (makers or ranked.any()) and component.note.weight >= FULL_WEIGHT:
        bases = merit * bench.rules.last_resort
        ranked = bases * (np.arange(len(organ)) == bases.argmax())
    reason = "makes it last" if makers else "the nearest smell on the shelf"
    for rank, row in enumerate(np.argsort(-ranked, kind="stable")[:2].tolist()):
        if ranked[row] > 0.85 * ranked.max():
            importance = min(component.note.weight, 1) * 0.8**rank
            percent = min(component.percent / 10, 3) * 0.6**rank * organ.doses.usual[row]
            need = Need((), "character", reason, importance, place, essential=not rank)
            draft.add(need, Candidate(row, percent, float(smells[row])))


def add_required(draft: Draft, bench: Workbench) -> None:
    """Give each material that the user insists on a line, at its usual dose or more."""
    for row in bench.rules.required:
        held = draft.lines[row].percent if row in draft.lines else 0
        lacking = max(bench.organ.doses.usual[row] - held, 0)
        need = Need((), "character", "you asked for it", 1.0)
        draft.add(need, Candidate(row, lacking, 1.0)).required = True


def first_draft(idea: Idea, needs: list[Need], bench: Workbench) -> Draft:
    """Every line that an idea could use, which is usually more than there is room for."""
    draft = Draft()
    for need in needs:
        if candidate := meet(need, bench, draft):
            draft.add(need, candidate)
        else:
            draft.unmet.append(need)
    draft.lines = {row: line for row, line in draft.lines.items() if line.percent}
    for place, component in enumerate(idea.components):
        if component.is_named_note and component.note.descriptors:
            _seek_by_smell(draft, idea, place, bench)
    add_required(draft, bench)
    return draft
