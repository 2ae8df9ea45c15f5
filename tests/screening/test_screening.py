import csv
import gzip
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import count, cycle, islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from attar.domain.brief import Brief
from attar.materials.table import entries
from attar.screening import screen as screening
from attar.screening.job import Job, probability_cells
from attar.screening.screen import ScreenOptions, screen
from attar.screening.spool import spool_for
from attar.screening.workers import on_cores
from attar.support.errors import AttarError

MOLECULES = [*(entry.smiles for entry in entries() if entry.smiles), "C1CC(", "", "[Na+].[Cl-]"]
ROWS = 18_000
needs_signals = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def library(path, rows):
    lines = (f"{number},{one}\n" for number, one in enumerate(islice(cycle(MOLECULES), rows)))
    path.write_text("id,smiles\n" + "".join(lines))
    return path


def screened(path, output, **options):
    screen(path, output, ScreenOptions(**{"model": "fast", "workers": 1, **options}))
    return output.read_bytes()


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return library(tmp_path_factory.mktemp("large") / "in.csv", ROWS)


@pytest.fixture(scope="module")
def expected(large):
    return screened(large, large.with_name("out.csv"))


@pytest.fixture
def small(tmp_path, monkeypatch):
    """A file of six chunks."""
    monkeypatch.setattr(screening, "_CHUNK_CELLS", 100)
    return library(tmp_path / "in.csv", 280)


@pytest.fixture
def psutil():
    return pytest.importorskip("psutil", reason="needs the dask or the train extra")


def until(condition):
    for _ in range(12_000):
        if found := condition():
            return found
        time.sleep(0.01)
    raise AssertionError("gave up waiting")


