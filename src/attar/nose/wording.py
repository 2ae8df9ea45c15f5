"""Finding plain verdicts on materials in a smelling note."""

import re
from collections.abc import Iterator

from attar.nose.verdicts import Verdict

# Only a whole clause counts, so that "I doubt that the Calone is too loud" teaches nothing.
_CLAUSE_END = re.compile(r"[;:!\n]|[.,](?=\s|$)|(?<=\?)|\s(?:but|and)\s", re.IGNORECASE)
_MATERIAL = r"(?:the )?(?P<name>.{2,80}?)"
_TOO = rf"{_MATERIAL}(?: is| was|['’]s)?(?: still)?(?: much| way| far| a bit| a little)? too"
_WORDINGS: dict[Verdict, str] = {
    "too loud": rf"{_TOO} (?:loud|strong|powerful|dominant)",
    "too faint": rf"{_TOO} (?:faint|weak|quiet)",
    "cannot smell": rf"(?:i )?(?:still )?(?:can['’]?t|can ?not) smell {_MATERIAL}(?: at all)?",
}


def verdicts_in(text: str) -> Iterator[tuple[str, Verdict]]:
    """Each name and the verdict on it, in clauses such as "the Calone is too loud"."""
    for clause in _CLAUSE_END.split(text):
        for verdict, wording in _WORDINGS.items():
            if match := re.fullmatch(wording, " ".join(clause.split()), re.IGNORECASE):
                yield match["name"], verdict
