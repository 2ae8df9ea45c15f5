"""Choosing the few moves that meet the aims and change the formula least."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from attar.adjuster.aim import Aim
from attar.adjuster.beam import Effects, likely_sets
from attar.adjuster.desk import Edits, Smelled
from attar.adjuster.keeping import Keeper
from attar.adjuster.moves import Move
from attar.domain.descriptors import INDEX
from attar.support.numeric import Floats

_LEAST_KEPT = 0.705  # of the weight, unless what must be changed takes more

_PER_LINE, _PER_WEIGHT, _PER_DRIFT = 0.08, 0.6, 3.0
_FAINT = 0.04  # the level of a note that is hardly there
_OWN = 0.7  # the part of an aim's worth that must come from its own moves
_FORBIDDEN = 100.0
_FOR_MEETING, _BACKWARDS = 2.0, 1.5
_USED_BEFORE = 0.1  # the price of a way that an earlier result took
_SMALLEST_RAISE = 1.2
_LINES_A_WISH, _MOST_MOVES = 4, 12
_MARGINS = (0.0, 0.15)  # of progress: effects do not quite add up, so some sets must aim higher
_SETTLED = 12  # of the trials that look best, how many are worked out in full
_MORE_IF_FORCED = 0.1


class Plan(NamedTuple):
    """A next trial: its `edits` in full, the `moves` that it is made of, and its score's terms."""

    edits: Edits
    moves: tuple[Move, ...]
    terms: dict[str, float]
    passes: str = ""  # a bound that the lines which are left cannot keep


