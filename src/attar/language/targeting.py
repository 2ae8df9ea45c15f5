"""Putting together the `Target` of a text whose phrases have their roles."""

from attar.accords.library import Library
from attar.domain.target import Note, Target
from attar.language.cue_scope import smells_in
from attar.language.goals import allowed_kinds, goal_levels, size_asked
from attar.language.notes import is_descriptor_word, join_styles, wanted_notes
from attar.language.phrases import Phrase
from attar.language.wishes import read_wishes
from attar.materials.namesakes import entry_spelled, namesakes


def _wanted_materials(phrases: list[Phrase], notes: tuple[Note, ...]) -> tuple[str, ...]:
    kept = {note.material for note in notes}
    named = (
        phrase.material
        for phrase in smells_in(phrases)
        if phrase.role != "absent" and phrase.material in kept
        if not (is_descriptor_word(phrase) or (phrase.entry.doubtful and not phrase.stage))
    )
    return tuple(dict.fromkeys(filter(None, named)))


def _refused_accord(phrase: Phrase) -> str | None:
    """The accord that a refusal rules out. "No Galaxolide" leaves the other white musks."""
    if phrase.accord and phrase.names_a_chemical:
        same = entry_spelled(phrase.accord.subject)
        return phrase.accord.name if same and same.name == phrase.material else None
    return phrase.accord.name if phrase.accord else None


def build_target(phrases: list[Phrase], absent: tuple[str, ...], library: Library) -> Target:
    """The target of some phrases. `absent` are the descriptors that the summary keeps out."""
    styled = join_styles(phrases, library)
    notes = wanted_notes(styled, absent)
    refused = [p for p in smells_in(styled) if p.role == "absent" and p.change != "less"]
    accords = dict.fromkeys(filter(None, map(_refused_accord, refused)))
    materials = dict.fromkeys(
        name for p in refused if p.material for name in namesakes(p.key, p.material)
    )
    # What is asked for by a closer name stays: "pink pepper, no pepper". A bottle refused by its
    # own name goes: "rose, no rose absolute".
    exactly = {p.material for p in refused if not is_descriptor_word(p)}
    wanted = _wanted_materials(styled, notes)
    spared = {n.material for n in notes} - exactly
    levels = goal_levels(phrases)
    return Target(
        notes=notes,
        absent=absent,
        refused_accords=tuple(name for name in accords if all(name != n.accord for n in notes)),
        wanted_materials=tuple(name for name in wanted if name not in exactly),
        refused_materials=tuple(name for name in materials if name not in spared),
        kinds=allowed_kinds(phrases),
        loudness=levels.get("loudness", 0.0),
        tenacity=levels.get("tenacity", 0.0),
        lift=levels.get("lift", 0.0),
        cost=levels.get("cost", 0.0),
        size=size_asked(phrases),
        product=next((phrase.product for phrase in phrases if phrase.product), None),
        wishes=read_wishes(styled),
    )
