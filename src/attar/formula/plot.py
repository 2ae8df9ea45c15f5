"""A picture of a formula's change over time."""

from pathlib import Path
from textwrap import fill

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from attar.domain.descriptors import INDEX
from attar.formula.timeline import Timeline
from attar.support.errors import AttarError
from attar.support.files import atomic_write

_MATERIALS_NAMED = 9
_TICKS = {0.05: "3 min", 0.25: "15 min", 1: "1 h", 4: "4 h", 24: "24 h"}


def save_plot(timeline: Timeline, path: Path, title: str, warnings: str) -> None:
    """Draw the main notes, and each material's intensity, as PNG, SVG or PDF by suffix."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise AttarError(f"Cannot write {path.name}: end it with .png, .svg or .pdf.")
    intensities = (timeline.shares * timeline.strength[:, None]).T
    order = np.argsort(-intensities.sum(axis=1))
    named, rest = order[:_MATERIALS_NAMED], order[_MATERIALS_NAMED:]
    layers, names = list(intensities[named]), [timeline.names[row][:36] for row in named]
    if len(rest):
        layers.append(intensities[rest].sum(axis=0))
        names.append(f"{len(rest)} more")
    with rc_context({"text.parse_math": False}), atomic_write(path) as scratch:
        figure = Figure(figsize=(9, 6.5), layout="constrained")
        notes, materials = figure.subplots(2, sharex=True)
        for note in timeline.main_notes():
            notes.plot(timeline.hours, timeline.notes[:, INDEX[note]], label=note, linewidth=2)
        areas = materials.stackplot(timeline.hours, layers, alpha=0.85)
        notes.set(ylabel="part of the smell", ylim=(0, 1), title=f"{title}: predicted on a blotter")
        materials.set(ylabel="intensity (1 at half an hour)", xscale="log", xmargin=0)
        materials.set_xticks(list(_TICKS), list(_TICKS.values()))
        materials.minorticks_off()
        beside = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
        notes.legend(**beside)
        materials.legend(areas[::-1], names[::-1], **beside)
        for axes in (notes, materials):
            axes.spines[["top", "right"]].set_visible(False)
        if warnings:
            figure.supxlabel(fill(warnings, 120), color="firebrick", fontsize="small")
        figure.savefig(scratch, dpi=130)
