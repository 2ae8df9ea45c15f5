"""A formula that was not searched for, judged against a brief."""

from collections.abc import Iterator
from dataclasses import replace

from attar.domain.brief import Brief
from attar.domain.descriptors import INDEX
from attar.domain.remark import Remark, info, warning
from attar.formula.analysis import Analysis
from attar.search.exclusions import ruled_out
from attar.search.score import for_brief
from attar.shelf.named import bottles_for
from attar.smell.associations import shipped_associations

# Levels of a note. The more notes a brief names, the less of each there can be.
_HEARD, _HEARD_AMONG_MANY, _HEARD_AS_HINT, _UNWANTED = 0.3, 0.08, 0.04, 0.2
_FULL_WEIGHT = 0.7


def _note_remarks(analysis: Analysis, brief: Brief) -> Iterator[Remark]:
    formula, notes = analysis.formula, brief.target.notes
    present = [m for m, part in zip(formula.materials, formula.shares, strict=True) if part]
    full = sum(note.weight >= _FULL_WEIGHT for note in notes)
    for note in notes:
        main = note.descriptors[0]
        level = (analysis.stages[note.stage] if note.stage else analysis.profile)[main]
        least = max(_HEARD / max(full, 1), _HEARD_AMONG_MANY)
        is_heard = level >= (least if note.weight >= _FULL_WEIGHT else _HEARD_AS_HINT)
        where = f" in the {note.stage}" if note.stage else ""
        message = f"{note.name}{where}: {'there' if is_heard else 'faint'} ({main} {level:.2f})"
        if own := bottles_for(note, present):
            message += f"; it holds {own[0].name}"
        elif is_heard:
            message += f", most of it from {_giver(analysis, main)}"
        remark, code = (info, "note_heard") if is_heard else (warning, "note_faint")
        yield remark(code, f"{message}.", note=note.name, level=round(level, 4))
    for name in brief.absent:
        if (level := analysis.profile[name]) >= _UNWANTED:
            message = f"{name}: unwanted, but there ({level:.2f}), from {_giver(analysis, name)}."
            yield warning("note_unwanted", message, note=name, level=round(level, 4))
    for reason in ruled_out(brief.target, present).values():
        material = reason.fields["name"]
        yield warning("material_unwanted", f"{material}: {reason}.", name=material)


def _giver(analysis: Analysis, descriptor: str) -> str:
    formula = analysis.formula
    return formula.materials[formula.contributions[:, INDEX[descriptor]].argmax()].name


def judged(analysis: Analysis, brief: Brief) -> Analysis:
    """An analysis with `find`'s score of its smell for a brief, and a remark on each note."""
    objective = for_brief(brief, analysis.formula.profiles, shipped_associations().correlation)
    terms = objective.terms(objective.blend(analysis.formula.shares))
    remarks = (*analysis.input_remarks, *brief.remarks, *_note_remarks(analysis, brief))
    if words := ", ".join(brief.ignored):
        remarks += (warning("words_ignored", f"Not understood: {words}.", words=words),)
    return replace(analysis, terms=terms, input_remarks=remarks)
