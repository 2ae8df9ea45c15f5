"""`attar.compose`."""

from typing import Any

from attar.api.parsing import Descriptors, parse
from attar.api.shelves import AnyShelf, prepare
from attar.composer.composer import compose_formulas
from attar.composer.options import ComposeOptions
from attar.composer.results import Compositions
from attar.domain.brief import Brief
from attar.domain.recipe import Recipe
from attar.formula.analysis import Analysis
from attar.formula.formula import Formula
from attar.support.errors import AttarError


def compose(
    wanted: str | Brief | Recipe | Formula | Analysis = "",
    shelf: AnyShelf = None,
    *,
    lead: Descriptors = (),
    ambient: Descriptors = (),
    absent: Descriptors = (),
    **options: Any,
) -> Compositions:
    """Compose accords or whole perfumes from a shelf.

    Args:
        wanted: A brief in words, a `Brief`, or a formula to rebuild from the shelf.
        shelf: Whatever `prepare` takes; None is the starter shelf.
        lead: Descriptors that lead, as for `parse`; so too `ambient` and `absent`.
        **options: The fields of `ComposeOptions`: those of `find`, and `size` ("accord" or
            "perfume"), `only` (kinds of material), `where` (conditions on the shelf's columns)
            and `max_cost` (per gram). `use="none"` lifts the default limits of a perfume.

    Example:
        >>> best = compose("a fresh marine cologne").results[0]
        >>> [(line.name, line.percent, line.reason) for line in best.lines]  # doctest: +SKIP
    """
    checked_options = ComposeOptions(**options)
    if isinstance(wanted, str):
        wanted = parse(wanted, lead=lead, ambient=ambient, absent=absent)
    elif lead or ambient or absent:
        raise AttarError("Descriptors go with a text, not with a ready brief or a formula.")
    if isinstance(wanted, Brief) and not wanted.lead:
        return Compositions(wanted)
    palette = prepare(shelf)
    if isinstance(wanted, Recipe):
        wanted = palette.predict(wanted)
    elif isinstance(wanted, Analysis):
        wanted = wanted.formula
    return compose_formulas(wanted, palette, checked_options)
