"""Whether a brief asks for an accord or a perfume, and for a smell as it is or one to wear."""

from collections.abc import Sequence

from attar.accords.library import Library
from attar.composer.focus import FULL_WEIGHT, focused, kind_of
from attar.domain.target import Note, Size, Target

PERFUME_NOTES = 4  # a brief with this many notes needs a perfume's worth of lines
HEARD_WEIGHT = 0.3  # the least weight at which a part of a scene counts


def _is_picture(notes: Sequence[Note], library: Library) -> bool:
    """True for a place or a moment, which is painted as it is and not dressed as a perfume."""
    kinds = {kind_of(note, library) for note in notes}
    return "scene" in kinds and "family" not in kinds and not any(note.stage for note in notes)


def _is_for_the_home(notes: Sequence[Note], target: Target, library: Library) -> bool:
    """True for a smell that is to go as it is into a candle, a soap or the like."""
    is_plain = not any(note.stage or kind_of(note, library) == "family" for note in notes)
    return is_plain and target.product is not None and target.product.category != "4"


def implied_size(target: Target, library: Library) -> Size:
    """A family, a pyramid, a fine fragrance, or many notes or scenes, make a perfume."""
    notes = focused(target, library)
    least = HEARD_WEIGHT if _is_picture(notes, library) else FULL_WEIGHT
    is_perfume = (
        any(kind_of(note, library) == "family" for note in notes)
        or len({note.stage for note in notes} - {None}) > 1
        or sum(note.weight >= least for note in notes if note.accord) >= PERFUME_NOTES
        or (target.product is not None and target.product.category == "4")
    )
    stated = None if _is_for_the_home(notes, target, library) else target.size
    return stated or ("perfume" if is_perfume else "accord")


def is_as_it_is(notes: Sequence[Note], target: Target, library: Library) -> bool:
    """True for a smell that wants no perfume's opening and dry-down around it."""
    is_scene = _is_picture(notes, library) and target.size != "perfume"
    return is_scene or _is_for_the_home(notes, target, library)
