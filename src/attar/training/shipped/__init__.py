"""The recipes of the models that ship in the package: a module with a `build` for each."""

import shutil
from importlib import import_module
from pathlib import Path

from attar.support.errors import AttarError
from attar.support.files import atomic_folder
from attar.support.model_folder import SHIPPED


def rebuild(name: str, output: Path | str) -> None:
    """Train the shipped model `name` again from the fetched data: `rebuild("dose", "new-dose")`.

    The folder `output` must be new, empty or a model's.
    """
    output = Path(output)
    if not (SHIPPED / name / "CARD.md").is_file():
        raise AttarError(f"No model named {name!r} ships with attar.")
    is_taken = output.is_file() or (output.is_dir() and any(output.iterdir()))
    if is_taken and not (output / "model.json").is_file():
        raise AttarError(f"{output} exists and is not a model folder; name another.")
    build = import_module(f"attar.training.shipped.{name}").build
    with atomic_folder(output) as scratch:
        shutil.copy(SHIPPED / name / "CARD.md", scratch)
        build(scratch)
