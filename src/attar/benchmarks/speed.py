"""Speed: every feature, the ratios to an earlier attar, searching and screening."""

import json
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from attar.benchmarks import screening
from attar.benchmarks.runner import commit
from attar.benchmarks.searching import search_speed
from attar.benchmarks.speed_features import feature_times
from attar.benchmarks.speed_inputs import smells, write_inputs
from attar.benchmarks.speed_programs import OWN_SOURCE, Program
from attar.benchmarks.speed_ratios import call_ratios, command_ratios, long_shelf_ratios
from attar.datasets import official
from attar.support.errors import AttarError

_BRIEFS = 60


def _on_inputs(
    measure: Callable[..., dict[str, Any]], sources: dict[str, Path], formulas: Path | None
) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = [Program(*source, folder) for source in sources.items()]
        write_inputs(folder)
        if formulas:
            shutil.copyfile(formulas / "organ.csv", folder / "organ.csv")
        return measure(*programs, smells(_BRIEFS, seed=1))


def run(
    folder: Path,
    folds: Sequence[int] = official.FOLDS,
    chemprop: Path | None = None,
    baseline: Path | None = None,
    formulas: Path | None = None,
    part: str | None = None,
) -> dict[str, Any]:
    """The headline is how many times faster than a stored scan 5,000 materials are searched.

    With a `part`, the others keep the figures recorded beside `folder`; `commits` dates each.
    """
    own = {"now": OWN_SOURCE}
    parts: dict[str, Callable[[], dict[str, Any]]] = {
        "features": lambda: _on_inputs(feature_times, own, None),
        "search": search_speed,
        "screening": lambda: screening.throughput(chemprop),
        "fast_model": lambda: screening.accuracy(folds),
    }
    if baseline:
        both = {"baseline": baseline / "src"} | own
        parts["commands"] = lambda: _on_inputs(command_ratios, both, formulas)
        parts["long_shelves"] = lambda: _on_inputs(long_shelf_ratios, both, None)
        parts["calls"] = lambda: _on_inputs(call_ratios, both, formulas)
    if part and part not in parts:
        raise AttarError(
            "--part is features, search, screening or fast_model; or, with --baseline, commands, "
            "long_shelves or calls."
        )
    running = commit()
    measured = {name: parts[name]() for name in ([part] if part else parts)}
    recorded = folder.with_suffix(".json")
    figures = json.loads(recorded.read_text("utf-8")) if part and recorded.exists() else {}
    figures |= measured
    figures["commits"] = figures.get("commits", {}) | dict.fromkeys(measured, running)
    return figures | {
        "headline": figures.get("search", {}).get("5000", {}).get("times_faster_than_scan")
    }
