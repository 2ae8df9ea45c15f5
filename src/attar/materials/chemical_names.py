"""Finding a chemical by the words of its name, without ever taking it for its neighbour."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from attar.materials.table import Entry, entries
from attar.materials.words import REMEMBERED, Words, words_of

_PREFIXES = {
    word: prefix
    for prefix, words in {
        "alpha": "alpha alfa a", "beta": "beta b", "gamma": "gamma gama g", "delta": "delta",
        "epsilon": "epsilon", "omega": "omega", "ortho": "ortho o", "meta": "meta m",
        "para": "para p", "cis": "cis z", "trans": "trans e", "l": "l laevo levo",
        "d": "d dextro", "dl": "dl rac", "r": "r", "s": "s", "tert": "tert t tertiary",
        "sec": "sec secondary",
    }.items()
    for word in words.split()
}  # fmt: skip
_HANDS = frozenset(["l", "d", "dl", "r", "s"])
_GEOMETRY = frozenset(["cis", "trans"])
_SPELLINGS = {
    "sulph": "sulf", "phenethyl": "phenylethyl", "pentyl": "amyl", "propanoate": "propionate",
    "butanoate": "butyrate", "pentanoate": "valerate", "valerianate": "valerate",
    "caproate": "hexanoate", "heptylate": "heptanoate", "heptoate": "heptanoate",
    "caprylate": "octanoate", "caprate": "decanoate", "laurate": "dodecanoate",
    "butanoic": "butyric", "pentanoic": "valeric", "propanoic": "propionic",
    "caproic": "hexanoic", "styrallyl": "styralyl", "acetat": "acetate", "aldehyd": "aldehyde",
}  # fmt: skip
_SHORT = {"dma": "dimethylacetal", "dea": "diethylacetal", "alcool": "alcohol", "ald": "aldehyde"}
_SHORT |= {"meth": "methyl", "zuur": "acid"}
_SUBSTITUENT = re.compile(
    r"((?:\d+,)+)(di|tri|tetra|)(methylthio|m?eth(?:yl|oxy)|(?:iso)?(?:prop|but)yl|phenyl|hydroxy"
    r"|mercapto|acetyl|vinyl|allyl)"
)
_TIMES = {"": 1, "di": 2, "tri": 3, "tetra": 4}
_END_OF_CHAIN = re.compile(r"(?:1,)?([a-z]+an)e?(?:1,)?(ol|thiol|amine)")
_SPELLING = re.compile("(?:" + "|".join(_SPELLINGS) + ")(?!e)|phenethyl")
_STRAIGHT_CHAIN = re.compile(r"prop|but|amyl|pent|hex|hept|oct|non|dec|undec|dodec|valer")
_LEADS = re.compile(r"iso|musk|(?:di|tetra|hexa)hydro|hydroxy|methoxy|\w+yl")
_TRAILS = re.compile(r"aldehyde|alcohol|acid|musk|ketone|oxide|\w+ate")
# The endings that tell relatives apart: -anol, -enal, -yl, -oate, -ite, -one (y is sounded as i).
_ENDING = re.compile(r"[aeiou]?(?:[aeio]n|[aoi]l|[ai][tdm]|ic)+e?$|[aeio]n(?=[aeio])")
_VOWELS = frozenset("aeiou")
_ALIKE = str.maketrans("kzy", "csi")
_CHEMISTRY = re.compile(
    r"\w+(?:yl|yl[ei]ne|ate|ite|ide|ol|al|one|ene|ane|ine|ic|oxy|hydro)|acid|ether|ester|oxime"
    r"|nitrile|aldehyde|schiffs?|terpenes?|salt|sodium|iso|neo|nor|homo|dma|dea|pga|moa|mna|c\d+|\d"
)


class Key(NamedTuple):
    """What every way of writing one name has in common. Word order matters in `stem` alone."""

    prefixes: Words
    locants: Words
    stem: str


def _split(words: Words) -> tuple[list[str], list[str], list[str]]:
    prefixes, locants, stem = [], [], []
    for word, following in zip(words, (*words[1:], ""), strict=False):
        if word in _PREFIXES:
            prefixes.append(_PREFIXES[word])
        elif word.isdigit():
            # The sign in (1R)-(-)-fenchone says all that 1R does.
            repeats_sign = following in ("r", "s") and ("d" in words or "l" in words)
            if (word, following) != ("1", "al") and not repeats_sign:
                locants.append(word)
        elif word != "de" and (word != "n" or not _STRAIGHT_CHAIN.match(following)):
            stem.append(_SHORT.get(word, word[:-1] if word.endswith("yle") else word))
    if {"d", "l"} & {*prefixes}:
        prefixes = [prefix for prefix in prefixes if prefix not in ("r", "s")]
    # The order of cis and trans follows the locants; that of the others is free.
    geometry = [prefix for prefix in prefixes if prefix in _GEOMETRY]
    return sorted({*prefixes} - _GEOMETRY) + geometry, locants, stem


def _stem_text(stem: list[str]) -> str:
    return _SPELLING.sub(lambda match: _SPELLINGS[match[0]], "".join(stem)).removesuffix("e")


def key_of(words: Words) -> Key:
    """The key under which "Hexenol cis-3" and "(Z)-3-hexenol" meet."""
    prefixes, locants, stem = _split(words)
    return Key(tuple(prefixes), tuple(locants), _stem_text(stem))


@cache
def _index() -> tuple[dict[str, Entry], dict[Key, Entry | None], frozenset[str]]:
    """Entries by exact words and by key (None where two share one), and every word in use."""
    exact: dict[str, Entry] = {}
    keyed: dict[Key, Entry | None] = {}
    vocabulary: set[str] = set()
    for entry in entries():
        if entry.kind in ("chemical", "solvent"):
            for words in map(words_of, (entry.name, *entry.synonyms)):
                exact.setdefault("".join(words), entry)
                key = key_of(words)
                keyed[key] = entry if keyed.get(key, entry) is entry else None
                vocabulary.update(words)
    return exact, keyed, frozenset(vocabulary)


@cache
def _numberings() -> frozenset[tuple[Words, Words]]:
    return frozenset(key[:2] for key in _index()[1])


@lru_cache(REMEMBERED)
def find_chemical(words: Words) -> Entry | None:
    """The chemical or solvent that these words name, in any usual order and spelling."""
    exact, keyed, _ = _index()
    if entry := exact.get("".join(words)):
        return entry
    prefixes, locants, stem = _split(words)
    if (tuple(prefixes), tuple(locants)) not in _numberings():
        return None
    orders = [stem] if stem else []
    if len(stem) > 1 and _LEADS.fullmatch(stem[-1]):
        orders.append([stem[-1], *stem[:-1]])
    if len(stem) > 1 and _TRAILS.fullmatch(stem[0]):
        orders.append([*stem[1:], stem[0]])
    if len(stem) > 1 and re.fullmatch(r"c\d+", stem[0]):
        orders += [[stem[1], stem[0], *stem[2:]], ["aldehyde", *stem]]
    for order in orders:
        if entry := keyed.get(Key(tuple(prefixes), tuple(locants), _stem_text(order))):
            return entry
    return None


@lru_cache(REMEMBERED)
def chemicals_within(words: Words) -> Mapping[Words, Entry]:
    """The chemicals whose whole names stand among the words, but not inside a longer name."""
    found: dict[Words, Entry] = {}
    reached = 0
    for start in range(len(words)):
        for end in range(min(len(words), start + 8), max(start, reached), -1):
            if entry := find_chemical(words[start:end]):
                reached = end
                if entry.kind == "chemical" and words[end : end + 1] != ("free",):
                    found[words[start:end]] = entry
                break
    return found


def _systematic_key(words: Words) -> tuple[Words, Words, str]:
    """The prefixes; the numbered substituents in one order; the parent without a needless 1."""
    text = "".join(f"{w}," if w.isdigit() else w for w in words if w not in _PREFIXES)
    groups = []
    while (match := _SUBSTITUENT.match(text)) and match[1].count(",") == _TIMES[match[2]]:
        groups.append(match[0])
        text = text[match.end() :]
    if chain := _END_OF_CHAIN.fullmatch(text):
        text = chain[1] + chain[2]
    return tuple(_split(words)[0]), tuple(sorted(groups)), text


@cache
def _systematic() -> dict[tuple[Words, Words, str], Entry | None]:
    keyed: dict[tuple[Words, Words, str], Entry | None] = {}
    for entry in entries():
        for name in (entry.name, *entry.synonyms):
            if entry.smiles and name[0].isdigit():
                key = _systematic_key(words_of(name))
                keyed[key] = entry if keyed.get(key, entry) is entry else None
    return keyed


def find_systematic(words: Words) -> Entry | None:
    """The entry for "3-methyl-3-methoxybutanol", where the table has "3-methoxy-3-methyl-1-…"."""
    return _systematic().get(_systematic_key(words)) if words[0].isdigit() else None


def find_without_stereo(words: Words) -> Entry | None:
    """The entry for a named stereoisomer, where the table leaves that choice of isomer open."""
    for marks, drawn in ((_HANDS, "@"), (_GEOMETRY, "/")):
        rest = tuple(word for word in words if _PREFIXES.get(word) not in marks)
        entry = find_chemical(rest) if rest != words else None
        if entry and drawn not in (entry.smiles or "").replace("\\", "/"):
            # On a ring, cis and trans are drawn with @.
            return entry if "@" not in (entry.smiles or "") else None
    return None


def is_isomer_named(words: Words, entry: Entry) -> bool:
    """Whether the words name the entry but for saying which isomer: "Pinene" of beta-pinene."""
    key = key_of(words)
    # In the trade, "amyl" often stands for isoamyl.
    stems = {key.stem, "iso" + key.stem} if key.stem.startswith("amyl") else {key.stem}
    theirs = (key_of(words_of(name)) for name in (entry.name, *entry.synonyms))
    return not key.prefixes and any(
        other.stem in stems and key.locants in ((), other.locants) for other in theirs
    )


def is_chemistry(word: str) -> bool:
    """Whether a word could change which molecule a name means."""
    return word in _PREFIXES or bool(_CHEMISTRY.fullmatch(word))


def _phonetic(stem: str) -> str:
    return re.sub(r"(.)\1", r"\1", stem.replace("ph", "f").translate(_ALIKE))


@cache
def _phonetic_index() -> dict[tuple[Words, Words], dict[str, Entry | None]]:
    sounds: dict[tuple[Words, Words], dict[str, Entry | None]] = defaultdict(dict)
    for key, entry in _index()[1].items():
        group, sound = sounds[key.prefixes, key.locants], _phonetic(key.stem)
        group[sound] = entry if group.get(sound, entry) is entry else None
    return dict(sounds)


def _is_typo(typed: str, known: str, endings: set[int]) -> bool:
    """Whether one edit is a slip of the fingers, rather than the name of another molecule."""
    at = next((i for i, (a, b) in enumerate(zip(typed, known, strict=False)) if a != b), None)
    if not at:
        return False
    if sorted(typed) == sorted(known):
        return True
    if at in endings or (len(typed) < len(known) and at - 1 in endings and at == len(typed) - 1):
        return False
    if len(typed) == len(known):
        swapped = {typed[at], known[at]}
        is_radical = "i" in swapped and typed[at + 1 : at + 2] == "l"  # anisal and anisyl
        return (swapped <= _VOWELS and not is_radical) or swapped == {"c", "s"}
    if len(typed) > len(known) and typed[at] not in _VOWELS | {"h"}:
        return False
    longer = max(typed, known, key=len)
    return not re.match(r"meth|nth|n[aoi]|o(?:il|at)", longer[at:])


def find_misspelt(words: Words) -> Entry | None:
    """The one chemical that the words obviously misspell."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    prefixes, locants, stem = _split(words)
    if not (group := _phonetic_index().get((tuple(prefixes), tuple(locants)))):
        return None
    typed = _phonetic(_stem_text(stem))
    if len(typed) < 5 or _index()[2].issuperset(stem):
        return None
    if typed in group:
        return group[typed]
    near = process.extract(typed, group.keys(), scorer=OSA.distance, score_cutoff=1, limit=None)
    if len(typed) < 6 or len({id(group[known]) for known, _, _ in near}) != 1:
        return None
    endings: set[int] = set()
    for count, word in enumerate(stem):
        start = len(_phonetic(_stem_text([*stem[:count], "#"]))) - 1
        for match in _ENDING.finditer(_phonetic(_stem_text([word, "#"]))[:-1]):
            endings.update(range(start + match.start(), start + match.end()))
    known = near[0][0]
    # Short trade names lie too close together: Lierral is not Lyral.
    return group[known] if len(known) > 5 and _is_typo(typed, known, endings) else None
