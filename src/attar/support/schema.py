"""The one JSON form of results, for `--json`, HTTP and storage.

A result's class says once which of its attributes make up its JSON. `to_json` writes them, and the
web layer reads their types for OpenAPI, so the two cannot drift apart.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from operator import attrgetter
from pathlib import PurePath
from typing import Any, ClassVar, TypeVar

from attar.support.display import html_page, short_repr
from attar.support.errors import AttarError
from attar.support.frames import Tabular, columns_of

T = TypeVar("T")


@dataclass(frozen=True)
class Key:
    """One key of a JSON object, whose value is the attribute `source` (dotted; `name` if empty).

    Numbers under it, those in named tuples too, are rounded to `decimals` or to significant
    `figures`. An `optional` key is left out where its value is None. `omit` names keys to leave out
    of the objects under this one.
    """

    name: str
    source: str = ""
    about: str = ""
    decimals: int | None = None
    figures: int | None = None
    optional: bool = False
    omit: tuple[str, ...] = ()


_PLAIN = Key("")
_AS_THEY_ARE = frozenset([str, int, bool, type(None)])


class Serializable(Tabular):
    """A dataclass with a JSON form: its `json_keys`, or else all the fields that it compares.

    Its data frame and its HTML are made from that form. Its `repr` is short, so never a key.
    """

    json_keys: ClassVar[tuple[Key | str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "__repr__" not in vars(cls):  # `dataclass` adds none to a class that has its own
            cls.__repr__ = short_repr  # type: ignore[method-assign]

    def _repr_html_(self) -> str:
        return html_page(type(self).__name__, self.to_dict())

    def to_columns(self) -> dict[str, Any]:
        """The result's main list, such as a formula's lines, as a list under each column's name."""
        return columns_of(self.to_dict())

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, which is what `--json` prints and the API sends."""
        return _object(self, _PLAIN)


def keys_of(kind: type) -> tuple[Key, ...]:
    """The JSON keys of a `Serializable`, a dataclass or a named tuple; none for other types."""
    listed = getattr(kind, "json_keys", ()) or getattr(kind, "_fields", ())
    if not listed and is_dataclass(kind) and not issubclass(kind, Mapping):
        listed = [field.name for field in fields(kind) if field.compare]
    return tuple(key if isinstance(key, Key) else Key(key) for key in listed)


@cache
def _getters(kind: Any, omit: tuple[str, ...] = ()) -> list[tuple[Key, Callable[[Any], Any]]]:
    keys = (key for key in keys_of(kind) if key.name not in omit)
    return [(key, attrgetter(key.source or key.name)) for key in keys]


def _object(value: Any, outer: Key) -> dict[str, Any]:
    written, is_tuple = {}, isinstance(value, tuple)
    for key, getter in _getters(value.__class__, outer.omit):
        member, rule = getter(value), outer if is_tuple else key
        if member.__class__ in _AS_THEY_ARE:
            if member is not None or not key.optional:
                written[key.name] = member
        elif member.__class__ is float and not rule.figures and rule.decimals is None:
            written[key.name] = member
        else:
            written[key.name] = to_json(member, rule)
    return written


def to_json(value: Any, key: Key = _PLAIN) -> Any:
    """Any result as plain lists, dictionaries, texts and numbers."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        if key.figures:
            return float(f"{value:.{key.figures}g}")
        return value if key.decimals is None else round(value, key.decimals)
    if _getters(value.__class__, ()):
        return _object(value, key)
    if isinstance(value, (list, tuple)):
        return [to_json(item, key) for item in value]
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {name: to_json(member, key) for name, member in value.items()}
    return str(value) if isinstance(value, PurePath) else to_json(value.tolist(), key)


def from_json(kind: type[T], stored: object) -> T:
    """The dataclass that `to_json` wrote whole. Damaged data raises an `AttarError`."""
    from pydantic import ValidationError

    try:
        value: T = _reader(kind).validate_python(stored)  # type: ignore[arg-type]
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the whole"
        reason = fault["msg"].removeprefix("Value error, ").rstrip(".")
        raise AttarError(f"Not a stored {kind.__name__.lower()}: at {where}, {reason}.") from None
    return value


@cache
def _reader(kind: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
