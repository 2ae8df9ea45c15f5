"""Predicting every row of a table: read in chunks, share them out, write the results in order."""

import hashlib
import logging
import shutil
import tempfile
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from attar.domain.brief import Brief
from attar.models.loading import SHIPPED_MODELS, load_model, model_folder, model_version
from attar.models.predictor import Predictor
from attar.screening.job import DETAILS, Chunk, Job, Part, csv_text, encode
from attar.screening.output import Columns, best_rows, output_format, write_output
from attar.screening.rows import embedding_width
from attar.screening.source import Source, open_source
from attar.screening.spool import Spool, spool_for
from attar.screening.tally import Tally
from attar.screening.workers import cores, on_cores
from attar.support.errors import AttarError
from attar.support.files import refuse_overwriting_inputs
from attar.support.progress import log, progress
from attar.tables.write import MAX_SHEET_ROWS

_CHUNK_CELLS = 200_000  # so that a wide table's chunks are no larger than a narrow one's
_HAZARD_ROWS = 2_000  # are checked for hazards unasked: any shelf, at no cost to a large screen


@dataclass(frozen=True)
class ScreenOptions:
    """What `screen` predicts, and where; each is the option of `attar predict` with that name.

    A `brief` adds a score, and `keep` then leaves only the best rows. `embeddings` takes the place
    of the predictions, as in `attar embed`.
    """

    model: str | Path = "default"
    column: str | None = None
    uncertainty: bool = False
    sentences: bool = False
    brief: Brief | None = None
    keep: int | None = None
    workers: int | None = None
    scheduler: str | None = None
    details: bool = False
    embeddings: bool = False


def _check_options(options: ScreenOptions, model: Predictor) -> None:
    if options.keep and not options.brief:
        raise AttarError("--keep needs a --brief to rank the molecules by.")
    if options.brief and not model.predicts_profiles:
        raise AttarError("--brief needs a model of all the descriptors, such as default or fast.")
    if options.uncertainty and not model.has_uncertainty:
        raise AttarError("Only the default model and the ensemble have an --uncertainty.")
    if options.embeddings and (options.brief or options.uncertainty or options.sentences):
        raise AttarError("Embeddings go without a brief, an uncertainty and sentences.")
    if options.sentences and model.task != "sentences":
        raise AttarError(
            "--sentences needs a --model that `attar train` made from SMILES and SENTENCE columns."
        )
    if options.scheduler and options.workers:
        raise AttarError(
            "With --scheduler, the cluster decides the number of workers; leave out --workers."
        )


def _columns(header: Sequence[str], options: ScreenOptions, model: Predictor) -> Columns:
    if options.sentences:
        return Columns(("SMILES", "PREDICTIONS"))
    details = DETAILS if options.details else ()
    if options.embeddings:
        numbers = [f"e{at}" for at in range(embedding_width(model))]
        return Columns.of_results(header, numbers, details)
    spreads = [f"{label}_sd" for label in model.labels if options.uncertainty]
    return Columns.of_results(
        header, [*["score"] * bool(options.brief), *model.labels, *spreads], details
    )


