"""One version of attar under the clock: its commands, its library and its server."""

import compileall
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil

from attar.benchmarks import speed_probe
from attar.benchmarks.screening import ATTAR, measured
from attar.support.errors import AttarError

OWN_SOURCE = Path(__file__).parents[2]


class Server:
    """A running `attar serve`."""

    def __init__(self, process: psutil.Process, port: int, secret: str) -> None:
        self.process, self.port, self.secret = process, port, secret

    def post(self, route: str, body: object) -> Any:
        """The answer to a request with this JSON, or with these bytes."""
        headers = {"content-type": "application/json", "authorization": f"Bearer {self.secret}"}
        connection = HTTPConnection("127.0.0.1", self.port)
        content = body if isinstance(body, bytes) else json.dumps(body)
        connection.request("POST", f"/api/{route}", content, headers)
        with connection.getresponse() as response:
            answer = json.load(response)
        if response.status != 200:
            raise AttarError(f"/api/{route} failed: {answer}")
        return answer

    def mean_ms(self, route: str, body: Callable[[str], object], briefs: Sequence[str]) -> float:
        """The server's mean CPU time for a warm request, whose body is made from a brief."""
        return speed_probe.mean_ms(
            lambda brief: self.post(route, body(brief)),
            briefs,
            lambda: sum(self.process.cpu_times()[:2]),
        )


class Program:
    """The package in the folder `source`, run in `folder` with a cache and notebook of its own."""

    def __init__(self, name: str, source: Path, folder: Path) -> None:
        if not (source / "attar" / "__init__.py").is_file():
            raise AttarError(f"{source.parent} is no checkout of attar.")
        self.folder, self.cache = folder, folder / name / "cache"
        # A compiled copy starts as an installed one does, even if the source may not be written.
        shutil.copytree(source / "attar", folder / name / "attar")
        compileall.compile_dir(folder / name, quiet=1)
        self.variables = {
            "PYTHONPATH": str(folder / name),
            "ATTAR_CACHE": str(self.cache),
            "ATTAR_HOME": str(folder / name / "home"),
            "OPENBLAS_NUM_THREADS": "1",  # as the command line chooses
        }

    def command(self, *arguments: str, cold: bool = False) -> dict[str, float]:
        """The seconds and the memory of a whole command; `cold`, with an empty cache."""
        if cold:
            shutil.rmtree(self.cache, ignore_errors=True)
        return measured([*ATTAR, *arguments], self.folder, self.variables)

    def library(
        self, setup: str, statements: Mapping[str, str], briefs: Sequence[str]
    ) -> dict[str, float]:
        """The mean CPU milliseconds of each warm statement, in which `brief` is each in turn."""
        asked = {"setup": setup, "statements": statements, "briefs": briefs}
        run = subprocess.run(
            [sys.executable, "-P", speed_probe.__file__],
            input=json.dumps(asked),
            cwd=self.folder,
            env=os.environ | self.variables,
            capture_output=True,
            text=True,
        )
        if run.returncode:
            raise AttarError(f"The library failed:\n{run.stderr[-1000:]}")
        return dict(json.loads(run.stdout))

    @contextmanager
    def serving(self) -> Iterator[Server]:
        """Its server, on a free port of this machine, for as long as the block runs."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port, secret = free.getsockname()[1], secrets.token_urlsafe(32)
        with subprocess.Popen(
            [*ATTAR, "serve", "--port", str(port), "--no-browser"],
            cwd=self.folder,
            env=os.environ | self.variables | {"ATTAR_TOKEN": secret},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as run:
            try:
                while run.poll() is None and not _is_listening(port):
                    time.sleep(0.1)
                if run.returncode is not None:
                    raise AttarError("attar serve did not start.")
                yield Server(psutil.Process(run.pid), port, secret)
            finally:
                run.terminate()


def _is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
