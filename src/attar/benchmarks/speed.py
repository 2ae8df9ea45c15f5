"""Every speed ratio, side by side in one run: searching, screening and start-up."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attar.benchmarks import screening
from attar.benchmarks.searching import search_speed
from attar.datasets import official
from attar.training.folds import work_dir

_STARTS = 7
_BRIEF = "a pine forest after rain, nothing sweet"


def _start_up(arguments: list[str]) -> dict[str, float]:
    """The median of several runs, after one that warms the cache."""
    _, *runs = (
        screening.measured([*screening.ATTAR, *arguments], work_dir()) for _ in range(_STARTS + 1)
    )
    return sorted(runs, key=lambda run: run["cpu_s"])[_STARTS // 2]


def run(folds: Sequence[int] = official.FOLDS, chemprop: Path | None = None) -> dict[str, Any]:
    """The headline is how many times faster than a stored scan 5,000 materials are searched."""
    searching = search_speed()
    start_up: dict[str, Any] = {"find": _start_up(["find", _BRIEF]), "help": _start_up(["--help"])}
    throughput = screening.throughput(chemprop)
    if chemprop:
        peer = throughput["one"]["chemprop"]
        start_up["find_over_chemprop"] = {
            clock: round(start_up["find"][clock] / peer[clock], 3) for clock in ("cpu_s", "wall_s")
        }
    return {
        "headline": searching["5000"]["times_faster_than_scan"],
        "search": searching,
        "start_up": start_up,
        "screening": throughput,
        "fast_model": screening.accuracy(folds),
    }
