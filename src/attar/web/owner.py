"""The secret that opens the notebook, and how `attar serve` hands it to its user's browser."""

import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Request

import attar

_USABLE = re.compile(r"[A-Za-z0-9_.~-]{20,}")
_OPENER = """<!doctype html>
<meta charset="utf-8"><meta http-equiv="refresh" content="0; url={link}"><title>attar</title>
<a href="{link}">Open attar</a>
"""


def new_secret() -> str:
    """A secret for one run of the server: `ATTAR_TOKEN` if that is set, or else a random one."""
    chosen = os.environ.get("ATTAR_TOKEN")
    if chosen and not _USABLE.fullmatch(chosen):
        raise attar.AttarError("ATTAR_TOKEN needs 20 or more letters, digits, or any of _ . ~ -")
    return chosen or secrets.token_urlsafe(32)


@contextmanager
def opener_file(link: str, port: int) -> Iterator[Path]:
    """A page that leads to `link`, which only this user can read, for as long as the block runs.

    A browser is given this file's name, since its arguments show in the list of processes.
    """
    folder = attar.Notebook().path.parent
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(".html", "open-", folder)
        path = folder / f"open-{port}.html"
    except OSError:  # the notebook will say what is wrong with its folder
        handle, name = tempfile.mkstemp(".html", "attar-open-")
        path = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as page:
            page.write(_OPENER.format(link=link))
        yield Path(name).replace(path)
    finally:
        path.unlink(missing_ok=True)


async def unlocked(request: Request) -> attar.Notebook:
    """The notebook, for a request that bears the secret. No cookie is used: ports share those."""
    given = request.headers.get("authorization", "").encode()
    if not secrets.compare_digest(given, f"Bearer {request.app.state.secret}".encode()):
        message = (
            "Your notebook is locked. Unlock it with the link that attar gave when it started."
        )
        raise HTTPException(401, message, {"www-authenticate": "Bearer"})
    notebook: attar.Notebook = request.app.state.notebook
    return notebook


OwnNotebook = Annotated[attar.Notebook, Depends(unlocked)]
