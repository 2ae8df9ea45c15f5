"""How near the composer comes to the formulas that perfumers published for the same briefs.

Five folds by group: each brief is composed with a prior that has seen none of its near twins.
"""

import csv
import json
import re
import time
from pathlib import Path
from typing import Any

import numpy as np

import attar
from attar.composer.composer import compose_formulas
from attar.composer.options import WEARABLE, ComposeOptions
from attar.composer.results import Compositions
from attar.datasets.formulas import KnownFormula, formulas_folder, published_formulas
from attar.materials.facts import facts
from attar.materials.namesakes import plant_name
from attar.search.palette import Palette
from attar.support.numeric import Floats
from attar.support.progress import progress
from attar.training.shipped.composer import train

_FOLDS = 5


def _table(weights: list[dict[str, float]], names: list[str]) -> Floats:
    """(formulas, the organ's materials): shares of the active weight."""
    table = np.array([[formula.get(name, 0) for name in names] for formula in weights])
    return np.asarray(table / table.sum(axis=1, keepdims=True).clip(1e-12))


def _named(brief: str, held: set[str], palette: Palette) -> list[bool]:
    """For each natural that a brief names, whether it or one of its group is held."""
    groups = {fact.group for name in held if (fact := facts(name))}
    return [
        fact.group in groups
        for material in palette.materials
        if material.kind == "natural" and (fact := facts(material.entry))
        if re.search(rf"\b{' '.join(plant_name(material.name))}s?\b", brief, re.IGNORECASE)
    ]


def measures(
    cases: list[KnownFormula],
    answers: list[Compositions],
    palette: Palette,
    ceilings: dict[str, float],
) -> dict[str, float]:
    """Means over the briefs; docs/benchmarks.md says what each is."""
    best = [answer.results[0] if answer.results else None for answer in answers]
    weights = [{line.name: line.active_percent for line in b.lines} if b else {} for b in best]
    theirs, ours = (_table(w, list(ceilings)) for w in ([case.shares for case in cases], weights))
    nearness = np.sqrt(theirs) @ np.sqrt(ours).T
    own = nearness.diagonal()[:, None]
    wins = np.where(np.isclose(own, nearness), 0.5, own > nearness)
    briefs = np.array([case.brief for case in cases])
    rivals = briefs[:, None] != briefs
    counts = (theirs > 0).sum(axis=1) + (ours > 0).sum(axis=1)
    named = [_named(case.brief, set(w), palette) for case, w in zip(cases, weights, strict=True)]
    levels = [b.limits.levels[WEARABLE.category].percent if b else 0 for b in best]
    return {
        "overlap": float(np.minimum(theirs, ours).sum(axis=1).mean()),
        "materials": float((2 * (theirs * ours > 0).sum(axis=1) / counts).mean()),
        "fit": float(((wins * rivals).sum(axis=1) / rivals.sum(axis=1)).mean()),
        "named": float(np.mean([held for some in named for held in some])),
        "overdosed": float((100 * ours > list(ceilings.values())).any(axis=1).mean()),
        "usable": float(np.mean([x is None or x >= WEARABLE.strength_percent for x in levels])),
        "median_lines": float(np.median((ours > 0).sum(axis=1))),
    }


def run(formulas: Path | None = None, answers: Path | None = None) -> dict[str, Any]:
    """Score the composer, and the accord library alone. `answers` gets each answer's JSON."""
    folder = formulas_folder(formulas)
    published, palette = published_formulas(folder), attar.prepare(folder / "organ.csv")
    with (folder / "ceilings.csv").open(encoding="utf-8", newline="") as stream:
        ceilings = {row["name"]: float(row["percent"]) for row in csv.DictReader(stream)}
    groups = np.random.default_rng(0).permutation(sorted({case.group for case in published}))
    fold_of = {group: place % _FOLDS for place, group in enumerate(groups)}
    priors = [
        train([case for case in published if fold_of[case.group] != fold])
        for fold in progress(range(_FOLDS), "Fitting the prior")
    ]
    cases = [case for case in published if case.scored]
    briefs = [attar.parse(case.brief) for case in cases]
    start = time.process_time()
    composed = [
        compose_formulas(brief, palette, ComposeOptions(top=1), priors[fold_of[case.group]])
        for case, brief in zip(cases, briefs, strict=True)
    ]
    seconds = (time.process_time() - start) / len(cases)
    if answers:
        answers.write_text("".join(json.dumps(a.to_dict()) + "\n" for a in composed), "utf-8")
    figures = measures(cases, composed, palette, ceilings)
    plain = [attar.compose(brief, palette, top=1, raw=True) for brief in briefs]
    return {
        "headline": figures["overlap"],
        "briefs": len(cases),
        "composer": figures,
        "library_alone": measures(cases, plain, palette, ceilings),
        "warm_compose_cpu_ms": round(1000 * seconds),
    }
