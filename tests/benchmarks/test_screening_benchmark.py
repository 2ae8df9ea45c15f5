import sys

import pytest

pytest.importorskip("torch", reason="needs the train extra")

from attar.benchmarks.screening import Sizes, measured, throughput
from attar.support.errors import AttarError


def test_memory_counts_the_processes_that_a_command_starts(tmp_path):
    child = "import time; held = b'x' * 80_000_000; time.sleep(1.2)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert measured([sys.executable, "-c", parent], tmp_path)["peak_mb"] > 80
    with pytest.raises(AttarError, match="went wrong"):
        measured([sys.executable, "-c", "raise SystemExit('went wrong')"], tmp_path)


def test_throughput_runs_without_the_peer(public_data):
    figures = throughput(None, Sizes(5, 10, 20))
    assert set(figures["small"]) == {"molecules", "default", "fast"}
    assert figures["huge"]["molecules"] == 20 and figures["huge"]["fast"]["cpu_s"] > 0
    assert "times_faster_than_chemprop" not in figures
