"""Choosing the few moves that meet the aims and change the formula least."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from attar.adjuster.aim import Aim
from attar.adjuster.desk import Edits, Smelled
from attar.adjuster.keeping import Keeper
from attar.adjuster.moves import Move
from attar.domain.descriptors import INDEX
from attar.support.numeric import Floats

LEAST_KEPT = 0.7  # of the weight, unless what must be changed takes more

_PER_LINE, _PER_WEIGHT, _PER_DRIFT = 0.08, 0.8, 10.0
_FOR_MEETING, _BACKWARDS = 0.5, 1.5
_USED_BEFORE = 0.1  # the price of a way that an earlier result took
_SMALLEST_RAISE = 1.2
_MOVES_A_WISH, _MOST_MOVES = 3, 9
_SETTLED = 5  # of the moves that look best, how many are worked out in full
_PATIENCE = 1  # steps without a gain: what helps one aim may at first hurt another


class Plan(NamedTuple):
    """A next trial: its `edits` in full, the `moves` that it is made of, and its score's terms."""

    edits: Edits
    moves: tuple[Move, ...]
    terms: dict[str, float]


class Chooser:
    """Judges trials by the aims. `held_by` names the bound that blocked each aim's moves."""

    def __init__(self, keeper: Keeper, aims: Sequence[Aim], most_lines: int | None) -> None:
        self.keeper, self.desk, self.most_lines = keeper, keeper.desk, most_lines
        self.aims = [aim for aim in aims if aim.moves]
        self.before = [float(aim.read(self.desk.smell([{}]))[0]) for aim in self.aims]
        self.held_by: dict[str, str] = {}
        self.moves = [move for aim in self.aims for move in self._possible(aim)]
        self._character = np.ones(len(INDEX))
        self._character[[INDEX[name] for aim in aims for name in aim.descriptors]] = 0

    def _possible(self, aim: Aim) -> list[Move]:
        """An aim's moves, each held to the bounds, but for those that are then unnoticed and
        those that plainly hinder another aim."""
        desk, moves = self.desk, []
        for move in aim.moves:
            own = {at: desk.slots[at].amount for at in move.edits}
            raised = [at for at in own if move.edits[at].amount > own[at]]
            signs = {desk.rows[at]: 1 if at in raised else -1 for at in own if desk.rows[at] >= 0}
            pulls = (
                other.pull for other in self.aims if other is not aim and other.pull is not None
            )
            if any(pull[row] * sign < 0 for pull in pulls for row, sign in signs.items()):
                continue
            if raised and self.keeper.ceilings.used(desk.amounts(move.edits)).max(initial=0) > 1:
                edits, bound = self.keeper.settled(move.edits)
                if bound:
                    self.held_by.setdefault(aim.wish, bound)
                short = [at for at in raised if edits.get(at) != move.edits[at]]
                if any(at not in edits or self._is_unnoticed(at, edits[at].amount) for at in short):
                    continue
                held = {at: edits[at] for at in short}
                held = {
                    at: e._replace(reason=f"{e.reason}; held to {bound}") for at, e in held.items()
                }
                move = move._replace(edits={**move.edits, **held})
            moves.append(move)
        return moves

    def _is_unnoticed(self, slot: int, amount: float) -> bool:
        desk = self.desk
        line, least = desk.slots[slot], desk.organ.low[desk.rows[slot]] / 100 * desk.aromatic
        return bool(amount < max(_SMALLEST_RAISE * line.amount, least * 50 / line.bottle.dilution))

    def _terms(self, trials: Smelled, least_kept: float) -> dict[str, Floats]:
        desk, gained = self.desk, np.zeros(len(trials.amounts))
        for aim, before in zip(self.aims, self.before, strict=True):
            progress = aim.progress(before, after := aim.read(trials))
            gained += np.where(
                progress > 0, 1 - (1 - progress.clip(0, 1)) ** 2, _BACKWARDS * progress
            )
            gained += _FOR_MEETING * (aim.is_met(before, after) - 1) - 1
        old, new = desk.first.notes[0] * self._character, trials.notes * self._character
        norms = np.linalg.norm(old, axis=-1) * np.linalg.norm(new, axis=-1)
        kept, changed = desk.kept(trials.amounts), trials.amounts != desk.amounts({})
        lines = [desk.owners[at] if at < len(desk.owners) else at for at in range(changed.shape[1])]
        count = (changed @ np.eye(len(lines))[lines] > 0).sum(axis=1)
        too_many = ((trials.active > 0).sum(axis=1) - (self.most_lines or np.inf)).clip(0)
        return {
            "wishes": gained,
            "character": -_PER_DRIFT * (1 - np.vecdot(old, new) / norms.clip(1e-9)).mean(axis=1),
            "changes": -_PER_LINE * count
            - _PER_WEIGHT * (1 - kept)
            - 10 * (kept < least_kept)
            - 10 * too_many,
        }

    @staticmethod
    def _has_turn(move: Move, taken: Sequence[Move]) -> bool:
        return sum(earlier.wish == move.wish for earlier in taken) < _MOVES_A_WISH

    def plan(self, musts: Edits, used: Collection[str]) -> Plan:
        """The best trial that a greedy search finds, beginning with a way that is not `used`."""
        keeper, desk = self.keeper, self.desk
        start = desk.smell([edits := keeper.settled(musts)[0]])
        kept = float(desk.kept(start.amounts)[0])
        least_kept = LEAST_KEPT + 0.005 if kept > LEAST_KEPT + 0.005 else kept - 0.1

        def judged(
            options: Sequence[tuple[Move, ...]], trials: Sequence[Edits]
        ) -> tuple[Floats, dict[str, Floats]]:
            terms = self._terms(desk.smell(trials), least_kept)
            appeal = [sum(m.appeal - _USED_BEFORE * (m.way in used) for m in o) for o in options]
            return sum(terms.values()) + np.array(appeal), terms

        merits, terms = judged([()], [edits])
        best, most = Plan(edits, (), {name: float(x[0]) for name, x in terms.items()}), merits[0]
        taken: tuple[Move, ...] = ()
        wanted, idle = dict(musts), 0
        for _ in range(_MOST_MOVES):
            rows = {desk.rows[slot] for slot in wanted}
            moves = [m for m in self.moves if rows.isdisjoint(desk.rows[at] for at in m.edits)]
            moves = [m for m in moves if (taken or m.way not in used) and self._has_turn(m, taken)]
            if not moves:
                break
            rough = judged([(*taken, m) for m in moves], [{**wanted, **m.edits} for m in moves])[0]
            moves = [moves[at] for at in np.argsort(-rough, kind="stable")[:_SETTLED]]
            trials = [keeper.settled({**wanted, **move.edits})[0] for move in moves]
            merits, terms = judged([(*taken, move) for move in moves], trials)
            at = int(merits.argmax())
            taken, wanted = (*taken, moves[at]), {**wanted, **moves[at].edits}
            idle = 0 if merits[at] > most else idle + 1
            if not idle:
                own = {name: float(x[at]) for name, x in terms.items()}
                best, most = Plan(trials[at], taken, own), merits[at]
            elif idle > _PATIENCE * (len(self.aims) > 1):
                break
        return best
