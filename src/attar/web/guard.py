"""What every request must pass, and the headers that every answer carries."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel
from pydantic_core import from_json
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 8_000_000

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "cache-control": "no-cache",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_PRIVATE = ("/api/notebook/", "/api/own/")
_TOO_LARGE = f"A request or a file may hold {MAX_BODY_BYTES / 1e6:g} MB at most."


class Problem(BaseModel):
    """The one shape of every refusal: `detail` says what is wrong, in words for the user."""

    detail: str


def refusal(status: int, message: str) -> Response:
    """An answer that holds a `Problem`."""
    return JSONResponse({"detail": message}, status)


def _refused(scope: Scope) -> Response | None:
    headers, port = Headers(scope=scope), scope["server"][1]
    own = [name if port == 80 else f"{name}:{port}" for name in ("127.0.0.1", "localhost")]
    host = headers.get("host", "").lower()
    # A foreign name that points here is how a web site would reach a local server.
    # Starlette's own check of hosts ignores the port, which the check of origins relies on.
    if host not in own:
        return refusal(403, f"attar answers only at http://{own[0]}/ and http://{own[1]}/.")
    foreign = any(origin != f"http://{host}" for origin in headers.getlist("origin"))
    # Images and links carry no Origin. Another site may link to the page, but not use the API.
    elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if foreign or (elsewhere and scope["path"].startswith("/api/")):
        return refusal(403, "attar answers only its own page, and programs on this machine.")
    return None


class Guard:
    """Middleware that refuses foreign and oversized requests."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = RequestBodyLimitMiddleware(app, MAX_BODY_BYTES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        too_large = False

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if scope["path"].startswith(_PRIVATE):
                    headers["cache-control"] = "no-store"
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        async def unless_too_large(message: Message) -> None:
            nonlocal too_large
            if not (too_large := too_large or message.get("status") == 413):
                await with_headers(message)

        await (_refused(scope) or self.app)(scope, receive, unless_too_large)
        if too_large:  # in the shape of every other refusal
            await refusal(413, _TOO_LARGE)(scope, receive, with_headers)


class _StrictRequest(Request):
    async def json(self) -> Any:
        # Python's own reader accepts NaN and lone surrogates, and nests until the stack ends.
        try:
            return from_json(await self.body(), allow_inf_nan=False)
        except ValueError as error:
            raise HTTPException(400, f"The body is not valid JSON: {error}.") from None


class StrictRoute(APIRoute):
    """A route whose body is read as standard JSON, and no more than that."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def strict(request: Request) -> Response:
            return await handler(_StrictRequest(request.scope, request.receive))

        return strict
