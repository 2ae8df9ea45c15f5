"""Where the fetched public data lies."""

import os
from pathlib import Path

from attar.support.errors import AttarError
from attar.support.files import cache_dir


def data_dir() -> Path:
    """The folder that `ATTAR_DATA` names, else the one that `attar data fetch` fills."""
    return Path(os.environ.get("ATTAR_DATA") or cache_dir() / "data")


def data_file(name: str) -> Path:
    """One fetched file, such as "goodscents/molecules.csv"."""
    path = data_dir() / name
    if not path.is_file():
        raise AttarError(f"{path} is missing. Run `attar data fetch`, or set ATTAR_DATA.")
    return path
