"""`train`: from a user's file to a scored model folder."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from attar.chemistry.structure import read_structure, without_stereo
from attar.custom.examples import Examples
from attar.custom.held_out import outcome_of, save_outcome
from attar.custom.intervals import MOST_MOLECULES, Intervals, in_words, intervals
from attar.custom.metrics import Figures, scores
from attar.custom.model import TRAINING_FILE
from attar.custom.reading import Columns, Dataset, read_dataset
from attar.custom.splits import Split, deal_folds, hold_out, split_title
from attar.custom.targets import listed
from attar.domain.remark import Remark, info, warning
from attar.models.seen import seen_by_shipped_models
from attar.support.errors import AttarError
from attar.support.files import atomic_folder, cache_dir
from attar.support.model_folder import write_description
from attar.support.numeric import Indices
from attar.support.progress import log
from attar.support.schema import Serializable
from attar.training.custom.building import Run, build, choose_mix
from attar.training.custom.card import card
from attar.training.custom.classical import MAX_ROWS
from attar.training.custom.output import check_output
from attar.training.custom.scoring import cross_validate
from attar.training.custom.settings import Settings, require_packages

MIN_MOLECULES = 10
MAX_LABELS = 2_000
_FEWEST_TO_TRAIN = MIN_MOLECULES // 2
_MOST_FOLDS = 10


@dataclass(frozen=True)
class Trained(Serializable):
    """A saved model. `scores` are of the `held_out` molecules, from before any refit.

    A small table's are cross-validated in `folds`, so that every molecule is held out once, and
    have 95% `intervals`.
    """

    folder: Path
    molecules: int
    held_out: int
    split: Split
    scores: Figures
    remarks: tuple[Remark, ...]
    intervals: Intervals
    folds: int | None

    @property
    def summary(self) -> str:
        """What was scored, and the figures, in a sentence; empty if nothing was."""
        if not self.scores:
            return ""
        molecules = f"{self.held_out:,} held-out molecules ({split_title(self.split, self.folds)})"
        return f"On {molecules}: {in_words(self.scores, self.intervals)}."


def _check_examples(examples: Examples, name: str, fewest: int = MIN_MOLECULES) -> None:
    if (count := len(set(examples.smiles))) < fewest:
        raise AttarError(
            f"{name} has too few rows: {count} different labelled "
            f"molecule{'s' * (count != 1)}, and training needs {fewest}."
        )
    if len(examples.labels) > MAX_LABELS:
        raise AttarError(
            f"{name} has {len(examples.labels):,} different labels; the most is {MAX_LABELS:,}. "
            "Is the right column the --target?"
        )
    if not _constant(examples).all():
        return
    what = "value" if examples.task == "numbers" else "class"
    blanks = " Empty cells count as unknown: write 0 for no." if examples.task == "labels" else ""
    raise AttarError(
        f"{name} has only one {what} ({examples.describe(0)[:80]}): there is nothing to learn. "
        f"Add molecules with another.{blanks}"
    )


def _constant(examples: Examples) -> NDArray[np.bool_]:
    """Which labels have one value throughout."""
    values = examples.values
    return np.asarray(~(np.fmin.reduce(values) < np.fmax.reduce(values)))


def _remarks_on(data: Dataset) -> Iterator[Remark]:
    examples, columns = data.examples, data.columns
    message = (
        f"{data.name}: {len(examples):,} molecules from {columns.molecule}; "
        f"{examples.task} from {listed(columns.targets, 6)}."
    )
    yield info("columns_chosen", message, task=examples.task, targets=", ".join(columns.targets))
    if unknown := int((examples.known == 0).sum()):
        message = f"Missing labels: {unknown:,} cells are empty, and count as unknown, not as 0."
        yield warning("labels_missing", message, cells=unknown)
    if constant := [examples.labels[at] for at in np.flatnonzero(_constant(examples))]:
        message = f"Only one class or value, so nothing to learn, in: {listed(constant, 6)}."
        yield warning("labels_constant", message, labels=", ".join(constant))


def _held_out(data: Dataset, split: Split, run: Run) -> NDArray[np.bool_]:
    settings = run.settings
    if split == "none":
        return np.zeros(len(data.examples), bool)
    if split != "column":
        held = hold_out(data.examples, split == "scaffold", settings.held_out, settings.seed)
        if not held.any():
            raise AttarError(
                f"{data.name} has too few {'scaffolds' if split == 'scaffold' else 'rows a class'} "
                f"to hold {settings.held_out:.0%} out. Choose another --split."
            )
        return held
    if data.split_problem:
        raise AttarError(f"{data.split_problem} Mend it, or choose another --split.")
    if data.held_out is None:
        raise AttarError(f"{data.name} has no split column. Name one with --split-column.")
    if data.held_out.all() or not data.held_out.any():
        raise AttarError(
            f"The column {data.columns.split} holds out {data.held_out.mean():.0%} of the rows. "
            "Mark some as train and some as test, or choose another --split."
        )
    keys = np.array([without_stereo(smiles) for smiles in data.examples.smiles])
    if twice := int(np.isin(keys[data.held_out], keys[~data.held_out]).sum()):
        message = f"{twice:,} held-out molecules also stand in the training rows, stereo aside."
        run.report(warning("held_out_in_training", message, molecules=twice))
    return data.held_out


def _folds(examples: Examples, split: Split, settings: Settings) -> Indices | None:
    """Each molecule's fold, if the table is small and can be cross-validated."""
    if split == "column" or len(examples) > MOST_MOLECULES:
        return None
    count = min(round(1 / settings.held_out), _MOST_FOLDS)
    folds = deal_folds(examples, split == "scaffold", count, settings.seed)
    return folds if len(examples) - np.bincount(folds).max() >= _FEWEST_TO_TRAIN else None


