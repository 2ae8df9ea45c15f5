"""The default model, the fast one and users' own, behind one interface."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rdkit import Chem

from attar.domain.descriptors import DESCRIPTORS
from attar.support.errors import AttarError
from attar.support.model_folder import SHIPPED, read_description
from attar.support.numeric import Floats

NAMED = {"default": "odour", "fast": "fast"}
_UNLIKE = "unlike the molecules that the model learned from"


class Outputs(NamedTuple):
    """A row for each molecule. One without a result has NaN values, and the reason as status."""

    values: Floats
    statuses: list[str]
    doubts: Sequence[str | None]
    uncertainty: Floats | None = None
    sentences: Sequence[str] | None = None


@dataclass(frozen=True)
class Model:
    """`run` takes one or more molecules, and whether to choose sentences for them."""

    run: Callable[[Sequence[Chem.Mol], bool], Outputs]
    labels: tuple[str, ...] = DESCRIPTORS
    are_probabilities: bool = True
    has_uncertainty: bool = False
    has_sentences: bool = False
    is_shipped: bool = True
    chunk_rows: int = 512  # about half a second's work


def _statuses(doubts: Sequence[str | None]) -> list[str]:
    return ["unfamiliar" if doubt else "ok" for doubt in doubts]


def _ensemble(folder: Path) -> Model:
    from attar.models.predictor import OdourModel

    model = OdourModel(folder)

    def run(molecules: Sequence[Chem.Mol], _: bool) -> Outputs:
        values, uncertainty, _hidden, doubts = model.predict(molecules)
        return Outputs(values, _statuses(doubts), doubts, uncertainty)

    return Model(run, has_uncertainty=True)


def _fast(folder: Path) -> Model:
    from attar.models.fast import FastModel

    model = FastModel(folder)

    def run(molecules: Sequence[Chem.Mol], _: bool) -> Outputs:
        values, doubts = model.predict(molecules)
        return Outputs(values, _statuses(doubts), doubts)

    return Model(run, chunk_rows=2048)


def _custom(folder: Path) -> Model:
    from attar.custom.model import load
    from attar.custom.sentences import as_cell

    model = load(folder)

    def run(molecules: Sequence[Chem.Mol], guess: bool) -> Outputs:
        # Sums depend on the order of the atoms in their last digits.
        ordered = [Chem.MolFromSmiles(Chem.MolToSmiles(one)) or one for one in molecules]
        values, statuses, guesses = model.run(ordered, guess)
        doubts = [_UNLIKE if status == "unfamiliar" else None for status in statuses]
        return Outputs(values, statuses, doubts, None, [*map(as_cell, guesses)] if guess else None)

    task = model.training.task
    return Model(
        run,
        tuple(model.labels),
        are_probabilities=task != "numbers",
        has_sentences=task == "sentences",
        is_shipped=False,
    )


def folder_of(model: str | Path) -> Path:
    """The folder of "default", of "fast", or of a user's own model."""
    if isinstance(model, str) and model in NAMED:
        return SHIPPED / NAMED[model]
    if not Path(model).is_dir():
        raise AttarError(
            f"There is no model {str(model)!r}: choose default, fast, or a folder that "
            "`attar train` wrote."
        )
    return Path(model).resolve()


def stamp_of(model: str | Path) -> str:
    """A text that changes when the model does."""
    return hashlib.sha256(repr(read_description(folder_of(model))).encode()).hexdigest()[:16]


@lru_cache(maxsize=4)
def _loaded(folder: Path, _stamp: str) -> Model:
    description = read_description(folder)
    if "made_by" in description:
        return _custom(folder)
    if "teacher" in description:
        return _fast(folder)
    if (folder / "fingerprint.onnx").is_file():
        return _ensemble(folder)
    raise AttarError(f"{folder} holds no model of single molecules.")


def load_model(model: str | Path) -> Model:
    """The model of this name or folder. It is read once, and again if it is trained again."""
    return _loaded(folder_of(model), stamp_of(model))
