"""Predicting every row of a table: read in chunks, share them out, write the results in order."""

import hashlib
import logging
import shutil
import sys
import tempfile
from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from attar.domain.brief import Brief
from attar.domain.descriptors import DESCRIPTORS
from attar.models.loading import SHIPPED_MODELS, load_model, model_folder, model_version
from attar.models.predictor import Predictor
from attar.screening.job import REMARKS, Chunk, Job, Part, csv_text, encoded
from attar.screening.output import Columns, best_rows, deliver, format_of
from attar.screening.source import Source
from attar.screening.spool import Spool, spool_for
from attar.screening.workers import cores, on_cores
from attar.support.errors import AttarError
from attar.support.progress import log, progress
from attar.tables.write import MAX_SHEET_ROWS

_CHUNK_CELLS = 200_000  # so that a wide table's chunks are no larger than a narrow one's


@dataclass(frozen=True)
class Options:
    """What to predict, and where. A `brief` adds a score; `keep` leaves only the best rows."""

    model: str = "default"
    uncertainty: bool = False
    sentences: bool = False
    brief: Brief | None = None
    keep: int | None = None
    workers: int | None = None
    scheduler: str | None = None


@dataclass
class Tally:
    """How many rows had each status, and how many names were `guessed`, with the first guesses."""

    statuses: Counter[str] = field(default_factory=Counter)
    guessed: int = 0
    remarks: list[str] = field(default_factory=list)

    def add(self, part: Part) -> None:
        """Count one more part."""
        self.statuses.update(part.statuses)
        self.guessed += part.guessed
        self.remarks = [*self.remarks, *part.remarks][:REMARKS]

    @property
    def refusals(self) -> list[tuple[str, int]]:
        """The reasons for no result and their counts, commonest first."""
        return [one for one in self.statuses.most_common() if one[0] not in ("ok", "unfamiliar")]


def _check(options: Options, model: Predictor) -> None:
    faults = {
        "--keep needs a --brief to rank the molecules by.": options.keep and not options.brief,
        "--brief needs the default or the fast model.": options.brief
        and model.labels != DESCRIPTORS,
        "Only the default model has an --uncertainty.": (
            options.uncertainty and not model.has_uncertainty
        ),
        "--sentences needs a --model that `attar train` made from SMILES and SENTENCE columns.": (
            options.sentences and model.task != "sentences"
        ),
        "With --scheduler, the cluster decides the number of workers; leave out --workers.": (
            options.scheduler and options.workers
        ),
    }
    for message, is_fault in faults.items():
        if is_fault:
            raise AttarError(message)


def _columns(header: Sequence[str], options: Options, model: Predictor) -> Columns:
    if options.sentences:
        return Columns(("SMILES", "PREDICTIONS"))
    spreads = [f"{label}_sd" for label in model.labels if options.uncertainty]
    return Columns.after(header, [*["score"] * bool(options.brief), *model.labels, *spreads])


class _Run:
    """One source on its way to one format."""

    def __init__(self, source: Source, options: Options, suffix: str) -> None:
        model = load_model(options.model)
        _check(options, model)
        self.source, self.options, self.suffix, self.tally = source, options, suffix, Tally()
        self.columns = _columns(source.header, options, model)
        self.chunk_rows = min(model.chunk_rows, _CHUNK_CELLS // len(source.header))
        self.job = Job(
            options.model if options.model in SHIPPED_MODELS else str(model_folder(options.model)),
            model_version(options.model),
            source.column,
            source.cas_column,
            options.uncertainty,
            options.sentences,
            options.brief and replace(options.brief, ignored=(), readings=()),
            options.keep,
            guarded=suffix.startswith(".csv"),
            packed=suffix == ".csv.gz" and not options.keep,
        )
        self.header = encoded(csv_text([self.columns.names], self.job.guarded), self.job.packed)

    def chunks(self) -> Iterator[Chunk]:
        rows = iter(self.source.rows)
        while some := list(islice(rows, self.chunk_rows)):
            yield Chunk([row.cells for row in some], [row.problem for row in some])

    def parts(self, chunks: Iterable[Chunk], shown: bool = True) -> Generator[Part, None, None]:
        if self.options.scheduler:
            from attar.screening.cluster import on_cluster

            made = on_cluster(self.job, chunks, self.options.scheduler)
        else:
            made = on_cores(self.job, chunks, self.options.workers or cores())
        rows = self.source.count() if log.isEnabledFor(logging.DEBUG) else None
        total = rows and -((self.tally.statuses.total() - rows) // self.chunk_rows)
        with closing(made):
            for part in progress(made, "Predicting", total) if shown else made:
                self.tally.add(part)
                self._check_size()
                yield part

    def _check_size(self) -> None:
        rows = self.tally.statuses.total()
        if self.suffix == ".xlsx" and min(rows, self.options.keep or rows) > MAX_SHEET_ROWS:
            raise AttarError(f"A sheet holds {MAX_SHEET_ROWS:,} rows at most; write a CSV.")

    def _digest(self, content: object) -> str:
        return hashlib.sha256(repr((self.job, content)).encode()).hexdigest()

    def fill(self, spool: Spool) -> None:
        """Spool every part, predicting only those that an earlier run did not."""
        if not spool.recall(digest := self._digest(self.header)):
            spool.add(digest, Part(self.header, {}, 0, []))
        chunks = self.chunks()
        for chunk in chunks:
            if not (part := spool.recall(self._digest(chunk))):
                chunks = chain([chunk], chunks)
                break
            self.tally.add(part)
        if done := self.tally.statuses.total():
            log.info(f"Going on after the {done:,} rows that an earlier run did.")
        digests: deque[str] = deque()

        def noted(chunk: Chunk) -> Chunk:
            digests.append(self._digest(chunk))
            return chunk

        with closing(self.parts(map(noted, chunks))) as parts:
            for part in parts:
                spool.add(digests.popleft(), part)
        spool.close()

    @property
    def has_result(self) -> bool:
        return any(self.tally.statuses[status] for status in ("ok", "unfamiliar"))


def _to_file(run: _Run, output: Path) -> None:
    with spool_for(output) as spool:
        run.fill(spool)
        if run.has_result:
            rows, keep = spool.path, run.options.keep
            if keep:
                rows = best_rows(rows, run.columns, keep, packed=run.suffix == ".csv.gz")
            deliver(rows, run.columns, output)


def _to_standard_output(run: _Run) -> None:
    stream = sys.stdout.buffer
    if run.options.keep:
        with tempfile.TemporaryDirectory() as folder:
            _to_file(run, kept := Path(folder, "kept.csv"))
            if run.has_result:
                with kept.open("rb") as file:
                    shutil.copyfileobj(file, stream)
    else:
        with closing(run.parts(run.chunks(), shown=not stream.isatty())) as parts:
            for number, part in enumerate(parts):
                stream.write(part.payload if number else run.header + part.payload)
    stream.flush()


def screen(source: Source, output: Path | None, options: Options) -> Tally:
    """Write a row for each of the source's rows to `output`, or as CSV to standard output.

    If no row has a result, no file is written and an `AttarError` gives the commonest reason.
    """
    run = _Run(source, options, format_of(output) if output else ".csv")
    if output:
        _to_file(run, output)
    else:
        _to_standard_output(run)
    if not run.has_result:
        if not (refusals := run.tally.refusals):
            raise AttarError(f"{source.name} has no rows below its header.")
        raise AttarError(f"Nothing in {source.name} could be predicted: {refusals[0][0]}.")
    return run.tally
