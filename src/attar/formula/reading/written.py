"""From a file's tables to formulas as they are written: names and amounts, not yet identified."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from attar.domain.remark import Remark, info, warning
from attar.domain.target import Stage
from attar.formula.reading.amounts import (
    Amount,
    AmountError,
    in_one_unit,
    read_amount,
    unit_in_header,
)
from attar.formula.reading.blocks import Block
from attar.formula.reading.columns import (
    NEAT_HEADER,
    is_weighing_sheet,
    numeric_columns,
    with_poured,
    with_roles,
)
from attar.formula.reading.dilutions import with_dilutions
from attar.formula.reading.sections import MAX_LINES, Section, sections_of
from attar.formula.reading.shares import are_proportional, number_in
from attar.formula.reading.trials import amount_columns
from attar.shelf.dilution import is_blank, is_yes
from attar.shelf.dilution_column import DilutionColumn
from attar.support.errors import AttarError
from attar.tables import Row, Table

_PARTS = re.compile(r"parts|ppt|per |%|‰|percent|pct", re.IGNORECASE)


@dataclass(frozen=True)
class WrittenLine:
    """One line's fields. `where` starts a message; `planned` goes with a poured `amount`."""

    where: str
    name: str
    amount: float
    dilution: str | float | None = None
    cas: str = ""
    smiles: str = ""
    solvent: str = ""
    smell: str = ""
    comment: str = ""
    stage: Stage | None = None
    planned: float | None = None
    pinned: bool = False


@dataclass
class WrittenFormula:
    """A formula's lines, or the `error` in them. The `id` is empty if the file gives none.

    `in_parts`: it is a formula to share, in which a name with no dilution means neat.
    `of_neat`: its amounts count neat material, even where a line names a dilution.
    """

    id: str
    lines: list[WrittenLine] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    error: str = ""
    in_parts: bool = False
    of_neat: bool = False
    is_title: bool = False  # whether the `id` is only a title above the lines


def _where(table: Table, row: Row) -> str:
    name = table.text(row, "name") or table.text(row, "structure") or table.text(row, "cas")
    return f"{table.where(row)}, {name[:60]!r}"


def _amounts(
    table: Table, rows: Sequence[Row], column: str, total: Row | None, remarks: list[Remark]
) -> list[float]:
    """A column's amounts in one unit. Where nothing was noted as poured, the planned stands."""
    header_unit = unit_in_header(table.heading(column)) or unit_in_header(table.heading("amount"))
    amounts: list[Amount] = []
    try:
        for row in rows:
            cell = table.text(row, column) or table.text(row, "amount")
            if not cell and table.text(row, "poured"):
                cell = "0"  # it was poured, though not planned
            if row.problem:
                raise AttarError(row.problem)
            unit = table.text(row, "unit") or header_unit
            amounts.append(read_amount(cell, unit, table.decimal_mark(column)))
        return in_one_unit(amounts, total and number_in(table.text(total, "amount")), remarks)
    except AttarError as error:
        at = error.position if isinstance(error, AmountError) else len(amounts)
        raise AttarError(f"{_where(table, rows[at])}: {error}.") from None


def _lines(
    column: DilutionColumn, section: Section, is_trial: bool, remarks: list[Remark]
) -> list[WrittenLine]:
    table, kept = column.table, []
    for row, stage in zip(section.rows, section.stages, strict=True):
        if is_yes(table.text(row, "excluded")):
            name = table.text(row, "name")
            message = f"{name} is marked as excluded, and was left out."
            remarks.append(info("line_excluded", message, name=name))
        elif not (is_trial and is_blank(table.text(row, "amount"))):
            kept.append((row, stage))
    rows = [row for row, _ in kept]
    if len(rows) > MAX_LINES:
        raise AttarError(
            f"{table.where(rows[MAX_LINES])}: a formula has {MAX_LINES} lines at most."
        )
    planned = poured = _amounts(table, rows, "amount", section.total, remarks)
    if "poured" in table.found:
        poured = _amounts(table, rows, "poured", section.total, [])
    lines = []
    for (row, stage), amount, plan in zip(kept, poured, planned, strict=True):
        guesses: list[Remark] = []
        try:
            dilution = column.read(row, guesses)
        except AttarError as error:
            raise AttarError(f"{_where(table, row)}: dilution: {error}.") from None
        name = table.text(row, "name")
        remarks += [replace(guess, message=f"{name}: {guess}") for guess in guesses]
        texts = (
            table.text(row, role) for role in ("cas", "structure", "solvent", "smell", "notes")
        )
        stated = None if isinstance(dilution, str) and is_blank(dilution) else dilution
        cas, smiles, solvent, smell, comment = texts
        line = WrittenLine(
            _where(table, row), name, amount, stated, cas, smiles, solvent, smell, comment
        )
        line = replace(line, pinned=is_yes(table.text(row, "pinned")))
        lines.append(replace(line, stage=stage, planned=plan if "poured" in table.found else None))
    return lines


def _unused_columns(table: Table, sections: list[Section], used: Sequence[int]) -> Iterator[Remark]:
    if is_weighing_sheet(table):
        return
    for at in numeric_columns(table):
        if at in used or table.header[at] == "exclude_from_summary":
            continue
        restates = all(
            are_proportional(
                [number_in(table.text(row, "amount")) for row in section.rows],
                [row.cells[at] for row in section.rows],
            )
            for section in sections
        )
        header = table.header[at]
        why = ": it only restates the amounts" if restates else ""
        message = f"{table.name}: the column {header!r} was not used{why}."
        yield (info if restates else warning)("column_unused", message, column=header)


def written_formulas(block: Block, typed: bool = False) -> list[WrittenFormula]:
    """The formulas in one table. `typed`: a program gave its rows, whose dilutions are percents."""
    table = with_poured(with_roles(block.table))
    table.require("name", "structure", "cas")
    trials = amount_columns(table, block.above)
    first = next(iter(trials))
    table = replace(table, found={**table.found, "amount": first})
    sections = sections_of(block._replace(table=table), list(trials))
    lines = [row for section in sections for row in section.rows]
    table, shared = replace(table, rows=lines, sample=lines), list(table.remarks)
    table = with_dilutions(table, [section.rows for section in sections], shared)
    shared += _unused_columns(table, sections, list(trials))
    formulas = []
    for at, trial in trials.items():
        table = replace(table, found={**table.found, "amount": at})
        column = DilutionColumn.of(table, trust_percents=typed)
        header = table.heading("amount")
        for section in sections:
            title = section.title if len(sections) > 1 or not trial else ""
            formula = WrittenFormula(f"{title} {trial}".strip(), remarks=shared + section.remarks)
            if section.skipped:
                skipped = ", ".join(repr(text[:40]) for text in section.skipped[:10])
                message = f"{table.name}: passed over, having no amount: {skipped}."
                formula.remarks.append(warning("rows_skipped", message))
            try:
                formula.lines = _lines(column, section, len(trials) > 1, formula.remarks)
            except AttarError as error:
                formula.error = str(error)
            formula.is_title = "formula" not in table.found
            formula.of_neat = bool(NEAT_HEADER.search(header))
            is_shared = block.is_pasted or _PARTS.search(header)
            formula.in_parts = formula.of_neat or bool(is_shared)
            formulas += [formula] * bool(formula.lines or formula.error)
    return formulas
