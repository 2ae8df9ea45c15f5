"""From a written formula to a recipe, in which a line may be another formula."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from attar.domain.material import Shelf
from attar.domain.recipe import Portion, Premix, Recipe
from attar.domain.remark import Remark, info, warning
from attar.formula.reading.bottles import identify_line, portion_of, why_unknown
from attar.formula.reading.written import WrittenFormula, WrittenLine
from attar.materials.label import read_label
from attar.shelf.lookup import by_bottle_name
from attar.shelf.row import identify
from attar.support.errors import AttarError

MAX_DEPTH = 12  # of formulas inside formulas
MAX_OPENED_LINES = 5_000  # once every inner formula is opened


@dataclass(frozen=True)
class ReadFormula:
    """One formula as it was read. With an `error`, which names the line, it has no recipe.

    Where the file says what was poured, `recipe` holds that, and `planned` what was meant.
    """

    id: str
    recipe: Recipe | None
    error: str = ""
    remarks: tuple[Remark, ...] = ()
    planned: Recipe | None = None


Lookup = Callable[[str], ReadFormula | None]


def _diluted(recipe: Recipe, line: WrittenLine, percent: float) -> Recipe:
    """A recipe made down to `percent` in the line's solvent."""
    name = read_label(line.name).solvent or line.solvent
    solvent = identify(name).material or identify("DPG").known
    parts = (Premix(recipe, percent), Portion(solvent, solvent.bottles[0], 100 - percent))
    return Recipe(parts, f"{recipe.name} {percent:g}% in {name or 'DPG'}")


def _with_room(lines: list[Portion | Premix], total: float, remarks: list[Remark]) -> None:
    """Take the solvent that weaker bottles bring out of the formula's own, as far as it goes."""
    excess = sum(line.amount for line in lines) - total
    for at, line in sorted(enumerate(lines), key=lambda pair: -pair[1].amount):
        if excess > 1e-9 * total and isinstance(line, Portion) and line.material.kind == "solvent":
            lines[at] = replace(line, amount=max(0.0, line.amount - excess))
            excess -= line.amount
    if excess > 1e-3 * total:
        kept = total / (total + excess)
        message = (
            f"From your dilutions it is {kept:.0%} as strong as written. Its percents and use "
            "levels are those of the mixture that you would weigh."
        )
        remarks.append(warning("weaker_from_shelf", message, percent=100 * kept))


def _overpour(lines: Sequence[WrittenLine]) -> list[Remark]:
    """What was poured in excess, and what to add so that the proportions are right again."""
    over = [line for line in lines if line.planned and line.amount > line.planned]
    unplanned = [
        warning("unplanned", f"{line.name} was poured, but is not in the plan.", name=line.name)
        for line in lines
        if line.amount and line.planned == 0
    ]
    if not over:
        return unplanned
    worst = max(over, key=lambda line: line.amount / (line.planned or 1))
    factor = worst.amount / (worst.planned or 1)
    excess = ", ".join(f"{line.name} by {line.amount - (line.planned or 0):.4g}" for line in over)
    missing = ((line.name, (line.planned or 0) * factor - line.amount) for line in lines)
    additions = ", ".join(f"{amount:.4g} {name}" for name, amount in missing if amount > 1e-9)
    message = f"Overpoured: {excess}. The limits are those of what was poured."
    if additions:
        message += f" To rescale the batch by {factor:.3g} and restore it, add {additions}."
    return [warning("overpoured", message, name=worst.name, factor=factor), *unplanned]


class RecipeBuilder:
    """Builds each of a file's formulas once. `elsewhere` finds formulas outside the file."""

    def __init__(
        self, formulas: Sequence[WrittenFormula], shelf: Shelf | None, elsewhere: Lookup
    ) -> None:
        self._named = {formula.id.casefold(): formula for formula in formulas if formula.id}
        self._shelf, self._elsewhere = shelf, elsewhere
        self._built: dict[int, ReadFormula] = {}
        self._open: list[WrittenFormula] = []

    def build(self, formula: WrittenFormula) -> ReadFormula:
        """The formula's recipe, or the error in it."""
        if id(formula) not in self._built:
            remarks, recipe, planned, error = list(formula.remarks), None, None, formula.error
            self._open.append(formula)
            try:
                recipe = None if error else self._recipe(formula, remarks)
                if recipe and formula.lines[0].planned is not None:
                    lines = [replace(line, amount=line.planned or 0) for line in formula.lines]
                    planned = self._recipe(replace(formula, lines=lines), [])
            except AttarError as fault:
                error, remarks = str(fault), formula.remarks
            self._open.pop()
            self._built[id(formula)] = ReadFormula(
                formula.id, recipe, error, tuple(dict.fromkeys(remarks)), planned
            )
        return self._built[id(formula)]

    def _recipe(self, formula: WrittenFormula, remarks: list[Remark]) -> Recipe:
        lines = [
            self._premix(line, remarks) or portion_of(line, formula, self._shelf, remarks)
            for line in formula.lines
        ]
        if not formula.of_neat or self._shelf:
            _with_room(lines, sum(line.amount for line in formula.lines), remarks)
        recipe = Recipe(tuple(lines), formula.id)
        portions = list(islice(recipe.portions(), MAX_OPENED_LINES + 1))
        if len(portions) > MAX_OPENED_LINES:
            raise AttarError(f"{formula.id} opens into more than {MAX_OPENED_LINES:,} lines.")
        smelling = [line.material for line in portions if line.material.kind != "solvent"]
        if smelling and all(material.is_opaque for material in smelling):
            first = next(line for line in formula.lines if not identify_line(line).material)
            raise AttarError(f"{first.where}: {why_unknown(identify_line(first))}")
        remarks += _overpour(formula.lines)
        return recipe

    def _inner(self, line: WrittenLine) -> ReadFormula | None:
        """The formula that a line names, if it names one."""
        for name in dict.fromkeys((line.name, read_label(line.name).name)):
            if (inner := self._named.get(name.casefold())) is None:
                is_bottle = self._shelf and by_bottle_name(self._shelf, name)
                if not is_bottle and (found := self._elsewhere(name)):
                    return found
                continue
            # A formula called "Vanillin" may well hold vanillin.
            own_names = (read_label(other.name).name.casefold() for other in inner.lines)
            if (
                name.casefold() in own_names
                and not identify(name).known.is_own
                and identify(name).material
            ):
                return None
            if any(inner is formula for formula in self._open):
                chain = " holds ".join(repr(formula.id) for formula in (*self._open, inner))
                raise AttarError(f"{line.where}: a formula cannot hold itself ({chain}).")
            if len(self._open) >= MAX_DEPTH:
                raise AttarError(f"{line.where}: formulas go {MAX_DEPTH} deep at most.")
            return self.build(inner)
        return None

    def _premix(self, line: WrittenLine, remarks: list[Remark]) -> Premix | None:
        if not (inner := self._inner(line)):
            return None
        if inner.recipe is None:
            raise AttarError(inner.error)
        message = f"{line.name}: read as the formula {inner.recipe.name or inner.id!r}."
        remarks += (
            info(
                "formula_nested",
                message,
                name=read_label(line.name).name if "%" in line.name else line.name,
            ),
            *inner.remarks,
        )
        is_whole_name = inner.id.casefold() == line.name.casefold()
        percent = identify_line(replace(line, name="accord") if is_whole_name else line).dilution
        recipe = inner.recipe if percent == 100 else _diluted(inner.recipe, line, percent)
        return Premix(recipe, line.amount, stage=line.stage, pinned=line.pinned)
