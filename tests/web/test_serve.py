import re
import signal
import subprocess
import sys
import webbrowser
from queue import Queue
from types import SimpleNamespace

import httpx
import pytest

from attar.cli.main import main
from attar.cli.serve import serve
from attar.web.server import listening


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_it_serves_on_loopback_and_ends_quietly_on_ctrl_c():
    command = [sys.executable, "-c", "from attar.cli.main import main; main()", "serve", "--port=0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", process.stderr.readline())[0]
            assert "<title>attar" in httpx.get(address, timeout=120, trust_env=False).text
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=120) == ("", "")
            assert process.returncode == 130
        finally:
            process.kill()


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
        assert opened.get(timeout=120).startswith("http://127.0.0.1:")
    assert opened.empty()
