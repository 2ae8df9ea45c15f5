"""For a server: the limits on what it may be asked, drawings, and the keys of results' JSON."""

from attar.chemistry.drawing import structure_svg
from attar.chemistry.structure import MAX_STRUCTURE_CHARACTERS
from attar.domain.brief import MAX_BRIEF_CHARACTERS, MAX_LEADS
from attar.domain.options import MAX_MATERIALS, MAX_RESULTS
from attar.formula.reading import MAX_LINES
from attar.support.schema import Key, keys_of, to_json

__all__ = [
    "MAX_BRIEF_CHARACTERS", "MAX_LEADS", "MAX_LINES", "MAX_MATERIALS", "MAX_RESULTS",
    "MAX_STRUCTURE_CHARACTERS", "Key", "keys_of", "structure_svg", "to_json",
]  # fmt: skip
