"""The application, and the loopback server that runs it."""

import errno
import mimetypes
import socket
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from attar import AttarError, Notebook, NotebookError, NotSavedError, StaleError
from attar.web import (
    adjusting,
    bench,
    composing,
    displays,
    molecules,
    naming,
    notebook,
    products,
    saved_shelves,
    shelving,
)
from attar.web.guard import Guard, Problem, refusal
from attar.web.owner import unlocked
from attar.web.shelves import as_owner

STATIC = Path(__file__).parent / "static"

_UNLISTED: dict[str, Any] = {"include_in_schema": False}  # the page's own, and free to change
_STATUSES: dict[type, int] = {NotSavedError: 404, StaleError: 409, NotebookError: 503}


async def _bad_input(_: Request, error: Exception) -> Response:
    if not isinstance(error, RequestValidationError):
        return refusal(_STATUSES.get(type(error), 422), str(error))
    first = error.errors()[0]
    if isinstance(first.get("input"), bytes):
        return refusal(415, "Send the body as JSON, with Content-Type: application/json.")
    where = ".".join(str(part)[:40] for part in first["loc"][1:]) or "The body"
    return refusal(422, f"{where}: {first['msg'].removeprefix('Value error, ')}.")


def application(secret: str, home: Path | None = None) -> ASGIApp:
    """The page and the API, behind their guard. The notebook in `home` needs the `secret`."""
    app = FastAPI(
        title="attar",
        version="1",  # of the API, not of the package
        summary="Describe a smell in words; get a formula you can weigh from the bottles you own.",
        docs_url=None,  # FastAPI's own pages load from a CDN
        redoc_url=None,
        responses={"4XX": {"model": Problem, "description": "A request that was refused."}},
        exception_handlers={AttarError: _bad_input, RequestValidationError: _bad_input},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.secret, app.state.notebook = secret, Notebook(home)
    for part in (composing, adjusting, displays, products, shelving, molecules, bench, naming):
        app.include_router(part.router, prefix="/api")
        owned = [Depends(as_owner)]
        app.include_router(part.router, prefix="/api/own", dependencies=owned, **_UNLISTED)
    for part in (notebook, saved_shelves):
        locked = [Depends(unlocked)]
        app.include_router(part.router, prefix="/api/notebook", dependencies=locked, **_UNLISTED)

    @app.get("/", include_in_schema=False)
    def page() -> Response:
        return FileResponse(STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    def docs() -> Response:
        return RedirectResponse("/#/api")

    # Windows' registry may call scripts plain text, which browsers refuse to run as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=STATIC))
    return Guard(app)


def listening(port: int) -> socket.socket:
    """A socket that only this machine can reach."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        why = (
            "is in use, perhaps by attar"
            if error.errno == errno.EADDRINUSE
            else "is not open to you"
        )
        raise AttarError(f"Port {port} {why}. Choose another with --port.") from None


def server(secret: str, home: Path | None = None) -> uvicorn.Server:
    """A server to `run` on a `listening` socket. It logs no requests: they are the user's own."""
    config = uvicorn.Config(
        application(secret, home),
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
    )
    return uvicorn.Server(config)
