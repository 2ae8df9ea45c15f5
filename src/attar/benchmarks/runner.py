"""Running a benchmark, and writing its figures with what is needed to rerun it."""

import inspect
import json
import os
import platform
import shutil
import subprocess
from importlib import import_module
from pathlib import Path
from typing import Any

from attar.support.errors import AttarError
from attar.support.files import atomic_write, cache_dir
from attar.support.schema import Key, to_json


def commit() -> str | None:
    """The commit of the checkout that is running."""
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


def run_benchmark(
    name: str, output: Path | str = "benchmarks/results", *, fresh: bool = False, **options: Any
) -> dict[str, Any]:
    """Run the benchmark `name`, write `output/NAME.json`, and return its figures to four decimals.

    `options` are those that the benchmark takes, such as `fold` for one official fold alone; None
    leaves one out. `fresh` discards every benchmark's checkpoints first.

    Example: `run_benchmark("gslf", fold=1)["headline"]`
    """
    run = import_module(f"attar.benchmarks.{name.replace('-', '_')}").run
    command, arguments = f"attar bench {name}", {}
    for option, value in options.items():
        if value is None:
            continue
        parameter, argument = ("folds", [value]) if option == "fold" else (option, value)
        if parameter not in inspect.signature(run).parameters:
            raise AttarError(f"The {name} benchmark does not take --{option}.")
        arguments[parameter] = argument
        if isinstance(value, Path | int | str):
            command += f" --{option} {'PATH' if isinstance(value, Path) else value}"
    if "folder" in inspect.signature(run).parameters:  # for files beside the figures
        arguments["folder"] = Path(output, name)
    if fresh:
        shutil.rmtree(cache_dir() / "benchmarks", ignore_errors=True)
    figures: dict[str, Any] = to_json(run(**arguments), Key("", decimals=4))
    recorded = {**figures, "command": command, "commit": commit(), "hardware": _hardware()}
    Path(output).mkdir(parents=True, exist_ok=True)
    with atomic_write(Path(output, f"{name}.json")) as scratch:
        scratch.write_text(json.dumps(recorded, indent=1) + "\n", "utf-8")
    return figures
