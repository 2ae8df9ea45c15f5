"""The one loader of models. Naming a model or reading its version imports nothing heavy."""

import hashlib
from functools import lru_cache
from importlib import import_module
from pathlib import Path

from attar.models.predictor import Predictor
from attar.support.errors import AttarError
from attar.support.model_folder import SHIPPED, read_description

SHIPPED_MODELS = {
    "default": SHIPPED / "odour",
    "fast": SHIPPED / "fast",
    "ensemble": SHIPPED / "ensemble",
}

# The key of `model.json` that marks a kind of model, and the module whose `load` reads its folder.
_LOADERS = {
    "made_by": "attar.custom.model",
    "teacher": "attar.models.student",
    "doubted_in_cross_validation": "attar.models.ensemble",
}


def model_folder(model: str | Path) -> Path:
    """The folder of "default", "fast" or "ensemble", or of a user's own model."""
    if isinstance(model, str) and model in SHIPPED_MODELS:
        return SHIPPED_MODELS[model]
    if not Path(model).is_dir():
        raise AttarError(
            f"There is no model {str(model)!r}: choose default, fast, ensemble, or a folder "
            "that `attar train` wrote."
        )
    return Path(model).resolve()


def model_version(model: str | Path) -> str:
    """A text that changes whenever the model does."""
    return hashlib.sha256(repr(read_description(model_folder(model))).encode()).hexdigest()[:16]


@lru_cache(maxsize=4)
def _load(folder: Path, _version: str) -> Predictor:
    description = read_description(folder)
    for key, module in _LOADERS.items():
        if key in description:
            return import_module(module).load(folder)
    raise AttarError(f"{folder} holds no model of single molecules.")


def load_model(model: str | Path = "default") -> Predictor:
    """Load a shipped model by name, or a folder: once, and again if it is trained again.

    Example: `load_model("fast").run([read_structure("CCO")]).values`
    """
    return _load(model_folder(model), model_version(model))
