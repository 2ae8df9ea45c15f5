"""The lexicon: phrases and what they smell of, from the package's files and the user's."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from attar.domain.descriptors import validate_descriptors
from attar.language.tokens import fold, longest_by_first_word, tokenise
from attar.support.errors import AttarError
from attar.support.user_files import UserFile, user_files

SHIPPED = Path(__file__).with_name("lexicon")
LONGEST_PHRASE = 8
_SCENES = ("places", "regions", "landscapes", "activities", "fiction", "eras")


class Entry(NamedTuple):
    """One line of a lexicon. `doubtful` is its `?`; `topic` is its file's name, or "user"."""

    main: tuple[str, ...]
    background: tuple[str, ...] = ()
    doubtful: bool = False
    topic: str = ""

    @property
    def explicit(self) -> bool:
        """Whether the phrase is a name for its first descriptor, not a thing that implies it."""
        return self.topic == "descriptors"

    @property
    def scene(self) -> bool:
        """Whether the phrase is a place, a time or a pursuit, not a thing."""
        return self.topic in _SCENES


def _split_descriptors(cell: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in cell.split(",") if name.strip())


class Lexicon:
    """Folded phrases. A line's descriptors are read only when its phrase is looked up."""

    def __init__(self, lines: dict[str, tuple[str, bool, str]]) -> None:
        self.lines = lines

    def get(self, phrase: str) -> Entry | None:
        """The entry of a folded phrase."""
        line = self.lines.get(phrase)
        if line is None:
            return None
        main, _, background = line[0].partition("/")
        return Entry(_split_descriptors(main), _split_descriptors(background), line[1], line[2])

    @cached_property
    def longest(self) -> dict[str, int]:
        """The number of words in the longest phrase that begins with each word."""
        return longest_by_first_word(self.lines)

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word of every phrase."""
        return frozenset(" ".join(self.lines).split())


@lru_cache(maxsize=1)
def shipped_lexicon() -> Lexicon:
    """The package's own lexicon. Tests check its lines, so loading does not."""
    lines: dict[str, tuple[str, bool, str]] = {}
    # Later files win, and the descriptors' own names must.
    for path in sorted(SHIPPED.glob("*.txt"), key=lambda p: (p.stem == "descriptors", p.stem)):
        topic = path.stem
        for line in fold(path.read_text("utf-8")).splitlines():
            phrases, has_equals, smell = line.partition("#")[0].partition("=")
            if has_equals:
                value = (smell, phrases[0] == "?", topic)
                for phrase in phrases.lstrip("?").split("|"):
                    lines[phrase.strip()] = value
    return Lexicon(lines)


def parse_entry_line(line: str) -> dict[str, tuple[str, bool, str]]:
    """Validate one line of a lexicon file, and return its value for each phrase."""
    phrases, has_equals, smell = line.partition("=")
    if not has_equals:
        raise AttarError("there is no '='. Write it as: wet dog = animal, musty / sweaty")
    first, _, second = smell.partition("/")
    main, background = (
        validate_descriptors(_split_descriptors(first)),
        validate_descriptors(_split_descriptors(second)),
    )
    if not 1 <= len(main) <= 3:
        raise AttarError("give 1 to 3 main descriptors, and put any others after a '/'.")
    value = (f"{','.join(main)}/{','.join(background)}", phrases.startswith("?"), "user")
    keys = [[t.word for t in tokenise(p.strip(" \t?"))] for p in phrases.split("|")]
    if not all(1 <= len(key) <= LONGEST_PHRASE for key in keys):
        raise AttarError(f"each phrase before the '=' has 1 to {LONGEST_PHRASE} words.")
    return {" ".join(key): value for key in keys}


def read_lexicon_file(path: Path) -> dict[str, tuple[str, bool, str]]:
    """The phrases of a user's file; a bad line is named."""
    from attar.tables.source import read_text

    lines = {}
    for number, line in enumerate(unicodedata.normalize("NFC", read_text(path)).splitlines(), 1):
        if line := line.partition("#")[0].strip():
            try:
                lines.update(parse_entry_line(line))
            except AttarError as error:
                raise AttarError(f"{path}, line {number}: {error}") from None
    return lines


@lru_cache(maxsize=4)
def _with_user_files(files: tuple[UserFile, ...]) -> Lexicon:
    lines = dict(shipped_lexicon().lines)
    for path, _, _ in files:
        lines.update(read_lexicon_file(path))
    return Lexicon(lines)


def load_lexicon(extra: Sequence[Path] = ()) -> Lexicon:
    """The shipped lexicon under the user's standing files, under `extra` (files or folders)."""
    files = user_files("lexicon", extra)
    return _with_user_files(files) if files else shipped_lexicon()
