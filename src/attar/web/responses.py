"""Answers: the library's JSON, with OpenAPI shapes that are derived from its own types."""

import inspect
from collections.abc import Mapping, Sequence
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, Field, create_model

import attar
from attar.api.serving import keys_of, to_json

_FILE_TYPE = "application/octet-stream"

DOWNLOAD: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {_FILE_TYPE: {}}, "description": "The file."}},
}


def download(name: str, content: bytes) -> Response:
    """The answer of a route that was declared with `**DOWNLOAD`."""
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=_FILE_TYPE, headers=headers)


def answer(result: object) -> Response:
    """The answer of a route whose `response_model` is the `shape_of` its result's type."""
    return JSONResponse(to_json(result))


def _type_of(kind: Any, attribute: str) -> Any:
    member = inspect.getattr_static(kind, attribute, None)
    getter = getattr(member, "fget", None) or getattr(member, "func", None)
    return get_type_hints(getter)["return"] if getter else get_type_hints(kind)[attribute]


@cache
def shape_of(kind: Any, omit: tuple[str, ...] = ()) -> Any:
    """The type, as pydantic reads it, of the JSON of one of the library's types."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind is attar.Profile:
        return dict[str, float]
    if origin in (Union, UnionType):
        return reduce(or_, (shape_of(member, omit) for member in inner))
    if origin in (dict, Mapping):
        return dict[inner[0], shape_of(inner[1], omit)]  # type: ignore[misc,valid-type]
    if origin in (list, tuple, Sequence):
        return list[shape_of(inner[0], omit)]  # type: ignore[misc]
    if origin is np.ndarray:
        return list[float]
    return _model(kind, omit) if isinstance(kind, type) and keys_of(kind) else kind


@cache
def _model(kind: Any, omit: tuple[str, ...]) -> type[BaseModel]:
    members: dict[str, Any] = {}
    for key in keys_of(kind):
        if key.name not in omit:
            member = reduce(_type_of, (key.source or key.name).split("."), kind)
            described = Field(None if key.optional else ..., description=key.about or None)
            members[key.name] = (shape_of(member, key.omit), described)
    return create_model(("Listed" if omit else "") + kind.__name__, **members)
