"""Answers that a browser saves as a file."""

from typing import Any

from fastapi.responses import Response

_TYPE = "application/octet-stream"

DOWNLOAD: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {_TYPE: {}}, "description": "The file."}},
}


def download(name: str, content: bytes) -> Response:
    """The answer of a route that was declared with `**DOWNLOAD`."""
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=_TYPE, headers=headers)
