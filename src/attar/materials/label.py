"""What is written on a bottle, taken apart: the name, and its strength, solvent, size and CAS."""

import re
from dataclasses import dataclass
from functools import lru_cache

from attar.domain.remark import Remark, warning
from attar.materials.sizes import SIZE
from attar.materials.words import FORMS, ORIGINS, REMEMBERED, TREATMENTS, is_noise, words_of

# From here up, a percentage with no solvent named is a purity: the material is practically neat.
PURITY = 90.0
MAX_NAME_CHARACTERS = 300

_SHORT_SOLVENTS = (
    r"dpg|dipg|tec|citr|ipm|mip|eth|triac|dep|bb|pg|mpg|etoh|mct|doa|dpm|tpm|fco|ipp|mmb"
)
_SOLVENTS = (
    rf"(?:{_SHORT_SOLVENTS}|pea|ethanol|(?:perfumer'?s'? |ethyl |benzyl )?alcohol|alc|water"
    r"|(?:di)?propylene glycol|triethyl citrate|isopropyl myristate|diethyl phthalate|triacetin"
    r"|benzyl benzoate|dowanol(?: \w+)?|jojoba(?: oil)?|sda? ?40-?b?)\b"
)
_NUMBER = r"(?<![\w.])(?<!\d,)(\d+(?:[.,]\d+)?|[.,]\d+)"
_AMOUNT = r"(?<![\d.])(?<!\d,)(\d+(?:[.,]\d+)?|\.\d+)"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_MARKS = _pattern(r"[®™©℠*\u200b\ufeff\u00ad]|(?<=[a-z]) ?\((?:r|tm)\)(?!-)")
_BULLET = _pattern(r"^(?:[-•·–]|\d{1,4}[.)])\s+")
_CAS = _pattern(
    r"(?:\bcas\b\W{0,3}(?:no|nr|number)?\W{0,3})?"
    r"(?<![\w-])(\d{2,10}-\d\d-\d\d?)\b(?: 00:00:00)?"
)
_REGISTERS = _pattern(r"\b(?:fema|lot|batch|sku|item|ref)\b\W{0,3}(?:no\W{0,2})?\w*\d[\w-]*")
_SOURCE = _pattern(r"\s(?:from|by|supplied by)\s[^()\[\]]*")
_PERCENT = _pattern(
    r"(?P<floor>[≥>]=? ?|\bmin\.? ?)?(?:@ ?|\bat |\bà )?(?:\b[7-9]\d ?- ?(?=[89]\d|100))?"
    rf"{_AMOUNT} ?(?P<plus>\+ ?)?(?:(?:wt|vol|w/w)\.? ?-?)?"
    r"(?P<unit>%|pct\b|per ?cent\b|ppm\b)(?P<least>\+| min\b\.?)?(?: ?\(?[wv]/[wv]\)?)?"
    r"(?: (?:sol(?:ution|n)?|dil(?:ution|uted)?)\b\.?)?"
)
_RATIO = _pattern(
    r"(?<![\w/.:+-])(?<!\d,)(?:(\d{1,2}) ?([:+]) ?(\d{1,5})|1 ?(?:/|in) ?([1-9]\d{0,3}0))"
    r"(?![\w/:-]|[.,]\d)"
)
_DILUTED = _pattern(
    r"(?<!not )(?<!non[ -])\b(?:(?:pre-?)?dil(?:uted|ution|n)?\b|sol(?:ution|n)\b|sol\.|verdünnt)"
)
_DILUTED_AGAIN = _pattern(rf"(?:\b(?:further|then) )?diluted (?:further |down )?to {_AMOUNT} ?%")
_BARE_STRENGTH = _pattern(rf"(?<=\s){_NUMBER}(?= ?(?:in |/)?(?:{_SHORT_SOLVENTS})\b)")
_AFTER_PERCENT = _pattern(
    rf"[\s,/(-]*(?:(?:in|en|dans|im) )?({_SOLVENTS})|[\s,(]*in ([^()\[\],;]+)"
)
_IN_SOLVENT = _pattern(rf"(?:\b(?:diluted|dissolved|solution) )?\bin ({_SOLVENTS})")
_TRAILING_SOLVENT = _pattern(rf"(?<=\S)(?<!dowanol)[\s(/][\s(/-]*({_SHORT_SOLVENTS})\b(?=[\s)]*$)")
_EMPTY_BRACKETS = re.compile(r"[(\[][\s,;]*[)\]]")


@dataclass(frozen=True)
class Label:
    """`name` is what is left without the rest. `dilution` is percent.

    `diluted`: it says so, but not by how much. `remarks` tell how its numbers were read.
    """

    name: str
    dilution: float | None = None
    solvent: str | None = None
    purity: float | None = None
    cas: str = ""
    diluted: bool = False
    remarks: tuple[Remark, ...] = ()


def is_usual_dilution(number: str) -> bool:
    """Whether a number is a percent to which people commonly dilute."""
    return bool(re.fullmatch(r"100|[125]0|[12]5|[1235]|2[.,]5|0?[.,]0*[125]", number))


def _cut(text: str, match: re.Match[str]) -> str:
    return f"{text[: match.start()]} {text[match.end() :]}"


