"""The manual's examples run, its links lead somewhere, and it names every option."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest
import typer

from attar.cli.main import build_app, main

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("src/**/CARD.md")])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ATTAR_HOME", str(tmp_path / "home"))


@pytest.mark.parametrize(
    "page",
    ["README.md", "docs/guide.md", "docs/notebook.md", "docs/product.md", "docs/displays.md"],
)
def test_the_commands_run(page, folder):
    guide = "".join((ROOT / name).read_text("utf-8") for name in ("docs/guide.md", page))
    for name, content in re.findall(r"`(\S+)`:\n\n```(?:csv|text)\n(.*?)```", guide, re.DOTALL):
        Path(name).write_text(content, "utf-8")
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("attar ")]
    assert commands
    for command in commands:
        if command[0] != "serve":
            with pytest.raises(SystemExit, match=r"^0$"):
                main(command)


def test_the_python_examples_run(folder):
    rows = [f"{'C' * size}{end},{end == 'S'}" for size in range(2, 12) for end in "OS"]
    Path("data.csv").write_text("\n".join(["smiles,act", *rows]))
    names = {}
    for example in blocks("docs/python.md", "python"):
        exec(example, names)
    assert Path("my-model.html").is_file()


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [
        page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme
    ] == []


def test_contributing_lists_the_layers_in_order():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    layers = re.findall(r"\w+", " ".join(contracts["contracts"][0]["layers"]))
    rows = re.findall(r"^\| (`.*?) \|", (ROOT / "CONTRIBUTING.md").read_text("utf-8"), re.MULTILINE)
    assert re.findall(r"\w+", " ".join(rows))[: len(layers)] == layers


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w-]", "", one.lower().replace(" ", "-")) for one in headings
            ]


def options_of(command):
    for parameter in command.params:
        if parameter.opts[0].startswith("--"):
            yield (parameter.secondary_opts or parameter.opts)[0]
    for subcommand in getattr(command, "commands", {}).values():
        yield from options_of(subcommand)


def test_every_option_is_in_the_manual():
    named = set(re.findall(r"--[\w-]+", " ".join(page.read_text("utf-8") for page in PAGES)))
    assert set(options_of(typer.main.get_command(build_app()))) - named == set()
