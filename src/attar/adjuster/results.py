"""What `adjust` answers."""

from dataclasses import dataclass
from typing import Literal

from attar.composer.results import Composition, Compositions
from attar.formula.analysis import COSTLY_KEYS
from attar.support.schema import Key, Serializable

Action = Literal["raised", "lowered", "added", "removed"]


@dataclass(frozen=True)
class Change(Serializable):
    """One line that differs from the last trial. `before` and `after` are in the formula's unit."""

    name: str
    dilution: float
    before: float
    after: float
    percent_before: float
    percent_after: float
    reason: str
    effect: str
    within: str | None = None

    json_keys = (
        "name",
        "action",
        "dilution",
        Key("before", about="Its amount, in the formula's own unit.", figures=6),
        Key("after", figures=6),
        Key("percent_before", about="Of the formula, by weight.", figures=4),
        Key("percent_after", figures=4),
        "reason",
        Key("effect", about="What this change alone is predicted to do."),
        Key("within", about="The nested accord that the line is in.", optional=True),
    )

    @property
    def action(self) -> Action:
        """`raised`, `lowered`, `added` or `removed`."""
        if not (self.before and self.after):
            return "added" if self.after else "removed"
        return "raised" if self.after > self.before else "lowered"


@dataclass(frozen=True)
class Outcome(Serializable):
    """What became of one `wish`, judged by a predicted `measure`."""

    wish: str
    met: bool
    measure: str
    before: float
    after: float
    effect: str

    json_keys = (
        *("wish", "met", "measure"),
        Key("before", figures=4),
        Key("after", figures=4),
        Key("effect", about="The measure before and after, in words."),
    )


@dataclass(frozen=True, eq=False, repr=False)
class Adjustment(Composition):
    """The analysis of a next trial, with its `changes` and what they do for the `wishes`."""

    changes: tuple[Change, ...] = ()
    wishes: tuple[Outcome, ...] = ()
    kept_percent: float = 100.0

    json_keys = (  # type: ignore[assignment]
        *Composition.json_keys,
        "changes",
        "wishes",
        Key("kept_percent", about="The percent of the weight that is as it was.", decimals=2),
    )


@dataclass(frozen=True, eq=False, repr=False)
class Adjustments(Compositions):
    """The `results`, each another way to meet the wishes. There are none if no wish can be met."""

    results: tuple[Adjustment, ...] = ()
    unmet: tuple[str, ...] = ()

    json_keys = (  # type: ignore[assignment]
        "brief",
        Key("results", omit=("formula", *COSTLY_KEYS)),
        Key("unmet", about="The wishes that the first result does not meet; a remark says why."),
        *Compositions.json_keys[3:],
    )

    def __repr__(self) -> str:
        best = f", the first {self.results[0].idea!r}" if self.results else ""
        return f"Adjustments({len(self.results)}{best})"
