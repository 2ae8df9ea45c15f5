"""Retrieval, judged by the catalogues' human labels and not by the model that searched.

Each trial has a brief, a shelf of 89 GS-LF molecules, and a fold's model that never saw them.
The default path adds what `find` adds to a prediction: the table's notes and the mixing model.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from attar.benchmarks.direct import ask_directly
from attar.benchmarks.summary import mean_and_interval
from attar.datasets import official
from attar.domain.brief import Brief
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.domain.options import SearchOptions
from attar.dose.curves import Doses
from attar.language.endpoint import Endpoint
from attar.materials.resolve import resolve
from attar.search.constraints import Constraints
from attar.search.pairs import best_pairs
from attar.search.ratios import search
from attar.search.score import Weights, excluded_descriptors, for_brief
from attar.smell.model import SmellModel
from attar.smell.profiles import Profiles, profiles
from attar.support.numeric import Floats, Indices
from attar.support.progress import progress
from attar.training.folds import assert_unseen, fold_model

SHELF = 89
BRIEFS = 200  # for each fold
GRID = [Weights(*three) for three in product((0.15, 0.2, 0.3), (2, 4, 5, 6), (0.1, 0.2))]
_UNRELATED = 0.2  # an unrequested label that correlates less with every wanted one is an off-note

Judged = dict[str, float]


@dataclass(frozen=True)
class _FoldSmell(SmellModel):
    """The default model, but for a fold's predictions in place of the shipped ones."""

    fold: int = 1

    def default_rows(self, smiles: Sequence[str]) -> Floats:
        predicted = fold_model("extra", self.fold).predict(list(smiles))[0]
        return np.column_stack([predicted, predicted, np.zeros(len(smiles))])


class Trial(NamedTuple):
    """The arrays have a row for each molecule on the shelf; `correlation` is the model's."""

    brief: Brief
    smiles: list[str]
    profiles: Profiles
    labels: Floats
    correlation: Floats
    related: Floats  # the correlation of the training labels
    rows: Indices | None = None  # of its molecules, among all that shelves are drawn from


def _brief(labels: Floats, together: Floats, tempt: bool, generator: np.random.Generator) -> Brief:
    """Notes that the shelf has. Exclusions that `tempt` are notes that often come with a lead."""

    def draw(chances: Floats, count: int) -> list[int]:
        drawn = generator.choice(len(chances), count, replace=False, p=chances / chances.sum())
        return drawn.tolist()

    counts = labels.sum(axis=0).astype(float)
    counts[INDEX["odorless"]] = 0
    leads, hints = int(generator.integers(1, 4)), int(generator.integers(0, 3))
    wanted = draw(np.sqrt(counts) * (counts >= 2), leads + hints)
    chances = together[wanted[:leads]].max(axis=0).astype(float) ** 2 if tempt else counts
    chances[wanted] = 0
    # No one asks for lemon without citrus: a lead must come without it half of the time.
    chances[together[wanted].max(axis=0) > 0.5] = 0
    names = [DESCRIPTORS[at] for at in wanted + draw(chances, int(generator.integers(1, 3)))]
    return Brief(
        tuple(names[:leads]), tuple(names[leads : len(wanted)]), tuple(names[len(wanted) :])
    )


def _trials(part: official.Part, fold: int, tempt: bool = True) -> Iterator[Trial]:
    model = fold_model("extra", fold)
    train, pool = official.gslf("train", fold), official.gslf(part, fold)
    assert_unseen(model.trained_on, pool.smiles)
    alone = model.predict(pool.smiles)[0]
    correlation = np.asarray(np.corrcoef(model.predict(train.smiles)[0].T))
    related = np.asarray(np.corrcoef(train.labels.T))
    together = train.labels.T @ train.labels / train.labels.sum(axis=0)[:, None]
    generator = np.random.default_rng([fold, part == "test"])
    for _ in range(BRIEFS):
        rows = generator.choice(len(alone), SHELF, replace=False)
        labels = pool.labels[rows]
        smiles = [pool.smiles[row] for row in rows]
        brief = _brief(labels, together, tempt, generator)
        yield Trial(brief, smiles, Profiles.plain(alone[rows]), labels, correlation, related, rows)


def _judge(trial: Trial, chosen: Indices) -> Judged:
    """What the chosen molecules' recorded labels, taken together, make of the brief."""
    brief, present = trial.brief, trial.labels[chosen].sum(axis=0) > 0
    lead, ambient = ([INDEX[name] for name in role] for role in (brief.lead, brief.ambient))
    off_notes = present & (trial.related[lead + ambient].max(axis=0) < _UNRELATED)
    return {
        "leads_present": float(present[lead].mean()),
        **({"ambient_present": float(present[ambient].mean())} if ambient else {}),
        "exclusion_broken": float(
            any(present[family].any() for family in excluded_descriptors(brief))
        ),
        "off_notes": float(off_notes.sum()),
        "materials": len(set(chosen.tolist())),
    }


def _best_pair(trial: Trial, weights: Weights) -> Judged:
    objective = for_brief(trial.brief, trial.profiles, trial.correlation, weights)
    return _judge(trial, best_pairs(objective, 1).members[0])


def _best_formula(trial: Trial, most: int) -> Judged:
    objective = for_brief(trial.brief, trial.profiles, trial.correlation)
    ones = np.ones(SHELF)  # with no pins or limits, doses play no part in the choice
    free = Constraints(Doses(ones, ones, ones, ones, ("",) * SHELF), ones)
    best = search(objective, free, most, 1)[0]
    return {**_judge(trial, best.which), "score": best.score}


