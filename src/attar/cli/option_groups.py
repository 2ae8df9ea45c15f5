"""Commands that take a whole dataclass of options as one parameter."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import Field, fields, is_dataclass
from functools import wraps
from typing import Annotated, Any

import typer

from attar import AttarError

_PIN = r"(?>(.+?)=\s*(-?[\d.]+(?:,\d+(?=\s*%?\s*(?:,\s|$)))?\s*%?)\s*(?:,|$))"


def read_percent(text: str, where: str) -> float:
    """A percent as it is typed, such as "2,5%". `where` names the option, for the error."""
    try:
        return float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        raise AttarError(f"{where}: {text!r} is not a percent.") from None


def _read_pins(texts: list[str], flag: str) -> dict[str, float]:
    pins = {}
    for text in texts:
        if not re.fullmatch(rf"(?:{_PIN})+", text):
            raise AttarError(f"{flag} {text}: write a material and its percent, as in vanillin=2.")
        for name, number in re.findall(_PIN, text):
            if name.strip() in pins:
                raise AttarError(f"{name.strip()} is pinned twice; keep one pin for it.")
            pins[name.strip()] = read_percent(number, f"{flag} {text}")
    return pins


# For each of the library's types that is typed otherwise: the type, its placeholder, its reader.
_TYPED: dict[object, tuple[Any, str, Callable[[Any, str], object] | None]] = {
    Sequence[str]: (list[str] | None, "NAME", None),
    Mapping[str, float]: (list[str] | None, "NAME=PERCENT", _read_pins),
    float | None: (str | None, "PERCENT", read_percent),
    float | str: (str, "WEIGHT", None),
    float | str | None: (str | None, "WEIGHT", None),
}


def _flag(field: Field[Any]) -> str:
    return str(field.metadata.get("flag") or f"--{field.name.replace('_', '-')}")


def _parameter(field: Field[Any]) -> inspect.Parameter:
    annotation, default = field.type, field.default
    if described := field.metadata:  # one of the library's options
        kind, placeholder, _ = _TYPED.get(field.type, (field.type, None, None))
        option = typer.Option(
            _flag(field),
            help=described["about"] + " Or give a unit: 500mg." * (placeholder == "WEIGHT"),
            metavar=placeholder,
            rich_help_panel=described["group"],
        )
        annotation, default = Annotated[kind, option], described["default"]
        default = None if default in ((), {}) else default
    return inspect.Parameter(
        field.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _gather(group: Any, arguments: dict[str, Any]) -> object:
    given = {}
    for field in fields(group):
        if (value := arguments.pop(field.name)) is not None:
            reader = _TYPED[field.type][2] if field.metadata and field.type in _TYPED else None
            given[field.name] = reader(value, _flag(field)) if reader else value
    return group(**given)


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Offer each field of a command's dataclass parameters as an option of its own."""
    groups = {}
    parameters: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            parameters += map(_parameter, fields(parameter.annotation))
        else:
            parameters.append(parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY))

    @wraps(command)
    def expanded(**arguments: Any) -> None:
        gathered = {name: _gather(group, arguments) for name, group in groups.items()}
        command(**arguments, **gathered)

    expanded.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return expanded
