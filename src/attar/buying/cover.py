"""How well bottles do jobs, and the few that do most that is undone."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from attar.accords.library import load_library
from attar.buying.goals import Goal
from attar.composer.draft import candidates
from attar.composer.exclusions import exclusions
from attar.composer.options import WEARABLE, ComposeOptions
from attar.composer.organ import Organ
from attar.composer.rules import organ_for, rules_for
from attar.composer.workbench import Workbench
from attar.domain.target import Target
from attar.search.palette import Palette
from attar.search.space import demands_of
from attar.support.numeric import Floats

_USELESS, _AS_GOOD = 0.45, 0.97  # qualities of a stand-in, between which its worth rises evenly
_THRIFTS = (0.0, 0.5, 1.0)  # powers of the price that a gain is divided by


def _bench(palette: Palette, target: Target, options: ComposeOptions) -> Workbench:
    target = replace(target, kinds=tuple(options.only) or target.kinds)  # type: ignore[arg-type]
    demands = demands_of(options, palette.shelf)
    organ, chosen = organ_for(palette, demands, options.where)
    product = options.product if options.use else target.product or WEARABLE
    rules = rules_for(
        palette, organ, chosen, target, demands, [product] if product else [], options
    )
    return Workbench(
        target, organ, rules, exclusions(target, organ, load_library()), lambda _: True
    )


def worths(
    palette: Palette, goals: Sequence[Goal], options: ComposeOptions
) -> tuple[Floats, Organ]:
    """(jobs, materials): how well each material does each job for the composer, from 0 to 1."""
    benches = {target: _bench(palette, target, options) for target in {x.target for x in goals}}
    jobs = [(goal.target, job.need) for goal in goals for job in goal.jobs]
    table = np.zeros((len(jobs), len(palette.materials)), np.float32)
    first: dict[object, int] = {}  # many accords have a job alike
    for at, (target, need) in enumerate(jobs):
        bench, names = benches[target], tuple(name for name, _ in need.choices)
        if (same := first.setdefault((id(bench), need.role, names), at)) < at:
            table[at] = table[same]
            continue
        for row, _, quality in candidates(need, bench.organ, bench.allowed(need)):
            table[at, row] = min(max(quality - _USELESS, 0) / (_AS_GOOD - _USELESS), 1)
    return table, next(iter(benches.values())).organ


def _greedy(
    gains: Floats, prices: Floats, budget: float, most: int, least_gain: float, thrift: float
) -> tuple[float, list[int]]:
    jobs, columns = gains.nonzero()
    offered, done = gains[jobs, columns], np.zeros(len(gains))
    chosen: list[int] = []
    while len(chosen) < most:
        added = np.bincount(columns, (offered - done[jobs]).clip(0), len(prices))
        fits = (added >= least_gain) & (prices <= budget - prices[chosen].sum() + 1e-9)
        if not fits.any():
            break
        chosen.append(int((fits * added / prices.clip(0.01) ** thrift).argmax()))
        done = np.maximum(done, gains[:, chosen[-1]])
    return float(done.sum()), chosen


def best_bottles(
    gains: Floats, prices: Floats, budget: float | None, most: int, least_gain: float
) -> list[int]:
    """Columns of `gains` (jobs, bottles), each the one that adds most to those before it.

    A job counts once, by its best bottle. Within a budget, the list is the best of those that go by
    gain, by gain for the money, and by something between.
    """
    thrifts = _THRIFTS if budget else _THRIFTS[:1]
    lists = (_greedy(gains, prices, budget or np.inf, most, least_gain, x) for x in thrifts)
    chosen = max(lists, key=lambda pair: pair[0])[1]
    order = _greedy(gains[:, chosen], prices[chosen], np.inf, most, least_gain, 0)[1]
    return [chosen[at] for at in order]
