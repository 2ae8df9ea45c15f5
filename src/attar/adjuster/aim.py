"""An aim: one wish, as a predicted number to move and the moves that might do it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from attar.adjuster.desk import Smelled
from attar.adjuster.moves import Move
from attar.support.numeric import Floats

_NOTICED, _LEAST = 0.15, 0.012  # a wish is not met by less of its goal, or by a smaller logarithm


@dataclass(frozen=True, eq=False)
class Aim:
    """`read` gives the `measure` of some trials, which `form` shows.

    `goal` is the logarithm of the change that would do, negative for a fall; `floor` is added
    first, so that a rise from next to nothing does not count for too much. An aim with a `bound` is
    met once the measure reaches that, and only then.
    """

    wish: str
    measure: str
    read: Callable[[Smelled], Floats]
    goal: float
    moves: list[Move] = field(default_factory=list)
    why_not: str = "attar found no small change, from this shelf, that is predicted to do it"
    form: str = "{:.2f}"
    floor: float = 1e-9
    bound: float | None = None
    descriptors: tuple[str, ...] = ()  # the part of the formula's character that it may change
    # For each material: 1 if it plainly helps, and -1 if it plainly hinders. Other aims heed this.
    pull: Floats | None = None
    instead: str = ""  # what the user might do, where a bound forbids the wish
    pinned: str = ""  # the name of a pinned line that stands in the way
    tells_of_lines: bool = True  # whether the measure is worth showing beside a single change

    def progress(self, before: float, after: Floats) -> Floats:
        """0 for no change, and 1 at the goal."""
        return np.asarray(np.log((after + self.floor) / (before + self.floor)) / self.goal)

    def enough(self, before: float) -> float:
        """The least progress that meets the wish."""
        if self.bound is not None:
            return float(self.progress(before, np.array(self.bound)))
        return max(_NOTICED, _LEAST / abs(self.goal))

    def is_met(self, before: float, after: Floats) -> Floats:
        """1 for each trial that does what was wished, else 0."""
        if self.bound is not None:
            return 1.0 * ((after - self.bound) * self.goal >= -1e-9)
        return 1.0 * (self.progress(before, after) >= self.enough(before))

    def effect(self, before: float, after: float) -> str:
        """A change of the measure, in words."""
        first, second = self.form.format(before), self.form.format(after)
        return f"{self.measure} " + (f"stays {first}" if first == second else f"{first} → {second}")
