import os
import re
import signal
import subprocess
import sys
import webbrowser
from pathlib import Path
from queue import Queue
from types import SimpleNamespace
from urllib.parse import urlparse
from urllib.request import url2pathname

import httpx
import pytest

from attar import AttarError
from attar.cli.main import main
from attar.cli.serve import serve
from attar.web.owner import new_secret, opener_file
from attar.web.server import listening


def path_of(uri):
    return Path(url2pathname(urlparse(uri).path))


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_it_serves_on_loopback_keeps_its_secret_out_of_logs_and_ends_quietly(tmp_path):
    command = [sys.executable, "-c", "from attar.cli.main import main; main()", "serve", "--port=0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    environment = os.environ | {"ATTAR_HOME": str(tmp_path / "home")}
    with subprocess.Popen(command, text=True, env=environment, umask=0, **pipes) as process:
        try:
            log = process.stderr.readline() + process.stderr.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+/", log)[0]
            opener = path_of(re.search(r"file:\S+", log)[0])
            secret = re.search(r"#token=([\w-]{40,})", opener.read_text("utf-8"))[1]
            assert secret not in log
            assert not (opener.stat().st_mode | opener.parent.stat().st_mode) & 0o077
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                assert "<title>attar" in client.get("/").text
                headers = {"authorization": f"Bearer {secret}"}
                assert client.post("/api/notebook/shelves", headers=headers).json() == []
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=120) == ("", "")
            assert process.returncode == 130
            assert not opener.exists()
        finally:
            process.kill()


def test_the_file_that_the_browser_is_given_unlocks_the_page(new_tab, address, secret):
    with opener_file(f"{address}/#token={secret}", 0) as opener:
        page = new_tab(opener.as_uri())
    assert secret not in page.url
    page.get_by_role("link", name="Notebook", exact=True).click()
    page.get_by_role("heading", name="Saved formulas").wait_for()


def test_a_guessable_secret_is_refused(monkeypatch):
    monkeypatch.setenv("ATTAR_TOKEN", "hunter2")
    with pytest.raises(AttarError, match="20 or more"):
        new_secret()


def test_a_busy_port_is_one_clear_message(capsys):
    with listening(0) as taken, pytest.raises(SystemExit) as end:
        main(["serve", "--port", str(port := taken.getsockname()[1])])
    assert end.value.code == 2
    assert re.fullmatch(rf"Port {port} is in use.*--port\.\n", capsys.readouterr().err)


@pytest.mark.parametrize(("terminal", "wanted"), [(True, True), (True, False), (False, True)])
def test_the_browser_opens_only_from_a_terminal(monkeypatch, terminal, wanted):
    opened = Queue()
    stream = SimpleNamespace(isatty=lambda: terminal, write=len)
    monkeypatch.setattr(sys, "stdin", stream)
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    serve(0, browser=wanted)
    if terminal and wanted:
        assert opened.get(timeout=120).startswith("file:")  # arguments are public
    assert opened.empty()
