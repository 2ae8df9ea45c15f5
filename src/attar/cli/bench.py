"""`attar bench` and `attar rebuild`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import attar
from attar.cli import options
from attar.cli.output import notice, print_json

# Each is a module of attar.benchmarks.
Benchmark = Literal[
    "similarity", "transfer",
    "gslf", "pairs", "briefs", "retrieval", "dose", "mixtures", "blending", "learning-to-smell",
    "chemception", "speed", "nose", "notebook", "compose", "adjust", "rack", "olblend",
]  # fmt: skip
# Each is a module of attar.training.shipped, and a folder of attar/weights.
Shipped = Literal[
    "odour",
    "ensemble",
    "similarity",
    "pairs",
    "fast",
    "panel",
    "mixing",
    "dose",
    "language",
    "composer",
]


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
    baseline: Annotated[
        Path | None, typer.Option(help="speed: an earlier checkout of attar, to compare with.")
    ] = None,
    part: Annotated[
        str | None, typer.Option(help="speed: rerun one part, and keep the others' figures.")
    ] = None,
    formulas: Annotated[
        Path | None,
        typer.Option(help="compose, adjust, speed: the folder of the published formulas."),
    ] = None,
    answers: Annotated[
        Path | None, typer.Option(help="compose: a file for each brief's answer, as JSON lines.")
    ] = None,
    llm_url: options.LlmUrl = None,
    llm_model: options.LlmModel = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for NAME.json.")
    ] = Path("benchmarks/results"),
) -> None:
    """Rerun a benchmark. An interrupted run goes on from its checkpoints."""
    given: dict[str, Any] = {"fold": fold, "chemprop": chemprop}
    given |= {"formulas": formulas, "answers": answers, "baseline": baseline, "part": part}
    if name in ("retrieval", "olblend"):
        given["endpoint"] = attar.configured_endpoint(llm_url, llm_model)
    figures = attar.run_benchmark(name, output, fresh=fresh, **given)
    print_json(figures)
    notice(f"Headline: {figures['headline']}. Wrote {output / name}.json.")


def rebuild(
    name: Annotated[Shipped, typer.Argument(help="The model.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")],
) -> None:
    """Make one of the models that ship in the package again, from the fetched data."""
    attar.rebuild(name, output)
    notice(f"Wrote {output}.")
