"""How strong a bottle is, from a dilution cell and from its label."""

import re

from attar.domain.remark import Remark, warning
from attar.materials.label import PURITY, Label, read_label
from attar.support.errors import AttarError
from attar.tables import is_number, read_number

_NEAT = re.compile(r"neat|pure?|undiluted|none|no|false|full(?: strength)?|as is|powder|solid")
_PLACEHOLDER = re.compile(r"[-–—?.]*|n/?a|#n/a|nan|null|none|unknown|tbd", re.IGNORECASE)
CLAUSE_ENDS = re.compile(r"[;\n()|]|[.,](?!\d)|\s[-–]\s")
_ADVICE = re.compile(
    r"\b(?:us(?:e[ds]?|age)|try|best|better|recommend\w*|suggest\w*|should|needs?|dilute|make|when"
    r"|if|once|evaluat\w+|smell(?:s|ed)?|soluble|max\w*|up to|ifra|limit\w*|dose|dosage|buy)\b",
    re.IGNORECASE,
)
_STATEMENT = re.compile(
    r"(?:(?:bought|supplied|sold|comes|kept|stored|mine is|this is|it is|now)(?: as| at)?(?: a)? )?"
    r"(?P<diluted>(?:pre-?)?(?:dil(?:uted|ution)?|solution)(?: in \w+)?(?: to| at|:)? ?)?"
    r"(?P<strength>@? ?(?:[\d.,]+ ?%|1 ?[:+] ?\d+)(?: w/w)?)?"
    r"(?P<rest>(?: ?\b(?:dil(?:uted|ution)?|solution))?"
    r"(?: ?\bin [\w' -]{2,25}| (?:dpg|tec|ipm|dep|bb|etoh|ethanol|alcohol))?)",
    re.IGNORECASE,
)

# The dilution of a bottle that is known only to be diluted.
UNKNOWN_DILUTION = "diluted"


def is_yes(cell: str) -> bool:
    """Whether a cell under "Diluted" says that the bottle is."""
    return cell.lower() in ("yes", "y", "true", "x", "✓", "1", UNKNOWN_DILUTION)


def stated_dilution(clause: str) -> str | None:
    """The dilution in a clause that says nothing else, such as "diluted to 1% in DPG"."""
    if not (match := _STATEMENT.fullmatch(clause.strip())):
        return None
    if not match["strength"]:
        return UNKNOWN_DILUTION if match["diluted"] else None
    # "2% in the base" names no solvent.
    solvent = read_label(f"material {match['diluted'] or ''} {match['rest']}").solvent
    if not (solvent or match["diluted"] or re.search("dil|sol", match["rest"], re.IGNORECASE)):
        return None
    return match["strength"].strip("@ ") + (f" in {solvent}" if solvent else "")


def dilution_in_comment(text: str, remarks: list[Remark]) -> str | None:
    """The bottle's dilution, where a notes cell states it. Advice ("use at 1%") does not."""
    found, doubtful = set(), False
    if re.fullmatch(r"\d?[\d.,]*\d ?%", text[:12]) and read_label(f"bottle {text}").dilution:
        found.add(text)
    for sentence in re.split(r"[;\n]|\.\s", text[:2000]):
        for clause in CLAUSE_ENDS.split(sentence):
            if _ADVICE.search(clause):
                break
            if stated := stated_dilution(clause):
                found.add(stated)
            elif "%" in clause:
                label = read_label(f"material {clause}")
                doubtful |= bool(label.solvent or re.search("dilut", clause, re.IGNORECASE))
    if len(strengths := found - {UNKNOWN_DILUTION}) == 1:
        (strength,) = strengths
        message = f"its dilution was taken from its notes: {strength}"
        remarks.append(warning("dilution_guessed", message))
        return strength
    if doubtful and not found:
        message = "its notes mention a dilution, which was not taken for the bottle's"
        remarks.append(warning("dilution_ignored", message))
    return UNKNOWN_DILUTION if found else None


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or holds only a stand-in such as "n/a"."""
    return bool(_PLACEHOLDER.fullmatch(cell))


def read_dilution(cell: str, mark: str | None = None) -> tuple[float | None, str | None]:
    """The percent and the solvent in a cell such as "10", "0,5 %", "10% in DPG" or "neat"."""
    if _NEAT.fullmatch(cell.lower()):
        return 100.0, None
    if is_blank(cell):
        return None, None
    if is_number(bare := cell.removesuffix("%")):
        # No percentage has thousands, so 1,250% is a decimal; a bare 1,250 is in doubt.
        return read_number(bare, mark or ("," if "%" in cell and "," in cell else None)), None
    label = read_label(f"bottle {cell}")
    if (percent := label.dilution or label.purity) is None or cell.startswith("-"):
        raise AttarError(f"{cell[:40]!r} is not a percentage")
    return percent, label.solvent


def bottle_dilution(label: Label, stated: float | None, remarks: list[Remark]) -> float:
    """The percent of active material, from the label and the dilution cell."""
    for percent in (stated, label.dilution):
        if percent is not None and not 0 < percent <= 100:
            raise AttarError(f"a dilution is above 0 and at most 100 percent, not {percent:g}")
    if label.dilution is None:
        if stated is None and label.diluted:
            raise AttarError("it is diluted, but not by how much; give the percent, or 100 if neat")
        if stated is None and label.solvent:
            message = f"in {label.solvent}, but no strength is given; taken as neat"
            remarks.append(warning("taken_as_neat", message))
        elif stated is None and label.purity is not None and label.purity < PURITY:
            message = f"{label.purity:g}% was read as a purity; taken as neat"
            remarks.append(warning("taken_as_neat", message))
        return 100.0 if stated is None else stated
    if stated is not None and stated != 100 and abs(stated - label.dilution) > 1e-6:
        raise DilutionConflictError(
            f"the name says {label.dilution:g}%, but the dilution is given as {stated:g}%"
        )
    if stated == 100 != label.dilution:
        message = f"the dilution is given as 100%; the name's {label.dilution:g}% was followed"
        remarks.append(warning("dilution_guessed", message))
    return label.dilution


class DilutionConflictError(AttarError):
    """A label and a dilution cell that give different strengths."""
