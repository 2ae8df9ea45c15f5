"""`attar.blend`."""

from pathlib import Path

from attar.api.formulas import AnyFormula, read_any
from attar.api.parsing import parse
from attar.api.shelves import AnyShelf, as_shelf, prepare, standards_and_model
from attar.domain.brief import Brief
from attar.domain.product import asked_product
from attar.formula.analysis import Analysis, Blend, Unreadable
from attar.formula.formula import predict_formula
from attar.search.judging import judged
from attar.search.palette import Palette
from attar.support.errors import AttarError


def blend(
    lines: AnyFormula,
    shelf: AnyShelf = None,
    *,
    ifra_sheet: Path | str | None = None,
    pair_correction: bool | None = None,
    model: Path | str | None = None,
    neat: bool = False,
    use: str | None = None,
    strength: float | None = None,
    brief: str | Brief | None = None,
) -> list[Blend]:
    """Analyse your own formulas, in order: `blend({"linalool": 6, "vanillin 10%": 2})`.

    `lines` is a file, a text of several lines, a mapping of names to amounts, one mapping a line
    (with the keys `material`, `amount` and optionally `dilution` and `formula`), a name in the
    notebook, a `Recipe`, or an earlier result. Names may be those of `shelf`, which like the other
    options is as for `prepare`. With `neat`, a name with no dilution means the neat material, which
    is converted to the shelf's bottles. A formula with a fault comes back `Unreadable`, with the
    reason as its status; if all have one, the first is raised. With `use` and `strength`, as for
    `find`, each has a verdict. With a `brief`, each has a `score` and a remark on each note.
    """
    wanted = parse(brief) if isinstance(brief, str) else brief
    if wanted and not wanted.lead:
        raise AttarError("The brief has no lead to score against.")
    product = asked_product(use, strength)
    standards, smell_model = standards_and_model(shelf, ifra_sheet, pair_correction, model)
    personal = None
    if isinstance(shelf, Palette) and shelf.nose:
        personal = prepare(shelf, pair_correction=pair_correction, model=model)
    shelf = None if shelf is None else as_shelf(shelf)
    shared = (*(shelf.remarks if shelf else ()), *smell_model.remarks)
    blends: list[Blend] = []
    for read in read_any(lines, shelf, neat=neat):
        remarks = (*shared, *read.remarks)
        try:
            if read.recipe is None:
                raise AttarError(read.error)
            formula = (
                personal.predict(read.recipe)
                if personal
                else predict_formula(read.recipe, smell_model)
            )
            analysis = Analysis(formula, standards, input_remarks=remarks, product=product)
            blends.append(judged(analysis, wanted) if wanted else analysis)
        except AttarError as error:
            blends.append(Unreadable(read.id, str(error), remarks))
    if not any(isinstance(analysis, Analysis) for analysis in blends):
        raise AttarError(blends[0].status)
    return blends
