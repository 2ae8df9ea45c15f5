"""`attar parse` and `attar descriptors`."""

from attar.cli import options
from attar.cli.briefs import briefs, parse_options, show_brief
from attar.cli.output import console, print_json
from attar.domain.descriptors import DESCRIPTORS, FAMILIES


def parse(
    text: options.Text = None,
    as_json: options.Json = False,
    lines: options.Lines = None,
    lead: options.Lead = None,
    ambient: options.Ambient = None,
    absent: options.Absent = None,
    lexicon: options.Lexicon = None,
    llm_url: options.LlmUrl = None,
    llm_model: options.LlmModel = None,
) -> None:
    """Show how a description is read: lead, ambient and absent notes."""
    for brief in briefs(
        text, lines, parse_options(lead, ambient, absent, lexicon, llm_url, llm_model)
    ):
        if as_json:
            print_json(brief.to_dict())
        else:
            show_brief(brief)


def descriptors(as_json: options.Json = False) -> None:
    """List the 152 descriptors, and the families among them."""
    if as_json:
        print_json({"descriptors": DESCRIPTORS, "families": FAMILIES})
        return
    out = console()
    out.print(", ".join(DESCRIPTORS))
    out.print("\nExcluding a family holds back its members too:", style="bold")
    for family, members in FAMILIES.items():
        out.print(f"{family}: {', '.join(members)}")
