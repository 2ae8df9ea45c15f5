"""A trial's score. Each note is judged at its own time, and being heard is all that counts."""

import numpy as np

from attar.composer.focus import FULL_WEIGHT
from attar.composer.trial import Trial
from attar.composer.tuning import goals_of, heard, matches, shortfalls
from attar.composer.workbench import Workbench
from attar.dose.curves import JUDGING_HOURS, shares_of

_AMBIENT, _ABSENT, _SHELF = 0.3, 2.0, 1.5
_DEPARTURE, _PER_TURN = 0.35, 0.2  # the price of leaving the plainest reading, and of each step
_FOREIGN = 0.8  # a stand-in of less quality brings a smell of its own


def terms_of(trial: Trial, bench: Workbench, coverage: float, turn: int) -> dict[str, float]:
    """The parts of the score: 0 for a formula that does all that it is asked."""
    goals, organ, lines = goals_of(trial.idea), bench.organ, trial.lines
    lead = ambient = 0.0
    if goals.components:
        given = heard(lines, trial.fractions, goals, organ) * matches(
            lines, trial.idea, goals, organ
        )
        short = shortfalls(given.sum(axis=1), goals, trial.idea).clip(0, 3)
        weights = np.array([trial.idea.components[c].note.weight for c in goals.components])
        losses = short * weights / max(weights.sum(), 1)
        lead, ambient = losses[weights >= FULL_WEIGHT].sum(), losses[weights < FULL_WEIGHT].sum()
    rows = np.array([line.row for line in lines])
    shares = shares_of(organ.doses.over_time(rows, trial.fractions, [JUDGING_HOURS]))[0]
    foreign = [line.main_job[1].quality < _FOREIGN for line in lines]
    losses_by_term = {
        "lead": lead + _SHELF * (1 - coverage),
        "ambient": _AMBIENT * ambient,
        "absent": _ABSENT * shares @ bench.exclusions.levels[rows],
        "off_notes": 0.5 * shares @ foreign,
        "idea": _DEPARTURE * (turn > 0) + _PER_TURN * turn,
    }
    return {name: 0.0 - float(loss) for name, loss in losses_by_term.items()}
