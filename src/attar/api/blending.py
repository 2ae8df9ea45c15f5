"""`attar.blend`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from attar.domain.material import Shelf
from attar.domain.profile import Profile
from attar.formula.formula import Formula, compose
from attar.formula.panel import PanelRatings, panel_ratings
from attar.formula.reading import formulas_from_records, read_formulas
from attar.formula.sheet import Sheet
from attar.formula.timeline import Timeline, timeline
from attar.formula.use import use_limits
from attar.formula.weighing import Weight, for_batch, scale_for
from attar.limits import Standards, UseLimits, load_standards
from attar.shelf.read import read_shelf
from attar.support.errors import AttarError
from attar.support.terminal import notice

Lines = Path | str | Mapping[str, float] | Iterable[Mapping[str, object]]

_EXPLAINED_NOTES = 8


@dataclass(frozen=True, eq=False)
class Blend:
    """What is predicted of one formula. `formula` is None if it could not be read."""

    id: str
    status: str  # ok, unfamiliar, or the reason for no result
    formula: Formula | None
    _standards: Standards

    @property
    def checked(self) -> Formula:
        """The formula, or an `AttarError` that says what is wrong with it."""
        if self.formula is None:
            raise AttarError(self.status)
        return self.formula

    @property
    def profile(self) -> Profile:
        """The descriptors, half an hour onto a blotter."""
        return self.checked.profile

    @cached_property
    def panel(self) -> PanelRatings:
        """The ratings that DREAM's panel is predicted to give, with intensity and pleasantness."""
        return panel_ratings(self.checked)

    @cached_property
    def timeline(self) -> Timeline:
        """The change from the first minutes to the dry-down."""
        return timeline(self.checked)

    @cached_property
    def limits(self) -> UseLimits:
        """The highest use level in each IFRA category."""
        return use_limits(self.checked, self._standards)

    def sheet(self, batch: Weight = 10.0, resolution: Weight = 0.001) -> Sheet:
        """A weighing sheet for a batch."""
        scale, known = scale_for(batch, resolution), self.checked.profiles
        weighed = compose(for_batch(self.checked, scale), known.paired is not known.alone)
        largest = (self.checked.active * (self.checked.shares > 0)).argmax()
        row = [one.key for one in weighed.materials].index(self.checked.materials[largest].key)
        if (kept := weighed.active[row] / self.checked.active[largest]) < 0.98:
            notice(
                f"The dilutions that this scale needs make the batch {kept:.0%} as strong as the "
                "formula. A larger batch or a finer scale avoids that."
            )
        return Sheet(weighed, scale, use_limits(weighed, self._standards))

    def drivers(self) -> dict[str, tuple[str, float]]:
        """For each leading note, the material that gives most of it and the part that it gives."""
        found = {note: self.checked.driver(note) for note in self.profile.leading(_EXPLAINED_NOTES)}
        return {note: (material.name, part) for note, (material, part) in found.items()}

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        head = {"formula": self.id, "status": self.status}
        if self.formula is None:
            return head
        return {
            **head,
            **self.formula.to_dict(),
            "drivers": {
                note: {"name": name, "part": round(part, 3)}
                for note, (name, part) in self.drivers().items()
            },
            **self.panel.to_dict(),
            "timeline": self.timeline.to_dict(),
            "limits": self.limits.to_dict(),
        }


def blend(
    lines: Lines,
    shelf: Shelf | Path | str | None = None,
    *,
    ifra_sheet: Path | str | None = None,
    pair_correction: bool = False,
) -> list[Blend]:
    """Predict your own formulas: one `Blend` for each, in order.

    `lines` is a file, `{"linalool": 6, "vanillin 10%": 2}`, or one mapping a line with the keys
    `material`, `amount` and optionally `dilution` and `formula`. Names may be those of `shelf`.
    A formula with a fault gets the reason as its status; if all have one, the first is raised.
    """
    if isinstance(shelf, Path | str):
        shelf = read_shelf(shelf)
    if isinstance(lines, Mapping):
        lines = [{"material": name, "amount": amount} for name, amount in lines.items()]
    if isinstance(lines, Path | str):
        formulas = read_formulas(Path(lines), shelf)
    else:
        formulas = formulas_from_records(lines, shelf)
    standards = load_standards(Path(ifra_sheet) if ifra_sheet else None)
    blends = []
    for read in formulas:
        for remark in read.remarks:
            notice(remark.message)
        try:
            if read.recipe is None:
                raise AttarError(read.error)
            formula = compose(list(read.recipe.portions()), pair_correction)
            blends.append(Blend(read.id, formula.status, formula, standards))
        except AttarError as error:
            blends.append(Blend(read.id, str(error), None, standards))
    if not any(one.formula for one in blends):
        raise AttarError(blends[0].status)
    return blends
