"""A search's answer: its recipes as they would be weighed, which is what is scored and checked."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from attar.domain.brief import Brief
from attar.domain.options import SearchOptions
from attar.domain.product import Product
from attar.domain.profile import Profile
from attar.domain.remark import Remark, warning
from attar.formula.analysis import COSTLY_KEYS, Analysis
from attar.formula.use import screening
from attar.formula.weighing import Scale, scale_for, weighable
from attar.limits.verdict import Screening
from attar.search.finder import Search
from attar.search.palette import LeftOut, Palette
from attar.search.space import Demands, demands_of
from attar.search.targeting import obey
from attar.support.errors import AttarError
from attar.support.schema import Key, Serializable


@dataclass(frozen=True, eq=False, repr=False)
class Findings(Serializable):
    """The `results` for a `brief`, best first, within the limits of `product` if one was named."""

    brief: Brief
    results: tuple[Analysis, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    lacking: tuple[str, ...] = ()
    unused_rows: int = 0
    remarks: tuple[Remark, ...] = ()
    product: Product | None = None
    distances: tuple[float, ...] | None = None

    json_keys = (
        "brief",
        Key("results", omit=("formula", "stages", *COSTLY_KEYS)),
        Key("left_out", about="Materials on the shelf that are not suggested."),
        Key("lacking", about="Leads that nothing on the shelf has much of."),
        Key("unused_rows", about="How many rows of the inventory could not be used."),
        Key("distances", about="Of each result from a rebuilt formula.", decimals=4, optional=True),
        "remarks",
    )

    def __repr__(self) -> str:
        best = f", the best {self.results[0]!r}" if self.results else ""
        return f"Findings({len(self.results)} for {', '.join(self.brief.lead) or 'no smell'}{best})"


def _analyses(search: Search, count: int, raw: bool, scale: Scale | None) -> Iterator[Analysis]:
    for recipe in search.recipes(count, raw):
        formula = search.palette.predict(weighable(recipe, scale))
        yield Analysis(
            formula,
            search.palette.standards,
            search.terms(formula),
            scale,
            product=search.demands.product,
            planned=weighable(recipe) if scale else None,
        )


def _breaks_a_limit(checked: Screening | None) -> bool:
    return bool(checked and checked.verdict in ("over", "prohibited"))


def _remarks(wanted: Brief | Profile, search: Search, raw: bool) -> Iterator[Remark]:
    demands, loads = search.demands, search.space.constraints.loads
    yield from search.palette.remarks(search.space.left_out, search.brief.lead)
    for material in (*demands.pins, *demands.included):
        yield from material.remarks
    yield from (*search.brief.remarks, *demands.remarks)
    if notes := " or ".join(search.lacking()):
        message = f"Nothing on this shelf is predicted to be very {notes}."
        yield warning("lacking", message, notes=notes)
    if demands.product and loads is not None and loads.size:
        best = None
        with suppress(AttarError):  # a required material may be allowed in this category alone
            unlimited = Search(wanted, search.palette, replace(demands, product=None))
            best = next(_analyses(unlimited, 1, raw, None), None)
        checked = best and screening(best.recipe, demands.product, search.palette.standards)
        if checked and checked.verdict == "over":
            standard = checked.binding.name
            yield warning(
                "reworked_for_limits",
                f"The best formula without limits may be used at {checked.max_percent:g}% at most "
                f"({standard}). These were reworked to reach "
                f"{demands.product.strength_percent:g}%, if need be with mild fillers; a lower "
                "strength keeps more of the smell.",
                max_percent=checked.max_percent,
                standard=standard,
            )


def find_formulas(
    wanted: Brief | Profile,
    palette: Palette,
    options: SearchOptions,
    start: Callable[[Brief | Profile, Palette, Demands], Search] = Search,
) -> Findings:
    """Search a palette for a brief, or for the closest match to a profile."""
    scale = None if options.batch is None else scale_for(options.batch, options.resolution)
    demands = demands_of(options, palette.shelf)
    if isinstance(wanted, Brief):
        demands = obey(wanted.target, palette, demands)
    search = start(wanted, palette, demands)
    product = search.demands.product
    analyses = _analyses(search, options.top, options.raw, scale)
    allowed = (analysis for analysis in analyses if not _breaks_a_limit(analysis.screening))
    if not (results := list(islice(allowed, options.top))):
        raise search.nothing_allowed()
    return Findings(
        search.brief,
        tuple(sorted(results, key=lambda analysis: -(analysis.score or 0))),
        search.space.left_out,
        search.lacking(),
        palette.unused_rows,
        tuple(dict.fromkeys(_remarks(wanted, search, options.raw))),
        product,
    )
