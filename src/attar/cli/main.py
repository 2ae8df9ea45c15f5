"""The entry point: registers the commands and turns errors into messages and exit codes."""

import atexit
import gc
import io
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

import typer

from attar import AttarError
from attar.cli.output import notice
from attar.cli.progress_view import showing_progress

_COMPOSE, _MOLECULES, _MODELS = "Composing", "Molecules", "Models and data"
_YOURS = "Your notebook"
_DISPLAYS = "Olfactory displays"

# Each command's module in attar.cli, and its group in the help.
COMMANDS = {
    "compose": ("compose", _COMPOSE),
    "adjust": ("adjust", _COMPOSE),
    "find": ("find", _COMPOSE),
    "serve": ("serve", _COMPOSE),
    "blend": ("blend", _COMPOSE),
    "product": ("product", _COMPOSE),
    "parse": ("parse", _COMPOSE),
    "inventory": ("inventory", _COMPOSE),
    "buy": ("buy", _COMPOSE),
    "similar": ("similar", _COMPOSE),
    "compare": ("compare", _COMPOSE),
    "descriptors": ("parse", _COMPOSE),
    "products": ("product", _COMPOSE),
    "notebook": ("notebook", _YOURS),
    "nose": ("nose", _YOURS),
    "rack": ("rack", _DISPLAYS),
    "drive": ("drive", _DISPLAYS),
    "candidates": ("candidates", _DISPLAYS),
    "predict": ("predict", _MOLECULES),
    "embed": ("embed", _MOLECULES),
    "explore": ("explore", _MOLECULES),
    "picture": ("picture", _MOLECULES),
    "train": ("train", _MODELS),
    "evaluate": ("evaluate", _MODELS),
    "bench": ("bench", _MODELS),
    "rebuild": ("bench", _MODELS),
    "data": ("data", _MODELS),
}
_TRAINING = ("train", "bench", "rebuild")
_EXTRAS = dict.fromkeys(("torch", "sklearn", "scipy", "onnx", "spellchecker", "pooch"), "train")
_EXTRAS |= {"pyarrow": "parquet", "dask": "dask", "distributed": "dask", "psutil": "train"}


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"attar {version('attar')}")
        raise typer.Exit


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    """The command line with these commands."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback()
    def attar(
        version: bool = typer.Option(
            False, "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ) -> None:
        """Describe a smell in words; get a formula you can weigh from the bottles you own."""

    for name in names:
        module, group = COMMANDS[name]
        command = getattr(import_module(f"attar.cli.{module}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=group)
        else:
            app.command(name, rich_help_panel=group)(command)
    return app


def _run(arguments: list[str]) -> None:
    command = arguments[0] if arguments else ""
    if command in ("compose", "adjust", "find", "parse"):
        # A space keeps the shorthand "-sweet +rose" from being taken for an option.
        arguments = [f" {word}" if re.match(r"-[^\W\d]{3}", word) else word for word in arguments]
    if command not in _TRAINING:
        # Its arrays are small, and idle BLAS threads would spin for longer than the work takes.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        build_app([command] if command in COMMANDS else COMMANDS)(arguments, prog_name="attar")
    except ModuleNotFoundError as error:
        if not (extra := _EXTRAS.get((error.name or "").partition(".")[0])):
            raise
        raise AttarError(
            f'This needs the {extra} extra: run pip install ".[{extra}]" in your clone of attar.'
        ) from None
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise AttarError(f"{where}{error.strerror or error}.") from None


def main(arguments: list[str] | None = None) -> None:
    """Run the command line."""
    if arguments is None:
        # Most of a short command is imports, whose objects stay: searching them for garbage, on
        # the way and at the end, would take a good part of its time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    # Windows would take pipes and redirected files to be in its own code page.
    for stream, encoding in (
        (sys.stdin, "utf-8-sig"),
        (sys.stdout, "utf-8"),
        (sys.stderr, "utf-8"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(encoding=None if stream.isatty() else encoding, errors="replace")
    try:
        with showing_progress():
            _run(sys.argv[1:] if arguments is None else arguments)
    except AttarError as error:
        notice(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
