"""Downloading the public data, which the project does not redistribute."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import pooch

from attar.datasets.location import data_dir
from attar.support.errors import AttarError
from attar.support.progress import log, progress

GITHUB = "https://raw.githubusercontent.com"


class Source(NamedTuple):
    """One file: its name in the data folder, its place below the host, and its checksum."""

    name: str
    address: str
    sha256: str | None


def sources(only: Sequence[str] = ()) -> list[Source]:
    """The files of the named data sets (their folders), or of all."""
    pinned = tomllib.loads(Path(__file__).with_name("sources.toml").read_text("utf-8"))
    files = [
        Source(name, quote(f"{source['repository']}/{source['commit']}/{path}"), sha256 or None)
        for source in pinned["source"]
        for name, (path, sha256) in source["files"].items()
    ]
    sets = sorted({file.name.partition("/")[0] for file in files})
    if unknown := set(only) - set(sets):
        raise AttarError(f"No data set is named {min(unknown)!r}. There are: {', '.join(sets)}.")
    return [file for file in files if not only or file.name.partition("/")[0] in only]


def fetch(files: Sequence[Source], folder: Path, host: str = GITHUB) -> None:
    """Download what is missing or damaged. A file appears only once its checksum is right."""
    pooch.get_logger().setLevel("ERROR")
    for file in progress(files, "Fetching"):
        url, path = f"{host.rstrip('/')}/{file.address}", folder / file.name
        try:
            pooch.retrieve(url, file.sha256, path.name, path.parent)
        except OSError as error:
            raise AttarError(
                f"Could not fetch {file.name} from {url}: {error}. Run the command again to go on."
            ) from None
        except ValueError:
            raise AttarError(f"{url} does not have the pinned checksum; it was not kept.") from None


def fetch_data(sets: Sequence[str] = (), mirror: str | None = None) -> None:
    """Download the named data `sets`, or all, into `data_dir()`: `fetch_data(["aromma"])`.

    A `mirror` is a server laid out as GitHub's raw files are.
    """
    files = sources(sets)
    log.info(f"Fetching {len(files)} files into {data_dir()}. docs/data.md gives their terms.")
    fetch(files, data_dir(), mirror or GITHUB)
