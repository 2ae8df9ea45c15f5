"""`attar notebook`: formulas, shelves and the trash. The bench's commands are in `trials`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

import attar
from attar import AttarError
from attar.api.serializing import to_json
from attar.cli import notebook_view as view
from attar.cli import trials
from attar.cli.notebook_view import counted, day, say
from attar.cli.options import Inventory, Json
from attar.cli.output import notice, print_json, tell
from attar.cli.trials import Reference

notebook = typer.Typer(
    help="Keep your formulas, their versions, notes, batches and shelves.", no_args_is_help=True
)

_SHOWN = 50  # rows of a listing

IsShelf = Annotated[bool, typer.Option("--shelf", help="It is a shelf, not a formula.")]
All = Annotated[bool, typer.Option("--all", help=f"List all, not only the last {_SHOWN}.")]


def _is_shelf(book: "attar.Notebook", name: str, said: bool) -> bool:
    return said or (book.shelves.has(name) and not book.formulas.has(name))


def _cut_short(lines: Sequence[str], every: bool) -> Sequence[str]:
    return (
        lines if every or len(lines) <= _SHOWN else [*lines[:_SHOWN], "  … --all lists the rest."]
    )


@notebook.command()
def save(
    file: Annotated[Path, typer.Argument(help="A formula file, or a saved formula to copy.")],
    name: Annotated[str | None, typer.Option(help="Its name, if not the file's own.")] = None,
    comment: Annotated[str, typer.Option("--comment", "-m", help="What this version is.")] = "",
    is_shelf: IsShelf = False,
    inventory: Inventory = None,
    as_json: Json = False,
) -> None:
    """Save a new version of a formula; or, with --shelf, an inventory."""
    if is_shelf:
        shelf = attar.inventory(file).shelf
        tell(shelf.remarks)
        kept = attar.Notebook().shelves.save(file.stem if name is None else name, shelf)
        notice(f"Saved the shelf {kept.name!r}: {counted(len(kept.rows), 'row')}.")
        if as_json:
            print_json(kept.to_dict())
        return
    saved = attar.save(file, name, inventory, comment=comment)
    tell(saved.remarks)
    notice(f"Saved {', '.join(version.reference for version in saved.versions)}.")
    if as_json:
        print_json({"saved": [{"name": x.name, "number": x.number} for x in saved.versions]})


@notebook.command("list")
def list_all(as_json: Json = False, every: All = False) -> None:
    """List the formulas, the last saved first, and the shelves."""
    book = attar.Notebook()
    formulas = book.formulas.list(None if as_json or every else _SHOWN + 1)
    shelves = book.shelves.list()
    if as_json:
        print_json({"formulas": [row._asdict() for row in formulas], "shelves": to_json(shelves)})
        return
    if formulas:
        rows = (
            (x.name, counted(x.versions, "version"), day(x.saved), view.stars(x.stars), x.comment)
            for x in formulas
        )
        say("Formulas", *_cut_short(view.aligned(rows), every))
    if shelves:
        say(
            "Shelves",
            *view.aligned((x.name, counted(x.bottles, "row"), day(x.saved)) for x in shelves),
        )
    if not (formulas or shelves):
        say("The notebook is empty. Start with: attar notebook save FILE --name NAME")


@notebook.command()
def search(
    words: Annotated[list[str], typer.Argument(help="From a name, comment, material or note.")],
    as_json: Json = False,
    every: All = False,
) -> None:
    """List the versions that have all of these words."""
    limit = None if as_json or every else _SHOWN + 1
    versions = attar.Notebook().formulas.search(" ".join(words), limit)
    if as_json:
        print_json({"versions": [version._asdict() for version in versions]})
    else:
        say(*_cut_short(view.version_lines(versions), every) or ["Nothing has all of those words."])


@notebook.command()
def show(
    name: Reference, is_shelf: IsShelf = False, as_json: Json = False, every: All = False
) -> None:
    """Show a version as it was saved, with its formula's history, notes and batches; or a shelf."""
    book = attar.Notebook()
    if _is_shelf(book, name, is_shelf):
        _show_shelf(book.shelves.get(name), as_json)
        return
    version, history = book.formulas.get(name), book.formulas.history(name)
    notes, batches = book.notes.list(name), book.batches.list(name)
    if as_json:
        parts = {"history": history, "notes": notes, "batches": batches}
        print_json(version.to_dict() | to_json(parts))
        return
    say(
        f"{version.reference}, saved {day(version.saved)}. {version.comment}",
        *view.recipe_lines(version.recipe),
    )
    say(*(remark.message for remark in version.remarks))
    sections = {
        "Versions": _cut_short(view.version_lines(history), every) if len(history) > 1 else [],
        "Notes": view.note_lines(notes),
        "Batches": view.batch_lines(batches),
    }
    for title, lines in sections.items():
        if lines:
            say("", title, *lines)