class Chooser:
    """Judges trials by the aims. `held_by` names the bound that blocked each aim's moves."""

    def __init__(self, keeper: Keeper, aims: Sequence[Aim], most_lines: int | None) -> None:
        self.keeper, self.desk, self.most_lines = keeper, keeper.desk, most_lines
        self.aims = [aim for aim in aims if aim.moves]
        self.before = [float(aim.read(self.desk.smell([{}]))[0]) for aim in self.aims]
        self.enough = np.array([x.enough(y) for x, y in zip(self.aims, self.before, strict=True)])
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
                edits, bound, _ = self.keeper.settled(move.edits)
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

    def _progress(self, trials: Smelled) -> Floats:
        """(trials, aims)."""
        pairs = zip(self.aims, self.before, strict=True)
        columns = [aim.progress(before, aim.read(trials)) for aim, before in pairs]
        return np.array(columns).reshape(len(self.aims), len(trials.amounts)).T

    def _gain(self, progress: Floats, own: Floats, start: Floats | float = 0.0) -> Floats:
        """0 where every aim reaches its goal. A wish should be met by moves of its `own`: a formula
        is also less sweet for being drowned in musk, but that is not what was meant."""
        both = np.array([progress := progress + start, own])
        worth = np.where(both > 0, 1 - (1 - both.clip(0, 1)) ** 2, _BACKWARDS * both)
        worth = (1 - _OWN) * worth[0] + _OWN * worth[1]
        is_met = (progress >= self.enough) & (own > 0)
        short = (self.enough - progress).clip(0, 1)  # leads the search towards meeting it
        return np.asarray((worth - 1 + _FOR_MEETING * (is_met - 1 - short)).sum(axis=-1))

    def _prices(self, trials: Smelled, least_kept: float) -> dict[str, Floats]:
        """What the trials lose in character, and for the lines and the weight that they change."""
        desk = self.desk
        old, new = desk.first.notes[0] * self._character, trials.notes * self._character
        # A note that was not there before changes the character more than one that grows.
        drift = ((new - old) ** 2 / (old + _FAINT)).sum(axis=-1).mean(axis=1)
        kept, changed = desk.kept(trials.amounts), trials.amounts != desk.amounts({})
        lines = [desk.line_of(slot) for slot in range(changed.shape[1])]
        count = (changed @ np.eye(len(lines))[lines] > 0).sum(axis=1)
        too_many = ((trials.active > 0).sum(axis=1) - (self.most_lines or np.inf)).clip(0)
        forbidden = _FORBIDDEN * ((kept < least_kept) + too_many)
        return {
            "character": -_PER_DRIFT * drift,
            "changes": -_PER_LINE * count - _PER_WEIGHT * (1 - kept) - forbidden,
        }

    def _effects(
        self, musts: Edits, moves: list[Move], used: Collection[str]
    ) -> tuple[Effects, Floats]:
        """What each move does on top of the musts, and the progress that those make alone."""
        desk = self.desk
        trials = desk.smell([musts, *({**musts, **move.edits} for move in moves)])
        progress, prices = self._progress(trials), np.add(*self._prices(trials, 0).values())
        is_used = np.array([move.way in used for move in moves])
        worth = prices[1:] - prices[0] + [move.appeal for move in moves] - _USED_BEFORE * is_used
        touches = np.zeros((len(moves), len(desk.organ) + 1))
        for at, move in enumerate(moves):
            touches[at, [desk.rows[slot] for slot in move.edits]] = 1
        serves = np.array([[move.wish == aim.wish for aim in self.aims] for move in moves])
        lines = np.array([len({desk.line_of(slot) for slot in move.edits}) for move in moves])
        effects = Effects(
            progress[1:] - progress[0], worth, lines, serves, touches @ touches.T > 0, ~is_used
        )
        return effects, progress[0]

    def plan(self, musts: Edits, used: Collection[str]) -> Plan:
        """The best trial that is found with the `musts` and at least one way that is not `used`."""
        keeper, desk = self.keeper, self.desk
        plain = keeper.settled(musts).edits
        kept = float(desk.kept(desk.amounts(plain)))
        least_kept = _LEAST_KEPT if kept > _LEAST_KEPT else kept - _MORE_IF_FORCED
        rows = {desk.rows[slot] for slot in musts}
        moves = [m for m in self.moves if rows.isdisjoint(desk.rows[slot] for slot in m.edits)]
        sets: list[tuple[int, ...]] = [()]
        own, appeal = np.zeros((1, len(self.aims))), np.zeros(1)
        if moves:
            effects, start = self._effects(musts, moves, used)
            most = min(_LINES_A_WISH * len(self.aims), _MOST_MOVES)
            for margin in _MARGINS[: len(self.aims)]:
                gain = partial(self._gain, start=start - margin)
                sets += likely_sets(effects, gain, _LINES_A_WISH, most)
            sets = list(dict.fromkeys(sets))
            served = effects.progress * effects.serves
            liking = np.array([move.appeal for move in moves]) - _USED_BEFORE * ~effects.may_begin
            own = np.array([served[list(chosen)].sum(axis=0) for chosen in sets])
            appeal = np.array([liking[list(chosen)].sum() for chosen in sets])
        wanted = [
            dict(musts) | {k: v for at in x for k, v in moves[at].edits.items()} for x in sets
        ]

        def terms_of(trials: Sequence[Edits], which: list[int]) -> dict[str, Floats]:
            smelled = desk.smell(trials)
            gain = self._gain(self._progress(smelled), own[which])
            return {"wishes": gain, **self._prices(smelled, least_kept)}

        rough = appeal + sum(terms_of(wanted, list(range(len(sets)))).values())
        best = [0, *np.argsort(-rough, kind="stable")[:_SETTLED].tolist()]
        trials = [keeper.settled(wanted[at]) for at in best]
        terms = terms_of([trial.edits for trial in trials], best)
        fails = np.array([not trial.holds for trial in trials])
        at = int((appeal[best] + sum(terms.values()) - _FORBIDDEN * fails).argmax())
        for position in np.flatnonzero(fails).tolist():
            for move in sets[best[position]]:
                self.held_by.setdefault(moves[move].wish, trials[position].held_by)
        chosen = tuple(moves[move] for move in sets[best[at]])
        return Plan(
            trials[at].edits,
            chosen,
            {name: float(x[at]) for name, x in terms.items()},
            trials[at].held_by * bool(fails[at]),
        )
