"""Writing a benchmark's figures, with what is needed to rerun it."""

import json
import os
import platform
import subprocess
from pathlib import Path
from typing import Any

from attar.support.files import atomic_write

RESULTS = Path("benchmarks/results")


def _commit() -> str | None:
    try:
        asked = subprocess.run(
            ["git", "rev-parse", "--short", "HEAD"],
            cwd=Path(__file__).parent,
            capture_output=True,
            text=True,
            check=True,
        )
    except (OSError, subprocess.CalledProcessError):
        return None  # an installed wheel has no commit
    return asked.stdout.strip()


def _hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    processor = names[0] if names else platform.processor()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()} {platform.machine()}"


def record(name: str, figures: dict[str, Any], command: str, folder: Path = RESULTS) -> Path:
    """Write `folder/NAME.json`. `figures` holds a number under "headline"."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.json"
    result = {**figures, "command": command, "commit": _commit(), "hardware": _hardware()}
    with atomic_write(path) as scratch:
        scratch.write_text(json.dumps(result, indent=1) + "\n", "utf-8")
    return path
