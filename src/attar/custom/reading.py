"""Reading a user's table of molecules and labels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem

from attar.custom import targets
from attar.custom.examples import Examples
from attar.custom.targets import MISSING, SEPARATOR, YES_OR_NO, filled, listed, position_of
from attar.domain.remark import Remark, warning
from attar.materials.resolve import resolve_molecule
from attar.models.predictor import Sentence, Task
from attar.support.errors import AttarError, StructureError
from attar.tables import MOLECULE_COLUMNS, Column, Row, Table, read_number, read_table
from attar.tables.columns import by_header, header_words
from attar.tables.numbers import decimal_mark

_SPLIT = Column("split", ("is valid", "is test", "split", "set", "subset", "held out", "holdout"))
_PARTS = {
    **dict.fromkeys(["train", "training"], 0.0),
    **dict.fromkeys(["test", "testing", "valid", "validation", "val", "dev", "holdout"], 1.0),
}


@dataclass(frozen=True)
class Columns:
    """What the user says of a table's columns. Whatever is left out is worked out.

    `targets` are the headings of the columns to predict, `molecule` heads the molecules, and
    `split` heads a column that says train or test.
    """

    targets: Sequence[str] = ()
    task: Task | None = None
    molecule: str | None = None
    split: str | None = None


@dataclass(frozen=True)
class Dataset:
    """The usable rows of a file, and how the file was read."""

    name: str
    examples: Examples
    columns: Columns
    rows: Sequence[int] = field(repr=False)  # each example's row in the file
    held_out: NDArray[np.bool_] | None = field(repr=False)  # what a split column says
    skipped: Sequence[tuple[int, str]]  # a row and the reason
    split_problem: str  # why the split column is unreadable, which matters only if it is used
    remarks: tuple[Remark, ...]


def _molecule_position(table: Table, chosen: str | None) -> int:
    if chosen:
        return position_of(chosen, table.header, table.name)
    return table.found[table.require("structure", "name", "cas")]


def _split_position(table: Table, chosen: str | None) -> int | None:
    if chosen:
        return position_of(chosen, table.header, table.name)
    position = by_header(table.header, [_SPLIT]).get("split")
    if position is None or header_words(table.header[position]).startswith(("is", "h")):
        return position
    # A column headed "set" or "split" may be anything; it is a split if it says "train".
    return position if any(row.cells[position].lower() in _PARTS for row in table.rows) else None


def _target_positions(table: Table, taken: Sequence[int | None]) -> list[int]:
    # Without a header, a column's name is only the table reader's guess at what it holds.
    free = {
        heading if table.headed else f"column {at + 1}": at
        for at, heading in enumerate(table.header)
        if at not in taken
    }
    cells = {heading: [row.cells[at] for row in table.rows] for heading, at in free.items()}
    return [free[heading] for heading in targets.find_targets(cells, table.name)]


def _task(table: Table, positions: Sequence[int], chosen: Task | None) -> Task:
    tasks = {
        targets.task_of(table.header[at], [row.cells[at] for row in table.rows]) for at in positions
    }
    if not chosen and len(tasks) > 1:
        raise AttarError(
            f"The target columns mix {' and '.join(sorted(tasks))}. Train a model for each, "
            "or say what all of them are with --task."
        )
    task = chosen or tasks.pop()
    if task in ("sentences", "classes") and len(positions) > 1:
        raise AttarError(f"A model learns {task} from one column: give one --target.")
    return task


def _decode_cell(
    table: Table, row: Row, position: int, codes: dict[str, float], wanted: str
) -> float:
    if (cell := row.cells[position]).lower() not in codes:
        raise AttarError(f"{table.where(row)}, {table.header[position]}: {cell!r} is not {wanted}.")
    return codes[cell.lower()]


def _column(table: Table, rows: Sequence[Row], position: int, task: Task) -> list[float]:
    mark = decimal_mark(row.cells[position] for row in rows) if task == "numbers" else None
    values = []
    for row in rows:
        if row.cells[position].lower() in MISSING:
            values.append(np.nan)
        elif task == "labels":
            values.append(_decode_cell(table, row, position, YES_OR_NO, "0 or 1"))
        else:
            try:
                values.append(read_number(row.cells[position], mark))
            except AttarError as error:
                raise AttarError(
                    f"{table.where(row)}, {table.header[position]}: {error}."
                ) from None
    return values


def _sentence(cell: str) -> Sentence:
    # The brackets and quotes are those of a list that Python or JSON wrote.
    words = (" ".join(word.lower().split()).strip("[]'\" ") for word in SEPARATOR.split(cell))
    return tuple(dict.fromkeys(filter(None, words)))


def _examples(
    table: Table, rows: Sequence[Row], smiles: list[str], positions: Sequence[int], task: Task
) -> Examples:
    cells = [row.cells[positions[0]] for row in rows]
    if task == "sentences":
        return Examples.of_words(task, smiles, [_sentence(cell) for cell in cells])
    if task == "classes":
        usual = {cell.casefold(): cell for cell, _ in reversed(Counter(cells).most_common())}
        return Examples.of_words(task, smiles, [(usual[cell.casefold()],) for cell in cells])
    values = np.column_stack([_column(table, rows, position, task) for position in positions])
    return Examples(task, tuple(table.header[position] for position in positions), smiles, values)


def _why_unusable(row: Row, positions: Sequence[int], task: Task) -> str:
    cells = filled([row.cells[position] for position in positions])
    # The words of a sentence that lacks its quotes spill over, and are joined in the last cell.
    spilled = task == "sentences" and positions[0] == len(row.cells) - 1 and row.overflows
    if row.problem and not spilled:
        return row.problem
    return "" if cells and (task != "sentences" or _sentence(cells[0])) else "the label is missing"


def _held_out(
    table: Table, rows: Sequence[Row], position: int
) -> tuple[NDArray[np.bool_] | None, str]:
    codes = YES_OR_NO | _PARTS
    try:
        parts = [_decode_cell(table, row, position, codes, "train or test") for row in rows]
    except AttarError as error:
        return None, str(error)
    return np.array(parts) > 0, ""


def _skipped_remarks(name: str, skipped: Sequence[tuple[int, str]]) -> Iterator[Remark]:
    for reason, count in Counter(reason for _, reason in skipped).most_common(8):
        rows = listed([str(row) for row, why in skipped if why == reason], 5)
        message = f"{name}: left out {'row' if count == 1 else 'rows'} {rows}: {reason}."
        yield warning("rows_left_out", message, rows=count, reason=reason)


def read_dataset(
    path: Path, columns: Columns | None = None, usual: Columns | None = None
) -> Dataset:
    """The labelled molecules of a file. Rows that cannot be used are left out, with a remark.

    Where `columns` names none, those of `usual` are taken if the file has them.
    """
    columns, usual = columns or Columns(), usual or Columns()
    table = read_table(path, [*MOLECULE_COLUMNS, targets.SENTENCE, targets.TARGET, _SPLIT])
    if not table.sample:
        raise AttarError(f"{table.name} has too few rows: there are none under its header.")
    as_before = usual.molecule if usual.molecule in table.header else None
    molecule = _molecule_position(table, columns.molecule or as_before)
    wanted = columns.targets or [heading for heading in usual.targets if heading in table.header]
    named = [position_of(heading, table.header, table.name) for heading in wanted]
    split = _split_position(table, columns.split)
    split = None if split in named else split
    positions = list(dict.fromkeys(named)) or _target_positions(table, (molecule, split))
    task = _task(table, positions, columns.task)

    rows, smiles, skipped, remarks = [], [], [], [*table.remarks]
    for row in table.rows:
        try:
            if not (reason := _why_unusable(row, positions, task)):
                smiles.append(Chem.MolToSmiles(resolve_molecule(row.cells[molecule], remarks)))
                rows.append(row)
        except StructureError as error:
            reason = error.reason
        if reason:
            skipped.append((row.number, reason))
    if not rows:
        first, reason = skipped[0]
        raise AttarError(f"{table.name} has no usable row. In row {first}: {reason}.")
    remarks += _skipped_remarks(table.name, skipped)

    held_out, problem = (None, "") if split is None else _held_out(table, rows, split)
    read = replace(
        columns,
        targets=[table.header[at] for at in positions],
        task=task,
        molecule=table.header[molecule],
        split=None if split is None else table.header[split],
    )
    examples = _examples(table, rows, smiles, positions, task)
    numbers = [row.number for row in rows]
    return Dataset(table.name, examples, read, numbers, held_out, skipped, problem, tuple(remarks))
