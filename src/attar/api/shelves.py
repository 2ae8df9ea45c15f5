"""`attar.prepare` and `attar.inventory`, and a shelf in any form that the library takes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from attar.domain.material import Shelf
from attar.limits import Standards, load_standards
from attar.search.palette import Palette, palette_of
from attar.shelf.inventory import Inventory
from attar.shelf.starter import starter_shelf
from attar.smell.model import DEFAULT_MODEL, SmellModel

AnyShelf = Palette | Shelf | Path | str | Sequence[str | Mapping[str, object]] | None


def as_shelf(shelf: AnyShelf) -> Shelf:
    """The `Shelf` of a file, a list of names or rows, or a prepared shelf; else the starter."""
    if shelf is None:
        return starter_shelf()
    if isinstance(shelf, Palette | Shelf):
        return shelf.shelf if isinstance(shelf, Palette) else shelf
    if isinstance(shelf, Path | str):
        from attar.shelf.cached import cached_shelf

        return cached_shelf(Path(shelf))
    from attar.shelf.read import shelf_from_records

    return shelf_from_records([{"name": row} if isinstance(row, str) else row for row in shelf])


def standards_and_model(
    shelf: AnyShelf,
    ifra_sheet: Path | str | None,
    pair_correction: bool | None,
    model: Path | str | None,
) -> tuple[Standards, SmellModel]:
    """What the options ask for. Where they are silent, a prepared shelf's own choices stand."""
    prepared = shelf if isinstance(shelf, Palette) else None
    before = prepared.model if prepared else DEFAULT_MODEL
    correction = before.pair_correction if pair_correction is None else pair_correction
    chosen = SmellModel(model or before.model, correction)
    if prepared and not ifra_sheet:
        return prepared.standards, chosen
    return load_standards(Path(ifra_sheet) if ifra_sheet else None), chosen


def prepare(
    shelf: AnyShelf = None,
    *,
    ifra_sheet: Path | str | None = None,
    pair_correction: bool | None = None,
    model: Path | str | None = None,
) -> Palette:
    """Make a shelf ready once, for many searches: `rack = prepare(["calone", "geosmin"])`.

    `shelf` is a file, a list of names or of rows keyed as a file's header would be, a `Shelf`, a
    prepared one, or None for the starter shelf. `ifra_sheet` is IFRA's overview workbook, which
    extends the built-in limits. `pair_correction` adds MixPOM's correction to blends. `model` is
    "fast", or a folder that `attar train` wrote, in place of the default odour model.
    """
    standards, chosen = standards_and_model(shelf, ifra_sheet, pair_correction, model)
    if isinstance(shelf, Palette) and (standards, chosen) == (shelf.standards, shelf.model):
        return shelf
    return palette_of(as_shelf(shelf), standards, chosen)


def inventory(shelf: AnyShelf) -> Inventory:
    """How each row of a `shelf` was read, and what it lacks: `inventory("shelf.csv")`."""
    return Inventory(as_shelf(shelf))
