"""Cutting a table's rows into formulas, by their ids, titles, totals and repeated headers."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise

from attar.domain.remark import Remark, warning
from attar.domain.target import Stage
from attar.formula.reading.amounts import is_amount
from attar.formula.reading.blocks import Block, is_header
from attar.formula.reading.columns import is_trial_header
from attar.formula.reading.row_kinds import stage_named, total_kind
from attar.formula.reading.shares import number_in
from attar.materials.names import chemicals_named
from attar.materials.resolve import identify_text
from attar.materials.words import form_of, words_of
from attar.shelf.headings import names_a_group
from attar.tables import Row, Table

MAX_LINES = 500  # in one formula

_LABEL = re.compile(r"^\W*(?:(?:formula|name|title|recipe)\w* ?: ?)?|[\s:*=_-]+$", re.IGNORECASE)


@dataclass
class Section:
    """One formula's rows, each with the stage that it stands under; and the rows passed over."""

    title: str = ""
    rows: list[Row] = field(default_factory=list)
    stages: list[Stage | None] = field(default_factory=list)
    total: Row | None = None
    skipped: list[str] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)


def _name(table: Table, row: Row) -> str:
    return table.text(row, "name") or table.text(row, "structure") or table.text(row, "cas")


def _title(row: Row) -> str:
    return _LABEL.sub("", " ".join(filter(None, row.cells)))


def _is_title(text: str) -> bool:
    return is_trial_header(text) or bool(re.match(r"\W*(?:formula|recipe)\b", text, re.IGNORECASE))


def _material_kind(name: str) -> str | None:
    material = identify_text(name).material
    return material.kind if material and not material.is_own else None


def _sum(rows: list[Row], at: int) -> float:
    return sum(number_in(row.cells[at]) or 0 for row in rows)


def _sums(row: Row, rows: list[Row], at: int) -> bool:
    """Whether a row's amount is the sum of some number of the last rows, two at least."""
    total, running = number_in(row.cells[at]) or 0, 0.0
    for count, line in enumerate(reversed(rows[-MAX_LINES:]), 1):
        running += number_in(line.cells[at]) or 0
        if (count > 1 or len(rows) == 1) and abs(running - total) <= 0.01 * total:
            return True
    return False


def _kind(table: Table, row: Row, amounts: list[int], lines: list[Row]) -> str:
    """What a row is: a line, header, total, subtotal, stage, or text with no amount."""
    name = _name(table, row)
    has_amount = any(is_amount(row.cells[at]) for at in amounts)
    if not has_amount and (is_header(row.cells) or name == table.heading("name")):
        return "header"
    labels = (name, *(row.cells[at] for at in amounts), *(row.cells if not name else ()))
    if kind := next(filter(None, map(total_kind, labels)), None):
        return kind
    if stage_named(name or next(filter(None, row.cells), "")) and not (
        has_amount and name.lower() == "base"
    ):
        return "stage"
    if has_amount and not name and any(_sums(row, lines, at) for at in amounts):
        return "total"
    if has_amount or (name and any(row.cells[at] for at in amounts)):
        return "line"
    return "group" if names_a_group(name) else "text"


