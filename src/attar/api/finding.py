"""`attar.find`, `attar.similar` and `attar.prepare`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from attar.api.parsing import Descriptors, parse
from attar.domain.brief import Brief
from attar.domain.material import Shelf
from attar.formula.formula import Formula
from attar.formula.weighing import Weight, scale_for
from attar.search.finder import Findings, find_formulas
from attar.search.palette import Palette, palette_of
from attar.search.request import Request
from attar.search.similar import Substitute, substitutes
from attar.shelf.starter import starter_shelf
from attar.support.errors import AttarError

AnyShelf = Palette | Shelf | Path | str | Sequence[str | Mapping[str, object]] | None


def prepare(
    shelf: AnyShelf = None,
    *,
    ifra_sheet: Path | str | None = None,
    pair_correction: bool = False,
) -> Palette:
    """Make a shelf ready once, for many searches. None is the starter shelf.

    `shelf` may be a file, or a list of names or of rows keyed as a file's header would be.
    `ifra_sheet` is IFRA's overview workbook, which extends the built-in limits.
    """
    if isinstance(shelf, Palette):
        return shelf
    if isinstance(shelf, Path | str):
        from attar.shelf.read import read_shelf

        shelf = read_shelf(shelf)
    elif isinstance(shelf, Sequence):
        from attar.shelf.read import shelf_from_records

        shelf = shelf_from_records(
            [{"name": row} if isinstance(row, str) else row for row in shelf]
        )
    sheet = Path(ifra_sheet) if ifra_sheet else None
    return palette_of(shelf or starter_shelf(), sheet, pair_correction)


def _names(names: str | Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def find(
    wanted: str | Brief | Formula = "",
    shelf: AnyShelf = None,
    *,
    lead: Descriptors = (),
    ambient: Descriptors = (),
    absent: Descriptors = (),
    top: int = 10,
    max_materials: int = 5,
    include: str | Sequence[str] = (),
    exclude: str | Sequence[str] = (),
    pins: Mapping[str, float] | None = None,
    use: str | None = None,
    strength: float | None = None,
    batch: Weight | None = None,
    resolution: Weight = 0.001,
    raw: bool = False,
    allow_unfamiliar: bool = False,
) -> Findings:
    """Formulas from `shelf` for a text, a `Brief`, or a `Formula` to rebuild.

    `include` and `exclude` name materials; `pins` gives some an active percent of the formula.
    `use` (an IFRA category) with `strength` (percent of concentrate in the product) keeps results
    within IFRA's limits. With a `batch` (grams, or a text such as "10g"), each result has a
    weighing sheet for a scale of this `resolution`. `raw` gives the exact ranking of single
    materials and equal-share pairs, without ratios or variety.
    """
    request = Request(
        top,
        max_materials,
        _names(include),
        _names(exclude),
        pins or {},
        None if use is None else str(use),
        strength,
        raw,
        allow_unfamiliar,
        None if batch is None else scale_for(batch, resolution),
    )
    if isinstance(wanted, str):
        wanted = parse(wanted, lead=lead, ambient=ambient, absent=absent)
    elif lead or ambient or absent:
        raise AttarError("Descriptors go with a text, not with a ready brief or a formula.")
    if isinstance(wanted, Formula):
        return find_formulas(wanted.profile, prepare(shelf), request)
    if not wanted.lead:
        return Findings(wanted)
    return find_formulas(wanted, prepare(shelf), request)


def similar(material: str, shelf: AnyShelf = None, *, top: int = 8) -> tuple[Substitute, ...]:
    """The closest substitutes on `shelf` for a material, named in any way that attar reads."""
    from attar.shelf.lookup import look_up

    palette = prepare(shelf)
    return substitutes(look_up(palette.shelf, material), palette, top)
