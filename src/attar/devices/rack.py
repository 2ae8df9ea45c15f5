"""A rack: an inventory whose bottles have a `channel`, and perhaps a `normal level`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from attar.devices.columns import CHANNEL, calibration_of, cell_of, labelled_rows
from attar.devices.headspace import DESIGN_LEVEL, LOUDNESS_FACTOR, Reach, normal_percent
from attar.domain.material import Bottle, Material
from attar.domain.remark import Remark, info, warning
from attar.search.palette import Palette, palette_of
from attar.support.errors import AttarError
from attar.support.numeric import Floats, Indices

_FAR_OFF = LOUDNESS_FACTOR**1.5  # times the design level, either way: worth another dilution


class NotARackError(AttarError):
    """An inventory whose `channel` column is missing, or does not tell its bottles apart."""


class Channel(NamedTuple):
    """A bottle on a valve. At `normal_level` it has the normal strength; `row` is the palette's."""

    label: str
    bottle: Bottle
    row: int
    normal_level: float


def _in_order(label: str) -> list[tuple[int, str]]:
    """A key by which channel 2 comes before 10, and A2 before A10."""
    return [(len(digits), digits or text) for digits, text in re.findall(r"(\d+)|(\D+)", label)]


@dataclass(frozen=True, eq=False, repr=False)
class Rack:
    """A display's channels. `labels` has them all, in order; `channels` those with a smell."""

    palette: Palette
    labels: tuple[str, ...]
    channels: tuple[Channel, ...]

    def __repr__(self) -> str:
        return f"Rack({len(self.labels)} channels)"

    @cached_property
    def _by_row(self) -> list[list[Channel]]:
        rows = range(len(self.palette.materials))
        return [[channel for channel in self.channels if channel.row == row] for row in rows]

    @cached_property
    def _normal_levels(self) -> Floats:
        """(2, materials): that of each one's strongest channel, and of its weakest."""
        levels = [[channel.normal_level for channel in same] for same in self._by_row]
        return np.array([[*map(min, levels)], [*map(max, levels)]])

    def reach(self, rows: Indices, min_duty: float) -> Reach:
        """The strengths that the valves can give these rows of the palette."""
        strongest, weakest = self._normal_levels[:, rows]
        return Reach.of(self.palette.doses.take(rows), strongest, weakest, min_duty)

    def valve_for(self, row: int, strength: float, min_duty: float) -> tuple[Channel, float]:
        """The channel that gives a material this strength best, and its level."""
        fitting = [
            (channel, min(max(strength * channel.normal_level, min_duty), 1.0))
            for channel in self._by_row[row]
        ]

        def misfit(choice: tuple[Channel, float]) -> tuple[float, float]:
            ratio = choice[1] / choice[0].normal_level / strength
            return round(max(ratio, 1 / ratio), 6), -choice[1]

        channel, level = min(fitting, key=misfit)
        return channel, max(float(f"{level:.4g}"), min_duty)

    @cached_property
    def remarks(self) -> tuple[Remark, ...]:
        """Which channels are never opened, and which would serve better at another dilution."""
        return (*self._shut_remarks(), *self._dilution_remarks())

    def _shut_remarks(self) -> Iterator[Remark]:
        reasons = self.palette.left_out()
        for label, row in labelled_rows(self.palette.shelf):
            at = self.palette.row_of.get(row.known.key)
            if row.status != "solvent" and (at is None or at in reasons):
                why = reasons[at] if at is not None else "; ".join(row.problems) or "it is empty"
                message = f"Channel {label}, {row.name}, stays shut: {why}."
                yield warning("channel_shut", message, channel=label)

    def _dilution_remarks(self) -> Iterator[Remark]:
        for same in self._by_row:
            channel = min(same, key=lambda one: abs(np.log(one.normal_level / DESIGN_LEVEL)))
            off = channel.normal_level / DESIGN_LEVEL
            if not 1 / _FAR_OFF < off < _FAR_OFF:
                percent = float(f"{min(channel.bottle.dilution * off, 100):.1g}")
                advice = f" About {percent:g}% would suit it." * (
                    percent != channel.bottle.dilution
                )
                say, how = (warning, "strong") if off < 1 else (info, "weak")
                message = (
                    f"Channel {channel.label}, {channel.bottle.name}, is predicted to be too {how} "
                    f"for its valve to balance with the others.{advice}"
                )
                yield say(f"channel_too_{how}", message, channel=channel.label, percent=percent)


def _loaded(material: Material) -> Material:
    return replace(
        material, bottles=tuple(b for b in material.bottles if cell_of(b.extra, CHANNEL))
    )


@lru_cache(8)
def rack_of(palette: Palette) -> Rack:
    """The rack in a prepared inventory. Bottles without a channel are spares, and play no part."""
    if not (labelled := labelled_rows(palette.shelf)):
        raise NotARackError(
            "This inventory is not a rack: no bottle has a channel. Add a column named channel, "
            "or let `attar rack` write one."
        )
    label, count = Counter(label for label, _ in labelled).most_common(1)[0]
    if count > 1:
        first, second, *_ = (row.name for own, row in labelled if own == label)
        raise NotARackError(f"{first} and {second} are both on channel {label}.")
    loaded = tuple(m for m in map(_loaded, palette.shelf.materials) if m.bottles)
    if loaded != palette.shelf.materials:
        shelf = replace(palette.shelf, materials=loaded)
        palette = palette_of(shelf, palette.standards, palette.model, palette.nose)
    channels = []
    for row, percent in enumerate(normal_percent(palette.doses).tolist()):
        for bottle in palette.materials[row].bottles:
            level = calibration_of(bottle) or percent / bottle.dilution
            channels.append(Channel(cell_of(bottle.extra, CHANNEL), bottle, row, level))
    labels = sorted((label for label, _ in labelled), key=_in_order)
    return Rack(palette, tuple(labels), tuple(channels))
