"""The application, and the loopback server that runs it."""

import errno
import mimetypes
import socket
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from attar import AttarError
from attar.web import adjusting, composing, displays, molecules, products, shelving
from attar.web.guard import Guard, Problem, refusal

STATIC = Path(__file__).parent / "static"


async def _bad_input(_: Request, error: Exception) -> Response:
    if not isinstance(error, RequestValidationError):
        return refusal(422, str(error))
    first = error.errors()[0]
    if isinstance(first.get("input"), bytes):
        return refusal(415, "Send the body as JSON, with Content-Type: application/json.")
    where = ".".join(str(part)[:40] for part in first["loc"][1:]) or "The body"
    return refusal(422, f"{where}: {first['msg'].removeprefix('Value error, ')}.")


def application() -> ASGIApp:
    """The page and the API, behind their guard."""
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
    for part in (composing, adjusting, displays, products, shelving, molecules):
        app.include_router(part.router, prefix="/api")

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


def server() -> uvicorn.Server:
    """A server to `run` on a `listening` socket. It logs no requests: they are the user's own."""
    config = uvicorn.Config(
        application(),
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
    )
    return uvicorn.Server(config)
