"""A model that `attar train` made, run without PyTorch."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from rdkit import Chem
from safetensors import SafetensorError

from attar.chemistry.features import Features
from attar.chemistry.picture import Grid, Pictures
from attar.chemistry.structure import read_structure
from attar.custom.decoding import Decoder
from attar.custom.examples import Examples, Sentence
from attar.custom.familiarity import Familiarity
from attar.custom.members import Member, Query, nearest, predictor
from attar.custom.sentences import as_cell, first_distinct
from attar.custom.similarity import SimilarityIndex
from attar.support.errors import AttarError
from attar.support.model_folder import read_description
from attar.support.numeric import Floats

Kind = Literal["knn", "fingerprint", "graph", "image", "best"]

MAKER = "attar train"
TRAINING_FILE = "training.safetensors"
_BATCH = 256


@dataclass(frozen=True)
class Design:
    """What a model is made of. An image model has a `grid`, and averages over `views` angles."""

    kind: Kind
    members: Sequence[Member]
    familiarity: Familiarity
    grid: Grid | None = None
    views: int = 1

    def to_json(self) -> dict[str, Any]:
        """The part of `model.json` that running the model needs."""
        return {"made_by": MAKER, **asdict(self)}

    @classmethod
    def from_json(cls, described: dict[str, Any]) -> "Design":
        """The reverse of `to_json`."""
        return cls(
            described["kind"],
            [Member(**member) for member in described["members"]],
            Familiarity(**described["familiarity"]),
            Grid(**described["grid"]) if described["grid"] else None,
            described["views"],
        )


class Predictions(NamedTuple):
    """A row for each molecule. One without a result has NaN values and no guesses."""

    values: Floats
    statuses: list[str]
    guesses: list[list[Sentence]]


class CustomModel:
    """A weighted mean of members, beside the molecules that they learned from."""

    def __init__(self, folder: Path, design: Design, training: Examples) -> None:
        self.design, self.training, self.labels = design, training, training.labels
        self.index = SimilarityIndex(map(read_structure, training.smiles))
        self._predictors = [predictor(member, training, folder) for member in design.members]

    def predict(self, molecules: Sequence[Chem.Mol]) -> tuple[Floats, list[str]]:
        """Values (molecules, labels), and "ok", "unfamiliar" or the reason for a row of NaN."""
        values, statuses, _ = self.run(molecules, guess=False)
        return values, statuses

    def sentences(self, molecules: Sequence[Chem.Mol]) -> list[str]:
        """Learning to Smell's PREDICTIONS cells; empty for a molecule without a result."""
        if self.training.task != "sentences":
            raise AttarError(
                f"This model predicts {self.training.task}, not sentences. "
                "Train one on a file with the columns SMILES and SENTENCE."
            )
        return [as_cell(guesses) for guesses in self.run(molecules).guesses]

    def run(self, molecules: Sequence[Chem.Mol], guess: bool = True) -> Predictions:
        """Values, statuses and, for a model of sentences, five guesses for each molecule."""
        found = Predictions(
            np.full((len(molecules), len(self.labels)), np.nan),
            [""] * len(molecules),
            [[] for _ in molecules],
        )
        weights = [member.weight for member in self.design.members]
        for rows, query in self._queries(molecules, found.statuses):
            values = np.average([one(query) for one in self._predictors], axis=0, weights=weights)
            found.values[rows] = values if self.training.task == "numbers" else values.clip(0, 1)
            for row, similarity in zip(rows, query.similarity, strict=True):
                familiar = self.design.familiarity.holds(molecules[row], similarity.max())
                found.statuses[row] = "ok" if familiar else "unfamiliar"
                if guess and self.training.task == "sentences":
                    found.guesses[row] = self._guesses(found.values[row], similarity)
        return found

    def by_member(self, molecules: Sequence[Chem.Mol]) -> Floats:
        """Each member's own values: (members, molecules, labels)."""
        values = np.full((len(self._predictors), len(molecules), len(self.labels)), np.nan)
        for rows, query in self._queries(molecules, [""] * len(molecules)):
            values[:, rows] = [one(query) for one in self._predictors]
        return values

    def _queries(
        self, molecules: Sequence[Chem.Mol], statuses: list[str]
    ) -> Iterator[tuple[list[int], Query]]:
        """The molecules in batches. Those that do not fit get their reason in `statuses`."""
        grid = self.design.grid
        for start in range(0, len(molecules), _BATCH):
            batch = molecules[start : start + _BATCH]
            rows = list(range(start, start + len(batch)))
            if grid is None:
                yield rows, Query([Features(batch)], self.index)
                continue
            layouts = Pictures(batch, grid).layouts
            statuses[start : start + len(batch)] = map(grid.misfit, layouts)
            if rows := [row for row in rows if not statuses[row]]:
                fitting = Pictures([molecules[row] for row in rows], grid)
                fitting.layouts = [layouts[row - start] for row in rows]
                yield rows, Query(fitting.views(self.design.views), self.index)

    @cached_property
    def _decoder(self) -> Decoder:
        return Decoder(self.training)

    def _guesses(self, values: Floats, similarity: Floats) -> list[Sentence]:
        if self.design.kind != "knn":
            return self._decoder(values, similarity)
        order = nearest(similarity, len(similarity))
        return first_distinct(self.training.sentences[row] for row in order)


def load(folder: Path | str) -> CustomModel:
    """The model that `attar train` wrote to a folder."""
    folder = Path(folder)
    described = read_description(folder)
    if described.get("made_by") != MAKER:
        raise AttarError(f"{folder} is not a model that `attar train` made.")
    try:
        return CustomModel(
            folder, Design.from_json(described), Examples.load(folder / TRAINING_FILE)
        )
    except (OSError, SafetensorError, KeyError, TypeError) as error:
        raise AttarError(
            f"{folder} is damaged: a file is missing or changed ({error}). Train it again."
        ) from None
