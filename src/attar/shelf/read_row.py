"""A row of an inventory, together with the cells that it was read from."""

from dataclasses import dataclass

from attar.domain.material import Bottle, ShelfRow


@dataclass(frozen=True)
class Cells:
    """One row's fields. `dilution` is percent, or a text for `identify` to judge."""

    name: str
    cas: str
    smiles: str
    dilution: str | float | None
    solvent: str
    price: float | None
    notes: str
    extra: tuple[tuple[str, str], ...]
    stock_grams: float | None
    dilution_error: str
    pack_grams: float | None = None  # the size that it is sold in


@dataclass(frozen=True, kw_only=True)
class ReadRow(ShelfRow):
    """A row that remembers its cells, for the cleaned copy, and which bottle is its own."""

    cells: Cells
    bottle: Bottle | None
