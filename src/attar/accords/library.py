"""All the accords, by name."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from pathlib import Path

from attar.accords.accord import Accord, split_accords
from attar.support.user_files import user_files

SHIPPED = Path(__file__).with_name("data")


def fold_name(name: str) -> str:
    """A name in lower case, without accents, possessives or punctuation."""
    plain = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"'(?:s\b)?", "", plain))) or name.lower()


class Library:
    """Accords by name. Of two with one name or alias, the later wins."""

    def __init__(self, accords: Iterable[Accord]) -> None:
        self.accords = {accord.name: accord for accord in accords}

    @cached_property
    def names(self) -> dict[str, str]:
        """The accord's name for every folded name and alias."""
        return {
            fold_name(name): accord.name
            for accord in self.accords.values()
            for name in (*accord.aliases, *[accord.name][: accord.name == accord.subject])
        }

    def get(self, name: str) -> Accord | None:
        """The accord with this name or alias."""
        return self.accords.get(name) or self.accords.get(self.names.get(fold_name(name), ""))

    def for_descriptor(self, descriptor: str) -> Accord | None:
        """The note that bears a descriptor's name, stands for it, or is the first that it leads."""
        named = self.get(descriptor)
        if named and named.kind == "note":
            return named
        return self._by_descriptor.get(descriptor)

    @cached_property
    def _by_descriptor(self) -> dict[str, Accord]:
        notes = [accord for accord in self.accords.values() if accord.kind == "note"]
        led = {accord.descriptors[0]: accord for accord in reversed(notes)}
        return led | {accord.field("stands for"): accord for accord in notes}

    def styles(self, accord: Accord) -> tuple[Accord, ...]:
        """An accord, then its other styles. An accord that is itself a style has no others."""
        return self._styles.get(accord.name, (accord,))

    @cached_property
    def _styles(self) -> dict[str, tuple[Accord, ...]]:
        styles: dict[str, tuple[Accord, ...]] = {}
        for accord in sorted(self.accords.values(), key=lambda accord: " / " in accord.name):
            styles[accord.subject] = (*styles.get(accord.subject, ()), accord)
        return styles


@cache
def shipped_library() -> Library:
    """The package's own accords."""
    texts = (path.read_text("utf-8") for path in sorted(SHIPPED.glob("*.txt")))
    return Library(accord for text in texts for accord in split_accords(text))


@lru_cache(maxsize=4)
def _with_user_files(files: tuple[tuple[Path, int, int], ...]) -> Library:
    from attar.accords.user_files import check_references, read_accords

    own = [accord for path, _, _ in files for accord in read_accords(path)]
    names = {accord.name for accord in own}
    shipped = (a for name, a in shipped_library().accords.items() if name not in names)
    library = Library([*shipped, *own])
    for accord in own:
        check_references(accord, library.get)
    return library


def load_library() -> Library:
    """The package's accords under the user's own, from `ATTAR_ACCORDS` or the config folder."""
    files = user_files("accords")
    return _with_user_files(files) if files else shipped_library()
