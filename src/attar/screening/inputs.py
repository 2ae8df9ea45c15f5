"""Molecules as a Python user has them: texts, RDKit molecules, and frames or columns of either."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from rdkit import Chem

from attar.support.errors import AttarError
from attar.tables import MOLECULE_COLUMNS
from attar.tables.columns import by_content, by_header

Molecules: TypeAlias = str | Chem.Mol | Iterable[Any]

_SAMPLE_ROWS = 50


@dataclass(frozen=True)
class Inputs:
    """A text for each molecule, and what came with it: a frame's `columns`, and pandas' `index`.

    `cas` has the numbers that a frame gives beside names, which must agree with them.
    """

    texts: list[str]
    columns: dict[str, list[Any]] = field(default_factory=dict)
    index: Any = None
    cas: list[str] = field(default_factory=list)

    def take(self, rows: Sequence[int]) -> "Inputs":
        """The inputs in these rows."""
        return Inputs(
            [self.texts[row] for row in rows],
            {name: [cells[row] for row in rows] for name, cells in self.columns.items()},
            None if self.index is None else self.index[list(rows)],
            [self.cas[row] for row in rows] if self.cas else [],
        )

    def beside(self, results: dict[str, Any]) -> dict[str, Any]:
        """The input's columns, then the `results`. In a clash, the input's name gives way."""
        theirs = self.columns or {"input": self.texts}
        renamed = {f"{name} (input)" if name in results else name: x for name, x in theirs.items()}
        return {**renamed, **results}


def _is_missing(cell: Any) -> bool:
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # pandas' NA is neither equal nor unequal
        return True


def as_text(cell: Any) -> str:
    """A cell as a text to read: an RDKit molecule's SMILES, and nothing for a missing value."""
    if isinstance(cell, Chem.Mol):
        with suppress(RuntimeError, ValueError):
            return Chem.MolToSmiles(cell)
        return "?"
    return "" if _is_missing(cell) else str(cell)


def _molecule_column(columns: dict[str, list[Any]], chosen: str | None) -> tuple[str, str | None]:
    names = list(columns)
    listed = ", ".join(name[:30] for name in names[:12])
    if chosen is not None:
        if str(chosen) not in columns:
            raise AttarError(f"The frame has no column {chosen!r} (its columns: {listed}).")
        return str(chosen), None
    for name, cells in columns.items():
        if any(isinstance(cell, Chem.Mol) for cell in cells[:_SAMPLE_ROWS]):
            return name, None
    sample = [[*map(as_text, cells[:_SAMPLE_ROWS])] for cells in columns.values()]
    rows = list(zip(*sample, strict=True))
    found = by_header(names, MOLECULE_COLUMNS) or by_content(rows, MOLECULE_COLUMNS)
    if kind := next((kind for kind in ("structure", "name", "cas") if kind in found), None):
        return names[found[kind]], names[
            found["cas"]
        ] if kind == "name" and "cas" in found else None
    if len(names) == 1:
        return names[0], None
    raise AttarError(f"Say which column holds the molecules, with column= (there are: {listed}).")


def read_inputs(molecules: Molecules, column: str | None = None) -> Inputs:
    """The molecules of one text or molecule, a sequence or column of them, or a data frame."""
    given: Any = [molecules] if isinstance(molecules, str | Chem.Mol) else molecules
    index = given.index if hasattr(given, "iloc") else None
    if hasattr(given, "collect"):
        given = given.collect()  # Polars' lazy frame
    if not hasattr(given, "columns"):
        if column is not None:
            raise AttarError("column= goes with a data frame.")
        if getattr(given, "ndim", 1) == 2 and given.shape[1] == 1:
            given = given[:, 0]
        if not isinstance(given, Iterable):
            raise AttarError(f"Expected molecules, not {type(given).__name__}.")
        return Inputs([as_text(cell) for cell in given], index=index)
    columns = {str(name): given[name] for name in given.columns}
    if any(hasattr(cells, "columns") for cells in columns.values()):
        raise AttarError("Two of the frame's columns have the same name.")
    columns = {name: cells.to_list() for name, cells in columns.items()}
    name, cas = _molecule_column(columns, column)
    numbers = [as_text(cell) for cell in columns[cas]] if cas else []
    return Inputs([as_text(cell) for cell in columns[name]], columns, index, numbers)
