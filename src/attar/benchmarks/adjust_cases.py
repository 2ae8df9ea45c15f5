"""Varied wishes for a formula, each with a judge that reads only a finished analysis."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

import attar
from attar.formula.analysis import Analysis
from attar.materials.table import entry

# Each list's even places were tried while the adjuster was written, and its odd ones kept back.
_NEW_NOTES = (
    *("smoky", "leathery", "mint", "coconut", "vanilla", "honey", "green", "peach", "rose"),
    *("cinnamon", "marine", "tobacco", "powdery", "mossy", "lemon", "lavender", "coffee", "pine"),
)
_PRODUCTS = (
    *("a deodorant", "a body lotion at 3%", "an eau de parfum at 25%", "a parfum at 30%"),
    *("a candle", "a reed diffuser", "a lip balm", "a body spray"),
)
_WORDINGS = {
    "less note": ("less {}", "too {}", "a bit less {}", "much less {}"),
    "more note": ("more {}", "needs more {}", "a little more {}", "much more {}"),
    "new note": ("add a touch of {}", "add some {}", "add {}", "with a hint of {}"),
    "less material": ("the {} is too loud", "halve the {}", "less {}", "too much {}"),
    "more material": ("more {}", "I can't smell the {}", "double the {}", "a bit more {}"),
    "without": ("without {}", "no {}", "remove the {}", "leave out the {}"),
    "lift": ("more lift", "more sparkle", "livelier", "it falls flat"),
    "tenacity": ("lasts longer", "it fades too fast", "more tenacity", "more staying power"),
    "cost": ("cheaper", "it is too expensive", "cut the cost", "less costly"),
    "product": ("fit for {}", "make it suitable for {}"),
}
KINDS = (*_WORDINGS, "several")


class Case(NamedTuple):
    """A text, and for each wish in it whether an analysis of the next trial went the right way."""

    kind: str
    text: str
    judges: tuple[Callable[[Analysis], bool], ...]


def _moves(
    before: Analysis, measure: Callable[[Analysis], float], sign: int
) -> Callable[[Analysis], bool]:
    """A judge of a change of at least a hundredth, in the direction of `sign`."""
    return lambda after: sign * (measure(after) - measure(before)) > 0.01 * measure(before)


def _percent(analysis: Analysis, key: str) -> float:
    return sum(line.active_percent for line in analysis.lines if line.material.key == key)


def _case(kind: str, before: Analysis, half: int, chance: random.Random) -> Case:
    wording = chance.choice(_WORDINGS[kind][half::2])
    sign = -1 if kind.startswith("less") or kind == "cost" else 1
    if kind.endswith("note"):
        absent = [name for name in _NEW_NOTES[half::2] if before.profile[name] < 0.1]
        note = chance.choice(absent if kind == "new note" else before.profile.telling(5))
        return Case(kind, wording.format(note), (_moves(before, lambda x: x.profile[note], sign),))
    if kind.endswith("material") or kind == "without":
        loudest = sorted(before.lines, key=lambda line: -line.share)[:10]
        material = chance.choice([line.material for line in loudest if line.material.entry])
        text = wording.format(entry(material.entry or "").name)
        if kind == "without":
            return Case(kind, text, (lambda after: not _percent(after, material.key),))
        return Case(kind, text, (_moves(before, lambda x: _percent(x, material.key), sign),))
    if kind == "product":
        texts = chance.sample(_PRODUCTS[half::2], len(_PRODUCTS) // 2)
        products = {text: attar.parse(f"for {text}", strict=False).target.product for text in texts}

        def fits(analysis: Analysis, text: str) -> bool:
            made = Analysis(analysis.formula, analysis.standards, product=products[text])
            return made.verdict in ("within", "unknown")

        text = min(texts, key=lambda text: fits(before, text))  # one that it is unfit for, if any
        return Case(kind, wording.format(text), (lambda after: fits(after, text),))
    measures: dict[str, Callable[[Analysis], float]] = {
        "lift": lambda x: float(x.timeline_at([0.05]).strength[0]) - 1,
        "tenacity": lambda x: float(x.timeline_at([8]).strength[0]),
        "cost": lambda x: x.cost_per_gram or 0,
    }
    return Case(kind, wording, (_moves(before, measures[kind], sign),))


def cases_for(before: Analysis, kinds: list[str], half: int, seed: int) -> Iterator[Case]:
    """A case of each kind for a formula, from one `half` of the wordings, notes and products."""
    chance = random.Random(seed)
    for kind in kinds:
        if kind != "several":
            yield _case(kind, before, half, chance)
            continue
        mixed = [chance.choice(["less note", "new note", "without"])]
        mixed += chance.sample(["lift", "tenacity", "cost"], chance.choice([1, 2]))
        parts = [_case(each, before, half, chance) for each in mixed]
        text = ", ".join(part.text for part in parts)
        yield Case(kind, text, tuple(judge for part in parts for judge in part.judges))