class _Cutter:
    """Walks down a table, and starts a new section wherever one formula plainly ends."""

    def __init__(self, block: Block, amounts: list[int]) -> None:
        self.table, self.amounts, self.is_pasted = block.table, amounts, block.is_pasted
        titles = [row for row in block.above if not stage_named(_title(row))]
        self.sections = [Section(_title(titles[0]) if titles else "")]
        self.stage = next(filter(None, (stage_named(_title(row)) for row in block.above)), None)
        self.between: list[tuple[str, Row]] = []  # the rows since the last line
        self.lines: list[Row] = []
        self.has_title_rows = False  # whether the first row under the header is a title

    def walk(self) -> list[Section]:
        for row in self.table.sample:
            kind = _kind(self.table, row, self.amounts, self.lines)
            if kind == "header" and self.between and self.between[-1][0] in ("text", "group"):
                self.between[-1] = ("title", self.between[-1][1])
            if kind != "line":
                self.between.append((kind, row))
                continue
            self._cross_to(row)
            self._add(row)
        self._cross_to(None)
        return [section for section in self.sections if section.rows]

    def _add(self, row: Row) -> None:
        self.stage = stage_named(self.table.text(row, "stage")) or self.stage
        self.sections[-1].rows.append(row)
        self.sections[-1].stages.append(self.stage)
        self.lines.append(row)

    def _lacks_amount(self, name: str) -> bool:
        """Whether a row with no amount is a material, rather than a title or a comment."""
        kind = _material_kind(name)
        if kind == "natural" and self.is_pasted and not self.lines:
            return bool(form_of(words_of(name)))  # "Rose" is a fair title
        is_garbled = re.search(r" \d", name) and chemicals_named(name) and not _is_title(name)
        return kind not in (None, "base") or bool(is_garbled)

    def _follows_gap(self, row: Row) -> bool:
        rows = self.table.sample
        at = bisect_left(rows, row.number, key=lambda other: other.number)
        return at > 0 and row.number > rows[at - 1].number + 1

    def _cross_to(self, line: Row | None) -> None:
        """Act on the rows between the last line and this one."""
        current, title, ends = self.sections[-1], "", False
        kinds = {kind for kind, _ in self.between}
        stages = [stage_named(_title(row)) for kind, row in self.between if kind == "stage"]
        stage = next((stage for stage in stages[::-1] if stage), None)
        for kind, row in self.between:
            name = _name(self.table, row)
            if kind == "total":
                current.total, ends = row, True
            elif kind == "text" and self._lacks_amount(name):
                self._add(row)  # a material whose amount is missing
            elif kind in ("text", "title"):
                is_apart = ends or not current.rows or self._follows_gap(row) or name.endswith(":")
                is_apart = is_apart or _is_title(name) or self.has_title_rows
                if line and not title and (is_apart or kind == "title"):
                    self.has_title_rows |= not self.lines and not self.is_pasted
                    title = _title(row)
                else:
                    current.skipped.append(_title(row))
        if line and self._starts_formula(line, title, stage, kinds):
            self.sections.append(Section(title))
            self.stage = None
        elif title and (current.rows or current.title):
            current.skipped.append(title)
        elif title:
            current.title = title
        self.stage, self.between = stage or self.stage, []

    def _starts_formula(self, line: Row, title: str, stage: Stage | None, kinds: set[str]) -> bool:
        current, name = self.sections[-1], _name(self.table, line)
        if not current.rows or "formula" in self.table.found:
            return False
        if stage and stage != current.stages[-1]:
            return stage in current.stages or bool(title and not any(current.stages))
        if title or {"total", "header"} <= kinds:
            return True
        if "total" in kinds:  # a concentrate's total may be followed by its alcohol
            return "group" not in kinds and _material_kind(name) != "solvent"
        if "header" not in kinds and not self._follows_gap(line):
            return False
        is_whole = len(current.rows) <= MAX_LINES and any(
            _sum(current.rows, at) in (100, 1000) for at in self.amounts
        )
        if "header" in kinds:  # or it only heads a new page
            repeats = name in (_name(self.table, row) for row in current.rows[:MAX_LINES])
            if is_whole or repeats or self._follows_gap(self.between[0][1]):
                return True
            message = (
                f"{self.table.where(self.between[0][1])}: the header is repeated, and the lines "
                "below it were read as the same formula. If they are another, add an empty row."
            )
            current.remarks.append(warning("header_repeated", message))
            return False
        return is_whole and self._sums_alike(line)

    def _sums_alike(self, line: Row) -> bool:
        """Whether the run of lines that starts here comes to the same 100 or 1000."""
        run = [line]
        start = bisect_left(self.table.sample, line.number, key=lambda row: row.number)
        for above, below in pairwise(self.table.sample[start : start + MAX_LINES]):
            if below.number > above.number + 1:
                break
            run += [below] * (not total_kind(_name(self.table, below)))
        rows = self.sections[-1].rows
        return len(run) > 1 and any(_sum(run, at) == _sum(rows, at) for at in self.amounts)


def _merged(sections: list[Section], key: list[str]) -> list[Section]:
    """The sections' rows regrouped, given each row's title."""
    groups: dict[str, Section] = {}
    marked = (pair for part in sections for pair in zip(part.rows, part.stages, strict=True))
    for title, (row, stage) in zip(key, marked, strict=True):
        group = groups.setdefault(title, Section(title))
        group.rows.append(row)
        group.stages.append(stage)
    for group in groups.values():
        group.skipped = [text for section in sections for text in section.skipped]
        group.total = sections[-1].total if len(groups) == 1 else None
    return list(groups.values())


def sections_of(block: Block, amounts: list[int]) -> list[Section]:
    """The formulas in a table whose amounts are in the columns at these positions."""
    table, sections = block.table, _Cutter(block, amounts).walk()
    rows = [row for section in sections for row in section.rows]
    if "formula" in table.found:
        ids, current = {}, ""
        for row in table.sample:  # merged cells leave the id on a formula's first row only
            is_id = not is_header(row.cells) and not total_kind(table.text(row, "formula"))
            ids[row.number] = current = (is_id and table.text(row, "formula")) or current
        return _merged(sections, [ids[row.number] for row in rows])
    if len(sections) > 1 and (total := sections[-1].total):
        # A last total of everything shows that the sections are parts of one formula.
        stated = number_in(total.cells[amounts[0]]) or 0
        if abs(_sum(rows, amounts[0]) - stated) <= 1e-3 * stated:
            return _merged(sections, [""] * len(rows))
    return sections
