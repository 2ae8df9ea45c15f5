"""The words that mark a formula's stages, totals and titles."""

import re

from attar.domain.target import Stage

_STAGES: dict[Stage, str] = {
    "top": "top|head|opening|t[eê]te|kopf|salida",
    "heart": "heart|middle|mid|c(?:oe|œ)ur|herz|coraz[oó]n",
    "base": "base|bottom|dry ?down|fond|basis|fondo",
}
_STAGE = re.compile(
    r"\W*(?:notes? de )?(?:"
    + "|".join(f"(?P<{stage}>{words})" for stage, words in _STAGES.items())
    + r")s?(?:[ -]?(?:notes?|noten))?\W*(?:\d[\d.,]* ?%\W*)?",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"\W*(?:(?P<before>\w+(?: notes?)?) )??(?P<sub>sub[ -]?|sous-|zwischen)?"
    r"(?:totals?|totale|totaal|sum|summe|gesamt|somme|suma)\b(?P<after>.{0,30})",
    re.IGNORECASE,
)
_AFTER_TOTAL = re.compile(
    r"(?:\W|\d|\b(?:of|the|weight|amount|mass|parts|grams?|g|ppt|concentrate|formula|batch|oils?"
    r"|materials|ingredients|aromatics|notes?|cost|\w+s)\b)*+",
    re.IGNORECASE,
)


def stage_named(text: str) -> Stage | None:
    """The stage that a heading such as "Heart notes:" names."""
    match = _STAGE.fullmatch(text) if len(text) < 40 else None
    return next((stage for stage in _STAGES if match and match[stage]), None)


def total_kind(text: str) -> str | None:
    """Whether a text labels a "total", as "Total weight" does, or a "subtotal", or neither."""
    if not (match := _TOTAL.fullmatch(text)):
        return None
    before, after = match["before"] or "", match["after"]
    if match["sub"] or stage_named(before) or stage_named(after):
        return "subtotal"
    known = before.lower() == "grand" or _AFTER_TOTAL.fullmatch(before)
    return "total" if known and _AFTER_TOTAL.fullmatch(after) else None
