"""`attar bench` and `attar rebuild`."""

from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

from attar.cli import options
from attar.cli.output import print_json
from attar.support.errors import AttarError
from attar.support.terminal import notice


class Benchmark(StrEnum):
    """Each is a module of attar.benchmarks."""

    gslf = "gslf"
    pairs = "pairs"
    briefs = "briefs"
    retrieval = "retrieval"
    dose = "dose"
    mixtures = "mixtures"
    learning_to_smell = "learning-to-smell"
    chemception = "chemception"
    speed = "speed"


class Shipped(StrEnum):
    """Each is a module of attar.training.shipped, and a folder of attar/weights."""

    odour = "odour"
    pairs = "pairs"
    fast = "fast"
    panel = "panel"
    dose = "dose"
    language = "language"


def bench(
    name: Annotated[Benchmark, typer.Argument(help="The benchmark.")],
    fold: Annotated[
        int | None, typer.Option(min=1, max=5, help="Run one official fold alone.")
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Discard all benchmarks' checkpoints first.")
    ] = False,
    chemprop: Annotated[
        Path | None, typer.Option(help="speed: the chemprop program of another environment.")
    ] = None,
    llm_url: options.LlmUrl = None,
    llm_model: options.LlmModel = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for NAME.json.")
    ] = Path("benchmarks/results"),
) -> None:
    """Rerun a benchmark. An interrupted run goes on from its checkpoints."""
    import inspect
    import shutil

    from attar.benchmarks.record import record
    from attar.language.endpoint import configured_endpoint
    from attar.support.files import cache_dir

    run = import_module(f"attar.benchmarks.{name.name}").run
    takes = inspect.signature(run).parameters
    arguments: dict[str, Any] = {}
    for option, parameter, value in (
        ("--fold", "folds", fold and [fold]),
        ("--chemprop", "chemprop", chemprop),
    ):
        if value and parameter not in takes:
            raise AttarError(f"The {name} benchmark does not take {option}.")
        arguments |= {parameter: value} if value else {}
    if "endpoint" in takes:
        arguments["endpoint"] = configured_endpoint(llm_url, llm_model)
    if fresh:
        shutil.rmtree(cache_dir() / "benchmarks", ignore_errors=True)
    figures = run(**arguments)
    command = (
        f"attar bench {name}{f' --fold {fold}' * bool(fold)}{' --chemprop PATH' * bool(chemprop)}"
    )
    path = record(name, figures, command, output)
    print_json(figures)
    notice(f"Headline: {figures['headline']}. Wrote {path}.")


def rebuild(
    name: Annotated[Shipped, typer.Argument(help="The model.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")],
) -> None:
    """Make one of the models that ship in the package again, from the fetched data."""
    import shutil

    from attar.support.files import atomic_folder
    from attar.support.model_folder import SHIPPED

    if (
        output.exists()
        and not (output / "model.json").is_file()
        and (output.is_file() or any(output.iterdir()))
    ):
        raise AttarError(f"{output} exists and is not a model folder; name another.")
    build = import_module(f"attar.training.shipped.{name}").build
    with atomic_folder(output) as scratch:
        shutil.copy(SHIPPED / name / "CARD.md", scratch)
        build(scratch)
    notice(f"Wrote {output}.")
