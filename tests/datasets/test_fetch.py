import csv
import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from attar.cli.main import main
from attar.datasets.fetch import Source, fetch, sources
from attar.support.errors import AttarError


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.requests.append(self.path)


@pytest.fixture
def server(tmp_path):
    (tmp_path / "served").mkdir()
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(Handler, directory=tmp_path / "served")
    ) as one:
        one.requests, one.url = [], f"http://127.0.0.1:{one.server_port}"
        threading.Thread(target=one.serve_forever, args=(0.01,)).start()
        yield one
        one.shutdown()


def served(tmp_path, content, sha256):
    (tmp_path / "served" / "a.csv").write_bytes(content)
    return [Source("set/a.csv", "a.csv", sha256)]


def test_a_file_is_fetched_once_and_again_if_damaged(server, tmp_path):
    files = served(tmp_path, b"x,y\n", hashlib.sha256(b"x,y\n").hexdigest())
    target = tmp_path / "data/set/a.csv"
    fetch(files, tmp_path / "data", server.url)
    fetch(files, tmp_path / "data", server.url)
    assert len(server.requests) == 1
    target.write_bytes(b"damaged")
    fetch(files, tmp_path / "data", server.url)
    assert target.read_bytes() == b"x,y\n"


def test_a_wrong_checksum_keeps_nothing(server, tmp_path):
    with pytest.raises(AttarError, match="checksum"):
        fetch(served(tmp_path, b"other", "0" * 64), tmp_path / "data", server.url)
    assert not any(path.is_file() for path in (tmp_path / "data").rglob("*"))


def test_a_missing_file_is_named(server, tmp_path):
    with pytest.raises(AttarError, match=r"set/b\.csv.*404"):
        fetch([Source("set/b.csv", "b.csv", "0" * 64)], tmp_path / "data", server.url)


def test_an_unknown_set_lists_the_known_ones():
    with pytest.raises(AttarError, match="goodscents"):
        sources(["nonsense"])


def test_the_command_fetches_real_files_from_a_mirror(server, tmp_path, public_data, monkeypatch):
    from urllib.parse import unquote

    files = sources(["inventories"])
    for file in files:
        path = tmp_path / "served" / unquote(file.address)
        path.parent.mkdir(parents=True)
        path.write_bytes((public_data / file.name).read_bytes())
    monkeypatch.setenv("ATTAR_DATA", str(tmp_path / "data"))
    with pytest.raises(SystemExit, match="0"):
        main(["data", "fetch", "inventories", "--mirror", server.url])
    with (tmp_path / "data/inventories/perfumer.csv").open(encoding="utf-8") as stream:
        assert next(csv.reader(stream))[1] == "Material_Name"


def test_the_pinned_checksums_are_those_of_the_data(public_data):
    for file in sources():
        if not file.checksum.startswith("git:"):
            digest = hashlib.sha256((public_data / file.name).read_bytes()).hexdigest()
            assert file.checksum == digest, file.name


def test_a_file_pinned_by_its_git_blob_is_not_replaced_by_a_sign_in_page(server, tmp_path):
    hello = "git:ce013625030ba8dba906f756967f9e9ca394464a"  # git hash-object of "hello\n"
    with pytest.raises(AttarError, match="checksum"):
        fetch(served(tmp_path, b"<html>Sign in</html>", hello), tmp_path / "data", server.url)
    fetch(served(tmp_path, b"hello\n", hello), tmp_path / "data", server.url)
    assert (tmp_path / "data/set/a.csv").read_bytes() == b"hello\n"
    assert all(len(file.checksum) in (44, 64) for file in sources())
