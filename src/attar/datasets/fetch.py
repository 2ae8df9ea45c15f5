"""Downloading the public data, which the project does not redistribute."""

import hashlib
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import httpx

from attar.datasets.location import data_dir
from attar.support.errors import AttarError
from attar.support.files import atomic_write
from attar.support.progress import log, progress

GITHUB = "https://raw.githubusercontent.com"


class Source(NamedTuple):
    """One file: its name in the data folder, its place below the host, and its checksum."""

    name: str
    address: str
    checksum: str  # a SHA-256, or "git:" and the id of the file's blob


def sources(only: Sequence[str] = ()) -> list[Source]:
    """The files of the named data sets (their folders), or of all."""
    pinned = tomllib.loads(Path(__file__).with_name("sources.toml").read_text("utf-8"))
    files = [
        Source(name, quote(f"{source['repository']}/{source['commit']}/{path}"), checksum)
        for source in pinned["source"]
        for name, (path, checksum) in source["files"].items()
    ]
    sets = sorted({file.name.partition("/")[0] for file in files})
    if unknown := set(only) - set(sets):
        raise AttarError(f"No data set is named {min(unknown)!r}. There are: {', '.join(sets)}.")
    return [file for file in files if not only or file.name.partition("/")[0] in only]


def _matches(content: bytes, checksum: str) -> bool:
    if blob_id := checksum.partition("git:")[2]:
        blob = b"blob %d\0" % len(content) + content
        return hashlib.sha1(blob, usedforsecurity=False).hexdigest() == blob_id
    return hashlib.sha256(content).hexdigest() == checksum


def fetch(files: Sequence[Source], folder: Path, host: str = GITHUB) -> None:
    """Download what is missing or damaged. A file appears only once its checksum is right."""
    with httpx.Client(follow_redirects=True, timeout=30) as client:
        for file in progress(files, "Fetching"):
            url, path = f"{host.rstrip('/')}/{file.address}", folder / file.name
            if path.is_file() and _matches(path.read_bytes(), file.checksum):
                continue
            try:
                response = client.get(url)
                reason = "" if response.is_success else f"HTTP {response.status_code}"
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                reason = str(error).rstrip(".") or type(error).__name__
            if reason:
                raise AttarError(
                    f"Could not fetch {file.name} from {url}: {reason}. Run it again to go on."
                )
            if not _matches(response.content, file.checksum):
                raise AttarError(f"{url} does not have the pinned checksum; it was not kept.")
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path) as scratch:
                scratch.write_bytes(response.content)


def fetch_data(sets: Sequence[str] = (), mirror: str | None = None) -> None:
    """Download the named data `sets`, or all, into `data_dir()`: `fetch_data(["aromma"])`.

    A `mirror` is a server laid out as GitHub's raw files are.
    """
    files = sources(sets)
    log.info(f"Fetching {len(files)} files into {data_dir()}. docs/data.md gives their terms.")
    fetch(files, data_dir(), mirror or GITHUB)
