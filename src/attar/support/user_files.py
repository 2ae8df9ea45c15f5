"""Finding the text files with which a user extends the lexicon or the accord library."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from attar.support.errors import AttarError


class UserFile(NamedTuple):
    """A file, with what changes when it is edited, so that it can be a cache's key."""

    path: Path
    modified_ns: int
    size_bytes: int


@cache
def user_folder(topic: str) -> Path:
    """The folder of this name in attar's configuration folder."""
    from platformdirs import user_config_path

    return user_config_path("attar") / topic


def user_files(topic: str, extra: Sequence[Path | str] = ()) -> tuple[UserFile, ...]:
    """The user's standing files on a topic such as "lexicon", then the `extra` files or folders.

    The standing ones are those that `ATTAR_LEXICON` lists, or else the `*.txt` of `user_folder`.
    """
    listed = os.environ.get(f"ATTAR_{topic.upper()}", "").split(os.pathsep)
    standing = [Path(place) for place in listed if place]
    if not standing and (folder := user_folder(topic)).is_dir():
        standing = [folder]
    files = []
    for place in (*standing, *map(Path, extra)):
        for path in sorted(place.glob("*.txt")) if place.is_dir() else [place]:
            try:
                status = path.stat()
            except OSError as error:
                raise AttarError(f"Cannot read the {topic} {path}: {error.strerror}.") from None
            files.append(UserFile(path, status.st_mtime_ns, status.st_size))
    return tuple(files)
