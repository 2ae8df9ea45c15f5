"""Reading formulas as people keep them: tables of any layout, or pasted text.

A file is cut into `blocks`, those into `written` formulas, and each of those becomes a recipe.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from attar.domain.material import Shelf
from attar.domain.recipe import Recipe
from attar.formula.reading.blocks import Block, blocks_of
from attar.formula.reading.columns import COLUMNS
from attar.formula.reading.recipes import MAX_DEPTH, Lookup, RecipeBuilder
from attar.formula.reading.recipes import ReadFormula as ReadFormula
from attar.formula.reading.sections import MAX_LINES as MAX_LINES
from attar.formula.reading.written import WrittenFormula, WrittenLine, written_formulas
from attar.support.errors import AttarError
from attar.tables import Upload, table_from_records
from attar.tables.grid import read_grid
from attar.tables.layout import distinct

Stored = Callable[[str], Recipe | None]

_FILE_NAME = re.compile(r".+\.(?:csv|tsv|txt|md|json|xlsx|xls|ods)(?:\.gz)?", re.IGNORECASE)


def _build(
    formulas: Sequence[WrittenFormula],
    name: str,
    shelf: Shelf | None,
    elsewhere: Lookup,
    neat: bool,
) -> list[ReadFormula]:
    """The formulas' recipes. One that has no id of its own is called after its file."""
    if not formulas:
        raise AttarError(f"{name} has a header but no lines under it.")
    for formula in formulas:
        formula.in_parts |= neat
    builder = RecipeBuilder(formulas, shelf, elsewhere)
    ids = distinct([formula.id or Path(name).stem for formula in formulas])
    return [
        replace(read, id=title, recipe=read.recipe and replace(read.recipe, name=title))
        for title, read in zip(ids, map(builder.build, formulas), strict=True)
    ]


def _in_store(stored: Stored | None) -> Lookup:
    def look_up(name: str) -> ReadFormula | None:
        recipe = stored(name) if stored else None
        return ReadFormula(name, recipe) if recipe else None

    return look_up


def outermost(formulas: list[ReadFormula]) -> list[ReadFormula]:
    """The formulas of a file that are not accords inside its others."""
    nested = (remark for each in formulas for remark in each.remarks)
    inner = {str(x.fields["name"]).casefold() for x in nested if x.code == "formula_nested"}
    return [each for each in formulas if each.id.casefold() not in inner] or formulas


def _read(
    source: Path | Upload,
    shelf: Shelf | None,
    stored: Stored | None,
    neat: bool,
    within: Sequence[Path],
) -> list[ReadFormula]:
    @cache
    def elsewhere(name: str) -> ReadFormula | None:
        # Only a file on disk may name another: an upload gets no look at the server's files.
        if not (isinstance(source, Path) and _FILE_NAME.fullmatch(name)):
            return _in_store(stored)(name)
        path, chain = source.parent / name, (*within, source.resolve())
        if path.resolve() in chain:
            raise AttarError(f"{source.name} names {name}: a formula cannot hold itself.")
        if len(chain) >= MAX_DEPTH:
            raise AttarError(f"{source.name} names {name}: formulas go {MAX_DEPTH} deep at most.")
        first, *others = outermost(_read(path, shelf, stored, neat, chain))
        if others:
            raise AttarError(f"{source.name} names {name}, which holds more than one formula.")
        return first

    blocks = blocks_of(read_grid(source, COLUMNS))
    formulas = [formula for block in blocks for formula in written_formulas(block)]
    if len(formulas) == 1 and formulas[0].is_title:
        formulas[0].id = ""  # a lone formula is called after its file, whatever stands above it
    return _build(formulas, source.name, shelf, elsewhere, neat)


def read_formulas(
    source: Path | Upload,
    shelf: Shelf | None = None,
    *,
    stored: Stored | None = None,
    neat: bool = False,
) -> list[ReadFormula]:
    """The formulas in a file, in order.

    Names may be those of `shelf`, of the file's other formulas, of formula files beside it, or of
    recipes that `stored` finds. With `neat`, a name with no dilution means the neat material, even
    where the shelf has a diluted bottle of that name.
    """
    return _read(source, shelf, stored, neat, ())


def formulas_from_records(
    records: Iterable[Mapping[str, object]],
    shelf: Shelf | None = None,
    *,
    stored: Stored | None = None,
    neat: bool = False,
) -> list[ReadFormula]:
    """`read_formulas` for one mapping a line, keyed as a file's header would be."""
    table = table_from_records(list(records), COLUMNS, "formula")
    formulas = written_formulas(Block(table), typed=True)
    return _build(formulas, "formula", shelf, _in_store(stored), neat)


def formula_from_amounts(
    amounts: Mapping[str, float],
    shelf: Shelf | None = None,
    *,
    stored: Stored | None = None,
    neat: bool = False,
) -> ReadFormula:
    """`read_formulas` for a mapping such as `{"linalool": 6, "vanillin 10%": 2}`."""
    if not all(isinstance(amount, int | float) for amount in amounts.values()):
        records = [{"material": name, "amount": amount} for name, amount in amounts.items()]
        return formulas_from_records(records, shelf, stored=stored, neat=neat)[0]
    if not 0 < len(amounts) <= MAX_LINES:
        raise AttarError(f"A formula has 1 to {MAX_LINES} lines.")
    lines = [
        WrittenLine(f"formula, row {number}, {str(name)[:60]!r}", str(name).strip(), amount)
        for number, (name, amount) in enumerate(amounts.items(), 1)
    ]
    return _build([WrittenFormula("", lines)], "formula", shelf, _in_store(stored), neat)[0]
