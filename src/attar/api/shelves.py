"""`attar.prepare` and `attar.inventory`, and a shelf in any form that the library takes."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from attar.domain.material import Shelf
from attar.limits import Standards, load_standards
from attar.search.palette import Palette, palette_of
from attar.shelf.inventory import Inventory
from attar.shelf.starter import starter_shelf
from attar.smell.model import DEFAULT_MODEL, SmellModel
from attar.support.errors import AttarError
from attar.support.files import notebook_path

if TYPE_CHECKING:
    from attar.nose.personal import Nose

AnyShelf = Palette | Shelf | Path | str | Sequence[str | Mapping[str, object]] | None


def _is_file(source: Path | str) -> bool:
    return os.access(source, os.F_OK) and not Path(source).is_dir()


def is_saved(source: Path | str, has: Callable[[str], bool]) -> bool:
    """Whether `source` means something that the notebook `has`. A file of that name comes first."""
    if _is_file(source):
        return False
    if has(str(source)):
        return True
    if not (Path(source).suffix or Path(source).parent.name or os.access(source, os.F_OK)):
        raise AttarError(f"{source}: no such file, and nothing of that name in the notebook.")
    return False


def as_shelf(shelf: AnyShelf) -> Shelf:
    """The `Shelf` of a file, a saved name, a list of names or rows, or a prepared shelf."""
    if shelf is None:
        return starter_shelf()
    if isinstance(shelf, Palette | Shelf):
        return shelf.shelf if isinstance(shelf, Palette) else shelf
    if isinstance(shelf, Path | str):
        from attar.shelf.cached import cached_shelf

        if not _is_file(shelf):
            from attar.notebook.book import Notebook

            if is_saved(shelf, (shelves := Notebook().shelves).has):
                return shelves.get(str(shelf)).shelf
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


def _learned_nose() -> "Nose | None":
    if not os.access(notebook_path(), os.F_OK):
        return None
    from attar.notebook.book import Notebook
    from attar.notebook.database import NotebookError

    try:
        return Notebook().nose.get()
    except NotebookError as error:
        raise NotebookError(f"{error} With --no-nose, a search does without it.") from None


def prepare(
    shelf: AnyShelf = None,
    *,
    ifra_sheet: Path | str | None = None,
    pair_correction: bool | None = None,
    model: Path | str | None = None,
    nose: "Nose | bool | None" = None,
) -> Palette:
    """Make a shelf ready once, for many searches: `rack = prepare(["calone", "geosmin"])`.

    `shelf` is a file, a saved shelf's name, a list of names or of rows keyed as a file's header
    would be, a `Shelf`, a prepared one, or None for the starter shelf. `ifra_sheet` is IFRA's
    overview workbook, whose
    later amendment is then followed. `pair_correction` adds MixPOM's correction
    to blends. `model` is "fast", or a folder that `attar train` wrote, in place of the default
    odour model. `nose` fits the predictions to a person: True takes the one in your notebook.
    """
    standards, chosen = standards_and_model(shelf, ifra_sheet, pair_correction, model)
    if isinstance(shelf, Palette) and nose is None:
        if (standards, chosen) == (shelf.standards, shelf.model):
            return shelf
        nose = shelf.nose
    person = _learned_nose() if nose is True else nose or None
    return palette_of(as_shelf(shelf), standards, chosen, person)


def inventory(shelf: AnyShelf) -> Inventory:
    """How each row of a `shelf` was read, and what it lacks: `inventory("shelf.csv")`."""
    return Inventory(as_shelf(shelf))
