"""From a target to ideas: which accords a formula is built of, and how much of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from attar.accords.accord import Accord
from attar.accords.library import Library
from attar.composer.focus import FULL_WEIGHT, focused
from attar.composer.sizing import HEARD_WEIGHT, PERFUME_NOTES, is_as_it_is
from attar.domain.descriptors import families_of
from attar.domain.target import Note, Size, Stage, Target

_PASSING_WEIGHT = 0.15
_BY_RANK = (1.0, 0.5, 0.3, 0.2, 0.15)  # the parts of a thing that its descriptors take, in order
_IMPLIED_DOSE_PERCENT = 6.0
_SCENE_DOSE_PERCENT = 20.0
_EVEN = 0.35  # in an accord, notes are nearer to equal than their doses in a perfume

# In a perfume, the percent that the named notes may take beside a family's skeleton and without
# one; and how far a note may be raised over its usual dose, as a family's accent and as the theme.
_NOTES_IN_FAMILY, _NOTES_ALONE = 72.0, 75.0
_MOST_RAISED, _MOST_RAISED_AS_THEME = 4.0, 10.0
# What opens, fills and closes a perfume when neither the brief nor a companion does.
_PLAIN_STAGE = {"top": ("bergamot", "pink pepper"), "base": ("musk", "cedar", "sandalwood")}
_TWIST_WEIGHT = 0.4
_NAMED_IN_TITLE = 6
_PLAIN_FAMILY = "unisex"


class Component(NamedTuple):
    """An accord in an idea, there for `note`. Without an accord, the note is sought by smell."""

    accord: Accord | None
    note: Note
    percent: float
    asked: bool = True  # False for what the composer adds to round the brief out
    is_of_subject: bool = False  # one of the smells that make up a main thing without an accord

    @property
    def is_named_note(self) -> bool:
        """True for a single note that the brief asks for; not for a family or a scene."""
        return self.asked and (self.accord is None or self.accord.kind == "note")


@dataclass(frozen=True)
class Idea:
    """One way to answer a brief."""

    title: str
    size: Size
    components: tuple[Component, ...]
    product: str | None = None  # its name, where the brief gives one
    is_dressed: bool = True  # whether it has the opening, bulk and dry-down of a perfume to wear

    @property
    def manner(self) -> Size:
        """The size that it is built like: a scene of many materials is still built as an accord."""
        return "perfume" if self.is_dressed else "accord"


def is_refused(accord: Accord, target: Target) -> bool:
    """Whether a target refuses an accord, by its name or by what it mainly smells of."""
    main = accord.descriptors[0]
    return accord.subject in {name.partition(" / ")[0] for name in target.refused_accords} or any(
        name in target.absent for name in (main, *families_of(main))
    )


def _components(note: Note, target: Target, library: Library) -> list[Component]:
    """The accords that make a note, at their usual doses in a perfume."""
    if accord := library.get(note.accord or ""):
        dose = accord.dose_percent if accord.kind == "note" else _SCENE_DOSE_PERCENT
        return [Component(accord, note, dose * note.weight)]
    if note.material:
        return [Component(None, note, _IMPLIED_DOSE_PERCENT * note.weight)]
    components = []
    spread = sum(_BY_RANK[: len(note.descriptors)]) ** 0.5  # a scene is not as loud as five notes
    for descriptor, part in zip(note.descriptors, _BY_RANK, strict=False):
        accord = library.for_descriptor(descriptor)
        if accord and is_refused(accord, target):
            accord = None
        name = note.name if len(note.descriptors) == 1 else f"{note.name} ({descriptor})"
        facet = replace(
            note, name=name, descriptors=(descriptor,), weight=note.weight * part / spread
        )
        if facet.weight < (_PASSING_WEIGHT if accord else HEARD_WEIGHT):
            continue  # a smell that a passing word merely implies does more harm than good
        dose = accord.dose_percent if accord else _IMPLIED_DOSE_PERCENT
        is_main = note.weight >= 1
        components.append(Component(accord, facet, dose * facet.weight, is_of_subject=is_main))
    return components


def _is_family(component: Component) -> bool:
    return component.accord is not None and component.accord.kind == "family"


def _added(accord: Accord, weight: float) -> Component:
    note = Note(accord.subject, accord.descriptors, weight, accord=accord.name)
    return Component(accord, note, accord.dose_percent * weight, asked=False)


def _companions(
    components: Sequence[Component], target: Target, library: Library, plain: Sequence[str] = ()
) -> list[Accord]:
    """The notes that suit these, best first, and are neither among them nor refused."""
    votes = dict.fromkeys(plain, 0.01)
    for component in components:
        for rank, name in enumerate(component.accord.companions if component.accord else ()):
            votes[name] = votes.get(name, 0) + component.note.weight * 0.8**rank
    present = {component.accord.subject for component in components if component.accord}
    ranked = map(library.get, sorted(votes, key=lambda name: -votes[name]))
    return [
        accord
        for accord in dict.fromkeys(ranked)
        if accord
        and accord.kind == "note"
        and accord.subject not in present
        and not is_refused(accord, target)
    ]


def _stage(component: Component) -> Stage | None:
    return component.note.stage or (component.accord.stage if component.accord else None)


def _with_every_stage(
    components: list[Component], target: Target, library: Library, varied: bool
) -> list[Component]:
    """A perfume needs an opening and a dry-down, whether or not its brief names them."""
    if any(map(_is_family, components)):
        return components
    filled = set(map(_stage, components))
    for stage in [stage for stage in _PLAIN_STAGE if stage not in filled]:
        suited = _companions(components if varied else (), target, library, _PLAIN_STAGE[stage])
        fitting = [accord for accord in suited if accord.stage == stage]
        components = [*components, *(_added(accord, _TWIST_WEIGHT) for accord in fitting[:1])]
    return components


def _scaled(components: Sequence[Component], factor: float) -> list[Component]:
    return [part._replace(percent=part.percent * factor) for part in components]


def _raised(notes: Sequence[Component], factor: float) -> list[Component]:
    """Notes at `factor` times their dose; but what nobody asked for is raised little."""
    return [
        n._replace(percent=n.percent * (factor if n.asked else min(factor, 1.5))) for n in notes
    ]


def _proportioned(components: list[Component], is_dressed: bool) -> list[Component]:
    """Percents of the whole. A perfume leaves room for the materials that no brief names."""
    families = [part for part in components if _is_family(part)]
    notes = [part for part in components if not _is_family(part)]
    named = sum(part.percent for part in notes)
    if not (is_dressed or families):
        evened = [
            part._replace(
                percent=(part.percent / part.note.weight) ** _EVEN * part.note.weight**1.3
            )
            for part in notes
        ]
        return _scaled(evened, 100 / sum(part.percent for part in evened))
    asked, structure = (sum(part.note.weight for part in some) for some in (notes, families))
    most = _MOST_RAISED if structure >= FULL_WEIGHT else _MOST_RAISED_AS_THEME
    if not families:
        return _raised(notes, min(_NOTES_ALONE / named, most))
    room = _NOTES_IN_FAMILY * asked / (asked + 1.2 * min(structure, 1) ** 1.5)
    factor = min(room / named, most) if named else 0
    left = 100 - factor * named
    return [*_scaled(families, left / sum(f.percent for f in families)), *_raised(notes, factor)]


def _restyled(components: list[Component], turn: int, library: Library) -> list[Component] | None:
    """The components in their `turn`th styles, or None if none of the main ones has that many."""
    restyled = []
    for part in components:
        styles = library.styles(part.accord) if part.accord else ()
        if turn < len(styles) and part.note.weight >= FULL_WEIGHT:
            raised = styles[turn].dose_percent / styles[0].dose_percent
            part = part._replace(accord=styles[turn], percent=part.percent * raised)
        restyled.append(part)
    return restyled if restyled != components else None


def in_words(names: Sequence[str], joint: str = "and", more: bool = False) -> str:
    """A list as it is said: "rose, iris and musk"."""
    names = [*names, "more"] if more else names
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _title(components: Sequence[Component], plain: Sequence[Component]) -> str:
    main = [part for part in components if part.asked and part.note.weight >= FULL_WEIGHT]
    first = next((part for part in main if _is_family(part)), main[0] if len(main) == 1 else None)
    styles = [
        "{2} {0}".format(*part.accord.name.partition(" / "))
        for part, usual in zip(components, plain, strict=False)
        if part.accord and part.accord != usual.accord and part is not first
    ]
    added = [part.note.name for part in components if not part.asked]
    names = list(dict.fromkeys(part.note.name.partition(" (")[0] for part in main or components))
    title = first.accord.about if first and first.accord else ""
    title = (
        title
        or f"{in_words(names[:_NAMED_IN_TITLE], more=len(names) > _NAMED_IN_TITLE).capitalize()}."
    )
    if twists := list(dict.fromkeys([*styles, *added]))[:4]:
        title += f" With {in_words(twists)}."
    return title


def ideas(target: Target, size: Size, library: Library) -> Iterator[Idea]:
    """The plain reading of a target; then its other styles; then twists with a companion note."""
    named = focused(target, library)
    notes = named or (Note(_PLAIN_FAMILY, (), accord=_PLAIN_FAMILY),)
    plain = [part for note in notes for part in _components(note, target, library)]
    plain = plain or [Component(None, notes[0], _IMPLIED_DOSE_PERCENT)]
    twists = _companions(plain, target, library, [*_PLAIN_STAGE["base"], *_PLAIN_STAGE["top"]])
    # A perfume's worth of lines for just a note or two takes a perfume's structure.
    is_bare = is_as_it_is(named, target, library) and len(plain) >= PERFUME_NOTES
    is_dressed = size == "perfume" and not is_bare
    for turn in count():
        components = _restyled(plain, turn, library) if turn else plain
        if components is None:
            if not twists:
                return
            weight = _TWIST_WEIGHT * (2 if is_dressed else 1.4)
            components = [*plain, _added(twists.pop(0), weight)]
        if is_dressed:
            components = _with_every_stage(components, target, library, varied=turn > 0)
        product = target.product.name if target.product else None
        proportioned = tuple(_proportioned(components, is_dressed))
        yield Idea(_title(components, plain), size, proportioned, product, is_dressed)
