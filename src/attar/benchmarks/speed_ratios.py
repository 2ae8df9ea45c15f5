"""The same work done by this attar and by an earlier checkout, in turns."""

import itertools
import json
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median
from typing import Any

from attar.benchmarks.speed_inputs import BRIEF
from attar.benchmarks.speed_programs import Program
from attar.support.progress import log

Figures = dict[str, float]
Works = dict[str, tuple[Callable[[Program], Figures], int]]  # each with its number of runs
_WARM_RUNS = 5
_FIND = ("find", BRIEF, "--json")
_CALLS = {
    "parse": "attar.parse(brief)",
    "find": "attar.find(brief, shelf)",
    "find with JSON": "json.dumps(attar.find(brief, shelf).to_dict())",
    "find with use": "attar.find(brief, shelf, use='4', strength=20)",
}
_LIST_READABLE = """
with open("readable.json", "w") as file:
    json.dump([brief for brief in briefs if attar.parse(brief, strict=False).lead], file)
"""
_NEW_CALLS = {"compose": "attar.compose(brief, shelf)", "levels": "attar.levels(brief, rack)"}


def _row_changed(program: Program, briefs: Sequence[str]) -> Figures:
    """A search through the API, each time with another of the shelf's rows diluted."""
    with program.serving() as server:
        upload = (program.folder / "perfumer.csv").read_bytes()
        shelf = server.post("inventory/upload?name=shelf.csv", upload)["shelf"]
        edited = itertools.count(0, 37)

        def body(_: str) -> object:
            shelf[next(edited) % len(shelf)]["dilution"] = 7
            return {"text": BRIEF, "shelf": shelf}

        return {"cpu_s": server.mean_ms("find", body, briefs[:12]) / 1e3}


def _compared(work: Callable[[Program], Figures], programs: Sequence[Program], runs: int) -> Any:
    """Each program's median run. Of several, the first only fills the caches."""
    turns = [[work(program) for program in programs] for _ in range(runs + (runs > 1))][-runs:]
    old, new = (
        {key: median(run[key] for run in own) for key in own[0] if key != "wall_s"}
        for own in zip(*turns, strict=True)
    )
    return {"baseline": old, "now": new, "times_faster": round(old["cpu_s"] / new["cpu_s"], 2)}


def _each_compared(works: Works, *programs: Program) -> dict[str, Any]:
    figures = {}
    for name, (work, runs) in works.items():
        log.info(f"speed: {name}")
        figures[name] = _compared(work, programs, runs)
    return figures


def _command(*arguments: str, cold: bool = False) -> Callable[[Program], Figures]:
    return lambda program: program.command(*arguments, cold=cold)


def command_ratios(old: Program, new: Program, briefs: Sequence[str]) -> dict[str, Any]:
    """Whole commands, and the API after an edit. `compose` is set against the baseline's `find`."""

    def compose(program: Program) -> Figures:
        return program.command(
            "find" if program is old else "compose", *_FIND[1:], "-i", "organ.csv"
        )

    works: Works = {
        "find, warm": (_command(*_FIND), _WARM_RUNS),
        "find, warm, on a perfumer's shelf": (_command(*_FIND, "-i", "perfumer.csv"), _WARM_RUNS),
        "compose, warm, beside find": (compose, _WARM_RUNS),
        "API, after a row changes": (partial(_row_changed, briefs=briefs), 3),
        "find --lines": (_command("find", "--lines", "briefs.txt", "--json"), 1),
        "predict --file": (_command("predict", "--file", "molecules.csv", "-o", "out.csv"), 1),
    }
    return _each_compared(works, old, new)


def long_shelf_ratios(old: Program, new: Program, _: Sequence[str]) -> dict[str, Any]:
    """Whole commands on 50,000 rows, with empty caches."""
    works = {
        "inventory of names": (_command("inventory", "names.csv", "--json", cold=True), 1),
        "find on structures": (_command(*_FIND, "-i", "structures.csv", cold=True), 1),
    }
    return _each_compared(works, old, new)


def call_ratios(old: Program, new: Program, briefs: Sequence[str]) -> dict[str, Any]:
    """Warm calls in CPU milliseconds, each the least of three turns, on briefs that both read."""
    old.library(_LIST_READABLE, {}, briefs)
    briefs = json.loads((old.folder / "readable.json").read_text())
    new.command("rack", "scenes.txt", "--channels", "12", "-o", "rack.csv")
    setup = "shelf = attar.prepare('organ.csv')"
    turns = [
        (
            old.library(setup, _CALLS, briefs),
            new.library(
                f"{setup}; rack = attar.load_rack('rack.csv')", _CALLS | _NEW_CALLS, briefs
            ),
        )
        for _ in range(3)
    ]
    return {
        name: {call: min(run[call] for run in runs) for call in runs[0]}
        for name, runs in zip(("baseline", "now"), zip(*turns, strict=True), strict=True)
    }
