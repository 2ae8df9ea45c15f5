"""What every next trial keeps: its pins, its top doses and the limits that held."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from attar.adjuster.desk import SOLVENT, Desk, Edit, Edits
from attar.composer.organ import Mask
from attar.domain.product import Product
from attar.formula.use import as_bottled
from attar.search.eligibility import limit_loads
from attar.support.numeric import Floats

LIMIT = "the limit on"  # how the name of such a bound begins

_BARS = 1e5  # how full a limit is that allows none of a line
_AIM = 0.975  # of a bound: where a dose that passes it is put, which leaves room for rounding
_NEARLY = 0.995  # the same for a stand-in, which may have a trace of what was cut
_SLACK = 1 + 1e-9
_STEPS = 60
_LEAST_SOLVENT = 0.5  # of the formula's own: the rest may go to keep the total
_MOST_DILUTED = 0.15  # of the aromatic material: the most that solvent may take the place of
_CREEP = 1.1  # how much further over a bound that it passed already a formula may drift
_LEAST_LEFT = 0.6  # of the aromatic material, after trimming
_WORTH_A_NEW_LINE = 1.25  # how full a bound is when trimming to it would be noticed
_TRACE = 1e-7  # of the formula: a line that a limit holds under this is barred


class Use(NamedTuple):
    """A product to stay within. Unless it `is_asked`, only the limits that held before count."""

    product: Product
    is_asked: bool = False
    of_aromatics: bool = False  # whether its strength is of the aromatic material alone


class Ceilings(NamedTuple):
    """Amounts x are allowed where `loads @ x <= bases @ x + fixed`, in every row."""

    names: list[str]
    loads: Floats
    bases: Floats
    fixed: Floats  # what a bound that was passed already is held to
    waivable: Mask  # the limits that were broken already

    def used(self, amounts: Floats) -> Floats:
        """How full each bound is: over 1 passes it."""
        return np.asarray(self.loads @ amounts / (self.bases @ amounts + self.fixed).clip(1e-300))


class Settled(NamedTuple):
    """Edits in full. `held_by` names any bound that held a raise back, or that nothing can keep."""

    edits: dict[int, Edit]
    held_by: str
    holds: bool = True


def rounded(amount: float, figures: int = 3, down: bool = False) -> float:
    """An amount to a few significant figures."""
    if amount <= 0:
        return 0.0
    step = 10.0 ** (math.floor(math.log10(amount)) + 1 - figures)
    return float(f"{math.floor(amount / step + (1e-9 if down else 0.5)) * step:.12g}")


class Keeper:
    """Completes a set of edits with whatever else must change, and holds them to the bounds."""

    def __init__(self, desk: Desk, uses: Sequence[Use]) -> None:
        self.desk, self.uses = desk, uses
        self.pins = {at: s.amount / desk.total for at, s in enumerate(desk.slots) if s.pinned}
        self.fillers: list[int] = []  # mild slots, to take the weight that others give up
        self._loads: list[dict[str, float]] = []
        self._ceilings: Ceilings | None = None
        self._active = np.zeros(0)  # the part of each slot that is aromatic material
        own = (at for at in desk.slots_of([SOLVENT]) if not desk.premix_of(at))
        free = [at for at in own if at not in self.pins]
        self.solvent = max(free, key=lambda at: desk.slots[at].amount, default=None)

    def _load_new_slots(self) -> None:
        """Note how much a unit of each new slot takes of each limit, as `blend` would count it."""
        slots = self.desk.slots[len(self._loads) :]
        materials = [as_bottled(slot) for slot in slots]
        materials = [
            replace(material, bottles=(slot.bottle, *material.bottles))
            for material, slot in zip(materials, slots, strict=True)
        ]
        loads: list[dict[str, float]] = [{} for _ in slots]
        for use in self.uses:
            names, matrix = limit_loads(materials, self.desk.palette.standards, use.product)
            for row, column in zip(*matrix.nonzero(), strict=True):
                part = slots[column].bottle.dilution * use.product.strength_percent / 1e4
                loads[column][f"{LIMIT} {names[row]} in {use.product}"] = matrix[row, column] * part
        self._loads += loads

    @property
    def ceilings(self) -> Ceilings:
        """The limits and the top doses, over all of the desk's slots."""
        desk = self.desk
        if self._ceilings and len(self._loads) == len(desk.slots):
            return self._ceilings
        self._load_new_slots()
        rows = np.array(desk.rows)
        active = np.array([slot.bottle.dilution / 100 for slot in desk.slots]) * (rows != SOLVENT)
        self._active = active
        bounds = []
        for name in sorted({name for loads in self._loads for name in loads}):
            use = next(use for use in self.uses if name.endswith(str(use.product)))
            load = [loads.get(name, 0.0) for loads in self._loads]
            bounds.append((name, load, active if use.of_aromatics else active**0, use.is_asked))
        pinned = {desk.rows[slot] for slot in self.pins}
        for row in sorted(set(desk.rows) - {SOLVENT} - pinned):
            name = f"the top dose of {desk.organ.materials[row].name}, {desk.organ.high[row]:.2g}%"
            bounds.append(
                (name, active * (rows == row) * 100 / desk.organ.high[row], active, False)
            )
        loads, bases = (np.array([b[at] for b in bounds]).reshape(-1, len(rows)) for at in (1, 2))
        before = desk.amounts({})
        passed = (loads @ before > bases @ before * _SLACK) & [not bound[3] for bound in bounds]
        names = [bound[0] for bound in bounds]
        # Such a bound gets no more parts. A limit that bars nothing nearly keeps its percent too.
        used = loads @ before / (bases @ before)
        near = np.flatnonzero(passed & (used < _BARS) & [x.startswith(LIMIT) for x in names])
        loads[np.ix_(passed, list(self.pins))] = 0
        self._ceilings = Ceilings(
            [*names, *(names[at] for at in near)],
            np.vstack([loads, loads[near]]),
            np.vstack([bases * ~passed[:, None], bases[near] * _CREEP * used[near, None]]),
            np.append(loads @ before * passed, 0 * near),
            np.append(np.isin(np.arange(len(names)), near), near >= 0),
        )
        return self._ceilings

    def _balanced(self, edits: Edits) -> dict[int, Edit]:
        """The edits, with the solvent keeping the total if it can, and each pin its percent."""
        desk, edits = self.desk, dict(edits)
        pins = {at: share for at, share in self.pins.items() if at not in edits or edits[at].amount}
        amounts = desk.amounts(edits)
        amounts[list(pins)] = 0
        room = 1 - sum(pins.values())
        if self.solvent is not None and self.solvent not in edits:
            own = desk.slots[self.solvent].amount
            amount = float(f"{own + desk.total * room - amounts.sum():.10g}")
            most = own + _MOST_DILUTED * (desk.total - own)
            if _LEAST_SOLVENT * own <= amount <= most and not math.isclose(amount, own):
                edits[self.solvent] = Edit(amount, "keeps the total")
                amounts[self.solvent] = amount
        total = float(amounts.sum()) / room if room > 1e-9 else desk.total
        for slot, share in pins.items():
            if not math.isclose(share * total, desk.slots[slot].amount):
                edit = edits.get(slot, Edit(0, "pinned: keeps its percent"))
                edits[slot] = edit._replace(amount=share * total)
        return edits

    def cuts(self, product: Product) -> dict[int, Edit]:
        """The cuts that a product's limits call for, supposing that the total is made up again."""
        ceilings, edits = self.ceilings, dict[int, Edit]()
        own = [at for at, name in enumerate(ceilings.names) if name.endswith(str(product))]
        for at in sorted(own, key=lambda at: -ceilings.loads[at] @ self.desk.amounts({})):
            for _ in range(_STEPS):
                amounts = self.desk.amounts(edits)
                parts = ceilings.loads[at] * amounts
                if parts.sum() <= self.desk.total * _SLACK or not (parts * self._free).any():
                    break
                excess = parts.sum() - _AIM * self.desk.total
                self._trim(edits, amounts, parts * self._free, excess, ceilings.names[at])
        return edits

    def room(self, edits: Edits, slot: int) -> float:
        """How much more a slot could take, supposing that the total is made up again."""
        ceilings, desk = self.ceilings, self.desk
        allowed = ceilings.bases @ desk.amounts({}) + ceilings.fixed
        left, load = (
            _NEARLY * allowed - ceilings.loads @ desk.amounts(edits),
            ceilings.loads[:, slot],
        )
        return max(float((left[load > 0] / load[load > 0]).min(initial=np.inf)), 0)

    @property
    def _free(self) -> Mask:
        return ~np.isin(np.arange(len(self.desk.slots)), list(self.pins))

    def settled(self, wanted: Edits) -> Settled:
        """The edits as they can be made.

        What was raised gives way first. Where a cut lifts the other lines over a bound, a filler
        takes the freed weight, or else the lines under that bound are trimmed.
        """
        desk, ceilings, edits, held_by = self.desk, self.ceilings, dict(wanted), ""
        before, free = desk.amounts({}), self._free
        # A material that the user names may go further over a limit that it broke already.
        named = [x for x in edits if desk.rows[x] in desk.locked and edits[x].amount > before[x]]
        waived = ceilings.waivable & ceilings.loads[:, named].any(axis=1)
        least, name = _LEAST_LEFT * self._active @ desk.amounts(wanted), ""
        for _ in range(_STEPS):
            whole = self._balanced(edits)
            amounts = desk.amounts(whole)
            used = ceilings.used(amounts) * ~waived * (ceilings.loads @ (amounts * free) > 0)
            if self._active @ amounts < least:
                break  # each trim lifts another line over its bound: there are too few lines
            if used.max(initial=0) <= _SLACK:
                return Settled({x: e for x, e in whole.items() if e.amount != before[x]}, held_by)
            at = int(used.argmax())
            load, name = ceilings.loads[at], ceilings.names[at]
            excess = float(load @ amounts * (1 - _AIM / used[at]))
            raised = [x for x in edits if free[x] and load[x] and amounts[x] > before[x]]
            added = load[raised] @ (amounts - before)[raised]
            if added < excess and self._fill(edits, amounts, at, used[at] > _WORTH_A_NEW_LINE):
                continue
            if raised:
                held_by = name if any(slot in wanted for slot in raised) else held_by
                part = max(1 - excess / added, 0)
                for slot in raised:
                    amount = float(before[slot] + part * (amounts - before)[slot])
                    amount = max(rounded(amount, 2, down=True), float(before[slot]))
                    edits[slot] = edits[slot]._replace(amount=amount)
                least = min(least, _LEAST_LEFT * self._active @ desk.amounts(edits))
            else:
                self._trim(edits, amounts, load * amounts * free, excess, name)
        return Settled(self._balanced(wanted), name, holds=False)

    def _fill(self, edits: dict[int, Edit], amounts: Floats, bound: int, may_add: bool) -> bool:
        """Give the freed weight to the first filler that is unchanged and eases a bound."""
        desk, ceilings = self.desk, self.ceilings
        eases = (ceilings.bases[bound] > ceilings.loads[bound]) & (may_add | (amounts > 0))
        if (filler := next((x for x in self.fillers if eases[x] and x not in edits), None)) is None:
            return False
        lacking = (
            ceilings.bases[bound] @ (desk.amounts({}) - amounts) / ceilings.bases[bound, filler]
        )
        if lacking > 0:
            reason = "takes the freed weight, so that no other line rises over its bound"
            edits[filler] = Edit(rounded(float(amounts[filler] + 1.02 * lacking)), reason)
        return bool(lacking > 0)

    def _trim(
        self, edits: dict[int, Edit], amounts: Floats, parts: Floats, excess: float, bound: str
    ) -> None:
        """Lower the fewest lines that can shed an excess by halving, or else all, in proportion."""
        order = np.argsort(-parts, kind="stable")[: np.count_nonzero(parts)]
        enough = min(2 * excess, excess + 0.5 * (parts.sum() - excess))
        chosen = order[: np.searchsorted(np.cumsum(parts[order]), enough) + 1].tolist()
        factor = max(1 - excess / parts[chosen].sum(), 0)
        for slot in chosen:
            amount = rounded(float(amounts[slot] * factor), 2, down=True)
            amount *= amount > _TRACE * self.desk.total
            barred = f"not allowed in {bound.rpartition(' in ')[2].partition(' at ')[0]}"
            edit = edits.get(slot, Edit(0, f"keeps to {bound}" if amount else barred))
            edits[slot] = edit._replace(amount=amount)
