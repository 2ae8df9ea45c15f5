"""How results show themselves at a Python prompt and in a Jupyter notebook."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from html import escape
from typing import Any

from attar.support.frames import is_records

MOST_ROWS = 20
_MOST_ITEMS = 6
_MOST_FIELD_CHARACTERS = 100
_MOST_CELL_CHARACTERS = 200
_MOST_LINES = 60


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def _short_field(value: object) -> str:
    if isinstance(value, list | tuple | dict) and len(value) > MOST_ROWS:
        return f"<{len(value):,} items>"
    return _clipped(" ".join(repr(value).split()), _MOST_FIELD_CHARACTERS)


def _is_empty(value: object) -> bool:
    return value is None or (isinstance(value, tuple) and not value)


def short_repr(result: Any) -> str:
    """A dataclass's `repr`, with long fields cut short and empty ones left out."""
    values = ((field.name, getattr(result, field.name)) for field in fields(result) if field.repr)
    shown = (f"{name}={_short_field(x)}" for name, x in values if not _is_empty(x))
    return f"{type(result).__name__}({', '.join(shown)})"


def _labelled(key: str, value: Any) -> str:
    is_several = isinstance(value, Mapping | list | tuple) and len(value) > 1
    return f"{key} ({summary(value)})" if is_several else f"{key} {summary(value)}"


def summary(value: Any) -> str:
    """Any JSON value in a few words. A profile is told by its leading notes."""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    if isinstance(value, Mapping):
        if "message" in value:
            return str(value["message"])
        if "name" in value:
            percent = value.get("percent")
            return f"{value['name']}{'' if percent is None else f' {summary(percent)}%'}"
        items = [(key, member) for key, member in value.items() if summary(member)]
        if len(items) > _MOST_ITEMS and all(isinstance(member, float) for _, member in items):
            items.sort(key=lambda item: -item[1])
        return summary([_labelled(key, member) for key, member in items[: _MOST_ITEMS + 1]])
    if isinstance(value, list | tuple):
        shown = [summary(member) for member in value[:_MOST_ITEMS]]
        return ", ".join([*shown, *["…"] * (len(value) > _MOST_ITEMS)])
    return "" if value is None else str(value)


def _row(cells: Iterable[Any], tag: str = "td") -> str:
    texts = (escape(_clipped(summary(cell), _MOST_CELL_CHARACTERS)) for cell in cells)
    return "".join(f'<{tag} style="text-align:left">{text}</{tag}>' for text in texts)


def html_table(
    records: Sequence[Mapping[str, Any]], total: int | None = None, most: int = MOST_ROWS
) -> str:
    """The first few of `total` objects as a table, without the columns that are empty."""
    shown = records[:most]
    names = [*dict.fromkeys(key for row in shown for key, value in row.items() if summary(value))]
    rows = [_row(names, "th"), *(_row(row.get(name) for name in names) for row in shown)]
    more = (total or len(records)) - len(shown)
    table = f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    return f"{table}<p>and {more:,} more</p>" if more else table


def html_page(title: str, result: Mapping[str, Any]) -> str:
    """A result's JSON: a table of its single values, then one for each of its lists."""
    single = "".join(
        f"<tr>{_row([key], 'th')}{_row([value])}</tr>"
        for key, value in result.items()
        if not is_records(value) and summary(value)
    )
    tables = {key: value for key, value in result.items() if is_records(value)}
    if "results" in tables and is_records(lines := tables["results"][0].get("materials")):
        tables = {"the first result": lines, **tables}
    lists = "".join(
        f"<p><b>{escape(key)}</b></p>"
        + html_table(
            [{"": x["message"]} if "message" in x else x for x in records],
            most=_MOST_LINES if "percent" in records[0] else MOST_ROWS,
        )
        for key, records in tables.items()
    )
    return f"<div><p><b>{escape(title)}</b></p><table>{single}</table>{lists}</div>"
