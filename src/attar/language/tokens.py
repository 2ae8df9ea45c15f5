"""Cutting text into words, signs and emoji, spelled as the lexicon's keys are."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

MINUS = "−"

_MARKS = re.compile("[\u0300-\u036f\ufe0e\ufe0f\u200b-\u200d\U0001f3fb-\U0001f3ff]")
_APOSTROPHE = re.compile(r"'(?:s\b)?")
_TOKEN = re.compile(
    r"(?P<word>\b(?:[a-z] ){3,}[a-z]\b"
    r"|\bw/(?:out\b|o\b)?|\d+(?:\.\d+)?\s?%|[^\W_]+(?:['’`´][^\W_]+)*)"
    r"|(?P<dash>[-‐‑–—]+)|(?P<sign>[^\s_]|\n)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"\bno\. ?\d", re.IGNORECASE)
_NO_NO = re.compile(r"-(?:no|go)s?\b", re.IGNORECASE)
_CROSSES = frozenset("🚫❌⛔👎✖❎")
_SILENT = frozenset("\"'“”‘’«»*#`´")


class Token(NamedTuple):
    """A folded word or sign, and where it stands in the text."""

    word: str
    start: int
    end: int


def fold(text: str) -> str:
    """Lower case, without accents, possessives, apostrophes and hyphens."""
    text = text.lower()
    if not text.isascii():
        # The wine is the one word that only its accent keeps apart from a descriptor.
        text = re.sub("[’´]", "'", text.replace("rosé", "rosee"))
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).replace("œ", "oe")
    return _APOSTROPHE.sub("", text.replace("`", "'")).replace("-", " ").replace("&", "and")


def _classify_dash(text: str, start: int, end: int) -> str:
    """What a dash is: a minus, a pause, a hyphen left hanging, or (empty) a plain hyphen."""
    before, after = text[start - 1 : start], text[end : end + 1]
    if before.isalnum():
        if text[start:end] == "--" and "++" in text:
            return "free"  # "woody++ fruity--"
        if text[start:end] not in "-‐‑":
            return ";"
        if after.isalnum():
            return MINUS if "+" in text and " " not in text.strip() else ""
        return "-" if text[end:].lstrip(" ,").startswith(("and ", "or ")) else ";"
    if end - start == 1 and text[start] != "—":
        bullet = not text[:start].rpartition("\n")[2].strip()
        if after.strip() or ("+" in text and not bullet):
            dashed_list = bullet and all(line.startswith("-") for line in text.splitlines())
            return ";" if dashed_list and "\n" in text.strip() else MINUS
    return ";"


def _marks_what_precedes(text: str, start: int, end: int) -> bool:
    """Whether a sign clings to the word or emoji before it, and not to one after."""
    before, after = text[start - 1 : start], _MARKS.sub("", text[end : end + 2])[:1]
    return bool(before.strip(" \n,;:.")) and not after.strip(" \n,;.")


def tokenise(text: str) -> list[Token]:
    """The tokens of a text that is in Unicode's composed form."""
    tokens = []
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        if match.lastgroup == "dash":
            word = _classify_dash(text, start, end)
        elif match[0] == "!" and text[end : end + 1].isalpha() and not text[start - 1].isalnum():
            word = MINUS
        else:
            word = "" if match[0] in _SILENT else fold(match[0]).replace(" ", "")
        suffix = word == "less" and text[start - 1 : start] == "-"
        if suffix or (word in _CROSSES and _marks_what_precedes(text, start, end)):
            word = "free"
        elif word == "no" and text[end : end + 1] == "-" and text[end + 1 : end + 2].isalpha():
            word = word if _NO_NO.match(text, end) else "non"  # "no-bake" refuses one word
        elif word == "." and _NUMBERED.match(text, max(start - 2, 0)):
            continue
        if word:
            tokens.append(Token("." if word == "..." else word, start, end))
    return tokens


def singulars(word: str) -> list[str]:
    """What a word would be if it were a plural, likeliest first."""
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return []
    if word.endswith("ies"):
        return [word[:-3] + "y", word[:-1], word[:-2]]
    if word.endswith("ves"):
        return [word[:-3] + "f", word[:-1]]
    if word.endswith(("ches", "shes", "xes", "ses", "oes")):
        return [word[:-1], word[:-2]]
    return [word[:-1]]


def longest_by_first_word(phrases: Iterable[str]) -> dict[str, int]:
    """For each word that begins a phrase of several, the most words that such a phrase has."""
    ordered = sorted((phrase.count(" ") + 1, phrase) for phrase in phrases if " " in phrase)
    return {phrase.partition(" ")[0]: size for size, phrase in ordered}


def stems(word: str, suffixes: tuple[str, ...]) -> list[str]:
    """What a word would be without one of the suffixes: smokiness gives smoky, jammy jam."""
    found = []
    for suffix in suffixes:
        stem = word.removesuffix(suffix)
        if stem == word or len(stem) < 3:
            continue
        if stem[-1] == "i":
            found.append(stem[:-1] + "y")
        if suffix[0] in "aeiouy":
            # A short stem doubles its last letter, so "caring" is not from "car".
            if len(stem) > 3 or stem[1] not in "aeiou" or stem[2] in "aeiouwxy":
                found.append(stem)
            if stem[-1] not in "aeio":
                found.append(stem + "e")
            if stem[-1] == stem[-2]:
                found.append(stem[:-1])
        else:
            found.append(stem)
    return found
