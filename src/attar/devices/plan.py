"""A planned rack: what to load, and how well it makes each scene."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from attar.devices.loading import Loading
from attar.domain.remark import Remark
from attar.support.schema import Key, Serializable
from attar.tables import Cell, table_bytes, write_table


@dataclass(frozen=True)
class SceneCoverage(Serializable):
    """How well the rack makes a scene, beside the whole shelf."""

    text: str
    coverage: float
    shelf_coverage: float
    score: float
    shelf_score: float
    channels: tuple[int, ...]

    json_keys = (
        "text",
        *(Key(name, decimals=3) for name in ("coverage", "shelf_coverage", "score", "shelf_score")),
        "channels",
    )


class NextChannel(NamedTuple):
    """What one more channel would add to the mean score and coverage, and where it helps most."""

    name: str
    score_gain: float
    coverage_gain: float
    scenes: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class RackPlan(Serializable):
    """A chosen rack. Its `rows` are an inventory, which `find` and `drive` take as it is."""

    channels: tuple[Loading, ...]
    scenes: tuple[SceneCoverage, ...]
    mean_score: float
    shelf_mean_score: float
    next_channel: NextChannel | None
    remarks: tuple[Remark, ...]
    rows: list[dict[str, Cell]] = field(hash=False)

    json_keys = (
        "channels",
        "scenes",
        Key("mean_score", decimals=4),
        Key("shelf_mean_score", about="With the whole shelf on valves.", decimals=4),
        Key("next_channel", about="Null if nothing on the shelf would help.", decimals=4),
        Key("rows", about="The rack as an inventory, to send as `shelf`."),
        "remarks",
    )

    def __repr__(self) -> str:
        return f"RackPlan({len(self.channels)} channels for {len(self.scenes)} scenes)"

    def _table(self) -> tuple[list[str], list[list[Cell]]]:
        # Bare numbers that are all 1 or less could be taken for fractions.
        in_doubt = max(loading.dilution for loading in self.channels) <= 1
        rows = [row | {"dilution": f"{row['dilution']}%"} if in_doubt else row for row in self.rows]
        return list(rows[0]), [list(row.values()) for row in rows]

    def save(self, path: Path | str) -> None:
        """Write the rack as CSV, TSV, XLSX or JSON, by suffix: `plan.save("rack.csv")`."""
        write_table(Path(path), *self._table())

    def as_bytes(self, filename: str) -> bytes:
        """What `save` would write to a file of this name."""
        return table_bytes(filename, *self._table())
