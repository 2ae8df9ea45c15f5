"""Workbooks: XLSX, XLS and ODS."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from attar.domain.remark import Remark, warning
from attar.support.errors import AttarError
from attar.tables.columns import Column
from attar.tables.layout import SAMPLE_ROWS, find_header
from attar.tables.numbers import TypedNumber
from attar.tables.source import too_large
from attar.tables.table import Row

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_CELLS = 20_000_000

_EXTENT = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_PERCENT_STYLE = re.compile(rb'<xf [^>]*numFmtId="(?:9|10)"|formatCode="[^"]*%')
_ODS_PERCENT = re.compile(rb'<table:table-cell\s[^<>]*office:value-type="percentage"[^<>]*>')
_ODS_VALUE = re.compile(rb'office:value="(-?\d+(?:\.\d*)?(?:[eE][+-]?\d+)?)"')


def cell_text(value: object) -> str:
    """A typed cell as the text that a spreadsheet shows."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return TypedNumber.of(value)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value).strip()


def _check_size_and_find_percents(data: bytes, name: str, max_bytes: int) -> bool:
    """Refuse a zipped workbook that is too large to load; say whether it has percent cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > max_bytes:
            raise too_large(name, max_bytes)
        members = archive.namelist()
        for member in members:
            with archive.open(member) as part:
                extent = _EXTENT.search(part.read(4096))
            if extent:
                width = sum(26**power * (c - 64) for power, c in enumerate(extent[1][::-1]))
                if width * int(extent[2]) > MAX_CELLS:
                    raise AttarError(
                        f"{name} has a sheet of more than {MAX_CELLS:,} cells. Delete what lies "
                        "far below or right of the table, or save it as CSV."
                    )
        styles = archive.read("xl/styles.xml") if "xl/styles.xml" in members else b""
    return bool(_PERCENT_STYLE.search(styles))


def _percent_text(value: float, number_format: str) -> str:
    """A number in a format with a percent sign. One in quotation marks does not scale it."""
    scale = 100 if "%" in re.sub(r'"[^"]*"|\\.', "", number_format) else 1
    return f"{value * scale:.12g}%"


def _ods_with_percents(data: bytes) -> bytes:
    """An ODS file with its percent cells turned into text, which calamine would give as 0.1."""

    def as_text(value: re.Match[bytes]) -> bytes:
        return f'office:string-value="{_percent_text(float(value[1]), "%")}"'.encode()

    def retyped(tag: re.Match[bytes]) -> bytes:
        return _ODS_VALUE.sub(as_text, tag[0]).replace(b'"percentage"', b'"string"')

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" not in archive.namelist():
            return data
        content, count = _ODS_PERCENT.subn(retyped, archive.read("content.xml"))
        if not count:
            return data
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as copy:
            for member in dict.fromkeys(archive.namelist()):
                copy.writestr(member, content if member == "content.xml" else archive.read(member))
    return stream.getvalue()


def _mark_xls_percents(data: bytes, sheet: str, grid: list[list[Any]]) -> None:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, on_demand=True, logfile=io.StringIO()
    )
    formats = [book.format_map[style.format_key].format_str or "" for style in book.xf_list]
    cells = book.sheet_by_name(sheet)
    for row, values in enumerate(grid):
        for position, value in enumerate(values):
            if type(value) in (int, float):
                shown = formats[cells.cell_xf_index(row, position)]
                values[position] = _percent_text(value, shown) if "%" in shown else value


def _mark_xlsx_percents(data: bytes, sheet: str, grid: list[list[Any]]) -> None:
    """A cell that shows 10% holds 0.1, and only openpyxl reads the format that says so."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        worksheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[sheet]
        worksheet.reset_dimensions()
        for values, cells in zip(grid, worksheet.iter_rows(), strict=False):
            for position, (value, cell) in enumerate(zip(values, cells, strict=False)):
                if type(value) in (int, float) and "%" in (shown := cell.number_format or ""):
                    values[position] = _percent_text(value, shown)


def _rows(grid: list[list[Any]]) -> Iterator[Row]:
    for number, values in enumerate(grid, 1):
        yield Row(number, [cell_text(value) for value in values])


def _filled_sheets(
    data: bytes, columns: Sequence[Column]
) -> list[tuple[int, str, list[list[Any]]]]:
    """Each visible sheet that holds something: its fit to the columns, its name and its cells."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    keys = {column.name for column in columns if column.key}
    sheets = []
    for sheet in book.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            grid = cells.to_python(skip_empty_area=False)
            if top := [row for row in islice(_rows(grid), SAMPLE_ROWS) if any(row.cells)]:
                found = find_header(top, columns)[1]
                sheets.append((bool(keys & {*found}) + (len(found) > 1), sheet.name, grid))
    return sheets


def tabs_of(data: bytes, name: str, columns: Sequence[Column], max_bytes: int) -> list[str]:
    """A workbook's visible sheets, first the one that is read. Another file has none."""
    from python_calamine import CalamineError

    try:
        if data.startswith(b"PK"):
            _check_size_and_find_percents(data, name, max_bytes)
        sheets = _filled_sheets(data, columns) if data.startswith(SIGNATURES) else []
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, RuntimeError):
        return []  # reading it says what is wrong
    return [title for _, title, _ in sorted(sheets, key=lambda sheet: -sheet[0])]


def _best_sheet(
    data: bytes, name: str, columns: Sequence[Column], remarks: list[Remark], tab: str
) -> tuple[str, list[list[Any]]]:
    sheets = [sheet for sheet in _filled_sheets(data, columns) if tab in ("", sheet[1])]
    if not sheets:
        return "", []
    _, chosen, grid = max(sheets, key=lambda sheet: sheet[0])
    if others := [repr(title) for fit, title, _ in sheets if fit and title != chosen]:
        unread = ", ".join(others)
        message = f"{name}: read the sheet {chosen!r} only, not {unread}."
        remarks.append(warning("sheets_unread", message, read=chosen, unread=unread))
    return chosen, grid


def workbook_rows(
    data: bytes,
    name: str,
    columns: Sequence[Column],
    max_rows: int | None,
    max_bytes: int,
    remarks: list[Remark] | None = None,
    tab: str = "",
) -> Iterator[Row]:
    """The rows of the sheet `tab`, or the first with the wanted columns. `remarks` name others."""
    from python_calamine import CalamineError

    zipped = data.startswith(b"PK")
    try:
        has_percents = not zipped or _check_size_and_find_percents(data, name, max_bytes)
        readable = _ods_with_percents(data) if zipped else data
        sheet, grid = _best_sheet(readable, name, columns, [] if remarks is None else remarks, tab)
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, RuntimeError):
        raise AttarError(
            f"{name} is damaged, locked with a password, or not a workbook. Save it as CSV or XLSX."
        ) from None
    to_be_refused = max_rows is not None and sum(map(any, grid)) > max_rows + 1
    if has_percents and grid and not to_be_refused:
        (_mark_xlsx_percents if zipped else _mark_xls_percents)(data, sheet, grid)
    return _rows(grid)
