"""Getting briefs from the command line, and showing how they were read."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attar.cli.output import console, plain
from attar.domain.brief import Brief
from attar.support.errors import AttarError
from attar.support.terminal import notice

ROLE_COLOURS = {"lead": "green", "ambient": "cyan", "absent": "red"}


def parse_options(
    lead: list[str] | None,
    ambient: list[str] | None,
    absent: list[str] | None,
    lexicon: list[Path] | None,
    llm_url: str | None,
    llm_model: str | None,
) -> dict[str, Any]:
    """The keyword arguments of `attar.parse`."""
    from attar.language.endpoint import configured_endpoint

    return {
        "lead": lead or (),
        "ambient": ambient or (),
        "absent": absent or (),
        "lexicon": lexicon or (),
        "endpoint": configured_endpoint(llm_url, llm_model),
    }


def _lines(path: Path) -> Iterator[str]:
    if path == Path("-"):
        yield from sys.stdin
        return
    from attar.tables.source import as_text, opened

    with opened(path, None) as stream:
        lines = list(as_text(stream))
    if not any(line.strip() for line in lines):
        raise AttarError(f"{path.name} is empty.")
    yield from lines


def briefs(words: list[str] | None, lines: Path | None, options: dict[str, Any]) -> Iterator[Brief]:
    """The brief of TEXT, or one for each line of a file, where one without a lead is no error."""
    from attar.api.parsing import parse
    from attar.language.parser import check_length

    if lines is None:
        yield parse(" ".join(words or ()), **options)
        return
    if words:
        raise AttarError("Give a TEXT or --lines FILE, not both.")
    for number, line in enumerate(_lines(lines), 1):
        try:
            check_length(line.strip())
        except AttarError as error:
            notice(f"Line {number}: {error}")
            yield Brief()
        else:
            yield parse(line.strip(), strict=False, **options)


def show_brief(brief: Brief) -> None:
    """Each role's descriptors, the phrases behind them, and the words that were ignored."""
    text = plain("")
    for role, colour in ROLE_COLOURS.items():
        if descriptors := getattr(brief, role):
            text.append(f"{role:<9}", "bold").append(", ".join(descriptors), colour)
            phrases = dict.fromkeys(
                reading.phrase + ("" if "lexicon" in reading.source else f" ({reading.source})")
                for reading in brief.readings
                if set(reading.descriptors) & set(descriptors)
            )
            text.append_text(plain(f"  ← {', '.join(phrases)}\n" if phrases else "\n", "dim"))
    if not brief.lead:
        text.append("No smell was found in this brief.\n", "yellow")
    if brief.ignored:
        text.append("ignored  ", "bold").append_text(
            plain(", ".join(brief.ignored) + "\n", "yellow")
        )
    console().print(text, soft_wrap=True)
