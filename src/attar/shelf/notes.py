"""The smell in a user's own words: in a comment, or in a name that the table lacks."""

import re
from functools import lru_cache

from attar.domain.brief import MAX_BRIEF_CHARACTERS
from attar.domain.descriptors import INDEX
from attar.materials.chemical_names import is_chemistry
from attar.materials.names import is_mixture
from attar.materials.natural_names import identifying_words
from attar.materials.words import has_product_code, words_of
from attar.shelf.dilution import CLAUSE_ENDS, stated_dilution

# From here to the end of a sentence, the smells named are other materials'.
_ADVICE = re.compile(
    r"\b(?:(?:blends?|pairs?|goes|works?|mix(?:es)?|use[ds]?|useful|good|great|nice|try|needed)"
    r"(?: \w+){0,2}? (?:with|in|for)|instead of|next to|behind|beside)\b[^.;\n]*",
    re.IGNORECASE,
)
_HOUSEKEEPING = re.compile(
    r"\b(?:re-?order\w*|order\w*|restock\w*|stock|buy|bought|purchased?|arrived|received|opened"
    r"|expir\w+|best before|batch|lot|sample|gift|supplier|vendor|invoice|price\w*|cheap|expensive"
    r"|shelf|shelves|drawer|box|rack|tray|cabinet|cupboard|fridge|refrigerat\w+|freezer|stor(?:e|ed"
    r"|age)|keep|kept|bottles?|vials?|jar|cap|lid|label\w*|dropper|empty|running|left|ifra|sds|msds"
    r"|prohibited|restricted|banned|allergen\w*|irritant|sensiti[sz]\w+|flammable|dilut\w+|dissolv\w+"
    r"|soluble|viscous|crystal\w*|solid|liquid|melt\w*|shake|before|colou?r\w*|discolou?r\w*|stains?"
    r"|tincture[ds]? on|todo|check|ask|from|https?|www)\b",
    re.IGNORECASE,
)
_LOOK = (
    r"(?:off[- ]?)?white|yellow(?:ish)?|brown(?:ish)?|colou?rless|pale|clear|beige|grey|gray|tan"
    r"|straw|golden|viscous|thick|sticky|crystalline|fine"
)
_LOOK_OR_SMELL = r"green(?:ish)?|amber|orange|red(?:dish)?|cream|dark|light|black|oily|waxy|to"
_STATE = r"powder|crystals?|flakes?|solid|liquid|resin|paste|mass|needles|pellets|granules|wax"
# A phrase such as "pale yellow oily liquid", or a clause with no other words.
_APPEARANCE = re.compile(
    rf"\b(?:(?:{_LOOK}|{_LOOK_OR_SMELL})[ ,-]+){{1,6}}(?:{_STATE})\b"
    rf"|\b(?:(?:{_LOOK})[ -]+){{1,4}}oil\b|\b(?:appearance|form|state) ?:[^.;\n]*"
    rf"|\b(?:{_STATE}) form\b|\b(?:comes|sold|supplied) as (?:an? )?\w+",
    re.IGNORECASE,
)
_ONLY_APPEARANCE = re.compile(
    rf"(?=.*\b(?:{_LOOK}|{_STATE})\b)(?:\W*+\b(?:{_LOOK}|{_LOOK_OR_SMELL}|{_STATE}|an?)\b)+\W*",
    re.IGNORECASE,
)


@lru_cache(maxsize=8192)
def _notes(text: str) -> tuple[str, ...]:
    if not re.search(r"[^\W\d_]{3}", text):
        return ()
    from attar.language.parser import notes_in

    return notes_in(text[:MAX_BRIEF_CHARACTERS])


@lru_cache(maxsize=8192)
def notes_in_comment(text: str) -> tuple[str, ...]:
    """The descriptors in a notes cell, without its advice, appearance and stock-keeping."""
    if not text:
        return ()
    clauses = CLAUSE_ENDS.split(_APPEARANCE.sub(",", _ADVICE.sub("", text[:MAX_BRIEF_CHARACTERS])))
    kept = (c.strip() for c in clauses if not (_HOUSEKEEPING.search(c) or stated_dilution(c)))
    smell = ", ".join(filter(None, kept))
    return () if _ONLY_APPEARANCE.fullmatch(smell) else _notes(smell)


def notes_in_name(name: str, *, mixture: bool) -> tuple[str, ...]:
    """The smell that a name plainly says. `mixture`: something else shows it is no one molecule.

    An oil or accord needs only some of its words to be smells. Any other name needs all of them,
    so that "Musk Tibetene" or "Lemon nitrile" is not taken for its first word.
    """
    words = identifying_words(words_of(name))
    if not words:
        return ()
    if not (mixture or is_mixture(name) or has_product_code(words_of(name))):
        first = words[:6]
        plain = not any(map(is_chemistry, first)) and all(map(_notes, first))
        if not plain:
            return ()
    # In a product's name, even a word with other senses (green, dry) is about the smell.
    return _notes(" ".join(words)) or tuple(dict.fromkeys(w for w in words if w in INDEX))
