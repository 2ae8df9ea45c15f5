"""Results as pandas or Polars data frames. Neither library is needed until one is asked for."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any

from attar.support.errors import AttarError

Record = Mapping[str, Any]


def _data_frame(library: str, columns: Mapping[str, Any]) -> Any:
    try:
        module = import_module(library)
    except ModuleNotFoundError:
        raise AttarError(f"This needs {library}: run pip install {library}.") from None
    return module.DataFrame(columns, **({"strict": False} if library == "polars" else {}))


class Tabular:
    """A result that can be laid out as a table."""

    def to_columns(self) -> dict[str, Any]:
        """The table, as a list or an array under each column's name."""
        raise NotImplementedError

    def to_pandas(self) -> Any:
        """The table as a pandas frame: `attar.find("rose").to_pandas()`."""
        return _data_frame("pandas", self.to_columns())

    def to_polars(self) -> Any:
        """The table as a Polars frame: `attar.find("rose").to_polars()`."""
        return _data_frame("polars", self.to_columns())


def is_records(value: object) -> bool:
    """Whether a JSON value is a list of objects."""
    return isinstance(value, list) and bool(value) and all(isinstance(x, dict) for x in value)


def _main_list(record: Record) -> str | None:
    lists = (key for key, value in record.items() if is_records(value))
    return next((key for key in lists if not key.startswith("remark")), None)


def _plain(record: Record) -> dict[str, Any]:
    return {
        key: value
        for key, value in record.items()
        if not (isinstance(value, dict) or is_records(value) or key.startswith("remark"))
    }


def _rows(result: Record) -> Iterator[Record]:
    if not (key := _main_list(result)):
        yield _plain(result)
        return
    for number, record in enumerate(result[key], 1):
        if key == "results" and (inner := _main_list(record)):
            yield from ({"result": number, **_plain(record), **_plain(x)} for x in record[inner])
        else:
            yield _plain(record)


def columns_of(result: Record) -> dict[str, Sequence[Any]]:
    """The first list of objects in a result's JSON, as columns. A search's gives its lines."""
    rows = list(_rows(result))
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: [row.get(name) for row in rows] for name in names}
