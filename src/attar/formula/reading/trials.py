"""Which columns of a table hold amounts: one, or one for each trial of a formula."""

import re
from collections.abc import Sequence

from attar.formula.reading.columns import (
    AMOUNT,
    NEAT_HEADER,
    PERCENTS,
    filled_cells,
    is_trial_header,
    is_weighing_sheet,
    may_hold_amounts,
    numeric_columns,
)
from attar.formula.reading.shares import are_proportional, number_in
from attar.support.errors import AttarError
from attar.tables import Row, Table
from attar.tables.columns import by_header, header_words

_REPEAT = re.compile(r" \(\d+\)$")  # how the reader numbers a repeated header


def _restates(table: Table, at: int, other: int) -> bool:
    amounts = [number_in(row.cells[other]) for row in table.sample]
    cells = [row.cells[at] for row in table.sample]
    same_lines = [bool(number_in(cell)) for cell in cells] == list(map(bool, amounts))
    return same_lines and are_proportional(amounts, cells)


def _counts_rows(table: Table, at: int) -> bool:
    cells = filled_cells(table, at)
    return len(cells) > 1 and cells == [str(number + 1) for number in range(len(cells))]


def _unheaded(table: Table, numeric: list[int]) -> int:
    """The amount column of a table with no header."""
    numeric = [at for at in numeric if at or not _counts_rows(table, at)] or numeric
    plain = [at for at in numeric if not any("%" in cell for cell in filled_cells(table, at))]
    first, *others = plain or numeric
    if not all(_restates(table, at, first) for at in others):
        raise AttarError(
            f"{table.name} has several columns of numbers and no header to say what they are. "
            "Add one, such as: material, amount, dilution."
        )
    return first


def _title(table: Table, at: int, above: Sequence[Row]) -> str:
    """A trial's name: its header or, where that is only a unit, what stands above it."""
    header = table.header[at]
    titles = [row.cells[at] for row in above if at < len(row.cells) and row.cells[at]]
    is_unit = by_header([_REPEAT.sub("", header)], [AMOUNT]) and not is_trial_header(header)
    return titles[-1] if titles and is_unit else header


def amount_columns(table: Table, above: Sequence[Row]) -> dict[int, str]:
    """The position of each column of amounts, with its trial's name (empty for a lone one)."""
    main = table.found.get("amount")
    if main is not None and not filled_cells(table, main):
        others = [header * (at != main) for at, header in enumerate(table.header)]
        main = by_header(others, [AMOUNT]).get("amount", main)  # a template's empty column
    numeric = sorted({*numeric_columns(table), *([] if main is None else [main])})
    if not table.headed and numeric:
        return {_unheaded(table, numeric): ""}
    if main is not None and (is_weighing_sheet(table) or "poured" in table.found):
        return {main: ""}
    headers = {at: _REPEAT.sub("", table.header[at]) for at in numeric}
    trials = [at for at in numeric if is_trial_header(headers[at])]
    if main is None or (trials and header_words(headers[main]) in PERCENTS):
        named = [at for at in numeric if may_hold_amounts(headers[at])]
        named = [at for at in named if not NEAT_HEADER.search(headers[at])] or named
        chosen = [
            at for at in numeric if at in trials or (at in named and not _counts_rows(table, at))
        ]
        chosen = [
            at
            for at in chosen or named
            if at in trials or not any(_restates(table, at, other) for other in named if other < at)
        ]
    else:
        # Beside "Neat g", another column of amounts is what goes on the scale.
        weights = [at for at in numeric if by_header([headers[at]], [AMOUNT])]
        weighed = [
            at for at in weights if not NEAT_HEADER.search(headers[at]) and "%" not in headers[at]
        ]
        main = weighed[0] if weighed and NEAT_HEADER.search(headers[main]) else main
        chosen = [at for at in numeric if at in trials or headers[at] == headers[main]]
    # "Trial 1 g" and "Trial 1 %" are one trial.
    chosen = [
        at
        for place, at in enumerate(chosen)
        if not (
            place
            and "%" in headers[at]
            and "%" not in headers[chosen[0]]
            and _restates(table, at, chosen[place - 1])
        )
    ]
    if not chosen:
        table.require("amount")
    return {at: _title(table, at, above) * (len(chosen) > 1) for at in chosen}
