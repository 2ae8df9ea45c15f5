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
    """Open the page: compose, adjust, weigh and keep formulas in your browser."""
    import webbrowser
    from threading import Thread

    from attar.web.owner import new_secret, opener_file
    from attar.web.server import listening, server

    secret = new_secret()
    with listening(port) as listener:
        running = server(secret)
        host, port = listener.getsockname()
        address = f"http://{host}:{port}/"
        with opener_file(link := f"{address}#token={secret}", port) as opener:
            notice(f"attar is at {address} (Ctrl-C stops it).")
            # What is not a terminal may be a log that others can read.
            way_in = link if sys.stderr.isatty() else opener.as_uri()
            notice(f"To unlock your notebook, open {way_in}")
            if browser and sys.stdin.isatty() and sys.stderr.isatty():
                # Some browsers' launchers do not return until the window is closed.
                Thread(target=webbrowser.open, args=[opener.as_uri()], daemon=True).start()
            running.run([listener])
