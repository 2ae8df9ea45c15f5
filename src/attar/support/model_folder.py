"""A model is a folder: weights, a `model.json` that describes them, and a `CARD.md`."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save

from attar.support.errors import AttarError

FORMAT = 1
SHIPPED = Path(__file__).parents[1] / "weights"


def read_description(folder: Path) -> dict[str, Any]:
    """A model's `model.json`, if this version of attar can read it."""
    try:
        description = json.loads((folder / "model.json").read_bytes())
        version = description["format"]
    except (OSError, ValueError, KeyError, TypeError):
        raise AttarError(f"{folder} is not a model folder: no readable model.json.") from None
    if version != FORMAT:
        raise AttarError(f"{folder} holds a model of format {version}; upgrade attar to run it.")
    return dict(description)


def write_description(folder: Path, description: dict[str, Any]) -> None:
    """Write `model.json`, after the weights: its `version` is a digest of them."""
    digest = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        if path.suffix in (".onnx", ".safetensors"):
            digest.update(path.read_bytes())
    content = {"format": FORMAT, "version": digest.hexdigest()[:16], **description}
    (folder / "model.json").write_text(json.dumps(content, indent=1) + "\n", "utf-8")


def save_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    """Write named arrays as a safetensors file."""
    path.write_bytes(save({name: np.ascontiguousarray(array) for name, array in arrays.items()}))
