"""The report on an inventory: what `attar inventory` and the page show."""

from dataclasses import dataclass

from attar.domain.material import Shelf
from attar.shelf.report import columns_line, missing_families, starters_for
from attar.support.schema import Key, Serializable


@dataclass(frozen=True)
class Inventory(Serializable):
    """What each row of a shelf was read as, and the odour families that it lacks."""

    shelf: Shelf

    json_keys = (
        Key("rows", "shelf.rows"),
        Key("columns", about="What each column was read as; null if it is only carried along."),
        Key("missing_families", about="Each odour family that is lacking, and what would fill it."),
        Key("remarks", "shelf.remarks"),
    )

    @property
    def columns(self) -> dict[str, str | None]:
        """What each of the file's columns was read as, by its header."""
        return dict(self.shelf.columns)

    @property
    def columns_in_words(self) -> str:
        """`columns`, as a sentence."""
        return columns_line(self.shelf.columns)

    @property
    def missing_families(self) -> dict[str, tuple[str, ...]]:
        """Each main odour family that no material stands for, and materials that would fill it."""
        return {family: starters_for(family) for family in missing_families(self.shelf)}
