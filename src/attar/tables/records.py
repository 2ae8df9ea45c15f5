"""JSON: a list of objects, of lists or of names, alone or inside an object; or one value a line."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attar.domain.units import grams_per
from attar.support.errors import AttarError
from attar.tables.columns import Column, by_header
from attar.tables.table import Row
from attar.tables.workbook import cell_text

MAX_COLUMNS = 5_000

_WHOLE_VALUE = ("{}", "[]", '""')  # how each line starts and ends, in JSON Lines


def _text(value: object) -> str:
    if value is None or isinstance(value, str):
        return (value or "").strip()
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else cell_text(value)


def _join_parfumvault_prices(ingredients: object, offers: object) -> None:
    """Give each ingredient its preferred supplier's price, if that is for a weight."""
    if not (isinstance(ingredients, list) and isinstance(offers, list)):
        return
    priced = [
        offer
        for offer in offers
        if isinstance(offer, dict) and offer.get("price") and grams_per(str(offer.get("mUnit")))
    ]
    priced.sort(key=lambda offer: str(offer.get("preferred")) == "1")
    best = {str(offer.get("ingID")): offer for offer in priced}
    for item in ingredients:
        if isinstance(item, dict) and (offer := best.get(str(item.get("id")))):
            item.setdefault("price", offer["price"])
            item.setdefault("pack size", f"{offer.get('size')} {offer['mUnit']}")


def json_items(text: str, name: str, columns: Sequence[Column]) -> list[Any]:
    """The list of rows that a JSON text holds; of several, the one with most of the `columns`."""
    lines = [line for line in text.split("\n") if line.strip()]
    try:
        if len(lines) > 1 and all(line[0] + line.rstrip()[-1] in _WHOLE_VALUE for line in lines):
            return [json.loads(line) for line in lines]
        value = json.loads(text or "[]")
    except (ValueError, RecursionError) as error:
        raise AttarError(f"{name} is not valid JSON: {error}.") from None
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        raise AttarError(f"{name} holds no list of rows.")
    if {"ingredients", "suppliers"} <= {*value}:
        _join_parfumvault_prices(value["ingredients"], value["suppliers"])
    lists = [item for item in value.values() if isinstance(item, list) and item]
    tables = [item for item in lists if isinstance(item[0], dict | list)]
    if tables:
        return max(tables, key=lambda table: len(by_header([*map(str, table[0])], columns)))
    if lists and len(value) == 1:
        return lists[0]
    if value and all(isinstance(item, dict) for item in value.values()):
        return [{"name": key, **item} for key, item in value.items()]
    return [value]


def record_rows(items: Sequence[Any], name: str) -> tuple[Iterator[Row], bool]:
    """Rows numbered from 1, and whether a header (row 0, from the objects' keys) leads them."""
    keys = {key: None for item in items if isinstance(item, Mapping) for key in item}
    if len(keys) > MAX_COLUMNS:
        raise AttarError(f"{name} has more than {MAX_COLUMNS:,} columns.")

    def rows() -> Iterator[Row]:
        if keys:
            yield Row(0, [str(key).strip() for key in keys])
        for number, item in enumerate(items, 1):
            if isinstance(item, Mapping):
                yield Row(number, [_text(item.get(key)) for key in keys])
            else:
                yield Row(number, [_text(x) for x in (item if isinstance(item, list) else [item])])

    return rows(), bool(keys)
