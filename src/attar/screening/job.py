"""What a worker does: a chunk of rows in, finished lines of CSV out."""

import csv
import gzip
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem

from attar.custom.sentences import as_cell
from attar.domain.brief import Brief
from attar.materials.reconcile import molecule_material
from attar.materials.table import known_notes
from attar.models.loading import load_model, model_version
from attar.models.predictor import Outputs, Predictor
from attar.screening.ranking import brief_scores
from attar.screening.rows import Identified, embeddings_of, identify, run_rows
from attar.screening.tally import MOST_GUESSES, Tally
from attar.support.errors import AttarError
from attar.support.numeric import Floats
from attar.tables import csv_cells

DETAILS = ("in_training", "stereochemistry", "table_notes", "hazard")

_STEPS = 10_000  # probabilities have four decimals


class Chunk(NamedTuple):
    """Each row's cells, and the reader's doubt about the row, if it has one."""

    cells: list[Sequence[str]]
    problems: list[str]
    wants_hazards: bool = False


class Part(NamedTuple):
    """A chunk's piece of the output file, and the tally of its rows."""

    payload: bytes
    tally: Tally


@dataclass(frozen=True)
class Job:
    """All that decides the output of a row. `column` and `cas_column` are positions."""

    model: str
    version: str
    column: int
    cas_column: int | None
    uncertainty: bool
    sentences: bool
    embeddings: bool
    details: bool
    brief: Brief | None
    keep: int | None
    guarded: bool  # against spreadsheets, as `csv_cells` does it
    gzipped: bool

    def __call__(self, chunk: Chunk) -> Part:
        if model_version(self.model) != self.version:
            raise AttarError(
                f"A worker has another version of the model {self.model!r}. Every machine needs "
                "the same attar and the same model, unchanged during the run."
            )
        model = load_model(self.model)
        rows = [
            Identified(None, problem)
            if problem
            else identify(
                cells[self.column],
                "" if self.cas_column is None else cells[self.cas_column],
            )
            for cells, problem in zip(chunk.cells, chunk.problems, strict=True)
        ]
        outputs = run_rows(model, rows, self.sentences)
        if self.embeddings:
            outputs = outputs._replace(values=embeddings_of(model, outputs))
        caveats = [
            None if row.molecule is None else model.stereo_caveat(row.molecule) for row in rows
        ]
        hazards = _hazards(rows) if chunk.wants_hazards else []
        details = _details(model, rows, caveats, hazards) if self.details else [()] * len(rows)
        are_probabilities = model.task != "numbers" and not self.embeddings
        text = self._text(chunk, details, outputs, are_probabilities)
        tally = _tally(rows, outputs, caveats)
        tally.note_hazards([cells[self.column] for cells in chunk.cells], hazards)
        return Part(encode(text, self.gzipped), tally)

    def _text(
        self,
        chunk: Chunk,
        details: Sequence[Sequence[str]],
        outputs: Outputs,
        are_probabilities: bool,
    ) -> str:
        if outputs.sentences is not None:
            pairs = zip(chunk.cells, map(as_cell, outputs.sentences), strict=True)
            return csv_text(([cells[self.column], cell] for cells, cell in pairs), self.guarded)
        heads = [
            [*cells, status, *more]
            for cells, status, more in zip(chunk.cells, outputs.statuses, details, strict=True)
        ]
        table = outputs.values
        if self.uncertainty and outputs.uncertainty is not None:
            table = np.hstack([table, outputs.uncertainty])
        if self.brief:
            scores = brief_scores(self.brief, outputs.values).round(4)
            for head, cell in zip(heads, _formatted(scores, ".4f"), strict=True):
                head.append(cell)
            if self.keep:
                trusted = np.flatnonzero(outputs.trusted)
                best = trusted[np.argsort(-scores[trusted], kind="stable")[: self.keep]]
                heads, table = [heads[row] for row in best], table[best]
        tails = probability_cells(table) if are_probabilities else number_cells(table)
        return joined_lines(heads, tails, self.guarded)


