"""One idea, made from one shelf: its lines, and their doses within the rules."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from attar.composer.balancing import add_bulk, help_limited, keep_balance, make_room_for_bulk
from attar.composer.draft import Line
from attar.composer.filling import first_draft
from attar.composer.ideas import Idea
from attar.composer.needs import Need
from attar.composer.tuning import tilted, tuned
from attar.composer.workbench import Workbench
from attar.support.numeric import Floats

LINES = {"accord": (6, 14), "perfume": (15, 35)}  # the fewest and the most

_USUAL_LINES = {"accord": 9, "perfume": 19}  # and one more for each note, where there are so many
_WORTH_A_LINE = {"accord": 0.1, "perfume": 0.2}  # in priority, beyond the usual number
_LEADING_WEIGHT = 0.6
_SPARE_LINES = 2  # for bulk and for the helpers of limited materials, which then oust weaker lines


@dataclass(frozen=True, eq=False)
class Trial:
    """`fractions` are of the aromatic material, and add up to under 1 where solvent must fill."""

    idea: Idea
    lines: list[Line]
    fractions: Floats
    solvent_share: float = 0.0  # of the formula as weighed, where a rebuilt one had a solvent
    unmade: tuple[str, ...] = ()  # the named notes that nothing on the shelf smells of
    crowded_out: tuple[str, ...] = ()  # the named notes that there was no room for


def make_trial(idea: Idea, needs: list[Need], bench: Workbench) -> Trial:
    """Fill an idea's needs, choose its lines, and dose them."""
    organ, draft = bench.organ, first_draft(idea, needs, bench)
    could_be_made = draft.components
    fewest, most = LINES[idea.size]
    most = bench.rules.max_lines or most
    worthy = sum(line.priority >= _WORTH_A_LINE[idea.size] for line in draft)
    if idea.manner != idea.size:
        worthy = 0
    draft.keep(min(max(worthy, _USUAL_LINES[idea.size] + len(idea.components)), most), organ)
    add_bulk(draft, min(fewest, most), most + _SPARE_LINES, bench)
    help_limited(draft, most + _SPARE_LINES, bench)
    keep_balance(draft, most + _SPARE_LINES, bench)
    draft.trim(most)
    # A line that was needed to fill the formula may have gone, or given way.
    add_bulk(draft, 0, most + _SPARE_LINES, bench)
    draft.trim(most)
    make_room_for_bulk(draft, most, bench)
    named = {at: part.note for at, part in enumerate(idea.components) if part.asked}
    leading = {at: note.name for at, note in named.items() if note.weight >= _LEADING_WEIGHT}
    unmade = tuple(leading[at] for at in leading if at not in could_be_made)
    if not (lines := list(draft)):
        return Trial(idea, [], np.zeros(0), unmade=unmade)
    shunned = bench.exclusions.levels + bench.rules.dislike / 2
    drafted = tilted(lines, draft.percents, bench.target, organ, shunned)
    # A line that is too small to be noticed is raised until it is.
    drafted = np.maximum(drafted / drafted.sum(), organ.low[list(draft.lines)] / 100)
    fractions = tuned(lines, drafted, idea, organ, partial(bench.dosed, lines))
    lost = tuple(leading[at] for at in leading if at in could_be_made - draft.components)
    return Trial(idea, lines, fractions, unmade=unmade, crowded_out=lost)