def _value(digits: str) -> float:
    return float(digits.replace(",", "."))


def _ratio_as_percent(text: str) -> tuple[str, tuple[Remark, ...]]:
    """The text with a ratio written as a percent, and a remark where the reading is a choice."""
    match = _RATIO.search(text)
    if not match or _PERCENT.search(text):
        return text, ()
    part, rest = int(match[1] or 1), int(match[3] or match[4])
    if not part or not rest:
        return text, ()
    # 1:10 is one in ten, and 1:9 is one to nine: the same bottle.
    whole = rest if part == 1 and rest % 10 == 0 and match[2] != "+" else part + rest
    if part > 1 and not _AFTER_PERCENT.match(text, match.end()) and 10 * part > whole:
        message = f"{match[0]} may be a ratio of isomers, and was not read as a dilution"
        return text, (warning("dilution_ignored", message),)
    percent = f"{100 * part / whole:.4g}%"
    remark = warning("dilution_guessed", f"{match[0]} was read as {percent}")
    return f"{text[: match.start()]}{percent}{text[match.end() :]}", (remark,) * (whole != rest)


def _is_constituent_percent(text: str, match: re.Match[str]) -> bool:
    """Whether a percentage gives a constituent, as in "Orris butter 15% irone"."""
    before, after = text[: match.start()], text[match.end() :]
    if not words_of(before) or _AFTER_PERCENT.match(after):
        return False
    named = re.match(r" ?([^\W\d]{2,}|\d[\d,]*-\w+)", after) or re.search(
        r"[(,] ?(\w{5,}) ?$", before
    )
    if not named or re.fullmatch(_SOLVENTS, word := named[1].lower()):
        return False
    if is_noise(word) or word in FORMS or word in ORIGINS or word in TREATMENTS:
        return False
    return bool(re.search(r"(ol|al|e|in|pa)s?$", word))


def _split_dilution(text: str) -> tuple[str, float | None, str | None, bool]:
    """The text without its strength; the percent, the solvent, and whether it is a lower bound."""
    percent, solvent, floor = None, None, False
    if (final := _DILUTED_AGAIN.search(text)) and "%" in text[: final.start()]:
        text, _, solvent, _ = _split_dilution(_cut(text, final))
        return text, _value(final[1]), solvent, False
    for match in reversed(list(_PERCENT.finditer(text))):
        if _is_constituent_percent(text, match):
            text = f"{text[: match.start()]} | {text[match.end() :]}"
            continue
        percent = _value(match[2]) / (10_000 if match["unit"].lower() == "ppm" else 1)
        floor = bool(match["floor"] or match["plus"] or match["least"])
        end = match.end()
        # In "96% ethanol" the solvent is the material itself.
        if (after := _AFTER_PERCENT.match(text, end)) and words_of(text[: match.start()]):
            solvent, end = after[1] or after[2].strip(), after.end()
        text = f"{text[: match.start()]} {text[end:]}"
    if bare := _BARE_STRENGTH.search(text):
        # "Oxane 50 TEC @ 1%" is a maker's solution, diluted again.
        after = _AFTER_PERCENT.match(text, bare.end())
        solvent = solvent or (after[1] if after else None)
        text = f"{text[: bare.start()]} {text[(after or bare).end() :]}"
        if percent is None or percent == _value(bare[1]):
            percent = _value(bare[1])
        else:
            percent *= _value(bare[1]) / 100
    named = _IN_SOLVENT.search(text)
    if not named and (percent or 0) < PURITY:
        named = _TRAILING_SOLVENT.search(text)
    if named and not solvent and not all(map(is_noise, words_of(_cut(text, named)))):
        text, solvent = _cut(text, named), named[1]
    return text, percent, solvent, floor


@lru_cache(REMEMBERED)
def read_label(text: str) -> Label:
    """Take a label apart: "Ambroxan® 10% in DPG, 5 g" is Ambroxan at 10 percent in DPG."""
    if len(text) > MAX_NAME_CHARACTERS:
        return Label(text)
    text = _BULLET.sub("", " ".join(_MARKS.sub("", text).replace("_", " ").split()))
    if source := _SOURCE.search(text):
        # A supplier's name runs to the end, or to a strength.
        strength = _PERCENT.search(source[0])
        end = source.start() + strength.start() if strength else source.end()
        text = f"{text[: source.start()]} {text[end:]}"
    numbers = " ".join(_CAS.findall(text))
    text = _REGISTERS.sub(" ", _CAS.sub(" ", text))
    text, remarks = _ratio_as_percent(SIZE.sub(" ", text))
    diluted = bool(_DILUTED.search(text))
    text, percent, solvent, floor = _split_dilution(text)
    name = " ".join(_EMPTY_BRACKETS.sub(" ", text).split()).strip(" ,;|/-–@")
    if percent is not None and not solvent and (floor or percent >= PURITY) and percent <= 100:
        return Label(name, None, None, percent, numbers)
    return Label(name, percent, solvent, None, numbers, diluted and percent is None, remarks)


def without_dilution(name: str) -> str:
    """A bottle's name without any dilution that it states."""
    label = read_label(name)
    return label.name if label.dilution is not None and label.name else name
