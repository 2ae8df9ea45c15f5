"""200 adjustments, judged by attar's own predictions of the first result."""

import random
import statistics
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import attar
from attar.accords.library import shipped_library
from attar.benchmarks.adjust_cases import KINDS, Case, cases_for
from attar.composer.options import WEARABLE
from attar.datasets.formulas import formulas_folder, published_formulas
from attar.domain.material import Bottle, Material, Shelf
from attar.domain.recipe import Portion, Recipe
from attar.formula.analysis import Analysis
from attar.materials.facts import facts
from attar.materials.table import entry, material_of, table_rows
from attar.search.palette import Palette
from attar.shelf.starter import starter_shelf
from attar.support.errors import AttarError
from attar.support.progress import progress

_FORMULAS, _WISHES_EACH = 40, 5
_REPORTED_HALF = 1  # the other half served while the adjuster was written
_LEAST_KEPT = 0.7


def _is_in(half: int, name: str) -> bool:
    return zlib.crc32(name.encode()) % 2 == half


def _priced(material: Material) -> Material:
    """A neat bottle at a made-up price, since the table has none. Naturals cost more."""
    price = random.Random(material.key).lognormvariate(0, 0.9)
    price *= 1 if material.kind == "natural" else 0.2
    return replace(material, bottles=(Bottle(material.name, price=round(price, 3)),))


def _composed(palette: Palette, half: int) -> list[Recipe]:
    """Perfumes for half of the library's families, and accords for half of its notes."""
    chance, recipes = random.Random(half), []
    for kind, count in (("family", _FORMULAS * 3 // 4), ("note", _FORMULAS // 4)):
        accords = shipped_library().accords.values()
        own = sorted(x.name for x in accords if x.kind == kind and _is_in(half, x.subject))
        for name in chance.sample(own, count):
            note = attar.Note(name, shipped_library().accords[name].descriptors, accord=name)
            brief = attar.Brief(note.descriptors[:1], target=attar.Target((note,)))
            recipes.append(attar.compose(brief, palette, top=1).results[0].recipe)
    return recipes


def _published(folder: Path, half: int) -> list[Recipe]:
    known = [x for x in published_formulas(folder) if _is_in(half, x.group) and len(x.shares) > 5]
    recipes = []
    for formula in random.Random(half).sample(known, _FORMULAS):
        shares = {name: share for name, share in formula.shares.items() if name in table_rows()}
        materials = [_priced(material_of(entry(name))) for name in shares]
        parts = (round(1000 * share, 3) for share in shares.values())
        lines = (Portion(m, m.bottles[0], x) for m, x in zip(materials, parts, strict=True) if x)
        recipes.append(Recipe(tuple(lines)))
    return recipes


def _weights(analysis: Analysis) -> Counter[str]:
    weights = Counter[str]()
    for line in analysis.lines:
        weights[line.name] += line.percent / 100  # type: ignore[assignment]
    return weights


def broken_bounds(analysis: Analysis) -> set[str]:
    """The top doses that a formula passes, and the limits of a perfume that it breaks."""
    aromatic = analysis.recipe.aromatics_percent
    product = replace(WEARABLE, strength_percent=min(1500 / aromatic, 100))
    checked = Analysis(analysis.formula, analysis.standards, product=product).screening
    limits = (*checked.ifra.limits, *checked.eu.limits) if checked else ()
    doses = zip(analysis.formula.materials, analysis.formula.active_fractions, strict=True)
    return {limit.name for limit in limits if limit.is_broken} | {
        material.name
        for material, fraction in doses
        if (fact := facts(material.entry)) and 1e4 * fraction / aromatic > fact.high_percent + 1e-6
    }


def trials(
    recipes: list[Recipe], palette: Palette, half: int
) -> Iterator[tuple[Case, Analysis, attar.Adjustments, float]]:
    """Each case, with the formula before, the answer, and the CPU seconds that it took."""
    for at, recipe in enumerate(progress(recipes, "Adjusting")):
        before = palette.analyse(recipe)
        kinds = [KINDS[(_WISHES_EACH * at + turn) % len(KINDS)] for turn in range(_WISHES_EACH)]
        for case in cases_for(before, kinds, half, at):
            start = time.process_time()
            answer = attar.adjust(recipe, case.text, palette, strict=False)
            yield case, before, answer, time.process_time() - start


def _figures(recipes: list[Recipe], palette: Palette, half: int) -> dict[str, Any]:
    right: dict[str, list[bool]] = {kind: [] for kind in KINDS}
    kept, lines, seconds, broken, said, ways = [], [], [], 0, 0, []
    for case, before, answer, spent in trials(recipes, palette, half):
        seconds.append(spent)
        after = answer.results[0] if answer.results else None
        right[case.kind].append(after is not None and all(judge(after) for judge in case.judges))
        said += not right[case.kind][-1] and (after is None or bool(answer.unmet))
        if after:
            kept.append((_weights(before) & _weights(after)).total())
            lines.append(len(after.changes) / len(case.judges))
            ways.append(len(answer.results))
            broken += any(broken_bounds(x) - broken_bounds(before) for x in answer.results)
    all_right = [each for some in right.values() for each in some]
    return {
        "adjustments": len(all_right),
        "right_way": statistics.mean(all_right),
        "right_way_by_kind": {kind: f"{sum(x)} of {len(x)}" for kind, x in right.items()},
        "misses_that_say_so": f"{said} of {all_right.count(False)}",
        "keeping_70_percent": statistics.mean(float(share >= _LEAST_KEPT) for share in kept),
        "mean_weight_kept": statistics.mean(kept),
        "least_weight_kept": float(min(kept)),
        "median_lines_a_wish": statistics.median(lines),
        "mean_results": statistics.mean(ways),
        "with_a_new_breach": broken,
        "median_cpu_ms": round(1000 * statistics.median(seconds)),
    }


def priced_starter_shelf() -> Palette:
    """The starter shelf, with made-up prices."""
    return attar.prepare(Shelf(tuple(map(_priced, starter_shelf().materials))))


def run(formulas: Path | None = None) -> dict[str, Any]:
    """Adjust composed formulas, and perfumers' published ones if their folder can be found."""
    palette, half = priced_starter_shelf(), _REPORTED_HALF
    figures = {"composed": _figures(_composed(palette, half), palette, half)}
    try:
        folder = formulas_folder(formulas)
    except AttarError:
        if formulas:
            raise
    else:
        figures["published"] = _figures(_published(folder, half), palette, half)
    return {"headline": min(each["right_way"] for each in figures.values()), **figures}
