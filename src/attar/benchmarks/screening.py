"""Screening: the fast model's accuracy, and both models' speed and memory beside Chemprop's."""

import csv
import hashlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil

from attar.benchmarks.summary import over_folds
from attar.chemistry.features import Features
from attar.datasets import official
from attar.domain.descriptors import DESCRIPTORS
from attar.screening.workers import cores
from attar.support.errors import AttarError
from attar.support.files import atomic_write
from attar.support.progress import log
from attar.training.distil import FAST
from attar.training.fold_students import fold_student
from attar.training.folds import fold_model, work_dir
from attar.training.scores import macro_auroc

ATTAR = (sys.executable, "-m", "attar")
_SAMPLE_SECONDS = 0.05


class Sizes(NamedTuple):
    """How many molecules each file has. The smallest is the size of OpenPOM's GS-LF."""

    small: int = 4_983
    large: int = 100_000
    huge: int = 1_000_000


def accuracy(folds: Sequence[int] = official.FOLDS) -> dict[str, Any]:
    """Test AUROC (138 descriptors) of each fold's ensemble, and of its fast student."""
    test, scored = official.gslf("test"), official.gslf_descriptors()
    molecules, truth = Features.of(test.smiles).molecules, test.labels[:, scored]
    scores = []
    for fold in folds:
        ensemble = macro_auroc(truth, fold_model("extra", fold).predict(test.smiles)[0][:, scored])
        fast = macro_auroc(truth, fold_student(FAST, fold).run(molecules).values[:, scored])
        scores.append({"ensemble": ensemble, "fast": fast, "loss": ensemble - fast})
    return {"folds": list(folds), **over_folds(scores)}


def _resident(process: psutil.Process, family: list[psutil.Process]) -> int:
    total = 0
    for member in (process, *family):
        with suppress(psutil.Error):
            total += member.memory_info().rss
    return total


def measured(
    command: Sequence[str | Path], folder: Path, variables: Mapping[str, str] | None = None
) -> dict[str, float]:
    """The seconds and the peak memory of a command, with all the processes that it starts."""
    # Both programs choose their own threads, on the cores that this process may use.
    environment = {name: x for name, x in os.environ.items() if not name.endswith("_NUM_THREADS")}
    environment |= variables or {}
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        before, start, peak = os.times(), time.perf_counter(), 0
        with subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as run:
            process, family, turn = psutil.Process(run.pid), [], 0
            while run.poll() is None:
                if not turn % 10:  # listing processes is slow
                    with suppress(psutil.Error):
                        family = process.children(recursive=True)
                peak, turn = max(peak, _resident(process, family)), turn + 1
                with suppress(subprocess.TimeoutExpired):
                    run.wait(_SAMPLE_SECONDS)
        wall, after = time.perf_counter() - start, os.times()
        if run.returncode:
            log.seek(0)
            raise AttarError(f"{command[0]} failed:\n{log.read()[-1000:]}")
    cpu = sum(after[2:4]) - sum(before[2:4])
    return {"cpu_s": round(cpu, 2), "wall_s": round(wall, 2), "peak_mb": round(peak / 1e6)}


def _chemprop_model(chemprop: Path, folder: Path) -> Path:
    """One epoch at Chemprop's defaults: its speed does not depend on what it has learned."""
    program = hashlib.sha256(f"{chemprop} {chemprop.stat().st_mtime_ns}".encode()).hexdigest()
    model = work_dir("chemprop") / f"{program[:12]}.pt"
    if not model.exists():
        log.info("speed: training a Chemprop model")
        train, scored = official.gslf("train"), official.gslf_descriptors()
        labels = train.labels[:, scored].astype(int).tolist()
        with (folder / "train.csv").open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["smiles", *np.array(DESCRIPTORS)[scored]])
            writer.writerows(
                [smiles, *row] for smiles, row in zip(train.smiles, labels, strict=True)
            )
        options = "-i train.csv -o trained -t classification --epochs 1 --warmup-epochs 0"
        measured([chemprop, "train", *options.split()], folder)
        with atomic_write(model) as scratch:
            scratch.write_bytes((folder / "trained" / "model_0" / "best.pt").read_bytes())
    return model


def throughput(chemprop: Path | None = None, sizes: Sizes | None = None) -> dict[str, Any]:
    """Whole-process figures for files of GS-LF's molecules, repeated as needed, CSV to CSV.

    Neither program remembers a molecule, so a repeated one costs as much as a new one.
    """
    sizes = sizes or Sizes()
    if chemprop and not chemprop.is_file():
        raise AttarError(f"There is no program {chemprop}.")
    plan = {
        "one": (1, ["chemprop"]),
        "small": (sizes.small, ["default", "fast", "chemprop"]),
        "large": (sizes.large, ["fast", "chemprop"]),
        "huge": (sizes.huge, ["fast"]),
    }
    smiles = official.whole_gslf().smiles
    runs: dict[str, dict[str, Any]] = {}
    with tempfile.TemporaryDirectory(dir=work_dir()) as name:
        folder = Path(name)
        commands: dict[str, list[str | Path]] = {
            model: [*ATTAR, "predict", "--model", model, "-o", "out.csv", "--file"]
            for model in ("default", "fast")
        }
        if chemprop:
            peer = _chemprop_model(chemprop := chemprop.absolute(), folder).absolute()
            options = "-o", "out.csv", "-i"
            commands["chemprop"] = [chemprop, "predict", "--model-paths", peer, *options]
        for size, (count, programs) in plan.items():
            (folder / "in.csv").write_text("\n".join(["smiles", *islice(cycle(smiles), count), ""]))
            runs[size] = {"molecules": count}
            for program in filter(commands.__contains__, programs):
                log.info(f"speed: {program} on {count:,} molecules")
                runs[size][program] = measured([*commands[program], "in.csv"], folder)
    large, huge = runs["large"]["fast"], runs["huge"]["fast"]
    figures = {
        "cores": cores(),
        **runs,
        "memory_huge_over_large": round(huge["peak_mb"] / large["peak_mb"], 2),
    }
    if chemprop:
        figures["times_faster_than_chemprop"] = {
            f"{model}, {size}": {
                clock: round(
                    runs[size]["chemprop"][f"{clock}_s"] / runs[size][model][f"{clock}_s"], 1
                )
                for clock in ("cpu", "wall")
            }
            for size, model in (("small", "default"), ("small", "fast"), ("large", "fast"))
        }
    return figures
