"""What stays the same between the trials of one brief, and the doses that it allows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from attar.composer.bounds import Bounds, within
from attar.composer.draft import Line
from attar.composer.exclusions import Exclusions
from attar.composer.needs import Need
from attar.composer.organ import Mask, Organ
from attar.composer.rules import Rules
from attar.domain.material import Material
from attar.domain.target import Target
from attar.support.numeric import Floats

_MOST_BULK = 0.4  # of one material that only carries the others, where others can share the job
_ENOUGH_ROOM = 1.3
_MOST_SWOLLEN = 1.4  # times its wanted share: sooner solvent than a modifier that fills the room
_MOST_AS_MODIFIER, _MOST_AS_HINT = 4.0, 0.8  # usual doses
_WEAK = 0.08  # a usual dose beyond which a hint grows no further
_OF_TOP_DOSE = 0.25  # which a modifier may reach, however small its usual dose
_MOST_AS_BULK = 2.5  # usual doses that bulk may swell to
_MOST_OF_AN_OIL = 2.0  # usual doses, where it is mere bulk: an oil is never neutral
_CHARACTER_FIRMNESS = 3.0


def _is_only_a_hint(line: Line) -> bool:
    makes = [need for need, _ in line.jobs if need.role == "character"]
    return all(need.is_accent for need in makes or [need for need, _ in line.jobs])


@dataclass(frozen=True, eq=False)
class Workbench:
    """A target, and the materials and rules to meet it with."""

    target: Target
    organ: Organ
    rules: Rules
    exclusions: Exclusions
    can_be_bought: Callable[[Material], bool]  # False for what is prohibited, banned or hazardous
    is_rebuilding: bool = False  # a perfumer's own doses are kept, whatever their roles

    def allowed(self, need: Need) -> Mask:
        """The materials that may meet a need."""
        is_character = need.role == "character"
        wanted = self.exclusions.for_character if is_character else self.exclusions.for_support
        return self.rules.usable & wanted

    def dosed(self, lines: Sequence[Line], wanted: Floats) -> Floats:
        """The allowed fractions that are nearest to these proportions, with the pins in place."""
        if not lines:
            return wanted
        rows = [line.row for line in lines]
        bounds = self.rules.bounds.take(rows)
        if self.is_rebuilding:
            return self._within(lines, wanted, bounds)
        by_role = self._by_role(bounds, lines, wanted / wanted.sum())
        # Solvent would leave the rest overdosed. Sooner more mild bulk, or a little more of all.
        is_mild = self.organ.is_mild[rows] & [line.main_job[0].role == "body" for line in lines]
        more_bulk = np.where(is_mild, bounds.ceilings, by_role.ceilings)
        more_of_all = np.minimum(bounds.ceilings, _MOST_SWOLLEN * more_bulk)
        for ceilings in (by_role.ceilings, more_bulk, more_of_all):
            fractions = self._within(lines, wanted, bounds._replace(ceilings=ceilings))
            if fractions.sum() > 0.999:
                break
        return fractions

    def _within(self, lines: Sequence[Line], wanted: Floats, bounds: Bounds) -> Floats:
        rows, needs = [line.row for line in lines], [line.main_job[0] for line in lines]
        fractions = wanted / wanted.sum()
        firmness = np.array([_CHARACTER_FIRMNESS if n.role == "character" else 1 for n in needs])
        pins = np.array([self.rules.pins.get(row, 0.0) for row in rows])
        pinned, strength = pins > 0, self.organ.strength[rows]
        # A pin is of the formula as weighed, so it depends on the solvent that the others bring.
        for _ in range(3 if pinned.any() else 1):
            others = fractions * ~pinned
            active = pins + others / ((others / strength).sum() or 1) * (1 - pins @ (1 / strength))
            held = np.where(pinned, active / active.sum(), wanted)
            fractions = within(held, bounds, pinned, firmness)
        return fractions

    def room(self, lines: Sequence[Line], wanted: Floats) -> float:
        """How much of a formula these lines could fill, each at the most that it is allowed."""
        rows = [line.row for line in lines]
        bounds = self._by_role(self.rules.bounds.take(rows), lines, wanted / wanted.sum())
        most = float(np.minimum(bounds.ceilings, self.rules.caps[rows]).sum())
        return most if self._within(lines, wanted, bounds).sum() > 0.999 else 0.0

    def _by_role(self, bounds: Bounds, lines: Sequence[Line], fractions: Floats) -> Bounds:
        """The bounds, with each line's ceiling lowered to what suits its job."""
        rows, needs = [line.row for line in lines], [line.main_job[0] for line in lines]
        roles = np.array([need.role for need in needs])
        is_bulk = (roles == "body") | (roles == "fixative")
        spread = np.minimum(bounds.ceilings, np.where(is_bulk, _MOST_BULK, 1))
        ceilings = spread if spread.sum() > _ENOUGH_ROOM else bounds.ceilings
        swollen, usual = _MOST_SWOLLEN * fractions, self.organ.doses.usual[rows] / 100
        as_bulk = np.maximum(swollen, _MOST_AS_BULK * usual)
        most = np.select([roles == "modifier", is_bulk], [swollen, as_bulk], 1)
        is_oil = is_bulk & self.organ.is_natural[rows] & [n.component is not None for n in needs]
        as_modifier = np.maximum(_MOST_AS_MODIFIER * usual, _OF_TOP_DOSE * bounds.ceilings)
        most = np.minimum(most, np.where(roles == "modifier", as_modifier, 1))
        most[is_oil] = _MOST_OF_AN_OIL * usual[is_oil]
        # A hint stays one, however weak its material, and so does an oil that stands in for bulk.
        is_hint = np.array([_is_only_a_hint(line) for line in lines])
        is_hint |= is_oil & [line.main_job[1].quality < 1 for line in lines]
        most = np.minimum(most, np.where(is_hint, _MOST_AS_HINT * usual.clip(max=_WEAK), 1))
        return bounds._replace(ceilings=np.minimum(ceilings, most))
