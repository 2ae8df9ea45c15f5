"""A model that `attar train` made, run without PyTorch."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from rdkit import Chem
from safetensors import SafetensorError

from attar.chemistry.features import Features
from attar.chemistry.picture import Grid, Pictures
from attar.chemistry.structure import in_canonical_order, read_structure, without_stereo
from attar.custom.decoding import Decoder
from attar.custom.examples import Examples
from attar.custom.familiarity import Familiarity
from attar.custom.members import Member, Query, load_member, nearest
from attar.custom.sentences import first_distinct
from attar.custom.similarity import SimilarityIndex
from attar.models.predictor import Outputs, Predictor, Sentence
from attar.support.errors import AttarError
from attar.support.model_folder import read_description
from attar.support.numeric import Floats

Kind = Literal["knn", "fingerprint", "graph", "image", "pretrained", "best"]

MAKER = "attar train"
TRAINING_FILE = "training.safetensors"
_BATCH = 256
_SEEING_STEREO = ("knn", "kernel", "pretrained")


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
        """The design that a `model.json` describes."""
        return cls(
            described["kind"],
            [Member(**member) for member in described["members"]],
            Familiarity(**described["familiarity"]),
            Grid(**described["grid"]) if described["grid"] else None,
            described["views"],
        )


class CustomModel(Predictor):
    """A weighted mean of members, beside the molecules that they learned from."""

    def __init__(self, folder: Path, design: Design, training: Examples) -> None:
        self.design, self.training = design, training
        self.labels, self.task = training.labels, training.task
        self.index = SimilarityIndex(map(read_structure, training.smiles))
        self._members = [load_member(member, training, folder) for member in design.members]

    def predict(self, molecules: Sequence[Chem.Mol]) -> tuple[Floats, list[str]]:
        """The `values` (molecules, labels) and the `statuses` that `run` gives."""
        outputs = self.run(molecules)
        return outputs.values, outputs.statuses

    def learned_from(self, molecules: Sequence[Chem.Mol]) -> list[bool]:
        return [without_stereo(Chem.MolToSmiles(mol)) in self._learned for mol in molecules]

    @cached_property
    def _learned(self) -> set[str]:
        return set(map(without_stereo, self.training.smiles))

    def stereo_caveat(self, molecule: Chem.Mol) -> str | None:
        if any(member.method in _SEEING_STEREO for member in self.design.members):
            return None
        return super().stereo_caveat(molecule)

    def run(self, molecules: Sequence[Chem.Mol], with_sentences: bool = False) -> Outputs:
        ordered = [in_canonical_order(molecule, stereo=True) for molecule in molecules]
        values = np.full((len(ordered), len(self.labels)), np.nan)
        doubts: list[str | None] = [None] * len(ordered)
        refusals = doubts.copy()
        with_sentences &= self.task == "sentences"
        sentences: list[list[Sentence]] = [[] for _ in ordered]
        weights = [member.weight for member in self.design.members]
        for rows, query in self._queries(ordered, refusals):
            mean = np.average([member(query) for member in self._members], axis=0, weights=weights)
            values[rows] = mean if self.task == "numbers" else mean.clip(0, 1)
            for row, similarity in zip(rows, query.similarity, strict=True):
                if not self.design.familiarity.holds(ordered[row], similarity.max()):
                    doubts[row] = "unlike the molecules that the model learned from"
                if with_sentences:
                    sentences[row] = self._guesses(values[row], similarity)
        return Outputs(values, doubts, refusals, sentences=sentences if with_sentences else None)

    def by_member(self, molecules: Sequence[Chem.Mol]) -> Floats:
        """Each member's own values: (members, molecules, labels)."""
        values = np.full((len(self._members), len(molecules), len(self.labels)), np.nan)
        for rows, query in self._queries(molecules, [None] * len(molecules)):
            values[:, rows] = [member(query) for member in self._members]
        return values

    def _queries(
        self, molecules: Sequence[Chem.Mol], refusals: list[str | None]
    ) -> Iterator[tuple[list[int], Query]]:
        """The molecules in batches. Those that do not fit get their reason in `refusals`."""
        grid = self.design.grid
        for start in range(0, len(molecules), _BATCH):
            batch = molecules[start : start + _BATCH]
            rows = list(range(start, start + len(batch)))
            if grid is None:
                yield rows, Query([Features(batch)], self.index)
                continue
            layouts = Pictures(batch, grid).layouts
            refusals[start : start + len(batch)] = [grid.misfit(flat) or None for flat in layouts]
            if rows := [row for row in rows if refusals[row] is None]:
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
    """The model that `attar train` wrote to a folder: `load("my-model").predict(molecules)`."""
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
