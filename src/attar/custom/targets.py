"""Telling which columns of a table are to be predicted, and as what."""

import re
from collections.abc import Mapping, Sequence

from attar.models.predictor import Task
from attar.support.errors import AttarError
from attar.tables import Column, is_number
from attar.tables.columns import by_header

MISSING = frozenset(["", "na", "n/a", "#n/a", "nan", "null", "?", "-", "–", "—"])
YES_OR_NO = {
    **dict.fromkeys(["1", "1.0", "1,0", "1.00", "1,00", "true", "yes", "y", "x"], 1.0),
    **dict.fromkeys(["0", "0.0", "0,0", "0.00", "0,00", "false", "no", "n"], 0.0),
}
SEPARATOR = re.compile(r"[,;|\n]")

SENTENCE = Column("sentence", ("sentence", "sentences"))
TARGET = Column(
    "target", ("target", "label", "labels", "class", "y", "act", "activity", "descriptors")
)
_CLASS = Column("class", ("class", "* class", "category"))
_IDENTIFIER = Column(
    "identifier",
    (
        "id", "* id", "cid", "index", "no", "nr", "row", "unnamed*", "name", "* name", "*smiles*",
        "*inchi*", "cas", "* cas", "title", "compound", "molecule", "comment*", "remark*",
        "source", "reference*",
    ),
)  # fmt: skip


def filled(cells: Sequence[str]) -> list[str]:
    """The cells that hold a value."""
    return [cell for cell in cells if cell.lower() not in MISSING]


def task_of(heading: str, cells: Sequence[str]) -> Task:
    """The task that a column's cells suggest: sentences, labels, classes or numbers."""
    values = filled(cells)
    if by_header([heading], [SENTENCE]):
        return "sentences"
    # Nine in ten are enough, so that a slip is reported by its row rather than read as a class.
    if sum(value.lower() in YES_OR_NO for value in values) >= 0.9 * len(values) and not any(
        is_number(value) and value not in YES_OR_NO for value in values
    ):
        return "labels"
    if by_header([heading], [_CLASS]):
        return "classes"
    if 2 * sum(is_number(value.lstrip("<>=~≤≥ ")) for value in values) > len(values):
        return "numbers"
    lists = sum(bool(SEPARATOR.search(value)) for value in values)
    return "sentences" if lists > 0.1 * len(values) else "classes"


def position_of(heading: str, header: Sequence[str], name: str) -> int:
    """Where the column that the user named is, in any case."""
    for spelling in (str, str.casefold):
        if spelling(heading.strip()) in (spelled := [spelling(cell) for cell in header]):
            return spelled.index(spelling(heading.strip()))
    raise AttarError(f"{name} has no column {heading!r}. Its columns: {listed(header)}.")


def listed(names: Sequence[str], most: int = 20) -> str:
    """The first few names, joined by commas for a message."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(name[:40] for name in names[:most]) + more


def _could_be_target(heading: str, cells: Sequence[str], task: Task) -> bool:
    values = filled(cells)
    if not values or (task != "labels" and by_header([heading], [_IDENTIFIER])):
        return False
    if task == "numbers":  # not a running number, such as the index that pandas saves
        return not any(values == [str(n + first) for n in range(len(values))] for first in (0, 1))
    return task != "classes" or len(set(values)) <= max(2, len(values) // 2)


def find_targets(columns: Mapping[str, Sequence[str]], name: str) -> list[str]:
    """The columns to predict, where the table leaves no doubt."""
    headings = list(columns)
    if matched := by_header(headings, [SENTENCE]):
        return [headings[matched["sentence"]]]
    tasks = {heading: task_of(heading, cells) for heading, cells in columns.items()}
    likely = [
        candidate
        for candidate in headings
        if _could_be_target(candidate, columns[candidate], tasks[candidate])
    ]
    kinds = {tasks[heading] for heading in likely}
    if len(likely) == 1 or kinds == {"labels"}:
        return likely
    if matched := by_header(likely, [TARGET]):
        return [likely[matched["target"]]]
    if kinds == {"numbers"}:
        return likely
    if likely:
        raise AttarError(f"Say which column of {name} to predict, with --target: {listed(likely)}.")
    if empty := [heading for heading in headings if not filled(columns[heading])]:
        raise AttarError(f"The labels are missing from {name}: nothing is under {listed(empty)}.")
    hint = f", or name one with --target ({listed(headings)})" if headings else ""
    raise AttarError(
        f"{name} has no column of labels. Add one: SENTENCE, classes, 0 and 1, or numbers{hint}."
    )