def _default_path(trials: dict[int, list[Trial]]) -> dict[str, list[Judged]]:
    """`find`'s choices for each fold's trials, from profiles made as `find` makes them."""
    materials = [resolve(smiles) for smiles in official.gslf("test").smiles]
    sizes = {"default path, up to 2 materials": 2, "default path": SearchOptions().max_materials}
    judged = defaultdict(list)
    for fold, drawn in progress(trials.items(), "The default path"):
        known = profiles(materials, _FoldSmell(fold=fold))
        for (name, most), trial in product(sizes.items(), drawn):
            assert trial.rows is not None
            listed = trial._replace(profiles=known.take(trial.rows))
            judged[name].append(_best_formula(listed, most))
    return judged


def _summary(judged: Sequence[Judged]) -> dict[str, dict[str, float]]:
    values = defaultdict(list)
    for figures in judged:
        for name, value in figures.items():
            values[name].append(value)
    return {name: mean_and_interval(column) for name, column in values.items()}


def _ratios_to_lead_only(full: Sequence[Judged], lead_only: Sequence[Judged]) -> dict[str, Any]:
    """The two ratios that the score must meet, with bootstrap intervals over briefs."""
    samples = np.random.default_rng(0).integers(len(full), size=(1000, len(full)))
    ratios = {}
    for name in ("exclusion_broken", "leads_present"):
        ours, theirs = (
            np.array([figures[name] for figures in judged]) for judged in (full, lead_only)
        )
        spread = ours[samples].sum(axis=1) / theirs[samples].sum(axis=1)
        ratios[name] = {
            "ratio": round(float(ours.sum() / theirs.sum()), 3),
            "ci95": np.quantile(spread, [0.025, 0.975]).round(3).tolist(),
        }
    return ratios


def _validation(trials: list[Trial]) -> dict[str, Any]:
    """Each set of weights against lead-only, and the one with the most room on both targets."""
    baseline = _summary([_best_pair(trial, Weights(0, 0, 0)) for trial in trials])
    table = []
    for weights in progress(GRID, "Choosing weights"):
        summary = _summary([_best_pair(trial, weights) for trial in trials])
        ratios = {
            name: round(summary[name]["mean"] / baseline[name]["mean"], 3) for name in summary
        }
        table.append({**weights._asdict(), "ratios": ratios})

    def room(row: dict[str, Any]) -> float:
        ratios = row["ratios"]
        return float(min((0.5 - ratios["exclusion_broken"]) / 3, ratios["leads_present"] - 0.9))

    return {"chosen": max(table, key=room), "grid": table}


def run(folds: Sequence[int] = official.FOLDS, endpoint: Endpoint | None = None) -> dict[str, Any]:
    """Score the shipped weights on test molecules, and redo their choice on validation ones."""
    by_fold = {fold: list(_trials("test", fold)) for fold in folds}
    trials = [trial for drawn in by_fold.values() for trial in drawn]
    full = Weights()
    scores = {
        "full score": full,
        "without the ambient term": full._replace(ambient=0),
        "without the absent term": full._replace(absent=0),
        "without the off-note term": full._replace(off_notes=0),
        "lead only (MixPOM-match)": Weights(0, 0, 0),
    }
    judged = {
        name: [_best_pair(trial, weights) for trial in trials] for name, weights in scores.items()
    }
    judged["find, up to 2 materials"] = [
        _best_formula(trial, 2) for trial in progress(trials, "Pairs")
    ]
    judged |= _default_path(by_fold)
    generator = np.random.default_rng(0)
    judged["random pair"] = [
        _judge(trial, generator.choice(SHELF, 2, replace=False)) for trial in trials
    ]
    if endpoint:
        picks = [
            ask_directly(endpoint, trial.brief, trial.smiles)
            for trial in progress(trials, "Asking")
        ]
        judged["LLM-direct"] = [
            {**_judge(trial, np.array(pick, np.int64)), "answered": bool(pick)}
            for trial, pick in zip(trials, picks, strict=True)
        ]
    three_leads = [trial for trial in trials if len(trial.brief.lead) == 3]
    sizes = {
        most: [_best_formula(trial, most) for trial in progress(three_leads, "Formulas")]
        for most in (2, 3, 5)
    }
    gain = [
        more["leads_present"] - pair["leads_present"]
        for more, pair in zip(sizes[5], sizes[2], strict=True)
    ]
    common = [trial for fold in folds for trial in _trials("test", fold, tempt=False)]
    ours, theirs = (
        [_best_pair(trial, weights) for trial in common] for weights in (full, Weights(0, 0, 0))
    )
    rows = {name: _summary(marks) for name, marks in judged.items()}
    return {
        "headline": rows["full score"]["leads_present"]["mean"],
        "briefs": len(trials),
        "weights": full._asdict(),
        "rows": rows,
        "full_against_lead_only": _ratios_to_lead_only(
            judged["full score"], judged["lead only (MixPOM-match)"]
        ),
        "common_exclusions": {
            "full score": _summary(ours),
            "lead only (MixPOM-match)": _summary(theirs),
            "full_against_lead_only": _ratios_to_lead_only(ours, theirs),
        },
        "three_leads": {
            "briefs": len(three_leads),
            **{f"up to {most} materials": _summary(marks) for most, marks in sizes.items()},
            "leads_gained_by_five_over_two": mean_and_interval(gain),
        },
        "validation": _validation([trial for fold in folds for trial in _trials("valid", fold)]),
    }
