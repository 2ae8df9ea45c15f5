"""How far a score could be from what many more molecules would give."""

import numpy as np

from attar.custom.metrics import TITLES, Figures, Outcome, format_figure, scores

Intervals = dict[str, tuple[float, float]]

MOST_MOLECULES = (
    500  # a table with no more is cross-validated, and a score of no more has an interval
)
_RESAMPLINGS = 200


def intervals(outcome: Outcome) -> Intervals:
    """A 95% interval for each score, by resampling the molecules; none if they are many."""
    count = len(outcome.truth)
    if not 2 < count <= MOST_MOLECULES:
        return {}
    draws = np.random.default_rng(0).integers(count, size=(_RESAMPLINGS, count)).tolist()
    resampled = [scores(outcome.take(rows)) for rows in draws]
    found = {}
    for name in resampled[0]:
        if values := [figures[name] for figures in resampled if figures[name] is not None]:
            low, high = np.quantile(values, [0.025, 0.975]).tolist()
            found[name] = low, high
    return found


def with_intervals(figures: Figures, bounds: Intervals) -> dict[str, str]:
    """Each figure's title and text: {"AUROC": "0.812 (0.744 to 0.870)"}."""
    texts = figures.formatted()
    for name, (low, high) in bounds.items():
        texts[TITLES[name]] += f" ({format_figure(low)} to {format_figure(high)})"
    return texts


def in_words(figures: Figures, bounds: Intervals) -> str:
    """The figures on one line, with their intervals."""
    line = ", ".join(map(" ".join, with_intervals(figures, bounds).items()))
    return f"{line}; the brackets are 95% intervals" if bounds else line
