"""`attar parse` and `attar descriptors`."""

from attar import DESCRIPTORS, FAMILIES
from attar.cli.briefs import BriefOptions, show_brief
from attar.cli.option_groups import with_option_groups
from attar.cli.options import Json
from attar.cli.output import console, print_json, tell


@with_option_groups
def parse(options: BriefOptions, as_json: Json = False) -> None:
    """Show how a description is read: its notes, stages, materials and goals."""
    for brief in options.read():
        tell(brief.remarks)
        if as_json:
            print_json(brief.to_dict())
        else:
            show_brief(brief)


def descriptors(as_json: Json = False) -> None:
    """List the 152 descriptors, and the families among them."""
    if as_json:
        print_json({"descriptors": DESCRIPTORS, "families": FAMILIES})
        return
    out = console()
    out.print(", ".join(DESCRIPTORS))
    out.print("\nExcluding a family holds back its members too:", style="bold")
    for family, members in FAMILIES.items():
        out.print(f"{family}: {', '.join(members)}")
