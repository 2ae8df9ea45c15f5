"""Saved formulas as lines of other formulas."""

from dataclasses import replace

from attar.domain.material import Shelf
from attar.domain.recipe import Portion, Recipe
from attar.domain.remark import warning
from attar.formula.reading import ReadFormula
from attar.materials.names import match_name
from attar.notebook.database import NotebookError
from attar.notebook.formulas import Formulas
from attar.notebook.names import folded, split_version
from attar.notebook.stored import with_stock_of


def _is_material(name: str) -> bool:
    """Whether a name is plainly a molecule's or a natural's. "Rose accord" is not."""
    bare, number = split_version(name)
    is_version = number is not None and name.endswith(f"{bare}@{number}")  # "Rose @ 10" is diluted
    match = None if is_version else match_name(bare)
    return bool(match and match.same and match.entry.kind != "base")


class SavedLines:
    """Finds the saved formula that a line names. Saving "Rose" never changes what rose means."""

    def __init__(self, formulas: Formulas, shelf: Shelf | None = None) -> None:
        self._formulas, self._shelf = formulas, shelf
        self._recipes: dict[str, Recipe] = {}
        try:
            self._names: set[str] | None = formulas.folded_names()
        except NotebookError:
            self._names = None  # only a line that may be a saved formula meets the error

    def recipe(self, name: str) -> Recipe | None:
        """The recipe that a line's name means, or None if it means a material."""
        may_be_saved = self._names is None or folded(split_version(name)[0]) in self._names
        if not may_be_saved or _is_material(name):
            return None
        if name not in self._recipes:
            self._recipes[name] = with_stock_of(self._shelf, self._formulas.get(name).recipe)
        return self._recipes[name]

    def with_remarks(self, read: ReadFormula) -> ReadFormula:
        """A formula, with a warning for each material that has a saved formula's name."""
        lines = read.recipe.lines if read.recipe else ()
        remarks = (
            warning(
                "material_not_formula",
                f"{line.name}: read as the material. For the saved formula of that name, add its "
                f"version, as in {line.name}@1.",
                name=line.name,
            )
            for line in lines
            if isinstance(line, Portion) and folded(line.name) in (self._names or ())
        )
        return replace(read, remarks=(*read.remarks, *remarks))
