"""What a user can choose about a training run."""

from dataclasses import dataclass
from importlib.util import find_spec
from typing import get_args

from attar.chemistry.picture import RESOLUTION, Grid
from attar.custom.model import Kind
from attar.custom.splits import Split
from attar.support.errors import AttarError

MAX_EPOCHS = 1000

_NEEDS = {
    "knn": (),
    "pretrained": (),
    "fingerprint": ("torch", "onnx"),
    "graph": ("torch", "onnx"),
    "image": ("torch", "onnx", "huggingface_hub"),
    "best": ("torch", "onnx", "sklearn"),
}


@dataclass(frozen=True)
class ImageSettings:
    """An image model's pictures, in Å. With no `extent`, they hold 99 in 100 training molecules."""

    extent: float | None = None
    resolution: float = RESOLUTION
    rotate: bool = True
    pretrained: bool = True

    def __post_init__(self) -> None:
        Grid(16 * self.resolution if self.extent is None else self.extent, self.resolution)


@dataclass(frozen=True)
class Settings:
    """How to train: the `kind` of model, and how to score it.

    `split` defaults to the file's split column, else to random.
    With `refit`, a model that has been scored is trained again on every row. That is the default
    except for a column's split, whose held-out rows the user chose to keep out. A small table is
    scored by cross-validation, in folds of about `held_out` each, unless `refit` is False.
    """

    kind: Kind = "best"
    split: Split | None = None
    held_out: float = 0.2  # a fraction of the molecules
    refit: bool | None = None
    seed: int = 0
    epochs: int | None = None
    image: ImageSettings = ImageSettings()

    def __post_init__(self) -> None:
        if self.kind not in _NEEDS:
            raise AttarError(f"There is no model {self.kind!r}. Choose from {', '.join(_NEEDS)}.")
        if self.split not in (None, *get_args(Split)):
            choices = ", ".join(get_args(Split))
            raise AttarError(f"There is no split {self.split!r}. Choose from {choices}.")
        if not 0 < self.held_out <= 0.5:
            raise AttarError("The held-out share must be above 0 and at most 0.5.")
        if not 0 <= self.seed < 2**31:
            raise AttarError(f"The seed must be from 0 to {2**31 - 1}.")
        if self.epochs is not None and not 1 <= self.epochs <= MAX_EPOCHS:
            raise AttarError(f"The number of epochs must be from 1 to {MAX_EPOCHS:,}.")
        if self.kind != "image" and self.image != ImageSettings():
            raise AttarError(
                "--extent, --resolution, --no-rotate and --from-scratch are for --model image."
            )


def require_packages(kind: Kind) -> None:
    """Stop, saying what to install, if this kind of model cannot be trained here."""
    if missing := [name for name in _NEEDS[kind] if find_spec(name) is None]:
        raise AttarError(
            f"Training a {kind!r} model needs {', '.join(missing)}. Install the train extra: "
            'run pip install ".[train]" in your clone of attar. Or use --model knn '
            "or --model pretrained, which need nothing more."
        )
