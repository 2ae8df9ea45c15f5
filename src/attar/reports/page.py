"""Filling a template. Users' text is escaped; only attar's own drawings go in as markup."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from attar.chemistry.drawing import structure_svg
from attar.custom.metrics import TITLES, format_figure
from attar.support.errors import AttarError
from attar.support.files import atomic_write
from attar.support.terminal import printable


def page_path(path: Path | str) -> Path:
    """The path of a report. One that is not a page's is refused: it may be the user's data."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise AttarError(f"Cannot write the report to {path}: end its name with .html.")
    return Path(path)


def write_page(template: str, path: Path, **content: Any) -> None:
    """Write a page that needs no other file, no script and no network."""
    environment = Environment(
        loader=PackageLoader("attar.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["figure"] = format_figure
    environment.filters["drawn"] = lambda smiles: Markup(structure_svg(smiles, 180, 135))
    page = environment.get_template(template).render(TITLES=TITLES, **content)
    with atomic_write(path) as scratch:
        scratch.write_text(printable(page), "utf-8", "replace")
