"""How the notebook's commands slow down as it grows: 10,000 versions against 100."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace
from typing import Any

from attar.domain.recipe import Portion, Recipe
from attar.notebook.book import Notebook
from attar.shelf.starter import starter_shelf

_SIZES = (100, 10_000)
_LINES = 20
_RUNS = 7
_COMMANDS = (
    "list",
    "list --json",
    "search hedione",
    "search hedione --json",
    "search trial --json",
)


def _fill(notebook: Notebook, versions: int, per_formula: int) -> None:
    chance, materials = random.Random(0), starter_shelf().materials
    lines = [Portion(material, material.bottles[0], 1) for material in materials]
    with notebook.together():
        for at in range(versions):
            chosen = (
                replace(x, amount=chance.uniform(1, 99)) for x in chance.sample(lines, _LINES)
            )
            notebook.formulas.save(
                f"Trial {at // per_formula}", Recipe(tuple(chosen)), "less sweet"
            )


def _cpu_seconds(command: str, home: str) -> float:
    """The median for a whole `attar notebook` command."""
    arguments, seconds = [sys.executable, "-m", "attar", "notebook", *command.split()], []
    for _ in range(_RUNS):
        before = sum(os.times()[2:4])
        subprocess.run(
            arguments, env=os.environ | {"ATTAR_HOME": home}, capture_output=True, check=True
        )
        seconds.append(sum(os.times()[2:4]) - before)
    return round(statistics.median(seconds), 3)


def run() -> dict[str, Any]:
    """The headline is the worst ratio, in CPU seconds, with ten versions of a formula or one."""
    figures: dict[str, dict[str, dict[str, float]]] = {}
    for shape, per_formula in (("ten_versions_each", 10), ("one_version_each", 1)):
        timed = figures[shape] = {command: {} for command in _COMMANDS}
        for versions in _SIZES:
            with tempfile.TemporaryDirectory() as home:
                _fill(Notebook(home), versions, per_formula)
                for command, seconds in timed.items():
                    seconds[str(versions)] = _cpu_seconds(command, home)
        for seconds in timed.values():
            small, large = seconds.values()
            seconds["ratio"] = round(large / small, 2)
    return {
        "headline": max(x["ratio"] for each in figures.values() for x in each.values()),
        **figures,
    }
