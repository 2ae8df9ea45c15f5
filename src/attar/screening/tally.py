"""What became of the rows of a screening run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from attar.domain.remark import Remark

MOST_GUESSES = 10  # guesses at names that are reported one by one


@dataclass
class Tally:
    """Counts of rows. `refusals` counts each reason for no result.

    `guessed` rows had a name that was read with a guess or a repair; `remarks` has the first few
    of those, after any about the file. `stereoisomers` rows have a caveat about stereochemistry.
    Of the rows `checked_for_hazards`, some are `hazardous`; `hazards` names the first few.
    """

    ok: int = 0
    unfamiliar: int = 0
    refusals: Counter[str] = field(default_factory=Counter)
    guessed: int = 0
    remarks: list[Remark] = field(default_factory=list)
    stereoisomers: int = 0
    checked_for_hazards: int = 0
    hazardous: int = 0
    hazards: list[str] = field(default_factory=list)

    def _repr_html_(self) -> str:
        from attar.support.display import html_page

        return html_page("Rows", {"ok": self.ok, "unfamiliar": self.unfamiliar, **self.refusals})

    @property
    def predicted(self) -> int:
        """How many rows have a result."""
        return self.ok + self.unfamiliar

    @property
    def rows(self) -> int:
        """How many rows there are."""
        return self.predicted + self.refusals.total()

    def add(self, other: "Tally") -> None:
        """Count some more rows. `other` has a remark for each of its first guessed ones."""
        self.ok += other.ok
        self.unfamiliar += other.unfamiliar
        self.refusals.update(other.refusals)
        self.remarks += other.remarks[: max(MOST_GUESSES - self.guessed, 0)]
        self.guessed += other.guessed
        self.stereoisomers += other.stereoisomers
        self.checked_for_hazards += other.checked_for_hazards
        self.hazardous += other.hazardous
        self.hazards = [*self.hazards, *other.hazards][:MOST_GUESSES]

    def note_hazards(self, names: Sequence[str], reasons: Sequence[str]) -> None:
        """Record the check of the first rows: the reason that each is hazardous, or ""."""
        flagged = [f"{name}: {why}" for name, why in zip(names, reasons, strict=False) if why]
        self.checked_for_hazards, self.hazardous = len(reasons), len(flagged)
        self.hazards = flagged[:MOST_GUESSES]