class _Run:
    """One source on its way to one format."""

    def __init__(self, source: Source, options: ScreenOptions, suffix: str) -> None:
        model = load_model(options.model)
        _check_options(options, model)
        self.source, self.options, self.suffix = source, options, suffix
        self.is_about_smell = model.predicts_profiles and not options.embeddings
        self.tally = Tally(remarks=[*source.remarks])
        self.columns = _columns(source.header, options, model)
        self.chunk_rows = min(model.chunk_rows, _CHUNK_CELLS // len(source.header))
        self.job = Job(
            str(options.model if options.model in SHIPPED_MODELS else model_folder(options.model)),
            model_version(options.model),
            source.column,
            source.cas_column,
            options.uncertainty,
            options.sentences,
            options.embeddings,
            options.details,
            options.brief
            and Brief(options.brief.lead, options.brief.ambient, options.brief.absent),
            options.keep,
            guarded=suffix.startswith(".csv"),
            gzipped=suffix == ".csv.gz" and not options.keep,
        )
        self.header = encode(csv_text([self.columns.names], self.job.guarded), self.job.gzipped)

    def chunks(self) -> Iterator[Chunk]:
        rows = iter(self.source.rows)
        unchecked = _HAZARD_ROWS if self.is_about_smell else 0
        while batch := list(islice(rows, self.chunk_rows)):
            wants_hazards = self.options.details or unchecked > 0
            unchecked -= len(batch)
            yield Chunk([row.cells for row in batch], [row.problem for row in batch], wants_hazards)

    def parts(
        self, chunks: Iterable[Chunk], with_progress: bool = True
    ) -> Generator[Part, None, None]:
        if self.options.scheduler:
            from attar.screening.cluster import on_cluster

            parts = on_cluster(self.job, chunks, self.options.scheduler)
        else:
            parts = on_cores(self.job, chunks, self.options.workers or cores())
        rows = self.source.estimated_rows() if log.isEnabledFor(logging.DEBUG) else None
        total = rows and -((self.tally.rows - rows) // self.chunk_rows)
        with closing(parts):
            for part in progress(parts, "Predicting", total) if with_progress else parts:
                self.tally.add(part.tally)
                self._check_size()
                yield part

    def _check_size(self) -> None:
        rows = self.tally.rows
        if self.suffix == ".xlsx" and min(rows, self.options.keep or rows) > MAX_SHEET_ROWS:
            raise AttarError(f"A sheet holds {MAX_SHEET_ROWS:,} rows at most; write a CSV.")

    def _digest(self, content: object) -> str:
        return hashlib.sha256(repr((asdict(self.job), content)).encode()).hexdigest()

    def fill(self, spool: Spool) -> None:
        """Spool every part, predicting only those that an earlier run did not."""
        if not spool.recall(digest := self._digest(self.header)):
            spool.add(digest, Part(self.header, Tally()))
        chunks = self.chunks()
        for chunk in chunks:
            if not (part := spool.recall(self._digest(chunk))):
                chunks = chain([chunk], chunks)
                break
            self.tally.add(part.tally)
        if done := self.tally.rows:
            log.info(f"Going on after the {done:,} rows that an earlier run did.")
        digests: deque[str] = deque()

        def note_digest(chunk: Chunk) -> Chunk:
            digests.append(self._digest(chunk))
            return chunk

        with closing(self.parts(map(note_digest, chunks))) as parts:
            for part in parts:
                spool.add(digests.popleft(), part)
        spool.close()


def _to_file(run: _Run, output: Path) -> None:
    with spool_for(output) as spool:
        run.fill(spool)
        if run.tally.predicted:
            rows, keep = spool.path, run.options.keep
            if keep:
                rows = best_rows(rows, run.columns, keep, gzipped=run.suffix == ".csv.gz")
            write_output(rows, run.columns, output)


def _to_stream(run: _Run, stream: BinaryIO) -> None:
    if run.options.keep:
        with tempfile.TemporaryDirectory() as folder:
            _to_file(run, kept := Path(folder, "kept.csv"))
            if run.tally.predicted:
                with kept.open("rb") as file:
                    shutil.copyfileobj(file, stream)
    else:
        with closing(run.parts(run.chunks(), with_progress=not stream.isatty())) as parts:
            for number, part in enumerate(parts):
                stream.write(part.payload if number else run.header + part.payload)
    stream.flush()


def screen(
    molecules: Path | str | Sequence[str],
    output: Path | str | BinaryIO,
    options: ScreenOptions | None = None,
) -> Tally:
    """Predict a file of any size, or a list of molecules, and write a row for each of its rows.

    `output` is a file, whose suffix gives the format, or a binary stream for CSV. If no row has a
    result, no file is written, and an `AttarError` gives the commonest reason.

    Example: `screen("library.smi", "scored.csv", ScreenOptions(model="fast")).unfamiliar`
    """
    options = options or ScreenOptions()
    molecules = Path(molecules) if isinstance(molecules, str) else molecules
    with open_source(molecules, options.column) as source:
        if isinstance(output, Path | str):
            refuse_overwriting_inputs(output := Path(output), source.path)
            _to_file(run := _Run(source, options, output_format(output)), output)
        else:
            _to_stream(run := _Run(source, options, ".csv"), output)
    if not run.tally.rows:
        raise AttarError(f"{source.name} has no rows below its header.")
    if not run.tally.predicted:
        reason, _ = run.tally.refusals.most_common(1)[0]
        raise AttarError(f"Nothing in {source.name} could be predicted: {reason}.")
    return run.tally
