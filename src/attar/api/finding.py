"""`attar.find`, `attar.candidates` and `attar.similar`."""

from typing import TYPE_CHECKING, Any

from attar.api.parsing import Descriptors, parse
from attar.api.shelves import AnyShelf, prepare
from attar.devices.columns import has_channels
from attar.domain.brief import Brief
from attar.domain.recipe import Recipe
from attar.domain.valves import FindOptions
from attar.formula.analysis import Analysis
from attar.formula.formula import Formula
from attar.search.findings import Findings, find_formulas
from attar.search.palette import Palette
from attar.support.errors import AttarError

if TYPE_CHECKING:
    from attar.search.paper import Candidates
    from attar.search.similar import Substitutes


def find(
    wanted: str | Brief | Recipe | Formula | Analysis = "",
    shelf: AnyShelf = None,
    *,
    lead: Descriptors = (),
    ambient: Descriptors = (),
    absent: Descriptors = (),
    **options: Any,
) -> Findings:
    """The smallest blends that carry a smell: `find("rose and musk", top=3, batch="10g")`.

    `wanted` is a text, a `Brief`, or a formula to rebuild. `shelf` is whatever `prepare` takes.
    `lead`, `ambient` and `absent` name descriptors, as for `parse`. `options` are the fields of
    `FindOptions`: `include` and `exclude` name materials, and `pins` gives some an active percent.
    `use` (a product or a category) with `strength` (percent of concentrate in the product) keeps
    results within IFRA's and the EU's limits. With a `batch` (grams, or a text such as "10g"),
    results are in whole steps of a scale of this `resolution`. `olblend` is the paper's own method.
    If the shelf is a rack, results keep within the `Valves` options, and have channels and levels.
    """
    checked_options = FindOptions(**options)
    if isinstance(wanted, str):
        wanted = parse(wanted, lead=lead, ambient=ambient, absent=absent)
    elif lead or ambient or absent:
        raise AttarError("Descriptors go with a text, not with a ready brief or a formula.")
    if isinstance(wanted, Brief) and not wanted.lead:
        return Findings(wanted, remarks=wanted.remarks)
    palette = prepare(shelf)
    if isinstance(wanted, Recipe):
        wanted = palette.predict(wanted)
    if isinstance(wanted, Brief):
        return _search(wanted, palette, checked_options)
    from attar.search.rebuilding import with_distances

    original = wanted.formula if isinstance(wanted, Analysis) else wanted
    return with_distances(_search(original, palette, checked_options), original)


def _search(wanted: Brief | Formula, palette: Palette, options: FindOptions) -> Findings:
    smell = wanted if isinstance(wanted, Brief) else wanted.profile
    if has_channels(palette.shelf):
        from attar.devices.finding import find_on_rack

        return find_on_rack(smell, palette, options)
    if options.olblend:
        from attar.search.paper import find_as_in_the_paper

        return find_as_in_the_paper(smell, palette, options)
    if isinstance(wanted, Brief) or options.raw:
        return find_formulas(smell, palette, options)
    from attar.search.rebuilding import find_like

    return find_like(wanted, palette, options)


def candidates(shelf: AnyShelf = None) -> "Candidates":
    """Every single and pair that `olblend=True` ranks: `candidates(shelf).save("pairs.csv")`.

    `shelf` is whatever `prepare` takes. Each candidate has its profile on the paper's descriptors.
    """
    from attar.search.paper import Candidates, paper_palette

    return Candidates(paper_palette(prepare(shelf)))


def similar(material: str, shelf: AnyShelf = None, *, top: int = 8) -> "Substitutes":
    """The `top` closest substitutes on `shelf` for a `material`: `similar("ethyl vanillin")`."""
    from attar.search.similar import substitutes

    return substitutes(material, prepare(shelf), top)