@contextmanager
def started(*command):
    with subprocess.Popen(
        [sys.executable, *map(str, command)],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def midway(large, output, *options):
    """A run of the command that has written two chunks of its nine."""
    entry = "from attar.cli.main import main; main()"
    arguments = ["predict", "--file", large, "-o", output, "--model", "fast", *options]
    rows = output.with_name(f".{output.name}.unfinished") / "rows"
    with started("-c", entry, *arguments) as run:
        until(lambda: run.poll() is not None or (rows.exists() and rows.stat().st_size > 5e6))
        assert run.poll() is None, run.stderr.read()
        yield run


def is_gone(psutil, process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@given(arrays(np.float32, (3, 4), elements=st.floats(0, 1, width=32)))
def test_looked_up_numbers_are_the_rounded_ones(table):
    table[1] = np.nan
    rounded = ["".join(f",{x:.4f}" for x in row) for row in table.astype(float).round(4)]
    assert probability_cells(table) == [rounded[0], ",,,,", rounded[2]]


def test_order_is_kept_and_repeats_are_identical(expected):
    rows = [line.split(b",", 1) for line in expected.splitlines()[1:]]
    assert [int(number) for number, _ in rows] == list(range(ROWS))
    assert len({rest for _, rest in rows}) == len(MOLECULES)


def test_workers_and_packing_change_no_number(small, tmp_path):
    options = {"model": "default", "uncertainty": True}
    alone = screened(small, tmp_path / "a.csv", **options)
    assert gzip.decompress(screened(small, tmp_path / "b.csv.gz", workers=2, **options)) == alone


def test_few_chunks_start_no_workers():
    assert set(on_cores(lambda _: os.getpid(), range(3), 8)) == {os.getpid()}


def test_workers_read_little_ahead_and_hand_errors_back():
    endless = count()
    results = on_cores(abs, endless, 2)
    assert list(islice(results, 50)) == list(range(50))
    results.close()
    assert next(endless) < 60
    with pytest.raises(ValueError, match="invalid literal"):
        list(on_cores(int, "1234x5", 2))
    with pytest.raises(AttarError, match="worker was killed"):
        list(on_cores(os._exit, [1] * 5, 2))


def test_keep_is_the_head_of_the_whole_ranking(small, tmp_path):
    brief = Brief(("rose",), ("green",), ("sweet",))
    whole, kept = (
        list(csv.DictReader(screened(small, tmp_path / "o.csv", **how).decode().splitlines()))
        for how in ({"brief": brief}, {"brief": brief, "keep": 7})
    )
    familiar = [row for row in whole if row["status"] == "ok"]
    assert kept == sorted(familiar, key=lambda row: -float(row["score"]))[:7]


@pytest.mark.parametrize(
    ("change", "redone"),
    [("nothing", 2), ("input", 4), ("shorter", 1), ("torn", 3), ("journal", 6), ("options", 6)],
)
def test_a_run_goes_on_from_what_is_still_right(small, tmp_path, monkeypatch, change, redone):
    output, folder = tmp_path / "out.csv", tmp_path / ".out.csv.unfinished"
    work, done, options = Job.__call__, [], {}

    def counted(job, chunk):
        done.append(chunk)
        if len(done) == 5 and not output.exists():
            raise KeyboardInterrupt
        return work(job, chunk)

    monkeypatch.setattr(Job, "__call__", counted)
    with pytest.raises(KeyboardInterrupt):
        screened(small, output)
    assert not output.exists()
    if change == "input":
        small.write_text(small.read_text().replace("\n120,", "\nedited,"))
    elif change == "shorter":
        library(small, 70)
    elif change == "torn":
        (folder / "rows").write_bytes((folder / "rows").read_bytes()[:-9] + b"\0" * 99)
    elif change == "journal":
        (folder / "journal").write_bytes(b"damaged" * 999)
    elif change == "options":
        options = {"model": "default"}
    output.touch()
    done.clear()
    resumed = screened(small, output, **options)
    assert len(done) == redone and not folder.exists()
    assert resumed == screened(small, tmp_path / "fresh.csv", **options)


def test_two_runs_cannot_write_one_output(small, tmp_path):
    with spool_for(tmp_path / "out.csv") as spool:
        with pytest.raises(AttarError, match="another run"):
            screened(small, tmp_path / "out.csv")
        assert spool.path.exists()


@needs_signals
def test_a_killed_run_leaves_no_workers_and_no_output_and_resumes(
    large, expected, tmp_path, caplog, psutil
):
    caplog.set_level("INFO", "attar")
    output = tmp_path / "out.csv"
    with midway(large, output, "--workers", 2) as run:
        workers = psutil.Process(run.pid).children()
        run.kill()
        assert run.communicate()[1] == ""
    until(lambda: all(is_gone(psutil, worker) for worker in workers))
    assert len(workers) >= 2 and not output.exists()
    assert screened(large, output) == expected
    assert "Going on after" in caplog.text
    assert list(tmp_path.iterdir()) == [output]


@needs_signals
def test_ctrl_c_is_quiet(large, tmp_path):
    with midway(large, tmp_path / "out.csv", "--workers", 2) as run:
        os.killpg(run.pid, signal.SIGINT)
        (said,) = run.communicate(timeout=120)[1].strip().splitlines()
    assert run.returncode == 130 and "same command goes on" in said
    assert not (tmp_path / "out.csv").exists()


@needs_signals
def test_ctrl_c_does_not_wait_for_slow_chunks():
    script = (
        "import sys, time; from attar.screening.workers import on_cores\n"
        "for _ in on_cores(time.sleep, [0, *[9999] * 9], 2): print(file=sys.stderr, flush=True)"
    )
    with started("-c", script) as run:
        run.stderr.readline()
        os.killpg(run.pid, signal.SIGINT)
        assert run.communicate(timeout=120)[1].count("KeyboardInterrupt") == 1


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, and the processes of its two workers."""
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with ExitStack() as stack:
        local = distributed.LocalCluster(
            n_workers=0, scheduler_kwargs={"dashboard": False}, **loopback
        )
        address = stack.enter_context(local).scheduler_address
        command = ["-m", "distributed.cli.dask_worker", address, "--local-directory", tmp_path]
        options = "--host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard"
        options += " --dashboard-address 127.0.0.1:0"
        workers = [stack.enter_context(started(*command, *options.split())) for _ in range(2)]
        until(lambda: len(local.scheduler.workers) == 2)
        yield address, workers


@needs_signals
def test_dask_gives_the_local_output_even_if_a_worker_is_killed(
    cluster, large, expected, small, tmp_path
):
    address, workers = cluster
    remote = screened(small, tmp_path / "a.csv", scheduler=address, workers=None)
    assert remote == screened(small, tmp_path / "b.csv")
    with midway(large, tmp_path / "out.csv", "--scheduler", address) as run:
        workers[0].kill()
        said = run.communicate()[1]
    assert run.returncode == 0, said
    assert (tmp_path / "out.csv").read_bytes() == expected


def test_a_worker_with_another_model_is_refused(small, tmp_path, monkeypatch):
    monkeypatch.setattr(screening, "model_version", lambda _: "older")
    with pytest.raises(AttarError, match="another version"):
        screened(small, tmp_path / "out.csv")


def test_an_address_that_is_none(small, tmp_path):
    pytest.importorskip("distributed", reason="needs the dask extra")
    with pytest.raises(AttarError, match="No Dask scheduler"):
        screened(small, tmp_path / "out.csv", scheduler="nonsense://", workers=None)
