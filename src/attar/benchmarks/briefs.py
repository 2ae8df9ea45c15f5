"""How often the built-in parser reads model-labelled briefs rightly, and how fast."""

import json
import statistics
import time
from pathlib import Path
from typing import Any

from attar.domain.brief import Brief
from attar.language.parser import parse
from attar.language.scene_model import impression_of

DATA = Path(__file__).with_name("data")
QUERIES = DATA / "briefs.jsonl"
VALIDATION = (QUERIES, DATA / "briefs_validation.jsonl")
TEST = DATA / "briefs_test.jsonl"  # no setting was chosen on these

# Answer keys use GS-LF's 138 descriptors, so each of our other 14 stands in for its nearest.
_STANDS_FOR = {
    "acidic": "sour",
    "bready": "malty roasted cooked",
    "brown": "caramellic",
    "chemical": "solvent",
    "estery": "fruity ethereal",
    "fungal": "mushroom musty",
    "fusel": "alcoholic fermented",
    "jammy": "berry fruity",
    "licorice": "anisic",
    "marine": "ozone",
    "mentholic": "mint cooling",
    "mossy": "earthy woody",
    "thujonic": "herbal camphoreous",
    "tonka": "coumarinic",
}


def _covered(names: tuple[str, ...]) -> set[str]:
    return {other for name in names for other in (name, *_STANDS_FOR.get(name, "").split())}


def is_right(query: dict[str, Any], brief: Brief) -> bool:
    """Whether a reading meets its key. `Brief` itself holds the lead limit and disjoint roles."""
    if query["kind"] == "none":
        return not brief.lead
    return (
        not _covered(brief.lead[:1]).isdisjoint(query["lead_ok"])
        and _covered(brief.ambient).issuperset(query["ambient"])
        and all(_covered(brief.absent).intersection(group) for group in query["absent"])
        and set(brief.lead + brief.ambient).isdisjoint(query["never_wanted"])
        and set(brief.absent).isdisjoint(query["never_absent"])
    )


def _accuracy(queries: list[dict[str, Any]], *, learned: bool) -> dict[str, float]:
    marks: dict[str, list[bool]] = {"all": []}
    for query in queries:
        right = is_right(query, parse(query["text"], learned=learned))
        marks["all"].append(right)
        marks.setdefault(query["kind"], []).append(right)
    return {kind: round(statistics.fmean(marks[kind]), 3) for kind in sorted(marks)}


def _milliseconds(text: str) -> float:
    impression_of.cache_clear()
    start = time.process_time()
    parse(text)
    return 1000 * (time.process_time() - start)


def _read_cases(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def run(queries: Path = TEST) -> dict[str, Any]:
    """Accuracy by kind of brief, with and without the learned model, and warm CPU time."""
    cases = _read_cases(queries)
    accuracy = _accuracy(cases, learned=True)
    times = [_milliseconds(case["text"]) for case in cases]
    validation = [case for path in VALIDATION for case in _read_cases(path)]
    kinds = [case["kind"] for case in cases]
    return {
        "headline": accuracy["all"],
        "briefs": {"all": len(cases), **{kind: kinds.count(kind) for kind in sorted(set(kinds))}},
        "accuracy": accuracy,
        "accuracy_without_model": _accuracy(cases, learned=False),
        "validation_accuracy": _accuracy(validation, learned=True),
        "warm_parse_cpu_ms": {
            "median": round(statistics.median(times), 2),
            "slowest": round(max(times), 2),
        },
    }
