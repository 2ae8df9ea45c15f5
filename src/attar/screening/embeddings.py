"""Embeddings: the last hidden layer of a shipped model, for molecules and for formulas."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from attar.chemistry.structure import read_structure
from attar.domain.remark import Remark, info
from attar.formula.formula import Formula
from attar.materials.table import entries, material_of
from attar.models.loading import load_model
from attar.screening.inputs import Inputs, as_text
from attar.screening.output import Columns, write_rows
from attar.screening.rows import embedding_width, embeddings_of, run_inputs
from attar.smell.profiles import profiles
from attar.support.display import MOST_ROWS, html_table
from attar.support.errors import AttarError
from attar.support.frames import Tabular
from attar.support.numeric import Floats

_STAND_INS = 5  # molecules that stand in for a material without a structure


@dataclass(frozen=True, eq=False, repr=False)
class Embeddings(Tabular):
    """A row of `values` and a status for each input. A failed row is NaN. It acts as an array."""

    values: Floats
    statuses: list[str]
    inputs: Inputs
    remarks: tuple[Remark, ...] = ()

    def __repr__(self) -> str:
        failed = int(np.isnan(self.values[:, 0]).sum())
        return f"Embeddings({len(self):,} rows of {self.shape[1]} numbers, {failed:,} refused)"

    def _repr_html_(self) -> str:
        rows = zip(self.inputs.texts, self.statuses, self.values[:MOST_ROWS].tolist(), strict=False)
        return html_table([{"input": x, "status": y, "values": z} for x, y, z in rows], len(self))

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, at: Any) -> Any:
        return self.values[at]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.array(self.values, dtype, copy=copy)

    @property
    def shape(self) -> tuple[int, ...]:
        """The numbers of rows and of columns."""
        return self.values.shape

    def to_numpy(self) -> Floats:
        """The `values`."""
        return self.values

    def to_columns(self) -> dict[str, Any]:
        """The input's columns, `status`, then `e0`, `e1` and so on."""
        numbers = {f"e{at}": column for at, column in enumerate(self.values.T)}
        return self.inputs.beside({"status": self.statuses, **numbers})

    def save(self, output: Path | str | BinaryIO) -> None:
        """Write the table to a file, whose suffix gives the format, or to a stream as CSV."""
        if len(self) and np.isnan(self.values).all():
            raise AttarError(self.statuses[0])
        table = self.to_columns()
        names, split = tuple(table), len(table) - self.shape[1]
        heads = zip(*(map(as_text, table[name]) for name in names[:split]), strict=True)
        write_rows(Columns(names[:split], names[split:]), heads, self.values, output)

    def to_pandas(self) -> Any:
        """The table as a pandas frame, with the index that the input had."""
        frame, index = super().to_pandas(), self.inputs.index
        return frame if index is None else frame.set_axis(index)


def embed_molecules(inputs: Inputs, model: str | Path) -> Embeddings:
    """The embedding of each input."""
    loaded = load_model(model)
    values = [np.empty((0, embedding_width(loaded)), np.float32)]
    statuses: list[str] = []
    remarks: list[Remark] = []
    for _, rows, outputs in run_inputs(loaded, inputs):
        values.append(embeddings_of(loaded, outputs))
        statuses += outputs.statuses
        remarks += (remark for row in rows for remark in row.remarks)
    return Embeddings(np.vstack(values), statuses, inputs, tuple(remarks))


@cache
def _table_molecules() -> tuple[list[str], Floats]:
    """The structures of the materials table, and their profiles at unit length."""
    listed = [material_of(item) for item in entries() if item.smiles and item.kind == "chemical"]
    table = profiles(listed).alone
    return [item.smiles or "" for item in listed], table / np.linalg.norm(table, axis=1)[:, None]


def embed_formula(formula: Formula, model: str | Path) -> tuple[Floats, Sequence[Remark]]:
    """The mean of the materials' embeddings, weighted by their shares of the smell."""
    smiles, weights, described = [], [], []
    for row in np.flatnonzero(formula.shares):
        material = formula.materials[row]
        members = [material.smiles] if material.smiles else []
        if not members:
            structures, table = _table_molecules()
            nearest = np.argsort(-table @ formula.profiles.alone[row], kind="stable")[:_STAND_INS]
            members = [structures[at] for at in nearest]
            described.append(material.name)
        smiles += members
        weights += [formula.shares[row] / len(members)] * len(members)
    embedding_width(loaded := load_model(model))
    rows = loaded.run([read_structure(text) for text in smiles]).embeddings
    assert rows is not None
    names = ", ".join(described)
    message = f"Without a structure, so embedded as the molecules that smell most like it: {names}."
    remarks = [info("embedded_by_smell", message, materials=names)] if described else []
    return np.average(rows, axis=0, weights=weights).astype(np.float32), remarks