def _show_shelf(saved: "attar.SavedShelf", as_json: bool) -> None:
    if as_json:
        print_json(saved.to_dict())
        return
    rows = []
    for row, stock in zip(saved.shelf.rows, saved.stock_grams(), strict=True):
        left = "" if stock is None else f"{stock:g} g"
        rows.append((row.name, f"{row.dilution:g}%", left, "" if row.material else row.status))
    say(f"The shelf {saved.name}, changed {day(saved.saved)}", *view.aligned(rows))


@notebook.command()
def compare(
    first: Annotated[str, typer.Argument(help="NAME@2, NAME or a file.")],
    second: Annotated[str | None, typer.Argument(help="Leave out for the version before.")] = None,
    inventory: Inventory = None,
    as_json: Json = False,
) -> None:
    """Compare two versions, line by line and by their predicted smells."""
    if second is None:
        formulas = attar.Notebook().formulas
        first, second = formulas.before(first).reference, formulas.get(first).reference
    changed = attar.differences(first, second, inventory)
    if as_json:
        print_json(changed.to_dict())
    else:
        say(*view.difference_lines(changed))


for _command in (trials.note, trials.rate, trials.batch, trials.batches, trials.rescale):
    notebook.command()(_command)


@notebook.command()
def rename(old: str, new: str, is_shelf: IsShelf = False) -> None:
    """Give a formula or a shelf another name."""
    book = attar.Notebook()
    part = book.shelves if _is_shelf(book, old, is_shelf) else book.formulas
    notice(f"Renamed {old!r} to {part.rename(old, new)!r}.")


@notebook.command()
def delete(
    name: Annotated[str | None, typer.Argument(help="NAME@2, or NAME for all of it.")] = None,
    is_shelf: IsShelf = False,
    note: Annotated[int | None, typer.Option(help="A note's number, in place of NAME.")] = None,
    batch: Annotated[
        int | None, typer.Option(help="A batch's number; its stock goes back.")
    ] = None,
) -> None:
    """Move a formula, a version, a shelf, a note or a batch to the trash."""
    book = attar.Notebook()
    match name, note, batch:
        case str(name), None, None:
            gone = (book.shelves if _is_shelf(book, name, is_shelf) else book.formulas).delete(name)
        case None, int(note), None:
            gone = book.notes.delete(note)
        case None, None, int(batch):
            gone = book.batches.delete(batch)
        case _:
            raise AttarError("Name one thing to delete: NAME, --note or --batch.")
    notice(f"Deleted {gone.what}. `attar notebook undo` brings it back.")


@notebook.command()
def undo(
    number: Annotated[
        int | None, typer.Argument(help="As `trash` lists it; else the last.")
    ] = None,
) -> None:
    """Bring back what was deleted."""
    notice(f"Brought back {attar.Notebook().trash.undo(number).what}.")


@notebook.command()
def trash(
    empty: Annotated[bool, typer.Option("--empty", help="Remove it all, for good.")] = False,
    as_json: Json = False,
) -> None:
    """List what has been deleted."""
    deleted = attar.Notebook().trash
    if empty:
        notice(f"Emptied the trash of {counted(deleted.empty(), 'deletion')}.")
    if as_json:
        print_json({"deletions": to_json(deleted.list())})
    elif not empty:
        rows = ((str(each.id), day(each.saved), each.what) for each in deleted.list())
        say(*view.aligned(rows) or ["The trash is empty."])


def _in_words(moved: "attar.Transferred") -> str:
    return (
        f"{counted(moved.versions, 'version')}, {counted(moved.notes, 'note')}, "
        f"{counted(moved.batches, 'batch', 'batches')}, "
        f"{counted(moved.shelves, 'shelf', 'shelves')} "
        f"and {counted(moved.impressions, 'impression')}"
    )


@notebook.command()
def export(folder: Annotated[Path, typer.Argument(help="A new folder.")]) -> None:
    """Write everything to a folder of plain files."""
    notice(f"Wrote {_in_words(attar.Notebook().export_folder(folder))} to {folder}.")


@notebook.command("import")
def import_from(folder: Annotated[Path, typer.Argument(help="What `export` wrote.")]) -> None:
    """Add an export to the notebook. Nothing that is there is replaced."""
    added = attar.Notebook().import_from(folder)
    notice(f"Added {_in_words(added)}.")
    for name in added.renamed:
        notice(f"Its name was taken, so one is now {name!r}.")


@notebook.command()
def path() -> None:
    """Print where the notebook's file is."""
    say(str(attar.Notebook().path))
