"""The speed of searching, beside the paper's way: a stored profile for every pair, all scanned."""

import json
import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np

from attar.benchmarks.briefs import QUERIES
from attar.datasets import official
from attar.datasets.catalogues import catalogues
from attar.domain.brief import Brief
from attar.domain.material import Material
from attar.dose.model import doses
from attar.language.parser import parse
from attar.search.constraints import Constraints
from attar.search.pairs import best_pairs
from attar.search.ratios import search
from attar.search.score import for_brief
from attar.smell.associations import shipped_associations
from attar.smell.model import SmellModel
from attar.smell.profiles import Profiles, profiles
from attar.support.numeric import Floats
from attar.support.progress import log

SIZES = (500, 2000, 5000)
BRIEFS = 200
_SCANS = 7


def _materials(count: int) -> list[Material]:
    known = sorted(set(official.whole_gslf().smiles).union(*catalogues().values()))
    drawn = np.random.default_rng(0).choice(known, count, replace=False).tolist()
    return [Material(smiles, smiles, smiles=smiles) for smiles in drawn]


def _briefs() -> list[Brief]:
    texts = [json.loads(line)["text"] for line in QUERIES.read_text("utf-8").splitlines()]
    briefs = [brief for text in texts if (brief := parse(text)).lead]
    return [briefs[at] for at in np.random.default_rng(0).permutation(len(briefs))[:BRIEFS]]


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1e3 * (time.process_time() - start)


def _stored_scan(alone: Floats) -> dict[str, float]:
    """Build the table of log profiles on the paper's 138 descriptors, and scan it."""
    start = time.process_time()
    singles = alone[:, official.gslf_descriptors()] / 2
    table = np.empty((len(singles) * (len(singles) + 1) // 2, singles.shape[1]), np.float32)
    filled = 0
    for row, first in enumerate(singles):
        np.log(first + singles[row:], out=table[filled : filled + len(singles) - row])
        filled += len(singles) - row
    built = time.process_time() - start
    query = np.ones(table.shape[1], np.float32)
    scans = [_milliseconds(lambda: table @ query) for _ in range(_SCANS)]
    return {
        "median_ms": round(float(np.median(scans)), 2),
        "megabytes": round(table.nbytes / 1e6, 1),
        "build_seconds": round(built, 2),
    }


def _measured(work: Callable[[Brief], object], briefs: list[Brief], held: int) -> dict[str, float]:
    """Times over the briefs, and the peak memory of the slowest with the `held` bytes it reads."""
    times = [_milliseconds(lambda: work(brief)) for brief in briefs]  # noqa: B023
    tracemalloc.start()
    work(briefs[int(np.argmax(times))])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {
        "median_ms": round(float(np.median(times)), 2),
        "worst_ms": round(max(times), 2),
        "megabytes": round((held + peak) / 1e6, 1),
    }


def _at_size(materials: list[Material], briefs: list[Brief]) -> dict[str, Any]:
    correlation = shipped_associations().correlation
    plain, corrected = (
        profiles(materials, SmellModel(pair_correction=correction)) for correction in (False, True)
    )
    free = Constraints(doses(materials), np.ones(len(materials)))
    held = plain.alone.nbytes

    def pairs(known: Profiles) -> Callable[[Brief], object]:
        return lambda brief: best_pairs(for_brief(brief, known, correlation), 10)

    figures = {
        "pairs": _measured(pairs(plain), briefs, held),
        "pairs with the correction": _measured(pairs(corrected), briefs, 2 * held),
        "five materials": _measured(
            lambda brief: search(for_brief(brief, plain, correlation), free, 5, 10), briefs, held
        ),
        "stored scan": _stored_scan(plain.alone),
    }
    scan, pair = figures["stored scan"]["median_ms"], figures["pairs"]["median_ms"]
    return {
        **figures,
        "times_faster_than_scan": round(scan / pair, 1),
        "times_faster_at_worst": round(scan / figures["pairs"]["worst_ms"], 1),
        "five_materials_in_pair_searches": round(figures["five materials"]["median_ms"] / pair, 1),
        "five_materials_in_scans": round(figures["five materials"]["median_ms"] / scan, 2),
    }


def search_speed(sizes: tuple[int, ...] = SIZES) -> dict[str, dict[str, Any]]:
    """The figures at each shelf size. The stored table of 5,000 materials takes 7 GB."""
    materials, briefs = _materials(max(sizes)), _briefs()
    figures = {}
    for size in sizes:
        log.info(f"speed: searching {size:,} materials")
        figures[str(size)] = _at_size(materials[:size], briefs)
    return figures
