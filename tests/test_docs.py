"""The manual's examples run, its links lead somewhere, and it names every option."""

import re
import shlex
from pathlib import Path

import pytest
import typer

from attar.cli.main import build_app, main

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("src/**/CARD.md")])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page",
    ["docs/guide.md", "README.md", "docs/notebook.md", "docs/adjusting.md", "docs/product.md"],
)
def test_the_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ATTAR_HOME", str(tmp_path / "home"))
    guide = "".join((ROOT / name).read_text("utf-8") for name in ("docs/guide.md", page))
    for name, content in re.findall(r"`(\S+)`:\n\n```csv\n(.*?)```", guide, re.DOTALL):
        Path(name).write_text(content, "utf-8")
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("attar ")]
    assert commands
    for command in commands:
        if command[0] != "serve":
            with pytest.raises(SystemExit, match=r"^0$"):
                main(command)


@pytest.mark.parametrize(
    "page",
    ["python", "dose", "limits", "mixtures", "predicting", "notebook", "product", "adjusting"],
)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples, names = blocks(f"docs/{page}.md", "python"), {}
    assert examples
    for example in examples:
        exec(example, names)


def test_the_training_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"{'C' * size}{end},{end == 'S'}" for size in range(2, 12) for end in "OS"]
    Path("data.csv").write_text("\n".join(["smiles,act", *rows]))
    exec(*blocks("docs/training.md", "python"), {})
    assert Path("my-model.html").is_file()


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


def test_every_option_is_in_the_manual():
    manual = " ".join(page.read_text("utf-8") for page in PAGES)
    commands = typer.main.get_command(build_app()).commands
    options = {
        (name, (parameter.secondary_opts or parameter.opts)[0])
        for name, command in commands.items()
        for parameter in command.params
        if parameter.opts[0].startswith("--")
    }
    assert [pair for pair in sorted(options) if pair[1] not in manual] == []
