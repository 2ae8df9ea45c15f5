"""`train`: from a user's file to a scored model folder."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from attar.chemistry.structure import without_stereo
from attar.custom.examples import Examples
from attar.custom.held_out import outcome_of, save_outcome
from attar.custom.metrics import Figures, scores
from attar.custom.model import MAKER, TRAINING_FILE
from attar.custom.reading import Columns, Dataset, read_dataset
from attar.custom.splits import Split, hold_out
from attar.custom.targets import listed
from attar.domain.remark import Remark, info, warning
from attar.support.errors import AttarError
from attar.support.files import atomic_folder, cache_dir
from attar.support.model_folder import read_description, write_description
from attar.support.progress import log
from attar.support.schema import Serializable
from attar.training.custom.building import Run, build, choose_mix
from attar.training.custom.card import card
from attar.training.custom.settings import Settings, require_packages

MIN_MOLECULES = 10
MAX_LABELS = 2_000


@dataclass(frozen=True)
class Trained(Serializable):
    """A saved model. `scores` are of the `held_out` molecules, from before any refit."""

    folder: Path
    molecules: int
    held_out: int
    split: Split
    scores: Figures
    remarks: tuple[Remark, ...]


def _check_output(folder: Path) -> None:
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        nearest = next(parent for parent in folder.resolve().parents if parent.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise AttarError(f"Cannot write {folder}: {nearest} is not a writable folder.")
        return
    try:
        described = read_description(folder)
    except AttarError:
        described = {}
    if described.get("made_by") != MAKER:
        raise AttarError(
            f"{folder} exists and is not a model that `attar train` made, so it is not replaced. "
            "Give -o a new folder."
        )
    ours = {*described.get("files", ()), ".DS_Store", "Thumbs.db"}
    if others := sorted({path.name for path in folder.iterdir()} - ours):
        raise AttarError(
            f"{folder} holds {listed(others, 5)} beside its model, so it is not replaced. "
            "Move that out, or give -o a new folder."
        )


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


def train_on(data: Dataset, output: Path, settings: Settings, checkpoints: Path) -> Trained:
    """Train on a data set that has been read. The files in `checkpoints` are used and kept."""
    everything, run = data.examples, Run(settings, checkpoints)
    for remark in (*data.remarks, *_remarks_on(data)):
        run.report(remark)
    _check_examples(everything, data.name)
    split = settings.split or ("column" if data.columns.split else "random")
    held = _held_out(data, split, run)
    training = everything.take(np.flatnonzero(~held))
    _check_examples(training, f"The training part of {data.name}", MIN_MOLECULES // 2)
    refit = held.any() and (split != "column" if settings.refit is None else settings.refit)

    mix = choose_mix(training, run, split == "scaffold", len(everything if refit else training))
    with atomic_folder(output) as folder:
        log.info(f"Training on {len(training):,} molecules.")
        model, figures = build(training, mix, run, folder), Figures()
        if held.any():
            outcome = outcome_of(model, everything.take(np.flatnonzero(held)), run.report)
            save_outcome(outcome, folder)
            figures = scores(outcome)
        if refit:
            log.info(f"Scored. Training again on all {len(everything):,} molecules.")
            model = build(everything, mix, run, folder)
        model.training.save(folder / TRAINING_FILE)
        scored = len(outcome.truth) if held.any() else 0
        described = {
            **model.design.to_json(),
            "task": everything.task,
            "labels": model.labels,
            "data": {"file": data.name, "molecules": len(model.training), **asdict(data.columns)},
            "settings": {**asdict(settings), "split": split, "refit": bool(refit)},
            "held_out": {"molecules": scored, "scores": figures},
            "files": sorted(["CARD.md", "model.json", *(path.name for path in folder.iterdir())]),
        }
        (folder / "CARD.md").write_text(card(described), "utf-8")
        write_description(folder, described)
        _check_output(output)  # again: a long run leaves time for things to be put there
    return Trained(output, len(model.training), scored, split, figures, tuple(run.remarks))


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
    _check_output(output)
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
