"""The olBlend paper's experiment: five open briefs, 89 odorants, and three ways to pick a blend."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from attar.api.finding import find
from attar.api.parsing import parse
from attar.api.shelves import prepare
from attar.benchmarks.direct import ask_directly
from attar.domain.brief import Brief
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.language.endpoint import Endpoint
from attar.search.pairs import best_pairs
from attar.search.palette import Palette
from attar.search.paper import (
    PAPER_DESCRIPTORS,
    Candidates,
    paper_brief,
    paper_objective,
    paper_palette,
)
from attar.search.score import Weights
from attar.support.files import atomic_write
from attar.support.numeric import Floats

_DATA = Path(__file__).parent / "data"
_COLOURS = {"olBlend": "#1b6ca8", "MixPOM-match": "#e09f3e", "LLM-direct": "#8d8d8d"}
_ROLES = ("lead", "ambient", "absent")
_OTHER_NOTES = 2


class _Pick(NamedTuple):
    names: list[str]
    profile: Floats
    score: float


def _pick(rows: list[int], brief: Brief, palette: Palette) -> _Pick:
    which = np.unique(rows)
    shares = np.full(len(which), 1 / len(which))
    objective = paper_objective(brief, palette.profiles, Weights())
    return _Pick(
        [palette.materials[row].name for row in which],
        palette.profiles.blend(shares, which),
        float(objective.score(objective.blend(shares, which))),
    )


def _figures(brief: Brief, pick: _Pick) -> dict[str, Any]:
    """The pick, and its mean predicted probability of the descriptors in each role."""
    roles = {role: [INDEX[name] for name in getattr(brief, role)] for role in _ROLES}
    means = {role: pick.profile[at].mean() for role, at in roles.items() if at}
    return {"molecules": pick.names, "score": pick.score, **means}


def _draw(cases: list[tuple[str, Brief, dict[str, _Pick]]], path: Path) -> None:
    figure = Figure(figsize=(9, 2.1 * len(cases)), layout="constrained")
    for axes, (text, brief, picks) in zip(figure.subplots(len(cases)), cases, strict=True):
        roles = {name: role for role in _ROLES for name in getattr(brief, role)}
        highest = np.max([pick.profile for pick in picks.values()], axis=0)
        ranked = (DESCRIPTORS[at] for at in np.argsort(-highest))
        others = [name for name in ranked if name in PAPER_DESCRIPTORS and name not in roles]
        roles |= dict.fromkeys(others[:_OTHER_NOTES], "unasked")
        for at, (method, pick) in enumerate(picks.items()):
            places = np.arange(len(roles)) + 0.27 * (at - (len(picks) - 1) / 2)
            heights = pick.profile[[INDEX[name] for name in roles]]
            label = f"{method}:\n{' + '.join(pick.names)}"
            axes.bar(places, heights, 0.26, color=_COLOURS[method], label=label)
        labels = [f"{name}\n({role})" for name, role in roles.items()]
        axes.set_xticks(range(len(roles)), labels, fontsize=7)
        axes.set(ylim=(0, 1), ylabel="predicted")
        axes.set_title(text, loc="left", fontsize=10)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=7)
        axes.spines[["top", "right"]].set_visible(False)
    with atomic_write(path) as scratch:
        figure.savefig(scratch, dpi=100)


def run(folder: Path, endpoint: Endpoint | None = None) -> dict[str, Any]:
    """Write the figure and olBlend's weighing sheets into `folder`. LLM-direct needs `endpoint`."""
    shelf = prepare((_DATA / "odorants_89.txt").read_text("utf-8").splitlines())
    palette = paper_palette(shelf)
    smiles = [material.smiles or "" for material in palette.materials]
    folder.mkdir(parents=True, exist_ok=True)
    cases = []
    for number, text in enumerate((_DATA / "open_briefs.txt").read_text("utf-8").splitlines(), 1):
        brief = paper_brief(parse(text))
        best = find(brief, shelf, olblend=True, top=1, batch="10g").results[0]
        best.sheet.save(folder / f"sheet-{number}.csv", text)
        leads_only = paper_objective(brief, palette.profiles, Weights(0, 0, 0))
        chosen = {
            "olBlend": [palette.row_of[line.material.key] for line in best.lines],
            "MixPOM-match": best_pairs(leads_only, 1).members[0].tolist(),
            "LLM-direct": ask_directly(endpoint, text, smiles) if endpoint else [],
        }
        picks = {method: _pick(rows, brief, palette) for method, rows in chosen.items() if rows}
        cases.append((text, brief, picks))
    _draw(cases, folder / "profiles.png")
    briefs: list[dict[str, Any]] = [
        {
            "text": text,
            **{role: getattr(brief, role) for role in _ROLES},
            "picks": {method: _figures(brief, pick) for method, pick in picks.items()},
        }
        for text, brief, picks in cases
    ]
    means = {
        method: {
            name: np.mean([pick[name] for pick in own if name in pick])
            for name in (*_ROLES, "score")
        }
        for method in _COLOURS
        if (own := [case["picks"][method] for case in briefs if method in case["picks"]])
    }
    return {
        "headline": means["olBlend"]["lead"],
        "odorants": len(palette.materials),
        "candidates": len(Candidates(palette)),
        "language_model": endpoint and endpoint.model,
        "means": means,
        "briefs": briefs,
    }
