"""The warnings that go with a formula into every output and every saved file."""

from collections import defaultdict
from collections.abc import Iterator

from attar.domain.recipe import Recipe
from attar.domain.remark import Remark, warning
from attar.formula.formula import Formula
from attar.limits import UseLimits
from attar.limits.verdict import Screening

_KEPT = 0.02  # a pin or a batch's strength is kept if it is within this part of the plan


def safety_remarks(
    formula: Formula, limits: UseLimits, screening: Screening | None
) -> tuple[Remark, ...]:
    """Prohibitions, bans, hazards, broken limits and great strength: the gravest first."""
    remarks = [*limits.remarks, *(screening.remarks if screening else ())]
    # Nothing advises smelling a hazardous formula, however diluted.
    if not limits.hazardous and (percent := formula.smelling_strength) < 100:
        message = f"Very strong: smell it at {percent:g}% or weaker."
        remarks.append(warning("very_strong", message, percent=percent))
    return tuple(sorted(dict.fromkeys(remarks), key=lambda remark: remark.severity != "danger"))


def _active_percents(recipe: Recipe) -> dict[str, float]:
    percents: dict[str, float] = defaultdict(float)
    for line in recipe.portions():
        if line.material.kind != "solvent":
            percents[line.material.key] += line.amount / recipe.total * line.bottle.dilution
    return percents


def weighing_remarks(planned: Recipe, weighed: Recipe) -> Iterator[Remark]:
    """What a batch does not keep of its plan: a pinned dose, or the formula's strength."""
    before, after = _active_percents(planned), _active_percents(weighed)
    pinned = {line.material.key: line.name for line in planned.portions() if line.pinned}
    for key, name in pinned.items():
        if before[key] and abs(after[key] / before[key] - 1) > _KEPT:
            message = (
                f"{name}: this scale cannot keep its pin of {before[key]:.3g}%, and weighs "
                f"{after[key]:.3g}%. A larger batch or a finer scale would."
            )
            yield warning("pin_not_kept", message, name=name, percent=after[key])
    if (kept := sum(after.values()) / sum(before.values())) < 1 - _KEPT:
        message = (
            f"The dilutions that this scale needs make the batch {kept:.0%} as strong as the "
            "formula. A larger batch or a finer scale avoids that."
        )
        yield warning("weaker_batch", message, percent=round(100 * kept))
