"""Showing the notebook in the terminal. Listings are plain lines: there may be thousands."""

import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from attar.api.files import printable
from attar.cli.formulas import percent

if TYPE_CHECKING:
    import attar

_WIDEST_NAME = 40


def say(*lines: str) -> None:
    """Print lines that hold users' text."""
    sys.stdout.write(printable("".join(f"{line.rstrip()}\n" for line in lines)))


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 batch" or "2 batches"."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def day(saved: str) -> str:
    """The local date of a time that the notebook recorded."""
    return datetime.fromisoformat(saved).astimezone().date().isoformat()


def stars(count: int | None) -> str:
    """A rating, or as many spaces."""
    return f"{'★' * count:☆<5}" if count else " " * 5


def aligned(rows: Iterable[Sequence[str]]) -> list[str]:
    """Indented lines whose cells stand in columns."""
    cells = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [min(_WIDEST_NAME, max(map(len, column))) for column in zip(*cells, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)) for row in cells]


def version_lines(versions: "Iterable[attar.ListedVersion]") -> list[str]:
    """A line for each version."""
    return aligned(
        (f"{x.name}@{x.number}", day(x.saved), stars(x.stars), x.comment) for x in versions
    )


def _bottle(name: str, dilution: float) -> str:
    return name if dilution == 100 or f"{dilution:g}%" in name else f"{name} (at {dilution:g}%)"


def recipe_lines(recipe: "attar.Recipe") -> list[str]:
    """Each line's amount as it was saved, and its percent by weight."""
    rows = []
    for line in recipe.lines:
        name = _bottle(line.name, line.bottle.dilution if hasattr(line, "bottle") else 100)
        marks = (line.stage, "pinned" * line.pinned, "a formula" * hasattr(line, "recipe"))
        share = percent(100 * line.amount / recipe.total)
        rows.append((name, f"{line.amount:.5g}", share, ", ".join(filter(None, marks))))
    return aligned([*rows, ("in all", f"{recipe.total:.6g}", "", "")])


def batch_lines(batches: "Iterable[attar.ListedBatch]") -> list[str]:
    """A line for each batch."""
    return aligned(
        (f"batch {x.id}", f"{x.name}@{x.number}", day(x.saved), f"{x.grams:g} g") for x in batches
    )


def note_lines(notes: "Iterable[attar.SmellingNote]") -> list[str]:
    """A line for each smelling note."""
    return aligned(
        (f"note {x.id}", f"@{x.number}", day(x.saved), stars(x.stars), x.text) for x in notes
    )


def difference_lines(changed: "attar.Differences") -> list[str]:
    """The lines that changed, and then the predicted smell."""
    moved = [line for line in changed.lines if line.change != "same"]
    kept = [line for line in changed.lines if line.change == "same"]
    is_rescaled = any(percent(line.before) != percent(line.after) for line in kept)
    how = "in the same proportions as before" if is_rescaled and len(kept) > 1 else "unchanged"
    stages = (
        (stage, ", ".join(f"{'more' if x.after > x.before else 'less'} {x.note}" for x in notes))
        for stage, notes in changed.stages.items()
        if notes
    )
    return [
        f"From {changed.first} to {changed.second}, in percent of active material:",
        *aligned((x.name, x.change, percent(x.before), "→", percent(x.after)) for x in moved),
        *([f"  {counted(len(kept), 'material')} {how}"] if kept else []),
        "",
        f"Predicted to smell {changed.verdict}: distance {changed.distance:.2f} (0 is the same)",
        *aligned(
            ("more" if x.after > x.before else "less", x.note, f"{x.before:.2f} → {x.after:.2f}")
            for x in changed.notes
        ),
        *aligned(stages),
        *(remark.message for remark in changed.remarks),
    ]


def pouring_lines(pouring: "attar.Pouring") -> list[str]:
    """Planned and poured grams, with what a rescale would add."""
    is_off = any(line.to_add for line in pouring.lines)
    rows = [("", "planned g", "poured g", "to add g" * is_off)]
    for line in pouring.lines:
        name, to_add = _bottle(line.name, line.dilution), f"{line.to_add:g}" * bool(line.to_add)
        planned = round(line.planned / pouring.resolution) * pouring.resolution or line.planned
        rows.append((name, f"{planned:g}", f"{line.poured:g}", to_add))
    return aligned(
        [*rows, ("in all", f"{sum(pouring.planned_grams):g}", f"{pouring.poured.total:g}", "")]
    )
