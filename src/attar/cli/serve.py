"""`attar serve`."""

import sys
from typing import Annotated

import typer

from attar.cli.output import notice


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port on this machine; 0 takes a free one.")
    ] = 8723,
    browser: Annotated[
        bool, typer.Option(help="Open the page in your browser, when run from a terminal.")
    ] = True,
) -> None:
    """Open the page: search, adjust and weigh formulas in your browser."""
    import webbrowser
    from threading import Thread

    from attar.web.server import listening, server

    with listening(port) as listener:
        running = server()
        address = "http://{}:{}/".format(*listener.getsockname())
        notice(f"attar is at {address} (Ctrl-C stops it).")
        if browser and sys.stdin.isatty() and sys.stderr.isatty():
            # Some browsers' launchers do not return until the window is closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        running.run([listener])