def _hazards(rows: Sequence[Identified]) -> list[str]:
    from attar.limits.molecules import hazard_of

    return [(row.molecule is not None and hazard_of(row.molecule)) or "" for row in rows]


def _details(
    model: Predictor,
    rows: Sequence[Identified],
    caveats: Sequence[str | None],
    hazards: Sequence[str],
) -> list[tuple[str, ...]]:
    """Each row's cells under `DETAILS`."""
    cells: list[tuple[str, ...]] = []
    for row, caveat, hazard in zip(rows, caveats, hazards, strict=True):
        seen, material = "", row.material
        if row.molecule is not None:
            seen = "yes" if model.learned_from([row.molecule])[0] else "no"
            material = material or molecule_material(Chem.MolToSmiles(row.molecule), "")
        notes = ", ".join(known_notes(material) if material else ())
        cells.append((seen, caveat or "", notes, hazard))
    return cells


def _tally(rows: Sequence[Identified], outputs: Outputs, caveats: Sequence[str | None]) -> Tally:
    refusals, ok = Counter(filter(None, outputs.refusals)), sum(outputs.trusted)
    guesses = [row.remarks for row in rows if row.remarks]
    remarks = [
        replace(guess[0], message="; ".join(map(str, guess))) for guess in guesses[:MOST_GUESSES]
    ]
    unfamiliar, isomers = len(rows) - ok - refusals.total(), sum(map(bool, caveats))
    return Tally(ok, unfamiliar, refusals, len(guesses), remarks, isomers)


def _lines(rows: Iterable[Sequence[str]], guarded: bool) -> list[str]:
    lines: list[str] = []
    writer = csv.writer(SimpleNamespace(write=lines.append))
    writer.writerows(map(csv_cells, rows) if guarded else rows)
    return [line[:-2] for line in lines]


def csv_text(rows: Iterable[Sequence[str]], guarded: bool) -> str:
    """Rows of text as CSV."""
    return "".join([f"{line}\n" for line in _lines(rows, guarded)])


def joined_lines(heads: Iterable[Sequence[str]], tails: Iterable[str], guarded: bool) -> str:
    """Rows of text as CSV, each followed by its numbers, which are written already."""
    lines = zip(_lines(heads, guarded), tails, strict=True)
    return "".join([f"{head}{tail}\n" for head, tail in lines])


def encode(text: str, gzipped: bool) -> bytes:
    """Text as a piece of the output file. Gzipped pieces, end to end, are one valid gzip file."""
    data = text.encode(errors="replace")
    return gzip.compress(data, 1, mtime=0) if gzipped else data


@cache
def _probability_texts() -> NDArray[np.bytes_]:
    return np.array([b",%d.%04d" % divmod(step, _STEPS) for step in range(_STEPS + 1)])


def probability_cells(table: Floats) -> list[str]:
    """Each row as ",0.1234,0.5678", or as bare commas if it is NaN.

    Looking the numbers up is thirty times faster than formatting them.
    """
    steps = np.rint(np.nan_to_num(table.astype(np.float64), copy=False) * _STEPS).astype(np.intp)
    text = _probability_texts().take(steps, mode="clip").tobytes().decode()
    width, empty = table.shape[1] * _probability_texts().itemsize, "," * table.shape[1]
    return [
        empty if refused else text[row * width : (row + 1) * width]
        for row, refused in enumerate(np.isnan(table[:, 0]).tolist())
    ]


def _formatted(numbers: Floats, form: str) -> list[str]:
    return [format(number, form) if number == number else "" for number in numbers.tolist()]


def number_cells(table: Floats) -> list[str]:
    """Each row as ",1.5,-0.25", to six figures, with nothing in place of NaN."""
    form = ",%.6g" * table.shape[1]
    return [(form % tuple(row)).replace("nan", "") for row in table.tolist()]
