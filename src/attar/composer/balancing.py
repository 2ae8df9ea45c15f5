"""Keeping a draft's smell where top doses and limits hold some of its lines back."""

from dataclasses import replace

import numpy as np

from attar.composer.draft import Candidate, Draft, candidates
from attar.composer.needs import Need
from attar.composer.workbench import Workbench
from attar.support.numeric import Floats

_MOST_RAISED = 2.5  # times their drafted doses: lines that would have to swell more get company
_MOST_ADDED = 4
_LINES_PER_BULK = 4
_ROOMY = 0.38  # of a formula, which one material may then fill
_SPARE_ROOM = 1.08
# The groups whose smell is faint or sheer enough to go under anything.
_NEUTRAL = ("mild balsamic fixative", "near-odourless bulk", "transparent jasmine", "clean musk")
_AKIN = 0.4  # the cosine that any other chemical needs to serve as bulk; an oil needs `_KIN`
_KIN = 0.6  # the cosine at which a supporting line smells like the rest
_BLAND_USUAL_PERCENT, _BODY_USUAL_PERCENT = 10, 4  # a line as weak as this can fill a formula
_LEAST_BULK_PERCENT, _MOST_BULK_PERCENT = 5, 25
_IN_BALANCE = 0.8  # the part of its strength that the character keeps, for nothing to be needed
_HELD_BACK = 0.65  # a material that a limit holds under this part of its dose gets a helper
_HELPER_QUALITY, _HELPER_STRAIN = 0.6, 0.25


def _kinship(draft: Draft, strengths: Floats, bench: Workbench) -> Floats:
    """How like a mixture of the draft's lines each of the organ's materials smells."""
    smell = strengths @ bench.organ.directions[list(draft.lines)]
    return np.asarray(bench.organ.directions @ smell / np.linalg.norm(smell))


def _add_mild(draft: Draft, wanted_percent: float, bench: Workbench, roomy: bool = False) -> bool:
    """Add the mild material that changes the smell least, if the shelf has one more."""
    organ, rules, rows = bench.organ, bench.rules, list(draft.lines)
    usual = organ.doses.usual
    kinship = _kinship(draft, draft.percents / usual[rows], bench)
    mild = rules.usable & bench.exclusions.for_support & organ.is_mild & (100 * rules.caps >= usual)
    mild &= np.isin(organ.groups, _NEUTRAL) | (kinship > np.where(organ.is_natural, _KIN, _AKIN))
    is_held = np.isin(np.arange(len(organ)), rows)
    mild[rows] &= draft.percents / draft.percents.sum() < _MOST_BULK_PERCENT / 200
    if not mild.any():
        return False
    # The best is like the rest, weak, at hand undiluted, in common use, and free of limits.
    merit = 1.5 * kinship + 0.3 * np.log(usual.clip(max=20) * organ.strength)
    merit += (
        0.2 * organ.popularity**0.5 - 0.1 * (rules.caps < rules.bounds.ceilings) - 0.05 * is_held
    )
    merit += 2.0 * (roomy & (rules.caps >= _ROOMY) & ~is_held)
    row = int(np.where(mild, merit, -np.inf).argmax())
    percent = min(max(wanted_percent, _LEAST_BULK_PERCENT), 2 * usual[row], _MOST_BULK_PERCENT)
    need = Need((), "body", f"mild bulk: {organ.facts[row].group or 'a soft smell'}", 0.9)
    draft.add(need, Candidate(row, float(percent), 1.0))
    return True


def add_bulk(draft: Draft, fewest: int, most: int, bench: Workbench) -> None:
    """Carry potent materials in mild ones, until there is enough for a whole formula."""
    for _ in range(fewest + _MOST_ADDED):
        if not 0 < len(draft.lines) < most:
            return
        percents = draft.percents
        room = np.minimum(_MOST_RAISED * percents, 100 * bench.rules.caps[list(draft.lines)]).sum()
        is_whole = room >= 100 and len(percents) >= fewest
        if is_whole and bench.room(list(draft), percents) > _SPARE_ROOM:
            return
        if not _add_mild(draft, 100 - percents.sum(), bench):
            return


def make_room_for_bulk(draft: Draft, most: int, bench: Workbench) -> None:
    """Where a full draft of strong lines would need solvent, mild bulk ousts the weakest."""
    for _ in range(min(most // _LINES_PER_BULK, _MOST_ADDED)):
        if not draft.lines or bench.room(list(draft), draft.percents):
            return
        voices = [x for x in draft if not x.required and x.main_job[0].role != "body"]
        if not (voices and _add_mild(draft, _MOST_BULK_PERCENT, bench, roomy=True)):
            return
        if len(draft.lines) > most:
            del draft.lines[min(voices, key=lambda line: line.priority).row]


def help_limited(draft: Draft, most: int, bench: Workbench) -> None:
    """Where a limit holds a material back, one that smells alike does the rest of its job."""
    organ, lines, loads = bench.organ, list(draft), bench.rules.bounds.loads
    if not (lines and len(loads)):
        return
    percents = draft.percents
    sane = np.minimum(percents / percents.sum(), organ.high[list(draft.lines)] / 100)
    kept = bench.dosed(lines, percents) / sane
    for at in np.argsort([-line.priority for line in lines], kind="stable").tolist():
        line = lines[at]
        need, candidate = line.main_job
        if kept[at] > _HELD_BACK or line.row in bench.rules.pins or not need.choices:
            continue
        # The helper must weigh much less on the limit that binds, for the same strength.
        strain = loads[loads[:, line.row].argmax()] * organ.doses.usual
        allowed = bench.allowed(need) & (strain < _HELPER_STRAIN * strain[line.row])
        for helper in candidates(need, organ, allowed)[:1]:
            has_room = helper.row in draft.lines or len(draft.lines) < most
            if helper.quality >= _HELPER_QUALITY and has_room:
                lost = (1 - kept[at]) * line.percent / (candidate.percent or line.percent)
                job = replace(need, essential=False, helps=line.row)
                draft.add(job, helper._replace(percent=helper.percent * lost))


def keep_balance(draft: Draft, most: int, bench: Workbench) -> None:
    """Where its bounds hold the character back, the other voices give way to mild bulk."""
    lines, rows, percents = list(draft), list(draft.lines), draft.percents
    character = np.array([line.main_job[0].role == "character" for line in lines], bool)
    if not character.any():
        return
    usual = bench.organ.doses.usual[rows]
    strengths = bench.dosed(lines, percents) / usual * character
    kept = strengths.sum() / (percents / percents.sum() / usual)[character].sum()
    if kept >= _IN_BALANCE:
        return
    is_body = np.array([line.main_job[0].role == "body" for line in lines], bool)
    is_bland = ~character & (usual >= np.where(is_body, _BODY_USUAL_PERCENT, _BLAND_USUAL_PERCENT))
    is_kin = _kinship(draft, strengths, bench)[rows] > _KIN
    for line, is_voice, power in zip(
        lines, ~(character | is_bland), 0.9 - 0.4 * is_kin, strict=True
    ):
        if is_voice and not line.required:
            line.scale(max(kept, 0.2) ** power)
    if not is_bland.any() and len(lines) < most:
        _add_mild(draft, percents.sum() * (1 - kept), bench)
