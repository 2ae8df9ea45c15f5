"""`attar.Notebook`. Each part is imported on first use, so that listing stays quick."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from attar.notebook.database import Database
from attar.notebook.formulas import Formulas
from attar.notebook.shelves import Shelves
from attar.notebook.trash import Trash
from attar.support.files import notebook_path

if TYPE_CHECKING:
    from attar.notebook.batches import Batches
    from attar.notebook.contents import Transferred
    from attar.notebook.lessons import Lessons
    from attar.notebook.notes import Notes


class Notebook:
    """A user's `formulas`, `notes`, `batches`, `shelves`, `nose` and `trash`.

    `home` is its folder; by default `ATTAR_HOME`, or else the user's data folder. Nothing is
    created until something is saved. Threads and programs may share a notebook.

    >>> Notebook().formulas.save("Rose", attar.read_recipe("rose.csv").recipe)  # doctest: +SKIP
    """

    def __init__(self, home: Path | str | None = None) -> None:
        self._database = Database(notebook_path(home))
        self.formulas = Formulas(self._database)
        self.shelves = Shelves(self._database)
        self.trash = Trash(self._database)

    def __repr__(self) -> str:
        return f"Notebook({str(self.path.parent)!r})"

    @property
    def path(self) -> Path:
        """The notebook's one file, which may not exist yet."""
        return self._database.path

    @property
    def notes(self) -> "Notes":
        """Smelling notes and ratings."""
        from attar.notebook.notes import Notes

        return Notes(self._database)

    @property
    def batches(self) -> "Batches":
        """What was really weighed."""
        from attar.notebook.batches import Batches

        return Batches(self._database)

    @property
    def nose(self) -> "Lessons":
        """What has been learned of the user's nose."""
        from attar.notebook.lessons import Lessons

        return Lessons(self._database)

    def together(self) -> AbstractContextManager[object]:
        """A `with` block whose changes are all stored, or, if it raises, none."""
        return self._database.writing()

    def export_folder(self, folder: Path | str) -> "Transferred":
        """Write everything but the trash to a new `folder`, as JSON and as tables."""
        from attar.notebook.transfer import export_folder

        return export_folder(self._database, Path(folder))

    def export_json(self) -> bytes:
        """The export's `notebook.json` alone, which holds everything."""
        from attar.notebook.transfer import export_json

        return export_json(self._database)[1]

    def import_from(self, source: Path | str | bytes) -> "Transferred":
        """Add an export: its folder, its `notebook.json`, or that file's bytes.

        What is here already is skipped. Another formula or shelf of the same name stays, and the
        newcomer's name gets "(imported)".
        """
        from attar.notebook.transfer import WHOLE, import_json

        if not isinstance(source, bytes):
            path = Path(source)
            source = (path / WHOLE if path.is_dir() else path).read_bytes()
        return import_json(self._database, source)
