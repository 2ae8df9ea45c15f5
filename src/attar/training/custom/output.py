"""Checking that a model may be written to a folder without loss."""

import os
from pathlib import Path

from attar.custom.model import MAKER
from attar.custom.targets import listed
from attar.support.errors import AttarError
from attar.support.model_folder import read_description


def check_output(folder: Path) -> None:
    """Stop unless `folder` is new, empty, or holds only a model that `attar train` made."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        nearest = next(parent for parent in folder.resolve().parents if parent.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise AttarError(f"Cannot write {folder}: {nearest} is not a writable folder.")
        return
    try:
        described = read_description(folder)
    except AttarError:
        described = {}
    if described.get("made_by") != MAKER:
        raise AttarError(
            f"{folder} exists and is not a model that `attar train` made, so it is not replaced. "
            "Give -o a new folder."
        )
    ours = {*described.get("files", ()), ".DS_Store", "Thumbs.db"}
    if others := sorted({path.name for path in folder.iterdir()} - ours):
        raise AttarError(
            f"{folder} holds {listed(others, 5)} beside its model, so it is not replaced. "
            "Move that out, or give -o a new folder."
        )
