"""Chosen racks against simple ones and against exhaustive search, and the speed of levels."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from attar.api.displays import levels, load_rack, rack
from attar.api.finding import find
from attar.api.shelves import AnyShelf, prepare
from attar.search.palette import Palette
from attar.support.progress import progress

CHANNELS = 12
SCENES = Path(__file__).parent / "data" / "scenes.txt"

# A small case: 3 of 9 materials, for 6 scenes.
_SMALL_CASES, _SMALL_SHELF, _SMALL_RACK, _SMALL_SCENES = 8, 9, 3, 6


def scene_lists() -> dict[str, list[str]]:
    """The benchmark's lists of scenes, by name."""
    blocks = [block.strip().splitlines() for block in SCENES.read_text("utf-8").split("\n[")[1:]]
    return {name.removesuffix("]"): scenes for name, *scenes in blocks}


def _mean_score(scenes: Sequence[str], shelf: AnyShelf) -> float:
    """By `find`, which the rack's own choice never consults."""
    palette = prepare(shelf)
    return fmean(find(scene, palette, top=1).results[0].score or 0 for scene in scenes)


def _gap(scenes: list[str], whole: Palette) -> dict[str, Any]:
    best = [find(scene, whole, top=1).results[0] for scene in scenes]
    uses = Counter(line.name for result in best for line in result.lines)
    simple = _mean_score(scenes, [name for name, _ in uses.most_common(CHANNELS)])
    started = time.process_time()
    plan = rack(scenes, whole, channels=CHANNELS)
    seconds = time.process_time() - started
    chosen, ceiling = _mean_score(scenes, plan.rows), fmean(result.score or 0 for result in best)
    return {
        "most_used": simple,
        "rack": chosen,
        "whole_shelf": ceiling,
        "gap_closed": (chosen - simple) / (ceiling - simple),
        "mean_coverage": np.mean([scene.coverage for scene in plan.scenes]),
        "cpu_seconds": seconds,
    }


def shortfall(scenes: Sequence[str], names: Sequence[str], count: int) -> float:
    """How far a chosen rack's mean score is below the best of all racks', as a part of that."""
    rows = rack(scenes, names, channels=len(names)).rows

    def mean_score(some: Sequence[Any]) -> float:
        loaded = load_rack(some)
        return fmean(levels(scene, loaded).score or 0 for scene in scenes)

    best = max(map(mean_score, combinations(rows, count)))
    return (best - mean_score(rack(scenes, names, channels=count).rows)) / abs(best)


def _median_milliseconds(work: Callable[[str], object], scenes: list[str]) -> float:
    times = []
    for scene in scenes * 3:
        started = time.process_time()
        work(scene)
        times.append(time.process_time() - started)
    return 1e3 * float(np.median(times))


def run() -> dict[str, Any]:
    """Plan a rack from the starter shelf for each list of scenes."""
    whole, lists = prepare(), scene_lists()
    gaps = {name: _gap(scenes, whole) for name, scenes in progress(lists.items(), "Racks")}
    fresh = [name for name in lists if not name.startswith("tuning")]
    scenes = [scene for name in fresh for scene in lists[name]]
    generator, shortfalls = np.random.default_rng(0), []
    for _ in progress(range(_SMALL_CASES), "Small cases"):
        some = generator.choice(scenes, _SMALL_SCENES, replace=False).tolist()
        useful = [loading.name for loading in rack(some, whole, channels=_SMALL_SHELF).channels]
        shortfalls.append(shortfall(some, useful, _SMALL_RACK))
    first = lists[fresh[0]]
    loaded = load_rack(rack(first, whole, channels=CHANNELS).rows)
    return {
        "headline": np.mean([gaps[name]["gap_closed"] for name in fresh]),
        "scene_lists": gaps,
        "shortfall_from_exhaustive": {"cases": len(shortfalls), "worst": max(shortfalls)},
        "cpu_milliseconds": {
            "levels": _median_milliseconds(lambda text: levels(text, loaded).to_dict(), first),
            "find": _median_milliseconds(lambda text: find(text, whole), first),
        },
    }