def _check_pretrained(data: Dataset, run: Run) -> None:
    smiles, most = data.examples.smiles, MAX_ROWS["kernel"]
    if len(smiles) > most:
        raise AttarError(
            f"--model pretrained is for tables of up to {most:,} rows. Use --model best."
        )
    if seen := sum(seen_by_shipped_models([read_structure(text) for text in smiles])):
        message = (
            f"The shipped model learned the catalogues' notes of {seen:,} of these "
            f"{len(smiles):,} molecules. If your labels come from those catalogues, the figures "
            "are better than new molecules will give."
        )
        run.report(info("seen_by_shipped_model", message, molecules=seen))


def train_on(data: Dataset, output: Path, settings: Settings, checkpoints: Path) -> Trained:
    """Train on a data set that has been read. The files in `checkpoints` are used and kept."""
    everything, run = data.examples, Run(settings, checkpoints)
    for remark in (*data.remarks, *_remarks_on(data)):
        run.report(remark)
    _check_examples(everything, data.name)
    split = settings.split or ("column" if data.columns.split else "random")
    if settings.kind == "pretrained":
        _check_pretrained(data, run)
    refit = split != "none" and (split != "column" if settings.refit is None else settings.refit)
    folds = _folds(everything, split, settings) if refit else None
    outcome = None
    with atomic_folder(output) as folder:
        if folds is not None:
            outcome, mix = cross_validate(everything, folds, run)
        else:
            held = _held_out(data, split, run)
            training = everything.take(np.flatnonzero(~held))
            _check_examples(training, f"The training part of {data.name}", _FEWEST_TO_TRAIN)
            rows = len(everything if refit else training)
            mix = choose_mix(training, run, split == "scaffold", rows)
            log.info(f"Training on {len(training):,} molecules.")
            model = build(training, mix, run, folder)
            if held.any():
                outcome = outcome_of(model, everything.take(np.flatnonzero(held)), run.report)
        if refit:
            log.info(f"Scored. Training again on all {len(everything):,} molecules.")
            model = build(everything, mix, run, folder)
        model.training.save(folder / TRAINING_FILE)
        figures, bounds, scored = Figures(), {}, 0
        if outcome:
            save_outcome(outcome, folder)
            figures, bounds, scored = scores(outcome), intervals(outcome), len(outcome.truth)
        count = None if folds is None else int(folds.max()) + 1
        described = {
            **model.design.to_json(),
            "task": everything.task,
            "labels": model.labels,
            "data": {"file": data.name, "molecules": len(model.training), **asdict(data.columns)},
            "settings": {**asdict(settings), "split": split, "refit": bool(refit)},
            "held_out": {
                "molecules": scored,
                "scores": figures,
                "intervals": bounds,
                "folds": count,
            },
            "files": sorted(["CARD.md", "model.json", *(path.name for path in folder.iterdir())]),
        }
        (folder / "CARD.md").write_text(card(described), "utf-8")
        write_description(folder, described)
        check_output(output)  # again: a long run leaves time for things to be put there
    return Trained(
        output, len(model.training), scored, split, figures, (*run.remarks,), bounds, count
    )


def train(
    file: Path | str,
    output: Path | str,
    settings: Settings | None = None,
    columns: Columns | None = None,
) -> Trained:
    """Train a model on the table `file`, and write the folder `output`, whole or not at all.

    `settings` choose the kind of model and the split; `columns` say what to predict, where the
    table leaves doubt. After an interruption, the same call goes on from the last finished epoch.

    Example: `train("data.csv", "my-model", Settings("knn"), Columns(["act"])).scores`
    """
    output, settings = Path(output), settings or Settings()
    if columns and columns.split and settings.split not in (None, "column"):
        raise AttarError(f"Give --split-column or --split {settings.split}, not both.")
    require_packages(settings.kind)
    check_output(output)
    data = read_dataset(Path(file), columns)
    key = hashlib.sha256(os.fsencode(output.resolve())).hexdigest()[:16]
    checkpoints = cache_dir() / "training" / key
    if checkpoints.exists():
        log.info(
            "Resuming: what an unfinished run learned from the same data and settings is kept."
        )
    trained = train_on(data, output, settings, checkpoints)
    shutil.rmtree(checkpoints, ignore_errors=True)
    return trained
