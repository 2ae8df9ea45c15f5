"""`attar find`."""

from typing import TYPE_CHECKING

import attar
from attar import FindOptions
from attar.cli.briefs import ROLE_COLOURS, BriefOptions
from attar.cli.formulas import (
    FINE_FRAGRANCE,
    limit_lines,
    material_lines,
    note_bars,
    screening_line,
)
from attar.cli.option_groups import with_option_groups
from attar.cli.options import ShelfOptions
from attar.cli.output import plain
from attar.cli.searching import AnswerOptions, Like, answer_briefs

if TYPE_CHECKING:
    from rich.text import Text

_NOTES_SHOWN = 5
_FAR_BEHIND = 2.0  # in score: such a result gets one line


@with_option_groups
def find(
    brief: BriefOptions,
    shelf: ShelfOptions,
    search: FindOptions,
    answer: AnswerOptions,
    like: Like = None,
) -> None:
    """Find the smallest blends that carry a smell, from your shelf or from the starter shelf."""
    answer_briefs(attar.find, _result_lines, brief, shelf, search, answer, like)


def _result_lines(
    rank: int, result: "attar.Analysis", findings: "attar.Findings", is_picked: bool
) -> "Text":
    is_far_behind = (result.score or 0) <= (findings.results[0].score or 0) - _FAR_BEHIND
    if is_far_behind and not is_picked:
        names = " + ".join(" ".join(line.name.split()) for line in result.lines)
        summary = f"{rank}. score {result.score:.2f}, far behind: {names}"
        summary += "".join(f"; {r}" for r in result.remarks if r.severity == "danger")
        return plain(summary + "\n" * (rank == len(findings.results)), "dim")
    profile, brief = result.profile, findings.brief
    roles = {name: role for role in ROLE_COLOURS for name in getattr(brief, role)}
    styles = {name: ROLE_COLOURS[role] for name, role in roles.items()}
    others = (name for name in profile.leading(_NOTES_SHOWN) if name not in brief.lead)
    shown = sorted([*brief.lead, *others][:_NOTES_SHOWN], key=lambda name: -profile[name])
    terms = (result.terms or {}).items()
    why = ", ".join(f"{name.replace('_', '-')} {term:.2f}" for name, term in terms)
    text = plain("").append(f"{rank}. score {result.score:.2f}", "bold")
    text.append(f"  ({why})\n", "dim").append_text(material_lines(result))
    text.append_text(
        note_bars({name: profile[name] for name in (*shown, *brief.absent[:2])}, styles, roles)
    )
    if result.screening:
        return text.append_text(screening_line(result.screening))
    return text.append_text(limit_lines(result.limits, FINE_FRAGRANCE))
